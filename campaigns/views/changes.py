"""What differs between two moments, of what a viewer sees at each."""

from collections.abc import Iterator

from campaigns.language import Voice
from campaigns.views.cast import sheet_views
from campaigns.views.models import SheetView
from campaigns.views.reports import Difference
from campaigns.views.sheets import Looking
from campaigns.views.sight import Sight
from campaigns.views.text import round_of
from rules.core.text import Joined, Wording, _
from rules.core.world import World


def differences(before: World, after: World, sight: Sight, language: str) -> Iterator[Difference]:
    voice = Voice(language, after.system)
    casts = [_cast(world, sight, language) for world in (before, after)]
    same = {key for key, view in casts[0].items() if casts[1].get(key) is view}
    first, second = (
        _moment(world, sight, language, {k: view for k, view in cast.items() if k not in same})
        for world, cast in zip((before, after), casts, strict=True)
    )
    for key in {**first, **second}:
        name = (second.get(key) or first[key])[0]
        if key in first and key in second:
            old, new = first[key][1], second[key][1]
            for what in {**old, **new}:
                if old.get(what) != new.get(what):
                    yield Difference(
                        name=name, what=what, before=old.get(what), after=new.get(what)
                    )
        else:
            there = voice.say(_("yes"))
            was, now = (there if key in moment else None for moment in (first, second))
            yield Difference(name=name, what=voice.say(_("In the story")), before=was, after=now)


def _cast(world: World, sight: Sight, language: str) -> dict[str, SheetView]:
    look = Looking(world, sight, Voice(language, world.system, world, sight.seen(world)))
    seen = (sheet.id for sheet in world.sheets if sight.sees(sheet))
    return dict(zip(seen, sheet_views(look), strict=True))


def _moment(
    world: World, sight: Sight, language: str, sheets: dict[str, SheetView]
) -> dict[str, tuple[str, dict[str, str]]]:
    """For the campaign and each sheet, by id: its name, and each thing about it in words."""
    voice = Voice(language, world.system, world, sight.seen(world))
    look, say, campaign = Looking(world, sight, voice), voice.say, world.campaign
    fights = [look.combat(each) for each in world.combats if sight.watches(world, each)]
    rounds = [" · ".join(filter(None, (say(round_of(each)), each.current))) for each in fights]
    whole: list[tuple[Wording, Wording]] = [
        (_("Session"), campaign.session),
        (_("Day"), campaign.day),
        (_("Combat"), rounds),
    ]
    moment = {"": (say(_("Campaign")), {say(k): say(v) for k, v in whole if v})}
    for key, sheet in sheets.items():
        moment[key] = sheet.name, _facts(sheet, voice)
    return moment


def _facts(sheet: SheetView, voice: Voice) -> dict[str, str]:
    shown = sheet.display
    standing = (
        sheet.npc and _("NPC"),
        sheet.hidden and _("hidden"),
        sheet.retired and _("retired"),
    )
    facts: list[tuple[Wording, Wording | None]] = [
        (_("Name"), sheet.name),
        (_("Standing"), [each for each in (sheet.player, *standing) if each]),
        (_("Health"), None if sheet.pools else shown.health),
        *((shown.labels[key], f"{pool.value}/{pool.max}") for key, pool in sheet.pools.items()),
        *((shown.labels[key], value) for key, value in sheet.stats.items()),
        (shown.labels.get("xp", ""), sheet.xp),
        (_("Level"), sheet.level),
        (
            _("Conditions"),
            [
                Joined([c.label, f"({c.duration})"]) if c.duration else c.label
                for c in shown.conditions
            ],
        ),
        (_("Due"), [each.label for each in shown.due]),
        *((item.name, item.traits or _("yes")) for item in sheet.items),
        *((each.label, each.lines) for each in shown.details),
        (_("Crew"), sheet.crew),
        (_("GM's notes"), sheet.notes),
    ]
    said = ((voice.say(what), voice.say(value)) for what, value in facts if value is not None)
    return {what: value for what, value in said if value}

"""What a session or a combat came to."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from campaigns.queries.reading import Reading
from campaigns.views.narration import Narrated
from campaigns.views.reports import RecapView, TallyView
from campaigns.views.sheets import Looking
from campaigns.views.sight import Sight
from campaigns.views.text import round_of
from rules.core.sheets import DEAD
from rules.core.text import Refusal, Text, _

_FIGURES = ("dealt", "taken", "healed", "xp")


def recap(reading: Reading, session: int | None, combat: int | None) -> RecapView:
    """With neither, of the latest session or, before any, of the story so far."""
    if session is not None and combat is not None:
        raise Refusal(_("Choose a session or a combat, not both."))
    if not reading.entries:
        raise Refusal(_("Nothing has happened yet."))
    if combat is not None:
        title = _("Combat {number}", number=combat)
        entries = [each for each in reading.entries if combat in each.combats]
    else:
        number = reading.entries[-1].view.session if session is None else session
        title = _("Session {number}", number=number) if number else _("Before the first session")
        entries = [each for each in reading.entries if each.view.session == number]
    if not entries:
        raise Refusal(_("There is no such thing in the story: {what}.", what=title))
    first, last = entries[0].view.n or 0, entries[-1].view.n or 0
    names = {key: name for entry in entries for key, name in entry.names.items()}
    look = reading.looking(last)
    return RecapView(
        title=reading.voice.say(title),
        first=first,
        last=last,
        tallies=tuple(tallies(entries, reading.sight)),
        fell=tuple(names[key] for key in dict.fromkeys(k for e in entries for k in e.gist.fell)),
        open=tuple(map(look.voice.say, _unsettled(look, None if combat is None else set(names)))),
        partial=not reading.sight.gm,
    )


def tallies(entries: Sequence[Narrated], sight: Sight) -> Iterator[TallyView]:
    """What pools really lost and gained: overkill does not count. Healing is the first pool's."""
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    names: dict[str, str] = {}
    for entry in entries:
        names |= entry.names
        for move in entry.gist.moves:
            change = move.after - move.before
            if move.kind == "damage":
                totals[move.sheet]["taken"] -= change
                if move.source and move.source != move.sheet:
                    totals[move.source]["dealt"] -= change
            elif move.kind == "xp" or (move.kind == "healing" and move.main):
                totals[move.sheet]["xp" if move.kind == "xp" else "healed"] += change
    unread = {key for entry in entries for key in entry.gist.unread}
    for key, each in totals.items():
        # Unknown whether or not an NPC was really hurt, or that would give it away.
        unknown = () if sight.gm else _FIGURES if key in unread else ("dealt",)
        if +each:
            figures = {name: each[name] or (None if name in unknown else 0) for name in _FIGURES}
            yield TallyView(name=names[key], **figures)


def _unsettled(look: Looking, among: set[str] | None) -> Iterator[Text]:
    world, sight = look.world, look.sight
    for combat in world.combats:
        if sight.watches(world, combat) and (among is None or any(map(combat.fighter, among))):
            yield _("A combat goes on: {round}.", round=round_of(look.combat(combat)))
    for sheet in filter(sight.sees, world.sheets):
        if not sheet.retired and (among is None or sheet.id in among):
            view = look.sheet(sheet)
            for due in view.display.due:
                yield _("Due for {who}: {what}.", who=sheet.name, what=due.label)
            if view.conditions and DEAD not in view.conditions:
                labels = [each.label for each in view.display.conditions]
                yield _("{who} is still: {conditions}.", who=sheet.name, conditions=labels)

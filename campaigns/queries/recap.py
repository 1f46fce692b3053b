"""What a session or a combat came to."""

from collections.abc import Iterable, Iterator, Sequence

from campaigns.queries.index.stretch import Stretch
from campaigns.queries.index.summaries import FIGURES, Totals
from campaigns.queries.reading import Reading
from campaigns.queries.search import Filters, matches, wanted_by
from campaigns.views.reports import RecapView, TallyView
from campaigns.views.sheets import Looking
from campaigns.views.sight import Sight
from campaigns.views.text import round_of
from rules.core.sheets import DEAD, Sheet
from rules.core.text import Refusal, Text, _, folded


def recap(
    reading: Reading, session: int | None, combat: int | None, at: int | None = None
) -> RecapView:
    """With neither, of the latest session or, before any, of the story so far."""
    if session is not None and combat is not None:
        raise Refusal(_("Choose a session or a combat, not both."))
    reading = reading.cut(at)
    if not reading.end.number_for(reading.sight.keys):
        raise Refusal(_("Nothing has happened yet."))
    if combat is not None:
        title = _("Combat {number}", number=combat)
    else:
        session = _latest_session(reading) if session is None else session
        title = _("Session {number}", number=session) if session else _("Before the first session")
    found = _entries(reading, Filters(session=session, combat=combat))
    if not found:
        raise Refusal(_("There is no such thing in the story: {what}.", what=title))
    first, last = (found[end][0].numbered([found[end][1][end]])[0] for end in (0, -1))
    totals, look = totals_of(found), reading.looking(last)
    among = None if combat is None else set(totals.names)
    party = [each for each in look.world.party if among is None or each.id in among]
    fell = dict.fromkeys(key for _number, key in sorted(totals.fell, key=lambda each: each[0]))
    return RecapView(
        title=reading.voice.say(title),
        first=first,
        last=last,
        tallies=tuple(tallies(totals, reading.sight, party)),
        fell=tuple(totals.names[key][1] for key in fell),
        open=tuple(map(look.voice.say, _unsettled(look, among))),
        partial=not reading.sight.gm,
    )


def _latest_session(reading: Reading) -> int:
    """That of the viewer's last entry: one may have begun since, in secret."""
    known = ((each, each.known(reading.end.number)) for each in reversed(reading.stretches))
    return next(stretch.words(numbers[-1:])[0].session for stretch, numbers in known if numbers)


def _entries(reading: Reading, filters: Filters) -> list[tuple[Stretch, Sequence[int]]]:
    """Those of a session or a combat."""
    wanted, end = wanted_by(reading, filters), reading.end.number
    stretches = reading.stretches
    if (session := filters.session) is not None:  # It lies between the starts that are known.
        starts = [start for each in stretches for start in each.outline.sessions]
        first = max((n for n, number in starts if number <= session), default=0)
        last = min((n for n, number in starts if number > session), default=end)
        stretches = [each for each in stretches if each.last >= first and each.first <= last]
    found = ((each, [n for n in matches(each, wanted) if n <= end]) for each in stretches)
    return [(stretch, numbers) for stretch, numbers in found if numbers]


def totals_of(entries: Iterable[tuple[Stretch, Sequence[int] | None]]) -> Totals:
    """Of some entries of each stretch or, with None, of all."""
    totals = Totals()
    for stretch, numbers in entries:
        totals.merge(stretch.totals(numbers))
    return totals


def tallies(totals: Totals, sight: Sight, party: Iterable[Sheet]) -> Iterator[TallyView]:
    """The party first. Players are not told who hurt an NPC, so any of theirs may have."""
    theirs = {each.id: each.name for each in party if sight.reads(each)}
    names = theirs | {key: name for key, (_number, name) in totals.names.items()}
    for key in sorted(names, key=lambda key: (key not in theirs, folded(names[key]), key)):
        counted, unread = totals.figures.get(key, [0] * len(FIGURES)), key in totals.unread
        # Unknown whether or not an NPC was really hurt, or that would give it away.
        unknown = () if sight.gm else FIGURES if unread else ("dealt",)
        if max(counted) > 0 or (totals.unmeasured and not unread):
            figures = zip(FIGURES, counted, strict=True)
            shown = {name: value or (None if name in unknown else 0) for name, value in figures}
            yield TallyView(name=names[key], **shown)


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

"""One entry, as a viewer gets it."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.entries import Details
from campaigns.language import Voice
from campaigns.views.models import EntryView, RollView, SentenceView
from campaigns.views.sight import Sight, Told, reader_names
from ledger.journal import Entry
from rules.core.event import Event, Rolled
from rules.core.pools import PoolChanged
from rules.core.sheets import Sheet
from rules.core.text import _, mentions
from rules.core.world import World


@dataclass(frozen=True)
class Narrated:
    view: EntryView
    about: frozenset[str]
    """The sheets that the viewer is told of, by id."""


def narrate(
    entry: Entry, events: Sequence[Event], before: World, after: World, sight: Sight, language: str
) -> Narrated:
    seen = sight.seen(after)
    voice = Voice(language, after.system, after, seen)
    told = list(sight.told(before, after, events))
    private = _withheld(entry, told, before, after, events) if sight.gm else set()
    sentences = _joined(told, [_sentence(each, voice, id(each.event) in private) for each in told])
    rolled = [each.event for each in told if each.whole and isinstance(each.event, Rolled)]
    # The roll that was for something comes first, though its damage may have been rolled before it.
    rolled.sort(key=lambda event: event.roll.outcome is None)
    view = EntryView(
        n=entry.number_for(sight.keys),
        text=" ".join(_plain(each, voice) for each in sentences),
        rolls=tuple(_roll(event, after) for event in rolled),
        time=entry.time,
        to=reader_names(after, entry.audience),
        sentences=sentences,
    )
    if sight.gm:
        details = Details.of(entry)
        view = view.but(
            line=details.line,
            reason=details.reason,
            forced=details.overruled,
            secret=entry.audience == (),
        )
    about = {key for each in told for key in (each.event.subject, *mentions(each.sentence))}
    return Narrated(view, frozenset(about if seen is None else about & seen))


def _withheld(
    entry: Entry, told: list[Told], before: World, after: World, events: Sequence[Event]
) -> set[int]:
    """Within an entry that players get, the events that they do not get word for word."""
    if entry.audience == ():
        return set()
    readers = Sight(frozenset(entry.audience or ()))
    theirs = {id(each.event): each for each in readers.told(before, after, events)}
    return {
        id(each.event)
        for each in told
        if id(each.event) not in theirs or theirs[id(each.event)].sentence != each.sentence
    }


def _sentence(told: Told, voice: Voice, private: bool) -> SentenceView:
    event = told.event
    roll = event.roll if isinstance(event, Rolled) and told.whole else None
    return SentenceView(
        text=voice.sentence(told.sentence),
        working=voice.say(event.working() or "") if told.whole else "",
        outcome=roll.outcome if roll else None,
        given=bool(roll and roll.given),
        private=private,
    )


def _joined(told: list[Told], sentences: list[SentenceView]) -> tuple[SentenceView, ...]:
    """Dice rolled just for how far the roller's pool moves join that move's arithmetic."""
    joined = sentences[:1]
    for (first, second), sentence in zip(itertools.pairwise(told), sentences[1:], strict=True):
        roll, move = first.event, second.event
        if (
            type(roll) is Rolled
            and isinstance(move, PoolChanged)
            and first.whole
            and second.whole
            and roll.roll.outcome is None
            and (roll.subject, roll.roll.total) == (move.subject, abs(move.amount or 0))
        ):
            dice = joined.pop()
            sentence = sentence.but(working=f"{dice.working}; {sentence.working}", given=dice.given)
        joined.append(sentence)
    return tuple(joined)


def _plain(sentence: SentenceView, voice: Voice) -> str:
    asides = filter(None, (sentence.working, voice.say(_("table dice")) if sentence.given else ""))
    aside = "; ".join(asides)
    return f"{sentence.text} ({aside})" if aside else sentence.text


def _roll(event: Rolled, world: World) -> RollView:
    roll, roller = event.roll, world.state.get(event.subject)
    return RollView(
        who=roller.name if isinstance(roller, Sheet) else None,
        expression=roll.expression,
        faces=tuple(face.value for face in roll.faces),
        total=roll.total,
        target=roll.target,
        outcome=roll.outcome,
        given=roll.given,
    )

"""One entry, as a viewer gets it."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from campaigns.entries import Details
from campaigns.language import Voice
from campaigns.views.gist import Gist, gist_of
from campaigns.views.models import EntryView, RollView, SentenceView
from campaigns.views.sight import PLAYERS, Sight, Told, reader_names
from ledger.journal import Entry
from rules.core.addresses import is_link
from rules.core.event import Event, Rolled
from rules.core.pools import PoolChanged
from rules.core.recorded import RollRecorded
from rules.core.sheets import Character, Sheet
from rules.core.text import Named, _, folded
from rules.core.world import World


@dataclass(frozen=True)
class Narrated:
    view: EntryView
    gist: Gist = field(default_factory=Gist)
    names: dict[str, str] = field(default_factory=dict)
    """Those that the sheets in its gist had then."""
    said: tuple[str, ...] = ()
    """Each thing told, without its arithmetic."""
    action: str = ""
    """Its topic, for the GM."""
    number: int = 0
    """Its place in the whole story. Like `version`, it must not reach a player."""
    version: int = 0
    combats: tuple[int, ...] = ()
    """Their numbers in the viewer's story, once a `Chronicle` has it."""

    @cached_property
    def searchable(self) -> str:
        return folded(" ".join(filter(None, (self.view.text, self.view.line, self.view.reason))))


def narrate(
    entry: Entry, events: Sequence[Event], before: World, after: World, sight: Sight, language: str
) -> Narrated:
    details = Details.of(entry)
    voice = Voice(language, after.system, after, sight.seen(after))
    told = list(sight.told(before, after, events))
    private = _withheld(entry, told, before, after, events) if sight.gm else set()
    apart = [_sentence(each, voice, id(each.event) in private) for each in told]
    sentences = _joined(told, apart)
    rolled = [each.event for each in told if each.whole and isinstance(each.event, Rolled)]
    # The roll that was for something comes first, though its damage may have been rolled before it.
    rolled.sort(key=lambda event: event.roll.outcome is None)
    public = {id(each.event) for each in told if each.whole}
    if sight.gm:
        heard = PLAYERS.told(before, after, events) if entry.audience is None and rolled else ()
        public = {id(each.event) for each in heard if each.whole}
    view = EntryView(
        n=entry.number_for(sight.keys),
        text=" ".join(_plain(each, voice) for each in sentences),
        rolls=tuple(_roll(e, after, voice).but(secret=id(e) not in public) for e in rolled),
        time=entry.time,
        session=details.session,
        to=reader_names(after, entry.audience),
        post=post if (post := details.manner.post) and is_link(post) else None,
        sentences=sentences,
    )
    if sight.gm:
        view = view.but(
            line=details.line,
            reason=details.manner.reason,
            forced=details.overruled,
            secret=entry.audience == (),
        )
    gist = gist_of(told, before, after, sight)
    named = {*gist.about, *(move.source for move in gist.moves if move.source)}
    return Narrated(
        view,
        gist,
        names={key: after.sheet(key).name for key in named},
        said=tuple(each.text for each in apart),
        action=details.action["topic"] if sight.gm else "",
        number=entry.number,
        version=entry.version,
    )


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


def _roll(event: Rolled, world: World, voice: Voice) -> RollView:
    roll, roller = event.roll, world.state.get(event.subject)
    imported = event if isinstance(event, RollRecorded) else None
    return RollView(
        who=roller.name if isinstance(roller, Sheet) else imported.speaker if imported else None,
        player=roller.player or roller.name
        if isinstance(roller, Character) and not roller.npc
        else None,
        purpose=voice.say(Named(event.purpose)),
        expression=roll.expression,
        sides=tuple(face.sides for face in roll.faces),
        faces=tuple(face.value for face in roll.faces),
        total=None if imported and not imported.has_total else roll.total,
        target=roll.target,
        outcome=roll.outcome,
        given=roll.given,
    )

"""Finds entries. Filters combine, and pages count back from the latest."""

import sys
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from itertools import compress, groupby, islice
from operator import itemgetter

from campaigns.lines import vocabulary
from campaigns.lines.vocabulary import excerpt
from campaigns.queries.index import rows
from campaigns.queries.index.rows import TAGS, tag
from campaigns.queries.index.stretch import Stretch
from campaigns.queries.reading import Reading
from campaigns.views.gist import KINDS
from campaigns.views.models import EntryView
from campaigns.views.narration import Narrated
from rules.core.event import OUTCOMES
from rules.core.text import Refusal, _, folded

Groups = tuple[tuple[bytes, ...], ...]
"""A line must have something of each."""


@dataclass(frozen=True)
class Filters:
    who: str | None = None
    kind: str | None = None
    outcome: str | None = None
    session: int | None = None
    combat: int | None = None
    since: date | str | None = None
    until: date | str | None = None
    text: str | None = None


@dataclass(frozen=True)
class Wanted:
    """Filters, in the index's terms."""

    tags: Groups = ()
    words: Groups = ()
    days: tuple[date, date] | None = None
    among: frozenset[int] | None = None


def search(
    reading: Reading, filters: Filters, last: int | None, page: int, *, audit: bool
) -> list[EntryView]:
    if page < 1 or (last or 0) < 0 or (page > 1 and last is None):
        raise Refusal(_("Pages count from 1, and need a size: give “last” too."))
    wanted, tip, voice = wanted_by(reading, filters), reading.present.tip, reading.voice
    span = [None] if last is None else [min(last * each, sys.maxsize) for each in (page - 1, page)]
    found: Iterable[Narrated]
    if audit and reading.sight.gm:
        found = (each for each in reading.story.audit(tip, voice.language) if _is(each, wanted))
    elif wanted == Wanted() and page == 1:
        found = reading.story.entries(tip.head, reading.sight, voice.language, last or 0)
    else:
        latest_first = (
            (stretch, number)
            for stretch in reversed(reading.stretches)
            for number in reversed(matches(stretch, wanted))
        )
        views = []
        for stretch, run in groupby(islice(latest_first, *span), itemgetter(0)):
            numbers = [number for _stretch, number in run]
            told = zip(stretch.words(numbers), stretch.numbered(numbers), strict=True)
            views += [words.view(n, voice) for words, n in told]
        return views[::-1]
    return [each.view for each in islice(found, *span)][::-1]


def matches(stretch: Stretch, wanted: Wanted) -> Sequence[int]:
    """By their numbers in the whole story. An open panel asks the same after every entry."""
    asked, found = stretch.last_search
    if asked == (question := (wanted.tags, wanted.words, wanted.days)):
        return found if wanted.among is None else [n for n in found if n in wanted.among]
    found = range(stretch.first, stretch.last + 1)
    if wanted.tags:
        found = stretch.containing(TAGS, wanted.tags, found)
    if wanted.words and found:
        found = stretch.containing(rows.searchable_column(stretch.language), wanted.words, found)
    if not (wanted.tags or wanted.words):
        found = stretch.known(stretch.last)
    if wanted.days and found:
        lines = stretch.lines(TAGS)
        found = list(
            compress(found, _on_days([lines[n - stretch.first] for n in found], *wanted.days))
        )
    stretch.last_search = question, array("I", found)
    return matches(stretch, wanted)


def _is(entry: Narrated, wanted: Wanted) -> bool:
    """The audit trail has no index, so each of its entries is tried."""
    view = entry.view
    tags = rows.tags(view.time, view.session, entry.action, entry.gist)
    words = rows.searchable(view.text, view.line, view.reason) if wanted.words else b""
    return (
        all(any(each in tags for each in group) for group in wanted.tags)
        and all(word in words for (word,) in wanted.words)
        and (wanted.days is None or all(_on_days([tags], *wanted.days)))
        and (wanted.among is None or view.n in wanted.among)
    )


def wanted_by(reading: Reading, filters: Filters) -> Wanted:
    ids = [] if filters.who is None else [sheet.id for sheet in reading.sheets(filters.who)]
    tags, days, among = [tuple(tag("who", each) for each in ids)] * bool(ids), None, None
    if filters.kind is not None:
        kind = _kind(reading, filters.kind)
        if kind == tag("kind", "round"):
            kind, among = tag("kind", "turn"), frozenset(reading.rounds())
        tags.append((kind,))
    if filters.outcome is not None:
        outcome = reading.choice(OUTCOMES, filters.outcome)
        tags.append(tuple(tag(outcome, each) for each in ids) or (tag("outcome", outcome),))
    if filters.session is not None:
        tags.append((tag("session", filters.session),))
    if filters.combat is not None:
        numbered = enumerate(reading.combats(), 1)
        tags.append(tuple(tag("combat", key) for n, key in numbered if n == filters.combat))
    if filters.since is not None or filters.until is not None:
        days = _day(filters.since or date.min), _day(filters.until or date.max)
    words = folded(filters.text or "").encode(errors="surrogatepass").split(b" ")
    return Wanted(tuple(tags), tuple((word,) for word in words if word), days, among)


def _kind(reading: Reading, word: str) -> bytes:
    """For the GM, a verb is a kind too. Players never learn which verb made an entry."""
    system = reading.story.system
    action = vocabulary.find_verb(system, word) if reading.sight.gm else None
    if action and not vocabulary.any_term(system, KINDS, word):
        return tag("action", action.topic)
    return tag("kind", reading.choice(KINDS, word))


def _on_days(tags: Sequence[bytes], first: date, final: date) -> list[bool]:
    """This computer's zone is slow to ask, and only matters within two days of either end."""
    low, high = first.toordinal(), final.toordinal()
    far = {}
    for written in {line[rows.DAY] for line in tags}:
        day = date.fromisoformat(written.decode()).toordinal()
        if min(abs(day - low), abs(day - high)) > 2:
            far[written] = low < day < high
    return [
        first <= _local_day(rows.time_in(line)) <= final
        if (within := far.get(line[rows.DAY])) is None
        else within
        for line in tags
    ]


@lru_cache(maxsize=256)
def _local_day(time: str) -> date:
    return datetime.fromisoformat(time).astimezone().date()


def _day(day: date | str) -> date:
    try:
        return (
            date.fromisoformat(day.strip()) if isinstance(day, str) else date(*day.timetuple()[:3])
        )
    except ValueError:
        raise Refusal(_("Write the date “{word}” as 2031-12-24.", word=excerpt(str(day)))) from None

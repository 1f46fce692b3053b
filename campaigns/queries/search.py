"""Finds entries. Filters combine, and pages count back from the latest."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from itertools import islice

from campaigns.lines import vocabulary
from campaigns.lines.vocabulary import excerpt
from campaigns.queries.reading import Reading
from campaigns.views.gist import KINDS
from campaigns.views.models import EntryView
from campaigns.views.narration import Narrated
from rules.core.event import OUTCOMES
from rules.core.text import Refusal, _, folded

Test = Callable[[Narrated], bool]
_COUNTS_AS = {"critical": "success", "fumble": "failure"}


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


def search(
    reading: Reading, filters: Filters, last: int | None, page: int, *, audit: bool
) -> list[EntryView]:
    if page < 1 or (last or 0) < 0 or (page > 1 and last is None):
        raise Refusal(_("Pages count from 1, and need a size: give “last” too."))
    tests, tip = list(_tests(reading, filters)), reading.present.tip
    language = reading.voice.language
    found: Iterator[Narrated]
    if audit and reading.sight.gm:
        found = reading.story.audit(tip, language)
    elif tests:
        found = reversed(reading.entries)
    else:
        found = reading.story.entries(tip.head, reading.sight, language, (last or 0) * page)
    matching = (each.view for each in found if all(test(each) for test in tests))
    span = (None,) if last is None else (min(last * each, sys.maxsize) for each in (page - 1, page))
    return list(islice(matching, *span))[::-1]


def _tests(reading: Reading, filters: Filters) -> Iterator[Test]:
    ids = {sheet.id for sheet in reading.sheets(filters.who)} if filters.who is not None else None
    if ids is not None:
        yield lambda entry: not ids.isdisjoint(entry.gist.about)
    if filters.kind is not None:
        yield _of_kind(reading, filters.kind)
    if filters.outcome is not None:
        wanted = reading.choice(OUTCOMES, filters.outcome)
        yield lambda entry: any(
            wanted in (outcome, _COUNTS_AS.get(outcome))
            for roller, outcome in entry.gist.outcomes
            if ids is None or roller in ids
        )
    if filters.session is not None:
        yield lambda entry: entry.view.session == filters.session
    if filters.combat is not None:
        yield lambda entry: filters.combat in entry.combats
    if filters.since is not None or filters.until is not None:
        first, final = _day(filters.since or date.min), _day(filters.until or date.max)
        yield lambda entry: first <= local_day(entry.view) <= final
    if words := folded(filters.text or "").split():
        yield lambda entry: all(word in _searchable(entry.view) for word in words)


def _searchable(view: EntryView) -> str:
    return folded(" ".join(filter(None, (view.text, view.line, view.reason))))


def _of_kind(reading: Reading, word: str) -> Test:
    """For the GM, a verb is a kind too. Players never learn which verb made an entry."""
    system = reading.story.system
    action = vocabulary.find_verb(system, word) if reading.sight.gm else None
    if action and not vocabulary.any_term(system, KINDS, word):
        return lambda entry: entry.action == action.topic
    kind = reading.choice(KINDS, word)
    return lambda entry: kind in entry.gist.kinds


def local_day(entry: EntryView) -> date:
    return datetime.fromisoformat(entry.time).astimezone().date()


def _day(day: date | str) -> date:
    try:
        return (
            date.fromisoformat(day.strip()) if isinstance(day, str) else date(*day.timetuple()[:3])
        )
    except ValueError:
        raise Refusal(_("Write the date “{word}” as 2031-12-24.", word=excerpt(str(day)))) from None

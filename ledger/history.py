"""Reading the past. What is stored never changes, so all of it may be cached."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from ledger import mapper, snapshots
from ledger.errors import DamagedError
from ledger.journal import JOURNAL, Entry, JournalRecord, Link
from ledger.records import Fact, State, fold
from ledger.store import Store

PAGE = 200


class History:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.record = lru_cache(maxsize=2048)(self._record)
        self.state_at = lru_cache(maxsize=16)(self._state_at)
        self.first_fact = lru_cache(maxsize=256)(self._first_fact)
        self._snapshot = lru_cache(maxsize=2)(self._nearest_snapshot)

    def _record(self, version: int) -> JournalRecord:
        return self.records(version, version)[0]

    def records(self, first: int, last: int) -> list[JournalRecord]:
        stored = self._store.events.between(JOURNAL, first, last)
        if len(stored) != last - first + 1:
            raise DamagedError(f"journal {first}-{last}")
        return [mapper.read_record(each) for each in stored]

    def link(self, version: int) -> Link:
        record = self.record(version)
        # Pointers that lead forward would make every walk endless.
        if not isinstance(record, Link) or (version and max(record.parent, record.jump) >= version):
            raise DamagedError(f"journal {version}")
        return record

    def facts(self, records: Sequence[JournalRecord]) -> list[list[Fact]]:
        """The events of each record, oldest record first, with one query for each aggregate."""
        stored = self._store.events.fetch(key for record in records for key in record.events)
        return [[mapper.read_fact(stored[key]) for key in each.events] for each in records]

    def _first_fact(self, stream: str) -> Fact:
        return mapper.read_fact(self._store.events.fetch([(stream, 1)])[stream, 1])

    def advance(self, state: State, records: Sequence[JournalRecord]) -> State:
        return fold(state, [fact for facts in self.facts(records) for fact in facts])

    def _nearest_snapshot(self, version: int) -> tuple[int, State]:
        return snapshots.nearest(self._store.snapshots, version)

    def _state_at(self, version: int) -> State:
        """Every aggregate as it was right after a journal record."""
        reached, state = self._snapshot(version - version % snapshots.INTERVAL)
        while reached < version:
            last = min(reached + snapshots.INTERVAL, version)
            state, reached = self.advance(state, self.records(reached + 1, last)), last
        return state

    def story(self, head: int) -> Iterator[Entry]:
        """The entries that lead to `head`, newest first."""
        while isinstance(entry := self.link(head), Entry):
            yield entry
            head = entry.parent

    def onwards(self, head: int, after: int, up_to: int | None = None) -> Iterator[list[Entry]]:
        """The story's entries after a number, oldest first, a page at a time."""
        last = self.link(head).number if up_to is None else up_to
        for start in range(after, last, PAGE):
            end = min(start + PAGE, last)
            yield list(islice(self.story(self.place(head, end).version), end - start))[::-1]

    def place(self, head: int, number: int, keys: frozenset[str] | None = None) -> Link:
        """The last place on the way to `head` where a reader had had `number` entries or fewer."""
        link = self.link(head)
        while link.version and link.number_for(keys) > number:
            far = self.link(link.jump)
            link = far if far.number_for(keys) > number else self.link(link.parent)
        return link

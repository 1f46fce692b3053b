"""Reading the past. What is stored never changes, so all of it may be cached."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from eventsourcing.persistence import StoredEvent

from ledger import mapper, snapshots
from ledger.errors import DamagedError
from ledger.journal import JOURNAL, Entry, JournalRecord, Link
from ledger.recent import Recent
from ledger.records import Fact, State, fold
from ledger.store import Store

PAGE = 200
_SCANNED = 1000


class History:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._records: Recent[JournalRecord] = Recent(2048)
        self._states: Recent[State] = Recent(32)
        self.first_fact = lru_cache(maxsize=256)(self._first_fact)

    def remember(self, record: JournalRecord, state: State | None = None) -> None:
        """What has just been written is what the next entry, or an undo, will ask for."""
        self._records.keep(record.version, record)
        if state is not None:
            self._states.keep(record.version, state)

    def record(self, version: int) -> JournalRecord:
        known = self._records.get(version)
        return known or self._records.keep(version, self.records(version, version)[0])

    def records(self, first: int, last: int) -> list[JournalRecord]:
        return [mapper.read_record(each) for each in self._rows(first, last)]

    def _rows(self, first: int, last: int) -> Sequence[StoredEvent]:
        stored = self._store.events.between(JOURNAL, first, last)
        if len(stored) != last - first + 1:
            raise DamagedError(f"journal {first}-{last}")
        return stored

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

    def advance(self, state: State, reached: int, version: int) -> State:
        """Takes the state after one journal record on to a later one."""
        for first in range(reached + 1, version + 1, PAGE):
            rows = self._rows(first, min(first + PAGE - 1, version))
            keys = [key for row in rows for key in mapper.read_keys(row)]
            stored = self._store.events.fetch(keys)
            state = fold(state, map(mapper.read_fact, map(stored.__getitem__, keys)))
        return state

    def state_at(self, version: int) -> State:
        """Every aggregate as it was right after a journal record."""
        due = version - version % snapshots.INTERVAL
        known = self._states.nearest(due, version)
        reached, state = known or snapshots.nearest(self._store.snapshots, due)
        if not known:
            self._states.keep(reached, state)
        return self._states.keep(version, self.advance(state, reached, version))

    def story(self, head: int) -> Iterator[Entry]:
        """The entries that lead to `head`, newest first."""
        ahead = 4
        while True:
            if self._records.get(head) is None:
                ahead = min(2 * ahead, PAGE)
                with suppress(DamagedError):  # It may be in a record that is not needed.
                    for record in self.records(max(head - ahead + 1, 0), head):
                        self.remember(record)
            if not isinstance(entry := self.link(head), Entry):
                return
            yield entry
            head = entry.parent

    def containing(self, head: int, text: str) -> Iterator[Entry]:
        """Those of `story` whose stored JSON has this text. The others are not even decoded."""
        wanted = text.encode()
        for last in range(head, 0, -_SCANNED):
            for row in reversed(self._rows(max(last - _SCANNED + 1, 1), last)):
                entry = mapper.read_record(row) if wanted in row.state else None
                if not isinstance(entry, Entry):
                    continue
                if self.place(head, entry.number).version == entry.version:
                    yield entry
                    head = entry.parent  # The next search starts here, so all cost one walk.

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

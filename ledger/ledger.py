"""A ledger that is open: its present state, and the one way to write to it."""

import random
import threading
import time
import uuid
from collections.abc import Callable, Iterable
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Self, TypeVar

from eventsourcing.persistence import StoredEvent

from ledger import audit, mapper, snapshots
from ledger.errors import BusyError, ConflictError, MovedError, NotALedgerError, ReadOnlyError
from ledger.history import History
from ledger.journal import FORMAT, JOURNAL, Opened
from ledger.sqlite import File
from ledger.store import Location, Store
from ledger.transaction import Present, Transaction, now

T = TypeVar("T")
PATIENCE_SECONDS = 30.0


class Ledger:
    """Opening reads the header alone, so that the caller can first load the topics it names."""

    def __init__(self, store: Store) -> None:
        first = store.events.latest(JOURNAL, 0)
        if first is None:
            raise NotALedgerError
        self.header = mapper.read_header(first)
        self.history = History(store)
        self.store = store
        self._present = Present(self.header, mapper.checksum_of(first), {})
        self._versions: dict[str, int] = {}
        self._lock = threading.RLock()

    @classmethod
    def create(
        cls, where: Location, system: str, language: str, fill: Callable[[Self], None] | None = None
    ) -> Self:
        """The file appears only once `fill` has written all that it starts with."""
        header = Opened(
            version=0,
            time=now(),
            head=0,
            format=FORMAT,
            id=uuid.uuid4().hex,
            system=system,
            language=language,
        )
        with where.drafted(mapper.store_record(header, "", [])) as draft:
            if fill:
                with closing(cls.open(draft)) as ledger:
                    fill(ledger)
        return cls.open(where)

    @classmethod
    def restore(
        cls, where: Location, records: Iterable[audit.Stored], *, partial: bool
    ) -> audit.Finding:
        """Makes a ledger of stored records. Their system's topics must have been loaded."""
        remaining = iter(records)
        first = next(remaining)
        with where.drafted(first[0]) as draft, closing(draft.open(read_only=False)) as store:
            return audit.copy_into(store, chain([first], remaining), partial=partial)

    @classmethod
    def open(cls, where: Location, *, read_only: bool = False) -> Self:
        store = where.open(read_only=read_only)
        try:
            return cls(store)
        except BaseException:
            store.close()
            raise

    def close(self) -> None:
        self.store.close()

    @property
    def known(self) -> Present:
        """As of the last read or write, without asking the store."""
        return self._present

    def present(self) -> Present:
        """Catches up with other writers."""
        with self._lock:
            known, state = self._present.tip.version, self._present.state
            if latest := self.store.events.latest(JOURNAL, after=known):
                tip = mapper.read_record(latest)
                if tip.version - known > snapshots.INTERVAL:
                    state = self.history.state_at(tip.version)
                else:
                    state = self.history.advance(state, known, tip.version)
                self.history.remember(tip, state)
                self._versions.clear()
                self._present = Present(tip, mapper.checksum_of(latest), state)
            return self._present

    def write(self, draft: Callable[[Transaction], T], expected: int | None = None) -> T:
        """Commits what `draft` adds to a transaction. The journal's version is the lock.

        When another writer gets in first, `draft` runs again on the newer state, unless the caller
        gave the version that it `expected`.
        """
        if self.store.read_only:
            raise ReadOnlyError
        deadline = time.monotonic() + PATIENCE_SECONDS
        with self._lock:
            while True:
                try:
                    return self._try(draft, expected)
                except ConflictError as error:
                    self._versions.clear()
                    if time.monotonic() > deadline:
                        raise BusyError from error
                    time.sleep(random.uniform(0, 0.01))

    def rehearse(self, draft: Callable[[Transaction], T], expected: int | None = None) -> T:
        """Runs a draft, and writes none of it."""
        with self._lock:
            return draft(self._begin(expected))

    def _begin(self, expected: int | None) -> Transaction:
        present = self.present()
        if expected is not None and expected != present.tip.version:
            raise MovedError
        return Transaction(present, self.history, self._version_of)

    def _try(self, draft: Callable[[Transaction], T], expected: int | None) -> T:
        transaction = self._begin(expected)
        result = draft(transaction)
        if transaction.rows:
            self._commit(transaction.rows)
        self._present = transaction.present
        self._versions.update(transaction.versions)
        for entry in transaction.entries.values():
            self.history.remember(entry)
        self.history.remember(transaction.present.tip, transaction.present.state)
        for version, state in transaction.snapshots.items():
            snapshots.save(self.store.snapshots, version, state)
        return result

    def _commit(self, rows: list[StoredEvent]) -> None:
        try:
            self.store.events.append(rows)
        except ConflictError:
            # After a dropped connection the driver sends them again, and may meet its own rows.
            if self.store.events.latest(JOURNAL, rows[0].originator_version) != rows[0]:
                raise

    def back_up(self, path: Path, progress: audit.Progress) -> None:
        """A copy in a file, as of one moment, whatever is being written."""
        if self.store.back_up:
            self.store.back_up(path, progress)
        else:
            self.restore(File(path), audit.stored_records(self.store, progress), partial=False)

    def _version_of(self, stream: str) -> int:
        if stream not in self._versions:
            latest = self.store.events.latest(stream)
            self._versions[stream] = latest.originator_version if latest else 0
        return self._versions[stream]

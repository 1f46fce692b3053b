"""`eventsourcing`'s SQLite recorder, on one connection that stays open.

The library's pool keeps a single prepared statement, so that each write compiles its triggers
again, and it takes longer to lend a connection than SQLite takes to answer.
"""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import starmap
from typing import Any
from uuid import UUID

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteConnection,
    SQLiteCursor,
    SQLiteDatastore,
    SQLiteTransaction,
)

_HIGHEST = 2**63 - 1


class Datastore(SQLiteDatastore):
    def __init__(self, uri: str, *, read_only: bool) -> None:
        super().__init__(uri, originator_id_type="text")
        self.uri, self._read_only = uri, read_only
        self._lock = threading.RLock()
        self._opened: tuple[sqlite3.Connection, SQLiteConnection] | None = None

    def _connection(self) -> tuple[sqlite3.Connection, SQLiteConnection]:
        if self._opened is None:
            own = sqlite3.connect(self.uri, uri=True, check_same_thread=False, isolation_level=None)
            try:
                if not self._read_only:
                    own.execute("PRAGMA journal_mode = WAL")
                    # Some builds of SQLite, such as macOS's, do not sync each commit unless told.
                    own.execute("PRAGMA synchronous = FULL")
            except BaseException:
                own.close()
                raise
            own.row_factory = sqlite3.Row
            self._opened = own, SQLiteConnection(own, max_age=None)
        return self._opened

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        with self._lock:
            own, wrapped = self._connection()
            try:
                with SQLiteTransaction(wrapped, commit=commit) as cursor:
                    yield cursor
            finally:
                # After a failed commit or a Ctrl+C, later reads must not see what never landed.
                if own.in_transaction:
                    own.rollback()

    def select(self, statement: str, values: Sequence[object] = ()) -> list[Any]:
        with self._lock:
            cursor = self._connection()[0].cursor()
            cursor.row_factory = None
            return cursor.execute(statement, values).fetchall()

    def close(self) -> None:
        with self._lock:
            if self._opened:
                self._opened[0].close()


class Recorder(SQLiteAggregateRecorder):
    datastore: Datastore

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        rows = self.datastore.select(
            "SELECT originator_id, originator_version, topic, state"
            f" FROM {self.events_table_name} WHERE originator_id = ?"
            " AND originator_version > ? AND originator_version <= ?"
            f" ORDER BY originator_version {'DESC' if desc else 'ASC'} LIMIT ?",
            (
                originator_id,
                -1 if gt is None else gt,
                _HIGHEST if lte is None else lte,
                limit or -1,
            ),
        )
        return list(starmap(StoredEvent, rows))

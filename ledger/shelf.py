"""Where the layer above keeps what it has worked out from stretches of the story.

Like snapshots, it only saves time: whatever is missing, stale or damaged reads as not there.
"""

import zlib
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from typing import Any

from ledger.errors import LedgerError
from ledger.store import translated_errors

_CREATE = (
    "CREATE TABLE IF NOT EXISTS {table} (part TEXT NOT NULL, first_entry BIGINT NOT NULL,"
    " last_entry BIGINT NOT NULL, data BYTEA NOT NULL, PRIMARY KEY (part, first_entry, last_entry))"
)
_SELECT = "SELECT data FROM {table} WHERE part = ? AND first_entry = ? AND last_entry = ?"
_DELETE = "DELETE FROM {table} WHERE first_entry <= ? AND last_entry >= ?"
_INSERT = "INSERT INTO {table} VALUES (?, ?, ?, ?)"
_SUM = 4


@dataclass(frozen=True)
class Label:
    """A stretch of entries, by their numbers."""

    first: int
    last: int
    stamp: str
    """Whatever its parts depend on. They are only given back to the same stamp."""

    def sum(self, part: str, data: bytes) -> bytes:
        heading = f"{self.first} {self.last} {self.stamp} {part}\n".encode()
        return zlib.crc32(data, zlib.crc32(heading)).to_bytes(_SUM)


@dataclass(frozen=True)
class Shelf:
    transaction: Callable[..., AbstractContextManager[Any]]
    """A datastore's: it takes `commit`, and gives a cursor."""
    table: str = "digests"
    placeholder: str = "?"

    def get(self, label: Label, part: str) -> bytes | None:
        with suppress(LedgerError), translated_errors(), self.transaction(commit=False) as cursor:
            cursor.execute(self._sql(_SELECT), (part, label.first, label.last))
            for row in cursor.fetchall():
                kept = row["data"]
                if isinstance(kept, bytes) and kept[:_SUM] == label.sum(part, kept[_SUM:]):
                    return kept[_SUM:]
        return None

    def put(self, label: Label, parts: Mapping[str, bytes]) -> bool:
        """Takes the place of every stretch that it overlaps, and says whether it could."""
        rows = [
            (part, label.first, label.last, label.sum(part, data) + data)
            for part, data in parts.items()
        ]
        try:
            with translated_errors(), self.transaction(commit=True) as cursor:
                cursor.execute(self._sql(_CREATE))
                cursor.execute(self._sql(_DELETE), (label.last, label.first))
                cursor.executemany(self._sql(_INSERT), rows)
        except LedgerError:
            return False
        return True

    def _sql(self, statement: str) -> str:
        return statement.format(table=self.table).replace("?", self.placeholder)

"""`eventsourcing`'s recorders, with their failures turned into ours."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from eventsourcing import persistence
from eventsourcing.persistence import AggregateRecorder, StoredEvent

from ledger.errors import ConflictError, DamagedError, StorageError


@contextmanager
def translated_errors() -> Iterator[None]:
    try:
        yield
    except persistence.IntegrityError as error:
        raise ConflictError from error
    # The library lets sqlite3's own errors through while it connects.
    except (persistence.PersistenceError, sqlite3.Error) as error:
        cause = error if isinstance(error, sqlite3.Error) else error.__cause__
        name = getattr(cause, "sqlite_errorname", "")
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise DamagedError(str(error)) from error
        if name.startswith("SQLITE_BUSY"):
            raise ConflictError from error
        raise StorageError(str(error)) from error


@dataclass(frozen=True)
class Streams:
    """One table of append-only streams."""

    recorder: AggregateRecorder

    def append(self, events: Sequence[StoredEvent]) -> None:
        """Writes all of them in one transaction, or none."""
        with translated_errors():
            self.recorder.insert_events(events)

    def between(self, stream: str, first: int, last: int | None = None) -> Sequence[StoredEvent]:
        with translated_errors():
            return self.recorder.select_events(stream, gt=first - 1, lte=last)

    def latest(self, stream: str, up_to: int | None = None) -> StoredEvent | None:
        with translated_errors():
            found = self.recorder.select_events(stream, lte=up_to, desc=True, limit=1)
        return found[0] if found else None


@dataclass(frozen=True)
class Store:
    events: Streams
    snapshots: Streams
    close: Callable[[], None]
    read_only: bool = False

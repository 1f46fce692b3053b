"""A ledger as one SQLite file.

The file is only ever reached through SQLite: closing a plain handle on it would drop the locks of
every connection in this process.
"""

import os
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder

from ledger.errors import DamagedError, ExistsError, MissingError, NotALedgerError, StorageError
from ledger.shelf import Shelf
from ledger.sqlite_recorder import Datastore, Recorder
from ledger.store import Location, Store, Streams, translated_errors

APPLICATION_ID = int.from_bytes(b"CLdg")
_SNAPSHOTS = "snapshots"
_PAGES_AT_ONCE = 1024
_REFUSE = "BEGIN SELECT RAISE(ABORT, 'events are never changed or deleted'); END"
_TRIGGERS = (
    f"CREATE TRIGGER no_update BEFORE UPDATE ON stored_events {_REFUSE}",
    f"CREATE TRIGGER no_delete BEFORE DELETE ON stored_events {_REFUSE}",
    # INSERT OR REPLACE deletes without firing the trigger above.
    "CREATE TRIGGER no_replace BEFORE INSERT ON stored_events WHEN EXISTS (SELECT 1 FROM"
    " stored_events WHERE originator_id = NEW.originator_id AND originator_version ="
    " NEW.originator_version) OR EXISTS (SELECT 1 FROM stored_events WHERE rowid = NEW.rowid)"
    f" {_REFUSE}",
)


@dataclass(frozen=True)
class File(Location):
    path: Path

    def __str__(self) -> str:
        return str(self.path)

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def address(self) -> str:
        return str(self.path.resolve())

    def variant(self, suffix: str) -> Location:
        return File(self.path.with_stem(f"{self.path.stem}-{suffix}"))

    def exists(self) -> bool:
        return os.path.lexists(self.path)

    def open(self, *, read_only: bool) -> Store:
        if not self.holds_a_ledger():
            raise NotALedgerError
        path = self.path.resolve()
        writable = os.access(path, os.W_OK)
        read_only = read_only or not writable
        mode = "ro" if read_only else "rw"
        # On a DVD, or marked read-only, and with no log beside it, it is being written by nobody.
        # SQLite would need a log all the same, and leave one that bars later writers.
        marked = not (writable or path.stat().st_mode & 0o222)
        if (marked or not os.access(path.parent, os.W_OK)) and not _log_of(path).exists():
            mode, read_only = "ro&immutable=1", True
        datastore = Datastore(_uri(path, mode), read_only=read_only)

        def close() -> None:
            datastore.close()
            if mode == "ro" and writable:
                _fold_log_in(path)

        return Store(
            events=Streams(Recorder(datastore)),
            snapshots=Streams(Recorder(datastore, _SNAPSHOTS)),
            shelf=Shelf(datastore.transaction),
            close=close,
            read_only=read_only,
            back_up=partial(_back_up, datastore),
            check=partial(_check, datastore),
        )

    @contextmanager
    def drafted(self, header: StoredEvent) -> Iterator[Location]:
        with written_aside(self.path) as draft:
            _build(draft, header)
            yield File(draft)

    def holds_a_ledger(self) -> bool:
        """Looks at the file's header in a way that cannot change it or leave a file beside it."""
        try:
            if not self.path.exists():
                raise MissingError
            if not self.path.is_file():
                return False
            with closing(
                sqlite3.connect(_uri(self.path, "ro&immutable=1"), uri=True)
            ) as connection:
                # A writer's checkpoint can leave the header ahead of the file's size for a moment;
                # this has SQLite read the header all the same. The connection still cannot write.
                connection.execute("PRAGMA writable_schema = ON")
                (application,) = connection.execute("PRAGMA application_id").fetchone()
        except (OSError, sqlite3.OperationalError) as error:
            raise StorageError(str(error)) from error
        except sqlite3.DatabaseError:
            return False
        return bool(application == APPLICATION_ID)


def _log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def _fold_log_in(path: Path) -> None:
    """The last connection to close leaves one whole file, but only if it could have written."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(_uri(path, "rw"), uri=True)) as last:
        last.execute("PRAGMA application_id")


@contextmanager
def written_aside(path: Path, *, replace: bool = False) -> Iterator[Path]:
    """A file to fill, which then appears whole at `path`. Unless told to, it overwrites nothing."""
    # SQLite would apply the log left behind by an earlier file of this name to the new one.
    for taken in (_log_of(path), *([] if replace else [path])):
        if os.path.lexists(taken):
            raise ExistsError(str(path if os.path.lexists(path) else taken))
    try:
        with tempfile.TemporaryDirectory(prefix=".new-", dir=path.parent) as folder:
            draft = Path(folder, "draft")
            yield draft
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            (Path.replace if replace else _move_without_overwriting)(draft, path)
    except FileExistsError as error:
        raise ExistsError(str(path)) from error
    except OSError as error:
        raise StorageError(error.strerror) from error


def _back_up(datastore: Datastore, path: Path, progress: Callable[[int, int], None]) -> None:
    with (
        written_aside(path) as draft,
        translated_errors(),
        closing(sqlite3.connect(datastore.uri, uri=True)) as source,
        closing(sqlite3.connect(draft)) as copy,
    ):
        # Within one read transaction, other writers neither restart the copy nor get into it.
        source.execute("BEGIN")
        source.execute("SELECT 1 FROM stored_events LIMIT 1").fetchall()
        source.backup(
            copy,
            pages=_PAGES_AT_ONCE,
            progress=lambda _status, left, all: progress(all - left, all),
        )


def _check(datastore: Datastore) -> None:
    with translated_errors():
        if datastore.select("PRAGMA integrity_check(stored_events)") != [("ok",)]:
            raise DamagedError("index")


def _build(path: Path, header: StoredEvent) -> None:
    with translated_errors(), closing(Datastore(_uri(path, "rwc"), read_only=False)) as datastore:
        # Its table, unlike a plain recorder's, keeps the rows in the order that they were written.
        events = SQLiteApplicationRecorder(datastore)
        events.create_table()
        Recorder(datastore, _SNAPSHOTS).create_table()
        with datastore.transaction(commit=True) as cursor:
            for statement in (f"PRAGMA application_id = {APPLICATION_ID}", *_TRIGGERS):
                cursor.execute(statement)
        events.insert_events([header])


def _move_without_overwriting(source: Path, target: Path) -> None:
    try:
        os.link(source, target)
    except FileExistsError:
        raise
    except OSError:  # No hard links here, as on a USB stick: claim the name, then fill it.
        target.touch(exist_ok=False)
        source.replace(target)


def _uri(path: Path, mode: str) -> str:
    # An empty authority keeps a Windows network share's host within the path, as SQLite wants.
    location = path.resolve().as_uri().removeprefix("file:")
    return f"file:{'' if location.startswith('///') else '//'}{location}?mode={mode}"

"""A ledger as one SQLite file.

The file is only ever reached through SQLite: closing a plain handle on it would drop the locks of
every connection in this process.
"""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteApplicationRecorder, SQLiteDatastore

from ledger.errors import ExistsError, MissingError, NotALedgerError, StorageError
from ledger.store import Store, Streams, translated_errors

APPLICATION_ID = int.from_bytes(b"CLdg")
_SNAPSHOTS = "snapshots"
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


@contextmanager
def new_file(path: Path, header: StoredEvent) -> Iterator[Path]:
    """Builds the file aside and links it into place: it appears whole, and overwrites nothing."""
    # SQLite would apply the log left behind by an earlier file of this name to the new one.
    for taken in (path, path.with_name(f"{path.name}-wal")):
        if os.path.lexists(taken):
            raise ExistsError(str(taken))
    try:
        with tempfile.TemporaryDirectory(prefix=".new-", dir=path.parent) as folder:
            draft = Path(folder, "draft")
            _build(draft, header)
            yield draft
            _move_without_overwriting(draft, path)
    except FileExistsError as error:
        raise ExistsError(str(path)) from error
    except OSError as error:
        raise StorageError(error.strerror) from error


def _build(path: Path, header: StoredEvent) -> None:
    with translated_errors(), closing(_datastore(path, "rwc")) as datastore:
        events = SQLiteApplicationRecorder(datastore)
        events.create_table()
        SQLiteAggregateRecorder(datastore, _SNAPSHOTS).create_table()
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


def open_file(path: Path, *, read_only: bool) -> Store:
    _check_is_ours(path)
    datastore = _datastore(path, "ro" if read_only else "rw")
    # Otherwise the pool switches the file to WAL, which is a write.
    datastore.pool.is_journal_mode_wal = read_only
    return Store(
        events=Streams(SQLiteApplicationRecorder(datastore)),
        snapshots=Streams(SQLiteAggregateRecorder(datastore, _SNAPSHOTS)),
        close=datastore.close,
        read_only=read_only,
    )


def _check_is_ours(path: Path) -> None:
    """Looks at the file's header in a way that cannot change it or leave a file beside it."""
    try:
        if not path.exists():
            raise MissingError
        if not path.is_file():
            raise NotALedgerError
        with closing(sqlite3.connect(_uri(path, "ro&immutable=1"), uri=True)) as connection:
            # A writer's checkpoint can leave the header ahead of the file's size for a moment;
            # this has SQLite read the header all the same. The connection still cannot write.
            connection.execute("PRAGMA writable_schema = ON")
            (application,) = connection.execute("PRAGMA application_id").fetchone()
    except (OSError, sqlite3.OperationalError) as error:
        raise StorageError(str(error)) from error
    except sqlite3.DatabaseError as error:
        raise NotALedgerError from error
    if application != APPLICATION_ID:
        raise NotALedgerError


def _uri(path: Path, mode: str) -> str:
    # An empty authority keeps a Windows network share's host within the path, as SQLite wants.
    location = path.resolve().as_uri().removeprefix("file:")
    return f"file:{'' if location.startswith('///') else '//'}{location}?mode={mode}"


def _datastore(path: Path, mode: str) -> SQLiteDatastore:
    return SQLiteDatastore(_uri(path, mode), pool_size=1, originator_id_type="text")

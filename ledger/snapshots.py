"""Snapshots of the whole state. They only save time: a missing or bad one is passed over."""

import zlib
from contextlib import suppress

from eventsourcing.persistence import StoredEvent

from ledger.errors import DamagedError, LedgerError, NewerVersionError
from ledger.records import Packed, Record, State, decode
from ledger.store import Streams

INTERVAL = 100
"""Journal records between snapshots."""
_STREAM = "state"


class Snapshot(Record):
    topic = "ledger.snapshot.1"
    aggregates: dict[str, Packed[Record]]


def save(streams: Streams, version: int, state: State) -> None:
    packed = zlib.compress(Snapshot(aggregates=dict(state)).model_dump_json().encode())
    # The entries have landed by now, so a failure here must not look like theirs.
    with suppress(LedgerError):
        streams.append([StoredEvent(_STREAM, version, Snapshot.topic, packed)])


def nearest(streams: Streams, version: int) -> tuple[int, State]:
    """The latest sound snapshot at or before a journal version, and the version that it is of."""
    while stored := streams.latest(_STREAM, version):
        with suppress(zlib.error, DamagedError, NewerVersionError):
            snapshot = decode(stored.topic, zlib.decompress(stored.state))
            if isinstance(snapshot, Snapshot):
                return stored.originator_version, snapshot.aggregates
        version = stored.originator_version - 1
    return 0, {}

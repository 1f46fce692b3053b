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
    version: int
    aggregates: dict[str, Packed[Record]]


def save(streams: Streams, version: int, state: State) -> None:
    packed = zlib.compress(
        Snapshot(version=version, aggregates=dict(state)).model_dump_json().encode()
    )
    # The entries have landed by now, so a failure here must not look like theirs.
    with suppress(LedgerError):
        streams.append([StoredEvent(_STREAM, version, Snapshot.topic, packed)])


def nearest(streams: Streams, version: int) -> tuple[int, State]:
    """The latest sound snapshot at or before a journal version, and the version that it is of."""
    with suppress(DamagedError):
        while version and (stored := streams.latest(_STREAM, version)):
            if (state := _state_in(stored)) is not None:
                return stored.originator_version, state
            version = min(stored.originator_version, version) - 1
    return 0, {}


def agrees(streams: Streams, version: int, state: State) -> bool:
    """Whether the snapshot of a version, if there is one, is that state."""
    try:
        return all(_state_in(each) == state for each in streams.between(_STREAM, version, version))
    except DamagedError:
        return False


def _state_in(stored: StoredEvent) -> State | None:
    with suppress(zlib.error, DamagedError, NewerVersionError):
        snapshot = decode(stored.topic, zlib.decompress(stored.state))
        if isinstance(snapshot, Snapshot) and snapshot.version == stored.originator_version:
            return snapshot.aggregates
    return None

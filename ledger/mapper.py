"""Records to and from `eventsourcing`'s stored events, and the journal's chain of checksums."""

import hashlib
import json
from collections.abc import Iterable, Sequence

from eventsourcing.persistence import StoredEvent
from pydantic import BaseModel, ConfigDict, ValidationError

from ledger.errors import DamagedError, NewerVersionError, NotALedgerError
from ledger.journal import FORMAT, JOURNAL, Entry, JournalRecord, Opened
from ledger.records import Fact, decode, encode, topic_of

# A journal record is stored as {"checksum":"…","record":…}, so its own bytes can be cut out again.
_BEFORE_SUM, _AFTER_SUM = b'{"checksum":"', b'","record":'
_SUM = slice(len(_BEFORE_SUM), len(_BEFORE_SUM) + 64)
_BODY = slice(_SUM.stop + len(_AFTER_SUM), -1)


def store_fact(fact: Fact, version: int) -> StoredEvent:
    return StoredEvent(fact.subject, version, topic_of(fact), encode(fact))


def read_fact(stored: StoredEvent) -> Fact:
    fact = decode(stored.topic, stored.state)
    if not isinstance(fact, Fact):
        raise DamagedError(stored.topic)
    return fact


def checksum(previous: str, parts: Iterable[StoredEvent]) -> str:
    digest = hashlib.sha256(previous.encode())
    for part in parts:
        digest.update(f"\n{part.originator_id} {part.originator_version} {part.topic}\n".encode())
        digest.update(part.state)
    return digest.hexdigest()


def store_record(record: JournalRecord, previous: str, events: list[StoredEvent]) -> StoredEvent:
    body = encode(record)
    total = checksum(previous, [StoredEvent(JOURNAL, record.version, record.topic, body), *events])
    state = _BEFORE_SUM + total.encode() + _AFTER_SUM + body + b"}"
    return StoredEvent(JOURNAL, record.version, record.topic, state)


def holds(stored: StoredEvent, previous: str, events: list[StoredEvent]) -> bool:
    """Whether a journal record and its events are, byte for byte, what was written."""
    body = stored.state[_BODY]
    bare = StoredEvent(stored.originator_id, stored.originator_version, stored.topic, body)
    total = checksum(previous, [bare, *events])
    return stored.state == _BEFORE_SUM + total.encode() + _AFTER_SUM + body + b"}"


def event_keys(stored: StoredEvent) -> list[tuple[str, int]]:
    """Read without its topic, which may be the very thing that is damaged."""
    try:
        return _outline(stored).events
    except ValidationError as error:
        raise DamagedError(f"journal {stored.originator_version}") from error


class _Outline(BaseModel):
    """All that a replay needs of a journal record."""

    model_config = ConfigDict(defer_build=True)
    version: int
    events: list[tuple[str, int]]


def _outline(stored: StoredEvent) -> _Outline:
    outline: _Outline = _Outline.__pydantic_validator__.validate_json(stored.state[_BODY])
    return outline


def read_keys(stored: StoredEvent) -> Sequence[tuple[str, int]]:
    """The `events` of `read_record`, without building the rest of an entry."""
    if stored.topic != Entry.topic:
        return read_record(stored).events
    try:
        outline = _outline(stored)
    except ValidationError as error:
        raise DamagedError(stored.topic) from error
    if outline.version != stored.originator_version:
        raise DamagedError(stored.topic)
    return outline.events


def checksum_of(stored: StoredEvent) -> str:
    return stored.state[_SUM].decode("ascii", "replace")


def read_record(stored: StoredEvent) -> JournalRecord:
    record = decode(stored.topic, stored.state[_BODY])
    if not isinstance(record, JournalRecord) or record.version != stored.originator_version:
        raise DamagedError(stored.topic)
    return record


def read_header(stored: StoredEvent) -> Opened:
    """The first record. Its format is read before all else, which a later format may change."""
    try:
        newer = json.loads(stored.state)["record"]["format"] > FORMAT
    except (ValueError, KeyError, TypeError) as error:
        raise NotALedgerError from error
    if newer:
        raise NewerVersionError("format")
    header = read_record(stored)
    if not isinstance(header, Opened):
        raise NotALedgerError
    return header

"""A Foundry VTT chat log: JSON lines, or one JSON array."""

import html
import json
import math
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from campaigns.exchange import dates
from campaigns.exchange.arrivals import Arrival, Arrivals, key_of
from campaigns.exchange.rolls import Recorded
from campaigns.exchange.sources import MOST_ROWS
from rules.core import limits
from rules.core.dice.grammar import FUDGE
from rules.core.dice.rolling import Face
from rules.core.text import Refusal, Text, _

_MALFORMED = (
    ValueError,
    TypeError,
    KeyError,
    AttributeError,
    OverflowError,
    OSError,
    RecursionError,
)


def is_chat_log(text: str) -> bool:
    return bool(re.match(r'\s*(\[\s*)?\{\s*"|\s*\[\s*\]', text))


def read(text: str) -> Arrivals:
    """A later line with the same id replaces a message or, with `$$deleted`, removes it."""
    messages: dict[object, tuple[int, dict[str, Any]]] = {}
    for number, message in _messages(text):
        identity = str(message.get("_id") or number)
        if message.get("$$deleted"):
            messages.pop(identity, None)
        else:
            messages[identity] = number, message
    timed = []
    for number, message in messages.values():
        try:
            timed += [
                (float(message.get("timestamp") or 0), each) for each in _rolls(number, message)
            ]
        except _MALFORMED as error:
            raise _unreadable(number) from error
    if len(timed) > MOST_ROWS:
        raise Refusal(_("An import can have {limit} rolls at most.", limit=MOST_ROWS))
    return Arrivals([arrival for _time, arrival in sorted(timed, key=lambda each: each[0])])


def _at(number: int, reason: Text) -> Refusal:
    return Refusal(_("Message {number}: {reason}", number=number, reason=reason))


def _unreadable(number: int) -> Refusal:
    return _at(number, _("This is not what Foundry writes."))


def _messages(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Any run of JSON values, so that one to a line, an array and a pretty-printed file all do."""
    decoder, value, at, number = json.JSONDecoder(), re.compile(r"\S"), 0, 0
    while start := value.search(text, at):
        try:
            found, at = decoder.raw_decode(text, start.start())
        except _MALFORMED as error:
            raise _unreadable(number + 1) from error
        for message in found if isinstance(found, list) else [found]:
            number += 1
            if not isinstance(message, dict):
                raise _unreadable(number)
            yield number, message


def _rolls(number: int, message: dict[str, Any]) -> Iterator[Arrival]:
    written = message.get("rolls") or list(filter(None, [message.get("roll")]))
    stamp = message.get("timestamp")
    for at, each in enumerate(written):
        roll = json.loads(each) if isinstance(each, str) else each
        total = roll.get("total")
        recorded = Recorded(
            who=_plain((message.get("speaker") or {}).get("alias")),
            what=_plain(html.unescape(re.sub(r"<[^<>]*>", " ", message.get("flavor") or ""))),
            expression=_plain(roll.get("formula")),
            faces=list(_faces(roll)),
            total=None if total is None else math.floor(float(total)),
            secret=bool(message.get("blind") or message.get("whisper")),
        )
        time = dates.stamp(datetime.fromtimestamp(float(stamp) / 1000, UTC)) if stamp else None
        key = key_of("foundry", message.get("_id") or (stamp, recorded, 0 if stamp else number), at)
        yield Arrival(key, recorded.command, lambda refusal: _at(number, refusal.reason), time)


def _plain(text: str | None) -> str:
    printable = "".join(each if each.isprintable() else " " for each in text or "")
    return " ".join(printable.split())[: limits.EXPRESSION]


def _faces(part: Any) -> Iterator[Face]:
    """The dice of a roll or of a term, and of the pools and brackets within it."""
    part = json.loads(part) if isinstance(part, str) and part.startswith("{") else part
    if isinstance(part, list):
        yield from (face for each in part for face in _faces(each))
    elif isinstance(part, dict) and "faces" in part:
        sides = FUDGE if part.get("class") == "FateDie" else int(part["faces"])
        for each in part.get("results") or ():
            value = int(each["result"]) + (part.get("class") == "Coin")
            yield Face(sides=sides, value=value, kept=bool(each.get("active", True)), given=True)
    elif isinstance(part, dict):
        yield from (
            face for key in ("dice", "terms", "rolls", "roll") for face in _faces(part.get(key))
        )

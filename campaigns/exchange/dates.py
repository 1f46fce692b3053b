"""The dates of imported rolls."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime

from campaigns.lines.vocabulary import excerpt
from rules.core.text import Refusal, _

_NUMERIC = re.compile(r"([0-9]{1,4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,4})\b[ ,T]*(.*)")
_CLOCK = re.compile(
    r"([0-9]{1,3}):([0-9]{2})(?::([0-9]{2})(?:[.,][0-9]+)?)? ?(?:([ap])\.? ?m\.?)?", re.IGNORECASE
)


def order_of(cells: Iterable[str]) -> bool | None:
    """Whether days come first, if some date in the column shows it and none shows the opposite."""
    dated = [found for found in map(_NUMERIC.fullmatch, cells) if found and len(found[1]) < 3]
    orders = {int(each[1]) > 12 for each in dated if max(int(each[1]), int(each[2])) > 12}
    return orders.pop() if len(orders) == 1 else None


def moment(cell: str, day_first: bool | None) -> str | None:
    """None for a blank, or a time with no date. Without a zone, it is this computer's."""
    if not cell or _CLOCK.fullmatch(cell):
        return None
    try:
        return stamp(_parsed(cell, day_first))
    except (ValueError, OverflowError, OSError):
        raise Refusal(_("Write the date “{word}” as 2031-12-24.", word=excerpt(cell))) from None


def stamp(moment: datetime) -> str:
    if not 1971 <= moment.year <= 2999:  # Elsewhere, not every system can show it in local time.
        raise ValueError(moment)
    return moment.astimezone(UTC).isoformat(timespec="seconds")


def _parsed(cell: str, day_first: bool | None) -> datetime:
    found = _NUMERIC.fullmatch(cell)
    clock = found and _CLOCK.fullmatch(found[4] or "0:00")
    if not (found and clock):
        return datetime.fromisoformat(cell)
    first, second, third = map(int, found.group(1, 2, 3))
    if len(found[1]) == 4:
        year, month, day = first, second, third
    elif day_first is None and first != second:
        raise Refusal(_("“{word}” could have its day or its month first. Say which.", word=cell))
    else:
        day, month = (first, second) if day_first else (second, first)
        year = third + 2000 * (third < 100)
    hour, half = int(clock[1]), (clock[4] or "").lower()
    hour = hour % 12 + 12 * (half == "p") if half else hour
    return datetime(year, month, day, hour, int(clock[2]), int(clock[3] or 0))

"""Where a replay stops, going by turn, round or session."""

from campaigns.queries.reading import Reading
from campaigns.queries.search import Filters, matches, wanted_by


def next_stop(reading: Reading, unit: str, at: int, direction: int) -> int | None:
    """The viewer's nearest entry after `at`, or before it, with which such a unit begins."""
    wanted, stretches = wanted_by(reading, Filters(kind=unit)), reading.stretches
    if direction > 0:
        ahead = [each for each in stretches if each.count > at]
    else:
        starts = [0, *(each.count for each in stretches)]
        ahead = [each for each, start in zip(stretches, starts, strict=False) if start < at][::-1]
    for stretch in ahead:
        stops = stretch.numbered(matches(stretch, wanted))
        if beyond := [stop for stop in stops if (stop > at if direction > 0 else stop < at)]:
            return beyond[0 if direction > 0 else -1]
    return None

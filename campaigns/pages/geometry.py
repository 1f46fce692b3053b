"""Where things go in the charts' SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

WIDTH, HEIGHT = 1000, 100
"""Of one line's lane, which is stretched to fit."""
_MOST_BARS = 60
_MOST_MARKS = 7


@dataclass(frozen=True)
class Frame:
    entries: int
    low: int
    high: int

    def x(self, entry: int) -> int:
        return round(WIDTH * entry / max(self.entries, 1))

    def y(self, value: int) -> int:
        return round(HEIGHT * (self.high - value) / (self.high - self.low))

    def steps(self, points: Sequence[tuple[int, int]]) -> str:
        """A path that holds each value until the next. To be filled, it ends at 0, out of sight."""
        path = "".join(f"H{self.x(entry)}V{self.y(value)}" for entry, value in points[1:])
        entry, value = points[0]
        return f"M{self.x(entry)} {self.y(0)}V{self.y(value)}{path}h20V{self.y(0)}"

    def marks(self, sessions: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
        """The place and number of as many sessions as have room for a label."""
        marks: list[tuple[int, int]] = []
        for entry, number in sessions:
            if not marks or self.x(entry) - marks[-1][0] >= WIDTH / _MOST_MARKS:
                marks.append((self.x(entry), number))
        return marks


def frame(entries: int, series: Sequence[tuple[str, Sequence[tuple[int, int]]]]) -> Frame:
    values = [value for _name, points in series for _entry, value in points]
    return Frame(entries, min(0, *values), max(1, *values))


def histogram(distribution: Mapping[int, float]) -> list[tuple[int, int, float]]:
    """Bars of equal width, each with its first and last total and its chance, less unseen tails."""
    tallest = max(distribution.values())
    seen = [total for total, chance in distribution.items() if chance * 500 >= tallest]
    low, high = min(seen), max(seen)
    width = (high - low) // _MOST_BARS + 1
    bars = [0.0] * ((high - low) // width + 1)
    for total, chance in distribution.items():
        if low <= total <= high:
            bars[(total - low) // width] += chance
    return [(low + k * width, min(low + (k + 1) * width - 1, high), p) for k, p in enumerate(bars)]

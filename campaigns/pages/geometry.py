"""Where things go in the charts' SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

WIDTH, HEIGHT = 520, 150
LEFT, RIGHT, TOP, BOTTOM = 34, 512, 16, 132
_MOST_BARS = 60


@dataclass(frozen=True)
class Frame:
    entries: int
    low: int
    high: int

    def x(self, entry: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * entry / max(self.entries, 1), 1)

    def y(self, value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - self.low) / max(self.high - self.low, 1), 1)

    def steps(self, points: Sequence[tuple[int, int]]) -> str:
        """A path that holds each value until the next. Within a pixel, the extremes alone count."""
        columns: dict[int, list[int]] = {}
        for entry, value in points:
            columns.setdefault(round(self.x(entry)), []).append(value)
        path = [f"M{self.x(points[0][0])} {self.y(points[0][1])}"]
        for x, values in columns.items():
            heights = values if len(values) < 3 else (min(values), max(values), values[-1])
            path += [f"H{x}", *(f"V{self.y(value)}" for value in heights)]
        return "".join(path)


def frame(entries: int, series: Sequence[tuple[str, Sequence[tuple[int, int]]]]) -> Frame:
    values = [0, *(value for _name, points in series for _entry, value in points)]
    return Frame(entries, min(values), max(values))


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

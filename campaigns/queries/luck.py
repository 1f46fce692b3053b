"""Each player's dice against what fair dice give, and whether the gap means anything."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from campaigns.views.models import EntryView
from rules.core.dice.grammar import faces_of

BINS = 10
FEWEST_EXPECTED = 5
"""In each bin, for the chi-squared test to be trusted."""
SURPRISE = 0.05
"""How often fair dice may get anybody at all called unusual: it is shared out among the tests."""

Verdict = Literal["too_few", "ordinary", "unusual"]


@dataclass(frozen=True)
class Luck:
    player: str
    sides: int
    count: int
    mean: float
    fair_mean: float
    bins: list[tuple[str, int, float]]
    """Each bin's faces, how often they came up, and how often they should have."""
    needed: int
    """How many dice the test needs."""
    p: float | None
    """How often fair dice stray at least this far."""
    verdict: Verdict


def chi_squared_tail(value: float, freedom: int) -> float:
    """The closed form for whole degrees of freedom."""
    half, odd = value / 2, freedom % 2
    series = sum(half ** (k + odd / 2) / math.gamma(k + odd / 2 + 1) for k in range(freedom // 2))
    return min(math.exp(-half) * series + (math.erfc(math.sqrt(half)) if odd else 0), 1.0)


def lucks(entries: Iterable[EntryView]) -> list[Luck]:
    """Every die counts, dropped ones too, so that advantage does not pass for luck."""
    thrown: dict[tuple[str, int], list[int]] = defaultdict(list)
    for roll in (roll for entry in entries for roll in entry.rolls):
        for sides, face in zip(roll.sides, roll.faces, strict=True):
            if roll.player and sides not in (0, 1):  # An import may not know the sides.
                # A system may read a d100's top face as 00.
                thrown[roll.player, sides].append(face if face in faces_of(sides) else sides)
    tested = sum(len(faces) >= _needed(sides) for (_player, sides), faces in thrown.items())
    return [_luck(*key, thrown[key], SURPRISE / max(tested, 1)) for key in sorted(thrown)]


def _bins(sides: int) -> list[range]:
    faces = faces_of(sides)
    count = min(len(faces), BINS)
    return [faces[len(faces) * k // count : len(faces) * (k + 1) // count] for k in range(count)]


def _needed(sides: int) -> int:
    return math.ceil(FEWEST_EXPECTED * len(faces_of(sides)) / min(map(len, _bins(sides))))


def _luck(player: str, sides: int, thrown: Sequence[int], threshold: float) -> Luck:
    faces = faces_of(sides)
    bins = [
        (
            f"{each[0]}–{each[-1]}" if len(each) > 1 else str(each[0]),
            sum(face in each for face in thrown),
            len(thrown) * len(each) / len(faces),
        )
        for each in _bins(sides)
    ]
    p = None
    if len(thrown) >= _needed(sides):
        strayed = sum((seen - fair) ** 2 / fair for _label, seen, fair in bins)
        p = chi_squared_tail(strayed, len(bins) - 1)
    return Luck(
        player=player,
        sides=sides,
        count=len(thrown),
        mean=sum(thrown) / len(thrown),
        fair_mean=(faces[0] + faces[-1]) / 2,
        bins=bins,
        needed=_needed(sides),
        p=p,
        verdict="too_few" if p is None else "unusual" if p < threshold else "ordinary",
    )

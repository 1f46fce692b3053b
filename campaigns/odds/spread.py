"""The distribution of a dice expression, within limits that keep a form from hanging."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from icepool import Die

from rules.core.dice import grammar
from rules.core.dice.grammar import Applied, DiceTerm, Labelled, Modifier, Node, Operation
from rules.core.dice.rolling import FUNCTIONS
from rules.core.text import Refusal, _

SUMMED = 1_000
"""The most that a term's dice, times the values that each can have, may come to."""
RANKED = 200
"""The same, where some are kept or dropped."""
PAIRS = 100_000
"""The most pairs of values that an expression's operations may combine, in all."""
NEGLIGIBLE = Fraction(1, 10**9)

_SIGNS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
_STAGES = (
    ("reroll",),
    ("explode", "compound"),
    ("min", "max"),
    ("keep", "drop"),
    ("count", "fail"),
)


def too_large() -> Refusal:
    return Refusal(_("There are too many possibilities here to work out exact odds."))


def spread(expression: str) -> tuple[dict[int, Fraction], bool]:
    """The chance of each total, and whether it is exact, which explosions are not quite."""
    working = _Spread()
    try:
        die = working.of(grammar.parse(expression)).map(math.floor)
    except ZeroDivisionError:
        raise Refusal(_("This divides by zero.")) from None
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items()}, working.exact


class _Spread:
    def __init__(self) -> None:
        self.exact = True
        self.pairs = self.faces = 0

    def of(self, node: Node) -> Die:
        match node:
            case int():
                return Die([node])
            case DiceTerm():
                return self.term(node)
            case Labelled():
                return self.of(node.operand)
            case Applied():
                return self.of(node.operand).map(lambda value: FUNCTIONS[node.function](value))
            case Operation():
                left, right, sign = self.of(node.left), self.of(node.right), _SIGNS[node.sign]
                self.pairs += len(left) * len(right)
                if self.pairs > PAIRS:
                    raise too_large()
                if node.sign == "/":
                    left = left.map(lambda value: Fraction(value))
                return left.binary_operator(right, sign)

    def term(self, term: DiceTerm) -> Die:
        rerolls, bursts, clamps, picks, counts = _in_stages(term)
        faces = grammar.faces_of(term.sides)
        self.spend(term.count * len(faces), RANKED if picks else SUMMED)
        plain: Die = Die(faces)
        die = plain
        for reroll in rerolls:
            again = [face for face in faces if reroll.matches(face)]
            die = plain.reroll(again, depth=1 if reroll.kind.endswith("once") else "inf")

        def worth(face: int) -> int:
            for clamp in clamps:
                face = max(face, clamp.number) if clamp.kind == "min" else min(face, clamp.number)
            return face

        def score(value: int) -> int:
            scores = ((1 if each.kind == "count" else -1) * each.matches(value) for each in counts)
            return sum(scores) if counts else value

        if bursts and bursts[0].kind != "compound":
            if picks:
                raise too_large()
            chain = self.exploded(
                die, plain, bursts[0], lambda face: score(worth(face)), term.count
            )
            return term.count @ chain
        if bursts:
            die = self.exploded(die, plain, bursts[0], lambda face: face, term.count)
            self.spend(term.count * len(die) if picks else 0, RANKED)
        kept = _kept(term.count, picks)
        if len(kept) == term.count or not kept:
            return len(kept) @ die.map(lambda face: score(worth(face)))
        pool = die.map(worth).pool([int(place in kept) for place in range(term.count)])
        return pool.sum(score)

    def spend(self, faces: int, limit: int) -> None:
        self.faces += faces
        if faces > limit or self.faces > 2 * SUMMED:
            raise too_large()

    def exploded(
        self, first: Die, plain: Die, burst: Modifier, worth: Callable[[int], int], count: int
    ) -> Die:
        """One die with all that it sets off."""
        again = Fraction(sum(map(burst.matches, plain.outcomes())), len(plain))
        once, depth = burst.kind.endswith("once"), 1
        while not once and count * again**depth >= NEGLIGIBLE:
            depth += 1
            self.spend(0 if count * depth * len(plain) <= 2 * SUMMED else SUMMED + 1, SUMMED)
        self.exact &= once or not again
        chain = plain.map(worth)
        for die in (*[plain] * (depth - 1), first):
            ends = [worth(face) + chain if burst.matches(face) else worth(face) for face in die]
            chain = Die(ends, times=die.quantities())
        return chain


def _in_stages(term: DiceTerm) -> list[list[Modifier]]:
    """Its modifiers by stage. Only the usual order of them is worked out."""
    stages = [[m for m in term.modifiers if m.kind.startswith(stage)] for stage in _STAGES]
    in_order = tuple(modifier for stage in stages for modifier in stage) == term.modifiers
    if not in_order or len(stages[0]) > 1 or len(stages[1]) > 1:
        raise too_large()
    return stages


def _kept(count: int, picks: list[Modifier]) -> range:
    """The places that count, among the dice sorted from the lowest."""
    places = range(count)
    for pick in picks:
        cut = max(len(places) - pick.number, 0) if pick.kind.endswith("high") else pick.number
        places = places[cut:] if pick.kind in ("keep_high", "drop_low") else places[:cut]
    return places

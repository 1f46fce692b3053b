"""Reads dice expressions as people type them in Roll20 and Foundry."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from rules.core import limits
from rules.core.text import Refusal, Text, _

FUDGE = -3
"""Stands for the sides of a Fudge die, whose faces are −1, 0 and 1."""

_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_MODIFIERS = {
    "kh": "keep_high",
    "kl": "keep_low",
    "k": "keep_high",
    "dh": "drop_high",
    "dl": "drop_low",
    "df": "fail",
    "d": "drop_low",
    "!!": "compound",
    "!": "explode",
    "xo": "explode_once",
    "x": "explode",
    "ro": "reroll_once",
    "rr": "reroll",
    "r": "reroll",
    "min": "min",
    "mi": "min",
    "max": "max",
    "ma": "max",
    "cs": "count",
    "f": "fail",
}
_MODIFIER = "|".join(map(re.escape, _MODIFIERS))
_COMPARISON = "|".join(_COMPARISONS)
_SAME_MEANING = str.maketrans("−–×÷", "--*/")


def faces_of(sides: int) -> range:
    return range(-1, 2) if sides == FUDGE else range(1, sides + 1)


@dataclass(frozen=True)
class Modifier:
    kind: str
    number: int
    comparison: str = "="

    def matches(self, face: int) -> bool:
        return _COMPARISONS[self.comparison](face, self.number)


@dataclass(frozen=True)
class DiceTerm:
    count: int
    sides: int
    modifiers: tuple[Modifier, ...]
    written: str


@dataclass(frozen=True)
class Operation:
    sign: str
    left: "Node"
    right: "Node"
    offset: int


@dataclass(frozen=True)
class Applied:
    """A negation ("-"), brackets ("") or a function such as `floor`."""

    function: str
    operand: "Node"


@dataclass(frozen=True)
class Labelled:
    operand: "Node"
    label: str


Node: TypeAlias = int | DiceTerm | Operation | Applied | Labelled


@lru_cache(maxsize=512)
def parse(expression: str) -> Node:
    if len(expression) > limits.EXPRESSION:
        raise Refusal(
            _("A dice expression can have {limit} characters at most.", limit=limits.EXPRESSION)
        )
    reader = _Reader(expression)
    node = reader.sum()
    if reader.at < len(expression):
        raise reader.refusal(_("This is not part of a dice expression."))
    return node


def too_many_dice() -> Text:
    return _("A roll can have {limit} dice at most.", limit=limits.DICE)


class _Reader:
    def __init__(self, expression: str) -> None:
        self.written = expression
        self.text = expression.translate(_SAME_MEANING)
        self.at = self.dice = self.depth = 0

    def refusal(self, reason: Text, offset: int | None = None) -> Refusal:
        return Refusal(reason, (self.written, self.at if offset is None else offset))

    def take(self, pattern: str) -> str | None:
        found = re.compile(pattern, re.IGNORECASE | re.ASCII).match(self.text, self.at)
        if found is None:
            return None
        self.at = found.end()
        return found.group().strip()

    def number(self) -> int | None:
        start, digits = self.at, self.take(r"\d+")
        if digits is not None and int(digits) > limits.NUMBER:
            raise self.refusal(_("This number is too large."), start)
        return None if digits is None else int(digits)

    def sum(self) -> Node:
        return self.chain(r"[-+]", self.product)

    def product(self) -> Node:
        return self.chain(r"[*/]", self.signed)

    def chain(self, signs: str, operand: Callable[[], Node]) -> Node:
        node = operand()
        while sign := self.take(signs):
            offset = self.at - 1
            node = Operation(sign, node, operand(), offset)
        return node

    def signed(self) -> Node:
        negative = (self.take(r"[-+\s]*") or "").count("-") % 2
        node = self.atom()
        if label := self.take(r"\s*\[[^\[\]]*\]"):
            node = Labelled(node, label)
        self.take(r"\s*")
        if self.text.startswith("[", self.at):
            raise self.refusal(_("A label goes once after a term, between [ and ]."))
        return Applied("-", node) if negative else node

    def atom(self) -> Node:
        start = self.at
        if opening := self.take(r"(floor|ceil|round|abs)?\("):
            self.depth += 1
            if self.depth > limits.BRACKETS:
                raise self.refusal(_("Brackets are nested too deeply."), start)
            inner = self.sum()
            if not self.take(r"\)"):
                raise self.refusal(_("A closing bracket is missing."))
            self.depth -= 1
            return Applied(opening[:-1].lower(), inner)
        count = self.number()
        if self.take("d"):
            return self.dice_term(1 if count is None else count, start)
        if count is None:
            raise self.refusal(_("A number or dice, such as 2d6, should come here."))
        return count

    def dice_term(self, count: int, start: int) -> DiceTerm:
        self.dice += count
        if self.dice > limits.DICE:
            raise self.refusal(too_many_dice(), start)
        at_sides = self.at
        sides = 100 if self.take("%") else FUDGE if self.take("f") else self.number()
        if not sides or sides > limits.SIDES:
            reason = _("A die needs its sides: 1 to {limit}, % or F.", limit=limits.SIDES)
            raise self.refusal(reason, at_sides)
        modifiers = []
        while modifier := self.modifier(faces_of(sides)):
            modifiers.append(modifier)
        return DiceTerm(count, sides, tuple(modifiers), self.written[start : self.at])

    def modifier(self, faces: range) -> Modifier | None:
        start = self.at
        if written := self.take(_MODIFIER):
            kind = _MODIFIERS[written.lower()]
        elif self.take(rf"\s*(?={_COMPARISON})") is not None:
            kind = "count"
        else:
            return None
        if kind.startswith(("keep", "drop")):
            number = self.number()
            return Modifier(kind, 1 if number is None else number)
        comparison = None if kind in ("min", "max") else self.take(rf"({_COMPARISON})\s*")
        number = self.number()
        if number is None:
            if comparison or kind in ("min", "max"):
                raise self.refusal(_("A number should come here."))
            number = faces[0] if kind in ("reroll", "reroll_once", "fail") else faces[-1]
        modifier = Modifier(kind, number, comparison or "=")
        always = modifier.matches(faces[0]) and modifier.matches(faces[-1])
        if always and kind in ("explode", "compound", "reroll"):
            raise self.refusal(_("Every face would be rolled again, without end."), start)
        return modifier

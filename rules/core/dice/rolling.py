"""Rolls a parsed expression, keeping every face and the arithmetic."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from ledger.records import Frozen
from rules.core import limits
from rules.core.dice import grammar
from rules.core.dice.grammar import Applied, DiceTerm, Labelled, Modifier, Node, Operation
from rules.core.text import Refusal, _


class Face(Frozen):
    sides: int
    value: int
    given: bool = False
    """Called out at the table, rather than rolled here."""
    kept: bool = True


class Throw(Frozen):
    """An expression, rolled. With no faces and `given`, the table called out the total alone."""

    expression: str
    faces: tuple[Face, ...]
    total: int
    working: str
    """The arithmetic in symbols, such as `4d6kh3 [6, 4, 3, (1)] + 2`."""
    given: bool = False


FUNCTIONS: dict[str, Callable[[Fraction], Fraction | int]] = {
    "": lambda value: value,
    "-": lambda value: -value,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
    "abs": abs,
}


def roll(expression: str, draw: Callable[[int], Face]) -> Throw:
    """Division is exact, and the total alone is rounded down."""
    roller = _Roller(expression, draw)
    value, working = roller.evaluate(grammar.parse(expression))
    if abs(value) > limits.NUMBER:
        raise Refusal(_("The result of {expression} is too large.", expression=expression))
    faces = tuple(die.face.but(kept=die.kept) for die in roller.dice)
    return Throw(
        expression=expression,
        faces=faces,
        total=math.floor(value),
        working=working,
        given=any(face.given for face in faces),
    )


@dataclass
class _Die:
    face: Face
    value: int
    kept: bool = True
    mark: str = ""
    score: int = 0
    added_to: "_Die | None" = None
    """The die that this one compounds."""

    def __str__(self) -> str:
        changed = "" if self.value == self.face.value else f"→{self.value}"
        shown = f"{'+' if self.added_to else ''}{self.face.value}{changed}{self.mark}"
        return shown if self.kept else f"({shown})"


class _Roller:
    def __init__(self, expression: str, draw: Callable[[int], Face]) -> None:
        self.expression = expression
        self.draw = draw
        self.dice: list[_Die] = []

    def evaluate(self, node: Node) -> tuple[Fraction, str]:
        match node:
            case int():
                return Fraction(node), str(node)
            case DiceTerm():
                return self.term(node)
            case Labelled():
                value, working = self.evaluate(node.operand)
                return value, f"{working} {node.label}"
            case Applied():
                value, working = self.evaluate(node.operand)
                shown = f"−{working}" if node.function == "-" else f"{node.function}({working})"
                return Fraction(FUNCTIONS[node.function](value)), shown
            case Operation():
                return self.operation(node)

    def operation(self, node: Operation) -> tuple[Fraction, str]:
        (left, first), (right, second) = self.evaluate(node.left), self.evaluate(node.right)
        match node.sign:
            case "+":
                return left + right, f"{first} + {second}"
            case "-":
                return left - right, f"{first} − {second}"
            case "*":
                return left * right, f"{first} × {second}"
        if right == 0:
            raise Refusal(_("This divides by zero."), (self.expression, node.offset))
        return left / right, f"{first} / {second}"

    def die(self, sides: int) -> _Die:
        if len(self.dice) == limits.DICE:
            raise Refusal(grammar.too_many_dice())
        face = self.draw(sides)
        self.dice.append(_Die(face, face.value))
        return self.dice[-1]

    def term(self, term: DiceTerm) -> tuple[Fraction, str]:
        first = len(self.dice)
        for _ordinal in range(term.count):
            self.die(term.sides)
        for modifier in term.modifiers:
            self.modify(_counted(self.dice[first:]), modifier, term.sides)
        dice = self.dice[first:]
        for die in dice:
            die.kept = (die.added_to or die).kept
        counts = any(modifier.kind in ("count", "fail") for modifier in term.modifiers)
        value = sum(die.score if counts else die.value for die in _counted(dice))
        return Fraction(value), f"{term.written} [{', '.join(map(str, dice))}]"

    def modify(self, dice: list[_Die], modifier: Modifier, sides: int) -> None:
        kind, number = modifier.kind, modifier.number
        if kind.startswith(("keep", "drop")):
            ranked = sorted(dice, key=lambda die: die.value, reverse=kind.endswith("high"))
            for die in ranked[number:] if kind.startswith("keep") else ranked[:number]:
                die.kept = False
        elif kind in ("min", "max"):
            for die in dice:
                die.value = max(die.value, number) if kind == "min" else min(die.value, number)
        elif kind in ("count", "fail"):
            for die in dice:
                if modifier.matches(die.value):
                    die.score += 1 if kind == "count" else -1
                    die.mark += "✓" if kind == "count" else "✗"
        else:
            self.roll_again(dice, modifier, sides)

    def roll_again(self, dice: list[_Die], modifier: Modifier, sides: int) -> None:
        """In waves, as at a table: all the dice that call for another, then those among the new."""
        while dice := [die for die in dice if modifier.matches(die.value)]:
            fresh = []
            for die in dice:
                fresh.append(self.die(sides))
                if modifier.kind.startswith("reroll"):
                    die.kept = False
                else:
                    die.mark += "!"
                if modifier.kind == "compound":
                    fresh[-1].added_to = first = die.added_to or die
                    first.value += fresh[-1].value
            dice = [] if modifier.kind.endswith("once") else fresh


def _counted(dice: list[_Die]) -> list[_Die]:
    return [die for die in dice if die.kept and die.added_to is None]

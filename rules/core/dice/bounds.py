"""The least and the most that an expression can give, to check a total that was called out."""

import math
from fractions import Fraction

from rules.core import limits
from rules.core.dice import grammar
from rules.core.dice.grammar import Applied, DiceTerm, Labelled, Node, Operation

Span = tuple[Fraction, Fraction]
_ANYTHING = (Fraction(-limits.NUMBER), Fraction(limits.NUMBER))


def bounds(expression: str) -> tuple[int, int]:
    """No result lies outside these. With rerolls or products, not all between them can come up."""
    low, high = _span(grammar.parse(expression))
    return math.floor(low), math.floor(high)


def has_dice(node: Node) -> bool:
    match node:
        case Operation():
            return has_dice(node.left) or has_dice(node.right)
        case Applied() | Labelled():
            return has_dice(node.operand)
    return isinstance(node, DiceTerm)


def _span(node: Node) -> Span:
    match node:
        case int():
            return Fraction(node), Fraction(node)
        case DiceTerm():
            low, high = _dice_span(node)
            return Fraction(low), Fraction(high)
        case Labelled():
            return _span(node.operand)
        case Applied():
            return _applied_span(node.function, *_span(node.operand))
        case Operation():
            return _operation_span(node.sign, _span(node.left), _span(node.right))


def _applied_span(function: str, low: Fraction, high: Fraction) -> Span:
    match function:
        case "":
            return low, high
        case "-":
            return -high, -low
        case "abs":
            return max(low, -high, Fraction(0)), max(-low, high)
    return Fraction(math.floor(low)), Fraction(math.ceil(high))


def _operation_span(sign: str, left: Span, right: Span) -> Span:
    match sign:
        case "+":
            return left[0] + right[0], left[1] + right[1]
        case "-":
            return left[0] - right[1], left[1] - right[0]
        case "/" if right[0] <= 0 <= right[1]:
            return _ANYTHING
    corners = [a * b if sign == "*" else a / b for a in left for b in right]
    return min(corners), max(corners)


def _dice_span(term: DiceTerm) -> tuple[int, int]:
    faces = grammar.faces_of(term.sides)
    low, high, fewest, most = faces[0], faces[-1], term.count, term.count
    for modifier in term.modifiers:
        kind, number = modifier.kind, modifier.number
        if kind.startswith("keep"):
            fewest, most = min(fewest, number), min(most, number)
        elif kind.startswith("drop"):
            fewest, most = max(fewest - number, 0), max(most - number, 0)
        elif kind in ("min", "max"):
            clamp = max if kind == "min" else min
            low, high = clamp(low, number), clamp(high, number)
        elif kind not in ("count", "fail"):
            low, high = min(low, faces[0]), max(high, faces[-1])
            if kind == "compound":
                low, high = min(low, low * limits.DICE), high * limits.DICE
            elif kind.startswith("explode"):
                most = most * 2 if kind.endswith("once") else limits.DICE
    kinds = [modifier.kind for modifier in term.modifiers]
    if "count" in kinds or "fail" in kinds:
        low, high = -kinds.count("fail"), kinds.count("count")
    return min(low * fewest, low * most), max(high * fewest, high * most)

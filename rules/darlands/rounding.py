"""Division goes to the nearest whole number, and a half goes to whoever it favours."""

import math
from fractions import Fraction

HALF = Fraction(1, 2)


def nearest(value: Fraction) -> int:
    """Where more is better."""
    return math.floor(value + HALF)


def nearest_down(value: Fraction) -> int:
    """Where less is better."""
    return math.ceil(value - HALF)


def divided(value: int, by: int) -> int:
    return nearest(Fraction(value, by))

"""The GM's dice, with the sheet's bonuses and penalties added."""

from collections.abc import Sequence
from typing import Annotated

from rules.core import limits
from rules.core.dice.rolling import Throw
from rules.core.event import Bonus, Outcome, Roll, Rolled
from rules.core.params import Number
from rules.core.text import Joined, Named, Wording, _

HIT, PARRY, INITIATIVE, TEST = "hit", "parry", "initiative", "test"

Modifier = Annotated[int, Number(_("Added to the roll."), -limits.NUMBER)]


class SumRolled(Rolled):
    """`roll.total` has the bonuses in it, and `roll.working` the dice alone."""

    topic = "nuizar.sum_rolled.1"
    bonuses: tuple[Bonus, ...]

    def working(self) -> Wording:
        parts: list[Wording] = [self.roll.working]
        for each in (bonus for bonus in self.bonuses if bonus.value):
            parts += ["−" if each.value < 0 else "+", Named(each.name), abs(each.value)]
        working, roll = Joined(parts), self.roll
        if roll.target is None:
            return Joined([working, "=", roll.total])
        return _(
            "{working} = {total}, against {target}",
            working=working,
            total=roll.total,
            target=roll.target,
        )


def added_up(throw: Throw, bonuses: Sequence[Bonus], target: int | None = None) -> Roll:
    """Equal to the target succeeds. With no target, the GM judges the total."""
    total = throw.total + sum(each.value for each in bonuses)
    outcome: Outcome | None = None
    if target is not None:
        outcome = "success" if total >= target else "failure"
    return Roll.of(throw.but(total=total), target, outcome)

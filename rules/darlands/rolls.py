"""The two kinds of roll: 3d6 against a number, and FUE against FUE."""

from dataclasses import dataclass
from typing import Annotated

from rules.core.action import ROLLS, Action, Several, Somebody
from rules.core.dice.rolling import Throw
from rules.core.event import Bonus, Deciding, Events, Roll, Rolled, summed
from rules.core.params import Number, Pick, Ref
from rules.core.scene import Scene
from rules.core.sheets import Sheet
from rules.core.text import Joined, Refusal, Text, Who, Wording, _
from rules.darlands.character import stat
from rules.darlands.rounding import divided
from rules.darlands.terms import CHARACTERISTICS
from rules.darlands.values import Sum, is_helpless, terms_of, total

Extra = Annotated[int, Number(_("The GM's own modifier to the roll."), -100, 100)]


def roll_under(scene: Scene, who: str, purpose: str, target: int) -> Roll:
    """A 3 always succeeds, and an 18 always fails."""
    throw = scene.dice.roll("3d6", purpose, who)
    passed = throw.total == 3 or (throw.total <= target and throw.total != 18)
    return Roll.of(throw, target, "success" if passed else "failure")


def needing(roll: Roll, target: Wording) -> Text:
    return _(
        "{dice} = {total}, needs {sum} = {target} or less",
        dice=roll.working,
        total=roll.total,
        sum=target,
        target=roll.target or 0,
    )


class Checked(Rolled):
    topic = "darlands.checked.1"
    parts: Sum
    divisor: int
    modifier: int = 0

    def working(self) -> Wording:
        tail = [f"{'−' if self.modifier < 0 else '+'} {abs(self.modifier)}"] * bool(self.modifier)
        share = Joined(["9 + (", summed(self.parts), f") / {self.divisor}"], "")
        return needing(self.roll, Joined([share, *tail]))


def check(
    scene: Scene, who: str, purpose: str, parts: Sum, divisor: int = 5, modifier: int = 0
) -> Deciding[bool]:
    roll = roll_under(scene, who, purpose, 9 + divided(total(parts), divisor) + modifier)
    yield Checked(
        subject=who, purpose=purpose, roll=roll, parts=parts, divisor=divisor, modifier=modifier
    )
    return roll.passed


def own(sheet: Sheet, key: str) -> Bonus:
    return Bonus(name=key, value=stat(sheet, key))


class CombatRolled(Rolled):
    """11, plus the roller's VCO, less the rival's VCD or VCO."""

    topic = "darlands.combat_rolled.1"
    felt = True
    rival: str
    ours: Sum
    theirs: Sum

    def tell(self) -> Text:
        who, rival, passed = self.who, Who(self.rival), self.roll.passed
        if self.purpose == "block":
            if passed:
                return _("{who} blocks {rival}.", who=who, rival=rival)
            return _("{who} fails to block {rival}.", who=who, rival=rival)
        if self.purpose == "roll_with_blow":
            if passed:
                return _("{who} rolls with the blow from {rival}.", who=who, rival=rival)
            return _("{who} is too late to roll with the blow from {rival}.", who=who, rival=rival)
        if passed:
            return _("{who} hits {rival}.", who=who, rival=rival)
        return _("{who} misses {rival}.", who=who, rival=rival)

    def working(self) -> Wording:
        return needing(self.roll, Joined(["11 +", _group(self.ours), "−", _group(self.theirs)]))

    def glimpse(self) -> Text:
        return self.tell()


def _group(parts: Sum) -> Wording:
    return Joined(["(", summed(parts), ")"], "") if len(parts) > 1 else summed(parts)


def combat_roll(
    scene: Scene, who: str, purpose: str, ours: Sum, rival: str, theirs: Sum
) -> Deciding[bool]:
    roll = roll_under(scene, who, purpose, 11 + total(ours) - total(theirs))
    yield CombatRolled(
        subject=who, purpose=purpose, roll=roll, rival=rival, ours=ours, theirs=theirs
    )
    return roll.passed


@dataclass(frozen=True)
class NormalDice:
    whole: int
    half: bool = False

    @classmethod
    def of(cls, fue: int) -> "NormalDice":
        whole, rest = divmod(max(fue, 0), 5)
        return cls(whole, rest >= 3)

    @property
    def expression(self) -> str:
        parts = [f"{self.whole}d6"] * bool(self.whole) + ["ceil(1d6/2)"] * self.half
        return "+".join(parts) or "0"

    def body(self, throw: Throw) -> int:
        faces = [face.value for face in throw.faces]
        whole = sum((face > 1) + (face == 6) for face in faces[: self.whole])
        return whole + sum(face >= 4 for face in faces[self.whole :])


class Strained(Rolled):
    """One side of a contest. Its total is the CUE on the dice."""

    topic = "darlands.strained.1"
    parts: Sum

    def tell(self) -> Text:
        return _("{who} resists with {body} CUE.", who=self.who, body=self.roll.total)

    def working(self) -> Wording:
        return Joined([summed(self.parts), self.roll.working], ": ")


class Contested(Strained):
    topic = "darlands.contested.1"
    felt = True
    rival: str | None

    def tell(self) -> Text:
        rival = Who(self.rival) if self.rival else _("the restraint")
        if self.roll.passed:
            return _("{who} overpowers {rival}.", who=self.who, rival=rival)
        return _("{who} fails to overpower {rival}.", who=self.who, rival=rival)

    def working(self) -> Wording:
        return _(
            "{dice} = {total} CUE, against {target}",
            dice=super().working(),
            total=self.roll.total,
            target=self.roll.target or 0,
        )

    def glimpse(self) -> Text:
        return self.tell()


class RestraintRolled(Strained):
    topic = "darlands.restraint_rolled.1"

    def tell(self) -> Text:
        return _("What holds {who} resists with {body} CUE.", who=self.who, body=self.roll.total)


def _strain(scene: Scene, who: str, purpose: str, parts: Sum) -> Throw:
    dice = NormalDice.of(total(parts))
    throw = scene.dice.roll(dice.expression, purpose, who)
    return throw.but(total=dice.body(throw))


def contest(scene: Scene, who: str, ours: Sum, rival: str | None, theirs: Sum) -> Deciding[bool]:
    """Whether `who` rolls more CUE: a tie leaves things as they were. No rival is a thing."""
    mine = _strain(scene, who, "contest", ours)
    resisted = 0
    if rival is None or not is_helpless(scene.world, scene.world.sheet(rival)):
        other = _strain(scene, rival or who, "resistance", theirs)
        resisted = other.total
        kind = Strained if rival else RestraintRolled
        yield kind(subject=rival or who, purpose="fue", roll=Roll.of(other), parts=theirs)
    roll = Roll.of(mine, resisted, "success" if mine.total > resisted else "failure")
    yield Contested(subject=who, purpose=ours[0].name, roll=roll, parts=ours, rival=rival)
    return roll.passed


def check_apart(who: str, *others: str | None) -> None:
    if who in others:
        raise Refusal(_("It takes two different characters."))


class Check(Action):
    topic = "darlands.check.1"
    verb, group = "check", ROLLS
    summary = _("Rolls 3d6 against 9 plus a fifth of a characteristic.")
    example = "check Bruto des bonus=-2"
    who: Several
    stat: Annotated[str, Pick(_("The characteristic."), CHARACTERISTICS, place=True)]
    bonus: Extra = 0

    def decide(self, scene: Scene) -> Events:
        for sheet in map(scene.world.sheet, self.who):
            yield from check(scene, sheet.id, self.stat, (own(sheet, self.stat),), 5, self.bonus)


class Contest(Action):
    topic = "darlands.contest.1"
    verb, group = "contest", ROLLS
    summary = _("FUE against FUE: each rolls normal damage, and more CUE wins.")
    example = "contest Bruto Lobo"
    who: Somebody
    rival: Annotated[str, Ref(_("Who resists."), place=True)]
    bonus: Annotated[int, Number(_("Added to the first one's FUE."), -100, 100)] = 0

    def decide(self, scene: Scene) -> Events:
        check_apart(self.who, self.rival)
        sheet, rival = scene.world.sheet(self.who), scene.world.sheet(self.rival)
        ours = terms_of(own(sheet, "fue"), Bonus(name="modifier", value=self.bonus))
        yield from contest(scene, self.who, ours, self.rival, (own(rival, "fue"),))

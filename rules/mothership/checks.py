"""Checks, crises and opposed rolls."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, product
from typing import Annotated, Literal

from rules.core.action import ROLLS, Several, Somebody
from rules.core.actions.health import require_alive
from rules.core.event import Chances, Disclosure, Event, Events, Rolled
from rules.core.params import Flag, Number, Pick, Ref
from rules.core.scene import Scene
from rules.core.text import Refusal, Text, Who, _
from rules.core.world import World
from rules.mothership import d100, saves
from rules.mothership.calm import lose_calm
from rules.mothership.character import Spacer
from rules.mothership.circumstances import Rolling, Skill
from rules.mothership.d100 import Circumstances
from rules.mothership.terms import ATTRIBUTES, EDGES, SAVES
from rules.mothership.turn import require_able, spend_actions

Attribute = Annotated[str, Pick(_("Which stat."), ATTRIBUTES, place=True)]
_EITHER = (*ATTRIBUTES, *SAVES)


class Helped(Rolling):
    skill: Skill = None
    helper: Annotated[str | None, Ref(_("Who lends a hand, which is an advantage."))] = None

    def how(self, who: str) -> Circumstances:
        if self.helper == who:
            raise Refusal(_("It takes two different characters."))
        how = self.circumstances(self.skill)
        return how.favoured("helped") if self.helper else how


class Check(Helped):
    topic = "mothership.check.1"
    verb, group = "check", ROLLS
    summary = _("Rolls a stat: a d100 at or under it succeeds, and doubles are special.")
    example = "check Ripley combat skill=expert advantage dice=45,12"
    who: Several
    stat: Attribute
    action: Annotated[bool, Flag(_("It takes one of the turn's actions."))] = False

    def decide(self, scene: Scene) -> Events:
        for who in self.who:
            require_able(scene, who)
            if self.action:
                yield from spend_actions(scene, who)
            yield from d100.check(scene, who, self.stat, self.how(who))

    def actor(self) -> str | None:
        return self.who[0] if len(self.who) == 1 else None


class CrisisEnded(Event):
    topic = "mothership.crisis_ended.1"
    disclosure = Disclosure.PLAIN
    overcome: bool

    def tell(self) -> Text:
        if self.overcome:
            return _("{who} gets through the crisis.", who=self.who)
        return _("{who} fails in the crisis.", who=self.who)


class Crisis(Helped):
    topic = "mothership.crisis.1"
    verb, group = "crisis", ROLLS
    summary = _("Several checks in a row. One failure ends it, and costs its difficulty in Calm.")
    example = "crisis Ripley intellect 3"
    who: Somebody
    stat: Attribute
    difficulty: Annotated[int, Number(_("How many checks."), 1, 3, place=True)]

    def decide(self, scene: Scene) -> Events:
        require_able(scene, self.who)
        for _step in range(self.difficulty):
            roll = yield from d100.check(scene, self.who, self.stat, self.how(self.who))
            if not roll.passed:
                yield CrisisEnded(subject=self.who, overcome=False)
                yield from lose_calm(scene, self.who, "crisis", str(self.difficulty))
                return
        yield CrisisEnded(subject=self.who, overcome=True)

    def chances(self, rolls: Iterator[Rolled]) -> Chances:
        return d100.all_passed(next(rolls), self.difficulty)

    def actor(self) -> str:
        return self.who


Verdict = Literal["first", "second", "neither", "tie"]


def verdict(first: tuple[int, int], second: tuple[int, int]) -> Verdict:
    """Between two `d100.rank`s."""
    if max(first, second)[0] < d100.PASSING_RANK:
        first, second = (first[0], 0), (second[0], 0)
        if first == second:
            return "neither"
    return "tie" if first == second else "first" if first > second else "second"


class ContestJudged(Event):
    topic = "mothership.contest_judged.1"
    disclosure = Disclosure.PLAIN
    felt = True
    rival: str
    verdict: Verdict

    def tell(self) -> Text:
        first, second = self.who, Who(self.rival)
        if self.verdict == "tie":
            return _("{first} and {second} tie, and roll again.", first=first, second=second)
        if self.verdict == "neither":
            return _("Both {first} and {second} lose.", first=first, second=second)
        winner, loser = (first, second) if self.verdict == "first" else (second, first)
        return _("{winner} beats {loser}.", winner=winner, loser=loser)


class Oppose(Helped):
    topic = "mothership.oppose.1"
    verb, group = "oppose", ROLLS
    summary = _(
        "An opposed roll: the higher success wins. Whoever loses with a save has failed it."
    )
    example = "oppose Ripley strength Dallas"
    who: Somebody
    stat: Annotated[str, Pick(_("Which stat or save."), _EITHER, place=True)]
    rival: Annotated[str, Ref(_("Against whom."), place=True)]
    rival_stat: Annotated[str | None, Pick(_("The rival's, if another."), _EITHER, place=True)] = (
        None
    )
    rival_skill: Skill = None
    rival_edge: Annotated[str | None, Pick(_("The rival's edge."), EDGES)] = None

    @classmethod
    def is_possible(cls, world: World) -> bool:
        return len(world.active(Spacer)) > 1

    def decide(self, scene: Scene) -> Events:
        if self.who == self.rival:
            raise Refusal(_("It takes two different characters."))
        theirs = Circumstances(
            skill=self.rival_skill,
            advantages=("",) * (self.rival_edge == "advantage"),
            disadvantages=("",) * (self.rival_edge == "disadvantage"),
        )
        sides = (
            (self.who, self.stat, self.how(self.who)),
            (self.rival, self.rival_stat or self.stat, theirs),
        )
        is_save = [any(term.id == stat for term in SAVES) for _who, stat, _how in sides]
        result: Verdict = "tie"
        while result == "tie":
            rolls = []
            for (who, stat, how), save in zip(sides, is_save, strict=True):
                (require_alive if save else require_able)(scene, who)
                rolls.append(
                    (yield from (saves.roll_save if save else d100.check)(scene, who, stat, how))
                )
            result = verdict(*(d100.rank(roll.total, roll.target or 0) for roll in rolls))
            yield ContestJudged(subject=self.who, rival=self.rival, verdict=result)
        for at, (who, stat, how) in enumerate(sides):
            if is_save[at] and result != ("first", "second")[at]:
                yield from saves.pay_for_failing(scene, who, stat, rolls[at], how)

    def chances(self, rolls: Iterator[Rolled]) -> Chances:
        """Success is winning, however many ties come first."""
        sides = [
            [(d100.rank(value, roll.roll.target or 0), n) for value, n in enumerate(roll.ways())]
            for roll in islice(rolls, 2)
            if isinstance(roll, d100.Checked)
        ]
        ways: Counter[Verdict] = Counter()
        for (first, one), (second, other) in product(*sides):
            ways[verdict(first, second)] += one * other
        won = Fraction(ways["first"], ways.total() - ways["tie"])
        return {"success": won, "failure": 1 - won}

"""Successes that carry into the next roll."""

from rules.core import sums
from rules.core.event import Deciding, Disclosure, Event, Events
from rules.core.scene import Scene
from rules.core.text import Named, Text, Who, Wording, _
from rules.core.world import World
from rules.csystem.character import Carry, Hero, hero, moment


class CarryGained(Event):
    """It takes the place of an earlier one of the same kind from the same helper."""

    topic = "csystem.carry_gained.1"
    disclosure = Disclosure.FIGURES
    carry: Carry

    def evolve(self, state: Hero) -> Hero:
        new = self.carry
        kept = (old for old in state.carries if (old.cause, old.helper) != (new.cause, new.helper))
        return state.but(carries=(*kept, new))

    def tell(self) -> Text:
        value = sums.signed(self.carry.value)
        return _("{who} has {value} for the next roll.", who=self.who, value=value)

    def working(self) -> Wording:
        carry = self.carry
        others = dict.fromkeys((carry.helper, *carry.sources))
        return [Named(carry.cause), *(Who(each) for each in others if each != self.subject)]


class CarriesEnded(Event):
    topic = "csystem.carries_ended.1"
    carries: tuple[Carry, ...]

    def evolve(self, state: Hero) -> Hero:
        return state.but(carries=tuple(each for each in state.carries if each not in self.carries))


def waiting(world: World, sheet: Hero) -> list[Carry]:
    now = moment(world, sheet.id)
    return [each for each in sheet.carries if each.during in (None, now)]


def use(scene: Scene, who: str, skill: str | None) -> Deciding[tuple[Carry, ...]]:
    found = waiting(scene.world, hero(scene.world, who))
    used = tuple(each for each in found if not each.skills or skill in each.skills)
    if used:
        yield CarriesEnded(subject=who, carries=used)
    return used


def lapse(scene: Scene, who: str) -> Events:
    if carries := hero(scene.world, who).carries:
        yield CarriesEnded(subject=who, carries=carries)


def gain_edge(scene: Scene, who: str, successes: int, sources: tuple[str, ...]) -> Events:
    """A defensive action's successes, which in a combat serve only in the same turn."""
    if successes > 0:
        during = moment(scene.world, who)
        carry = Carry(cause="carried", helper=who, value=successes, during=during, sources=sources)
        yield CarryGained(subject=who, carry=carry)

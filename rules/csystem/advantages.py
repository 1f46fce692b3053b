"""Advantages and weaknesses."""

from typing import Annotated

from rules.core.action import CAST, Action, Several, Somebody
from rules.core.event import Disclosure, Event, Events
from rules.core.params import Flag, Number, Pick
from rules.core.scene import Scene
from rules.core.text import Named, Term, Text, _
from rules.core.world import World
from rules.csystem.character import Hero, hero
from rules.csystem.terms import ELEMENTS, MARTIAL_ARTS


class AdvantageChanged(Event):
    topic = "csystem.advantage_changed.1"
    disclosure = Disclosure.FIGURES
    advantage: str
    cost: int | None
    """None is an advantage lost."""

    def evolve(self, state: Hero) -> Hero:
        others = {key: cost for key, cost in state.advantages.items() if key != self.advantage}
        own = {} if self.cost is None else {self.advantage: self.cost}
        return state.but(advantages=others | own)

    def tell(self) -> Text:
        what = Named(self.advantage)
        if self.cost is None:
            return _("{who} no longer has: {what}.", who=self.who, what=what)
        return _("{who} takes {what}, for {cost} PG.", who=self.who, what=what, cost=self.cost)


def _advantages(world: World) -> list[Term]:
    own = [key for sheet in world.active(Hero) for key in sheet.advantages]
    return world.system.terms_for([MARTIAL_ARTS.id, *own])


Remove = Annotated[bool, Flag(_("Takes it away instead."))]


class GiveAdvantage(Action):
    topic = "csystem.advantage.1"
    verb, group = "advantage", CAST
    summary = _("Gives an advantage, such as martial arts, at the PG that you set.")
    example = 'advantage Rojo "Martial arts" cost=2'
    who: Somebody
    name: Annotated[str, Pick(_("The advantage."), _advantages, open=True, place=True)]
    cost: Annotated[int, Number(_("Its price in PG."), -1000, 1000)] = 0
    remove: Remove = False

    def decide(self, scene: Scene) -> Events:
        sheet = hero(scene.world, self.who)
        if self.name in sheet.advantages or not self.remove:
            cost = None if self.remove else self.cost
            yield AdvantageChanged(subject=self.who, advantage=self.name, cost=cost)
            yield from scene.world.system.sheet_changed(scene, sheet)


class WeaknessChanged(Event):
    topic = "csystem.weakness_changed.1"
    disclosure = Disclosure.FIGURES
    element: str
    weak: bool

    def evolve(self, state: Hero) -> Hero:
        others = tuple(each for each in state.weaknesses if each != self.element)
        return state.but(weaknesses=(*others, self.element) if self.weak else others)

    def tell(self) -> Text:
        what = Named(self.element)
        if self.weak:
            return _("{who} has a weakness: {what}.", who=self.who, what=what)
        return _("{who} loses a weakness: {what}.", who=self.who, what=what)


class GiveWeakness(Action):
    topic = "csystem.weakness.1"
    verb, group = "weakness", CAST
    summary = _("Makes somebody take double damage from elemental techniques of one element.")
    example = "weakness Masilla fire"
    who: Several
    element: Annotated[str, Pick(_("The element."), ELEMENTS, open=True, place=True)]
    remove: Remove = False

    def decide(self, scene: Scene) -> Events:
        for who in self.who:
            if (self.element in hero(scene.world, who).weaknesses) == self.remove:
                yield WeaknessChanged(subject=who, element=self.element, weak=not self.remove)

"""Morphing, advantages, weaknesses, and spending XP."""

from typing import Annotated

from rules.core import cast, conditions, pools
from rules.core.action import CAST, COMBAT, Action, Several, Somebody
from rules.core.event import Disclosure, Event, Events
from rules.core.params import Flag, Number, Pick
from rules.core.scene import Scene
from rules.core.sheets import Condition
from rules.core.text import Named, Refusal, Term, Text, _
from rules.core.world import World
from rules.csystem import figures, turn
from rules.csystem.character import Hero, hero
from rules.csystem.terms import ATTRIBUTE_IDS, ATTRIBUTES, ELEMENTS, MARTIAL_ARTS, MORPHED


class Morph(Action):
    topic = "csystem.morph.1"
    verb, group = "morph", COMBAT
    summary = _("Morphs, so that the ranger bonus adds to physical rolls and in vehicles.")
    example = "morph Rojo"
    who: Several
    off: Annotated[bool, Flag(_("Morphs back instead."))] = False

    def decide(self, scene: Scene) -> Events:
        for who in self.who:
            if self.off:
                yield from conditions.relieve(scene, who, MORPHED)
            else:
                turn.require_able(scene, who)
                suit = Condition(id=MORPHED, audience=scene.audience)
                yield from conditions.afflict(scene, who, suit)


class XpSpent(pools.PoolSpent):
    topic = "csystem.xp_spent.1"

    def evolve(self, state: Hero) -> Hero:  # type: ignore[override]
        return state.but(xp=self.after, xp_spent=state.xp_spent + self.before - self.after)


def spend_xp(scene: Scene, who: str, cost: int) -> Events:
    sheet = hero(scene.world, who)
    scene.require(
        sheet.xp >= cost,
        _("That costs {cost} XP, and {name} has {xp}.", cost=cost, name=sheet.name, xp=sheet.xp),
    )
    after = max(sheet.xp - cost, 0)
    yield XpSpent(subject=who, pool=pools.XP, before=sheet.xp, after=after, amount=-cost)


class Trained(cast.StatChanged):
    topic = "csystem.trained.1"

    def evolve(self, state: Hero) -> Hero:  # type: ignore[override]
        trained = {**state.trained, self.stat: state.trained.get(self.stat, 0) + 1}
        return state.but(stats={**state.stats, self.stat: self.after}, trained=trained)


def _trainable(world: World) -> list[Term]:
    return [*figures.known_skills(world), *ATTRIBUTES]


class Train(Action):
    topic = "csystem.train.1"
    verb, group = "train", CAST
    summary = _("Raises a skill by one, for as much XP as its new level.")
    example = "train Rojo pelea"
    who: Somebody
    skill: Annotated[str, Pick(_("The skill, or an attribute."), _trainable, place=True)]
    cost: Annotated[int | None, Number(_("The XP, if you set the price."))] = None

    def decide(self, scene: Scene) -> Events:
        sheet = hero(scene.world, self.who)
        had = figures.score(scene.world, sheet, self.skill)
        if self.cost is None and self.skill in ATTRIBUTE_IDS:
            raise Refusal(_("The rules set no price for an attribute: give it a cost."))
        yield from spend_xp(scene, self.who, max(had + 1, 0) if self.cost is None else self.cost)
        yield Trained(subject=self.who, stat=self.skill, before=had, after=had + 1)
        yield from scene.world.system.sheet_changed(scene, sheet)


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
    return [world.system.term(each) for each in dict.fromkeys([MARTIAL_ARTS.id, *own])]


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

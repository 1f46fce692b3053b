"""Fire, poison, hunger, thirst, climate, disease and falls."""

from typing import Annotated

from rules.core import limits
from rules.core.action import HEALTH, Several
from rules.core.actions.health import require_alive, require_points
from rules.core.event import Bonus, Disclosure, Event, Events
from rules.core.params import Flag, Number, Pick
from rules.core.scene import Scene
from rules.core.sheets import Condition
from rules.core.text import Joined, Named, Refusal, Text, Wording, _
from rules.csystem import d20, effects, figures
from rules.csystem.character import Effect, hero
from rules.csystem.circumstances import Moves, Rolling, prepare, price_of_moves, tire
from rules.csystem.health import hurt
from rules.csystem.tables import HAZARDS
from rules.csystem.terms import ATTRIBUTES, STAMINA

BASE_ND = 15
SHORT_FALL, EACH_METRE, EACH_FURTHER_METRE = 10, 3, 6
_CON_OR_DES = tuple(term for term in ATTRIBUTES if term.id in ("con", "des"))


class Expose(Rolling):
    topic = "csystem.hazard.1"
    verb, group = "hazard", HEALTH
    summary = _("Resists a hazard at 15 + its level. Each failure is a turn, or a day, of it.")
    example = "hazard Rojo bonfire attribute=des"
    who: Several
    hazard: Annotated[str, Pick(_("A hazard, or a kind of one."), HAZARDS.terms, place=True)]
    level: Annotated[int | None, Number(_("How dangerous it is."), 1, 1000, place=True)] = None
    attribute: Annotated[str, Pick(_("DES may stand for CON."), _CON_OR_DES)] = "con"
    protected: Annotated[bool, Flag(_("With protection, a success avoids even one turn."))] = False
    potency: Annotated[int, Number(_("Successes of the bite that carries it."), 0, 1000)] = 0

    def decide(self, scene: Scene) -> Events:
        rule = HAZARDS.get(scene.world, self.hazard)
        level = self.level or rule.level
        if level is None:
            raise Refusal(_("{hazard} needs a level.", hazard=Named(self.hazard)))
        nd = figures.some(("base", BASE_ND), (self.hazard, level), ("potency", self.potency))
        least = int(rule.kind in effects.EACH_TURN and not self.protected)
        for who in self.who:
            require_alive(scene, who)
            attempt = d20.Attempt(who, self.attribute, "atletismo", "resisting")
            attempt = yield from prepare(scene, attempt, self.how, "instant")
            result = yield from d20.check(scene, attempt, nd)
            if lasts := min(max(-result.margin, least), limits.DAYS):
                effect = Effect(condition=rule.kind, level=level, left=lasts)
                condition = Condition(id=rule.kind, audience=scene.audience)
                yield from effects.begin(scene, who, effect, condition)


def fall_damage(metres: int) -> int:
    further = max(metres - SHORT_FALL, 0)
    return (metres - further) * EACH_METRE + further * EACH_FURTHER_METRE


class Fell(Event):
    topic = "csystem.fell.1"
    disclosure = Disclosure.FIGURES
    metres: int
    terms: tuple[Bonus, ...]

    def tell(self) -> Text:
        return _("{who} falls {metres} m.", who=self.who, metres=self.metres)

    def working(self) -> Wording:
        further = max(self.metres - SHORT_FALL, 0)
        drop = f"{self.metres - further} × {EACH_METRE}"
        drop += f" + {further} × {EACH_FURTHER_METRE}" * bool(further)
        return Joined([drop, d20.added_up(self.terms)], "; ")

    def glimpse(self) -> Text:
        return self.tell()


class Fall(Rolling):
    topic = "csystem.fall.1"
    verb, group = "fall", HEALTH
    summary = _("Deals a fall's damage: 3 a metre, and 6 a metre past the tenth, less armour.")
    example = "fall Rojo 12"
    who: Several
    metres: Annotated[int, Number(_("How far."), 1, 100_000, place=True)]
    attribute: Annotated[
        str | None, Pick(_("Rolls this to avoid it, at 15 + the metres."), _CON_OR_DES)
    ] = None
    maneuver: Moves = ()

    def decide(self, scene: Scene) -> Events:
        for who in self.who:
            cost = price_of_moves(scene, who, self.maneuver, ["fall"])
            require_points(scene, scene.world.sheet(who), STAMINA, cost)
            if self.attribute:
                attempt = d20.Attempt(who, self.attribute, "atletismo", "resisting")
                attempt = yield from prepare(scene, attempt, self.how, "instant")
                nd = figures.some(("base", BASE_ND), ("fall", self.metres))
                if (yield from d20.check(scene, attempt, nd)).passed:
                    continue
            yield from self._land(scene, who)
            yield from tire(scene, who, cost)

    def _land(self, scene: Scene, who: str) -> Events:
        world, sheet = scene.world, hero(scene.world, who)
        rolled = [(name, -move.fall) for name, move in figures.at_work(world, sheet, self.maneuver)]
        terms = figures.some(("fall", fall_damage(self.metres)), *rolled)
        terms += figures.negated(figures.armour(world, sheet))
        yield Fell(subject=who, metres=self.metres, terms=terms)
        yield from hurt(scene, who, max(figures.total(terms), 0), lethal=True)

"""A turn's actions, and the ones that need no roll."""

from typing import Annotated

from rules.core.action import COMBAT, Action, Somebody
from rules.core.actions import gear
from rules.core.combat import ActionsSpent, Combat, Fighter
from rules.core.event import Disclosure, Event, Events
from rules.core.obstacles import because, require_free_of, require_own_turn
from rules.core.params import Name, Number
from rules.core.scene import Scene
from rules.core.sheets import DEAD, UNCONSCIOUS, WRECKED, Sheet
from rules.core.text import Text, Wording, _
from rules.nuizar.character import Adventurer
from rules.nuizar.fatigue import actions_allowed, actions_entitled, fatigue_of, pace_of
from rules.nuizar.options import HouseOptions
from rules.nuizar.terms import ENERGY


def require_able(scene: Scene, who: str) -> None:
    sheet = scene.world.sheet(who)
    require_free_of(scene, sheet, DEAD, UNCONSCIOUS, WRECKED)
    if (fatigue := fatigue_of(scene.world, sheet)) is not None:
        energy = sheet.pools[ENERGY].value
        reason = _(
            "At {energy} PE, {name} can take no action at all.", name=sheet.name, energy=energy
        )
        scene.require(fatigue.tier.actions, because("pool", who, reason, ENERGY))


def require_at_peace(scene: Scene, who: str) -> None:
    name = scene.world.sheet(who).name
    scene.require(not scene.world.combat_of(who), _("{name} is still in a combat.", name=name))


def take_action(scene: Scene, who: str, *, moving: bool = False) -> Events:
    """Outside a combat nothing is counted."""
    require_able(scene, who)
    sheet, combat = scene.world.sheet(who), scene.world.combat_of(who)
    if combat and (fighter := combat.fighter(who)):
        require_own_turn(scene, sheet)
        _require_action_left(scene, sheet, fighter)
        if scene.world.options(HouseOptions).strict_turn and isinstance(sheet, Adventurer):
            _require_one_movement(scene, sheet, combat, fighter, moving)
        yield ActionsSpent(subject=combat.id, fighter=who, spent=fighter.spent + 1)


def _require_action_left(scene: Scene, sheet: Sheet, fighter: Fighter) -> None:
    allowed, fatigue = actions_allowed(scene.world, sheet), fatigue_of(scene.world, sheet)
    reason = _("{name} has taken this turn's actions: {count}.", name=sheet.name, count=allowed)
    if fatigue and allowed < actions_entitled(scene.world, sheet):
        reason = _(
            "Below {limit} PE, {name} can take no more actions in a turn than {count}.",
            limit=fatigue.tier.below,
            name=sheet.name,
            count=allowed,
        )
    scene.require(fighter.spent < allowed, because("actions", sheet.id, reason))


def _require_one_movement(
    scene: Scene, character: Adventurer, combat: Combat, fighter: Fighter, moving: bool
) -> None:
    name, has_moved = character.name, character.moved_in == (combat.id, combat.turn)
    if moving:
        scene.require(
            not has_moved,
            because("actions", character.id, _("{name} has already moved this turn.", name=name)),
        )
    else:
        others = max(actions_entitled(scene.world, character) - 1, 1)
        scene.require(
            fighter.spent - has_moved < others,
            because(
                "actions", character.id, _("{name} has only a movement left this turn.", name=name)
            ),
        )


class OwnTurn(Action):
    group = COMBAT
    who: Somebody

    def actor(self) -> str:
        return self.who


class Moved(Event):
    topic = "nuizar.moved.1"
    disclosure = Disclosure.FIGURES
    distance: int
    movement: int
    percent: int
    reach: int
    turn: tuple[str, int] | None

    def evolve(self, state: Adventurer) -> Adventurer:
        return state.but(moved_in=self.turn)

    def tell(self) -> Text:
        return _("{who} moves {distance}.", who=self.who, distance=self.distance)

    def working(self) -> Wording:
        reach = f"{self.movement} × {self.percent} % → {self.reach}"
        return _("movement {reach}", reach=self.reach if self.percent == 100 else reach)

    def glimpse(self) -> Text:
        return _("{who} moves.", who=self.who)


class Move(OwnTurn):
    topic = "nuizar.move.1"
    verb = "move"
    summary = _("Moves, as one of the turn's actions. Low PE shorten it.")
    example = "move Ana 5"
    distance: Annotated[
        int | None, Number(_("How far; as far as can be, if left out."), place=True)
    ] = None

    def decide(self, scene: Scene) -> Events:
        yield from take_action(scene, self.who, moving=True)
        sheet, combat = scene.world.sheet(self.who), scene.world.combat_of(self.who)
        pace = pace_of(scene.world, sheet)
        distance = pace.reach if self.distance is None else self.distance
        scene.require(
            distance <= pace.reach,
            because(
                "pool",
                self.who,
                _(
                    "With {energy} PE, {name} moves {reach} at most: {percent} % of {movement}.",
                    energy=sheet.pools[ENERGY].value,
                    name=sheet.name,
                    reach=pace.reach,
                    percent=pace.percent,
                    movement=pace.movement,
                ),
                ENERGY,
            ),
        )
        yield Moved(
            subject=self.who,
            distance=distance,
            movement=pace.movement,
            percent=pace.percent,
            reach=pace.reach,
            turn=(combat.id, combat.turn) if combat else None,
        )


class Acted(Event):
    topic = "nuizar.acted.1"
    disclosure = Disclosure.PLAIN
    what: str | None

    def tell(self) -> Text:
        if self.what is None:
            return _("{who} takes an action.", who=self.who)
        return _("{who} takes an action: {what}.", who=self.who, what=self.what)


class Act(OwnTurn):
    topic = "nuizar.act.1"
    verb = "act"
    summary = _("Spends one of the turn's actions on anything else, such as a defence.")
    example = 'act Ana "bars the door"'
    text: Annotated[str | None, Name(_("What is done. Players see this."), place=True)] = None

    def decide(self, scene: Scene) -> Events:
        yield from take_action(scene, self.who)
        yield Acted(subject=self.who, what=self.text)


class Use(gear.Use):
    topic = "nuizar.use.1"
    summary = _("Spends an item's ammunition, or uses the item up, as one of the turn's actions.")

    def decide(self, scene: Scene) -> Events:
        yield from take_action(scene, self.who)
        yield from super().decide(scene)

    def actor(self) -> str:
        return self.who


class Reload(gear.Reload):
    topic = "nuizar.reload.1"
    summary = _("Refills an item's ammunition, as one of the turn's actions.")

    def decide(self, scene: Scene) -> Events:
        yield from take_action(scene, self.who)
        yield from super().decide(scene)

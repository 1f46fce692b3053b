"""Who can act, and how many actions a turn has."""

from rules.core.combat import ActionsSpent, Combat, Fighter
from rules.core.event import Events
from rules.core.obstacles import because, require_free_of, require_own_turn
from rules.core.scene import Scene
from rules.core.sheets import DEAD, UNCONSCIOUS, WRECKED, Sheet
from rules.core.text import _
from rules.core.world import World
from rules.nuizar.character import Adventurer
from rules.nuizar.fatigue import actions_allowed, actions_entitled, fatigue_of
from rules.nuizar.options import HouseOptions
from rules.nuizar.tables import CONDITIONS
from rules.nuizar.terms import ENERGY


def _stopping(world: World, sheet: Sheet) -> list[str]:
    ruled = (each.id for each, rule in CONDITIONS.on(world, sheet) if rule.stops)
    return [DEAD, UNCONSCIOUS, WRECKED, *ruled]


def is_able(world: World, sheet: Sheet) -> bool:
    fatigue = fatigue_of(world, sheet)
    return not sheet.has(*_stopping(world, sheet)) and (fatigue is None or fatigue.tier.actions > 0)


def require_able(scene: Scene, who: str) -> None:
    sheet = scene.world.sheet(who)
    require_free_of(scene, sheet, *_stopping(scene.world, sheet))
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

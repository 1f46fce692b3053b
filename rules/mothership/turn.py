"""A turn's two actions, and the order in which declared ones are resolved."""

from collections.abc import Sequence
from enum import IntEnum

from rules.core.action import Action
from rules.core.combat import ActionsSpent, Declaration
from rules.core.conditions import relieve
from rules.core.event import Events
from rules.core.obstacles import because, require_free_of, require_own_turn
from rules.core.scene import Scene
from rules.core.sheets import DEAD, UNCONSCIOUS, WRECKED
from rules.core.text import _
from rules.core.world import World
from rules.mothership.tables import CONDITIONS
from rules.mothership.terms import HEALTH

ACTIONS = 2


class Phase(IntEnum):
    TALK = 1
    FLEE = 2
    MOVE = 3
    """Resolved as fleeing if it is all that somebody does with both actions, and else as other."""
    OTHER = 4
    RANGED = 5
    MELEE = 6


class Phased(Action):
    """An action that is not one of the "other" things people do."""

    def phase(self, world: World) -> Phase:
        return Phase.OTHER


def require_able(scene: Scene, who: str) -> None:
    sheet = scene.world.sheet(who)
    stopping = [each.id for each, rule in CONDITIONS.on(scene.world, sheet) if rule.stops]
    require_free_of(scene, sheet, DEAD, UNCONSCIOUS, WRECKED, *stopping)
    if HEALTH in sheet.pools:
        reason = because("pool", who, _("{name} is at 0 Health.", name=sheet.name), HEALTH)
        scene.require(sheet.pools[HEALTH].value > 0, reason)


def spend_actions(scene: Scene, who: str, count: int = 1) -> Events:
    """Outside a combat nothing is counted. Either way, acting spoils an aim."""
    require_able(scene, who)
    sheet, combat = scene.world.sheet(who), scene.world.combat_of(who)
    if combat and (fighter := combat.fighter(who)):
        require_own_turn(scene, sheet)
        left = max(ACTIONS - fighter.spent, 0)
        reason = _(
            "This takes {count} of {name}'s two actions, with {left} left.",
            name=sheet.name,
            count=count,
            left=left,
        )
        scene.require(count <= left, because("actions", who, reason))
        yield ActionsSpent(subject=combat.id, fighter=who, spent=fighter.spent + count)
    yield from relieve(scene, who, "aiming", quietly=True)


def in_resolution_order(world: World, declarations: Sequence[Declaration]) -> list[Declaration]:
    """People, not actions, are ranked, so that each one's actions stay in the order declared."""

    def phase(declaration: Declaration) -> Phase:
        action = declaration.action
        return action.phase(world) if isinstance(action, Phased) else Phase.OTHER

    def place(declaration: Declaration) -> tuple[Phase, int]:
        theirs = [phase(each) for each in declarations if each.who == declaration.who]
        latest = Phase.TALK if phase(declaration) == Phase.TALK else max(theirs)
        if latest == Phase.MOVE:
            fleeing = sum(each in (Phase.MOVE, Phase.FLEE) for each in theirs) >= ACTIONS
            latest = Phase.FLEE if fleeing else Phase.OTHER
        combat = world.combat_of(declaration.who)
        fighters = [each.id for each in combat.fighters] if combat else [declaration.who]
        return latest, fighters.index(declaration.who)

    return sorted(declarations, key=place)

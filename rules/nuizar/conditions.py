"""What conditions do, by their rows in the table."""

from rules.core.event import Bonus, Events, confided
from rules.core.scene import Scene
from rules.core.sheets import DEAD, Condition, Sheet
from rules.core.world import World
from rules.nuizar.tables import CONDITIONS, ConditionRule


def ruled_conditions(world: World, sheet: Sheet) -> list[tuple[Condition, ConditionRule]]:
    rules = CONDITIONS.rows(world)
    return [(each, rules[each.id]) for each in sheet.conditions if each.id in rules]


def hit_bonuses(world: World, sheet: Sheet) -> list[Bonus]:
    """A secret condition bears on the roll without being named in it."""
    return [
        Bonus(name=each.id if each.audience is None else "modifier", value=rule.hit_bonus)
        for each, rule in ruled_conditions(world, sheet)
        if rule.hit_bonus
    ]


def defense_bonus(world: World, sheet: Sheet) -> int:
    return sum(rule.defense for _each, rule in ruled_conditions(world, sheet))


def fester(scene: Scene, who: str) -> Events:
    """At the end of a round."""
    sheet = scene.world.sheet(who)
    for condition, rule in ruled_conditions(scene.world, sheet):
        if rule.damage and not sheet.has(DEAD):
            yield from confided(_hurt(scene, who, rule.damage), condition.audience)


def _hurt(scene: Scene, who: str, damage: str) -> Events:
    amount = yield from scene.amount(damage, "damage", who, total=False)
    yield from scene.world.system.harm(scene, who, amount)

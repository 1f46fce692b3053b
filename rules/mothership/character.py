"""A Mothership character, and what can be read off the sheet."""

from collections.abc import Sequence

from ledger.records import Frozen
from rules.core.sheets import DEAD, UNCONSCIOUS, Character, Sheet
from rules.core.world import World
from rules.mothership.options import house
from rules.mothership.tables import CLASSES, Class

TIER_BONUS = {"trained": 10, "expert": 15, "master": 20}


class Stupor(Frozen):
    """How long somebody stays unconscious. Only the GM knows, until a diagnosis."""

    minutes: int | None
    """None is a coma."""
    diagnosed: bool = False


class Spacer(Character):
    topic = "mothership.character.1"
    class_: str | None = None
    skills: dict[str, str] = {}
    """The tier of each."""
    skill_points: int = 0
    advances: int = 0
    """Levels reached whose improvements have not been chosen."""
    stupor: Stupor | None = None
    bandaged: bool = False
    opening: str | None = None
    """Who has just missed at close quarters."""
    panicked_on: tuple[int, int] | None = None
    """The session and day of the last panic."""
    met: tuple[str, ...] = ()
    """The horrors already seen."""
    quiet_since: int = 1
    """The day of the last save, or of the last reward for a week without one."""


def spacer(world: World, who: str) -> Spacer:
    return world.get(who, Spacer)


def stat_of(world: World, sheet: Sheet, stat: str) -> int:
    return sheet.stats[stat] if stat in sheet.stats else house(world).default_stat


def class_of(world: World, character: Spacer) -> Class | None:
    return CLASSES.rows(world).get(character.class_ or "")


def skill_bonus(character: Spacer, skill: str) -> int:
    return TIER_BONUS.get(character.skills.get(skill, ""), 0)


def best_skill(character: Spacer, skills: Sequence[str]) -> str | None:
    known = (skill for skill in skills if skill in character.skills)
    return max(known, key=lambda skill: skill_bonus(character, skill), default=None)


def is_aware(sheet: Sheet) -> bool:
    return not sheet.has(DEAD, UNCONSCIOUS)


def crewmates_near(world: World, who: str, named: Sequence[str] | None = None) -> list[Spacer]:
    """With no map, those that the GM names, or those in `who`'s combat (or, like them, none)."""
    combat = world.combat_of(who)
    if named is None:
        named = [each.id for each in world.party if world.combat_of(each.id) is combat]
    others = [spacer(world, each) for each in named if each != who]
    return [each for each in others if is_aware(each) and not each.npc]

"""What a game system in a package of its own may import. The names in `__all__` are public."""

from rules.core.action import CAST, COMBAT, HEALTH, ROLLS, Action, Several, Somebody
from rules.core.campaign import Options
from rules.core.combat import InitiativeSet
from rules.core.conditions import afflict, relieve
from rules.core.due import DueKind, fall_due, settle
from rules.core.event import Disclosure, Event, Events, Outcome, Roll, Rolled
from rules.core.params import Dice, Flag, Number, Pick, Prose, Ref
from rules.core.pools import PoolLost, PoolRecovered, PoolSpent, moved
from rules.core.scene import Scene
from rules.core.sheets import Character, Sheet
from rules.core.system import System
from rules.core.text import Named, Refusal, Text, Who, _, terms
from rules.core.world import World

__all__ = [
    "CAST",
    "COMBAT",
    "HEALTH",
    "ROLLS",
    "Action",
    "Character",
    "Dice",
    "Disclosure",
    "DueKind",
    "Event",
    "Events",
    "Flag",
    "InitiativeSet",
    "Named",
    "Number",
    "Options",
    "Outcome",
    "Pick",
    "PoolLost",
    "PoolRecovered",
    "PoolSpent",
    "Prose",
    "Ref",
    "Refusal",
    "Roll",
    "Rolled",
    "Scene",
    "Several",
    "Sheet",
    "Somebody",
    "System",
    "Text",
    "Who",
    "World",
    "_",
    "afflict",
    "fall_due",
    "moved",
    "relieve",
    "settle",
    "terms",
]

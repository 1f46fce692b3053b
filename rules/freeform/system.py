from collections.abc import Sequence

from rules.core.combat import InitiativeSet
from rules.core.event import Events, Roll, Rolled
from rules.core.scene import Scene
from rules.core.sheets import Sheet
from rules.core.system import System
from rules.core.text import _, terms
from rules.freeform.character import Save
from rules.freeform.options import FreeformOptions


class Freeform(System):
    id = "freeform"
    title = _("Freeform")
    summary = _("For any other game: dice, health, initiative and notes, and you apply its rules.")
    words = terms(save=_("a save"))
    options = FreeformOptions
    own_actions = (Save,)

    def stat_line(self, sheet: Sheet, stat: str) -> tuple[str, str]:
        return Save.verb, stat

    def roll_initiative(self, scene: Scene, combat_id: str, newcomers: Sequence[str]) -> Events:
        dice = scene.world.options(FreeformOptions).initiative
        for who in newcomers:
            throw = scene.dice.roll(dice, "initiative", who, total=True)
            yield Rolled(subject=who, purpose="initiative", roll=Roll.of(throw))
            yield InitiativeSet(subject=combat_id, fighter=who, initiative=throw.total)

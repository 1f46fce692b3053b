"""Shared lines that can undo a hold, a bind or a cover from outside the fight."""

from rules.core.actions import cast, health
from rules.core.event import Events
from rules.core.scene import Scene
from rules.darlands import ailments, ties
from rules.darlands.character import Combatant


class Cure(health.Cure):
    topic = "darlands.cure.1"

    def decide(self, scene: Scene) -> Events:
        yield from super().decide(scene)
        yield from ties.loosen(scene)
        for who in self.who:
            if isinstance(scene.world.sheet(who), Combatant):
                yield from ailments.wear_off(scene, who, 0)


class Retire(cast.Retire):
    topic = "darlands.retire.1"

    def decide(self, scene: Scene) -> Events:
        yield from super().decide(scene)
        yield from ties.loosen(scene)

"""Shared lines that change a sheet outright, followed by what the rules make of that."""

from rules.core.actions import cast, figures
from rules.core.actions.ailments import Cure as SharedCure
from rules.core.event import Events
from rules.core.scene import Scene
from rules.darlands import ailments, creation, ties
from rules.darlands.character import Combatant


class Edit(figures.Edit):
    topic = "darlands.edit.1"
    example = "edit Bruto fue=18 atu=20"

    def decide(self, scene: Scene) -> Events:
        before = scene.world.sheet(self.who)
        yield from super().decide(scene)
        yield from creation.refigure(scene, before, self.scores)


class SetStat(figures.SetStat):
    topic = "darlands.stat.1"

    def decide(self, scene: Scene) -> Events:
        before = [scene.world.sheet(who) for who in self.who]
        yield from super().decide(scene)
        for sheet in before:
            yield from creation.refigure(scene, sheet, (self.stat,))


class Cure(SharedCure):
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

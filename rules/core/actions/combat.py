"""Starting a combat, moving it on, and ending it."""

from typing import Annotated, ClassVar

from ledger.records import Packed
from rules.core import declarations, limits, turns
from rules.core.action import COMBAT, Action, AnySheet, AnySheets
from rules.core.combat import (
    Combat,
    CombatRevealed,
    CombatStarted,
    Declaration,
    DeclarationsTaken,
    Declared,
    Fighter,
    InitiativeSet,
)
from rules.core.event import Events, narrowest
from rules.core.params import Line, Number, Ref
from rules.core.scene import Scene
from rules.core.sheets import Sheet
from rules.core.text import Refusal, _

Beside = Annotated[
    str | None, Ref(_("Anybody in the combat that is meant, if not the latest."), Sheet)
]


class StartCombat(Action):
    topic = "core.combat_start.1"
    verb, group = "combat start", COMBAT
    summary = _("Starts a combat. Several can run at once.")
    example = "combat start Ripley Dallas"
    who: AnySheets

    def decide(self, scene: Scene) -> Events:
        world = scene.world
        for who in self.who:
            turns.check_is_free(world, who)
        blank = Combat(
            id=scene.new_id(),
            order=world.combats[-1].order + 1 if world.combats else 1,
            audience=scene.audience,
            fighters=tuple(Fighter(id=who) for who in self.who),
        )
        yield CombatStarted(subject=blank.id, combat=self.fill(scene, blank))
        yield from self.opening(scene, blank.id)
        yield from turns.begin_round(scene, blank.id)

    def fill(self, scene: Scene, blank: Combat) -> Combat:
        return blank

    def opening(self, scene: Scene, combat: str) -> Events:
        """What comes before the first turn."""
        yield from scene.world.system.roll_initiative(scene, combat, self.who)


class Next(Action):
    topic = "core.next.1"
    verb, group = "next", COMBAT
    summary = _("Resolves what was declared, and passes the turn.")
    example = "next"
    whole_round: ClassVar[bool] = False
    with_: Beside = None

    def decide(self, scene: Scene) -> Events:
        combat = turns.chosen_combat(scene.world, self.with_)
        yield from turns.advance(scene, combat.id, whole_round=self.whole_round)


class NextRound(Next):
    topic = "core.next_round.1"
    verb = example = "next round"
    summary = _("Ends the round, passing over any turns left in it.")
    whole_round = True


class Join(Action):
    topic = "core.join.1"
    verb, group = "join", COMBAT
    summary = _("Adds to a combat. Whoever's place has gone by acts from the next round.")
    example = "join Ash"
    who: AnySheets
    with_: Beside = None

    def decide(self, scene: Scene) -> Events:
        yield from turns.join(scene, turns.chosen_combat(scene.world, self.with_).id, self.who)


class Leave(Action):
    topic = "core.leave.1"
    verb, group = "leave", COMBAT
    summary = _("Takes somebody out of their combat.")
    example = "leave Dallas"
    who: AnySheets

    def decide(self, scene: Scene) -> Events:
        yield from turns.leave(scene, self.who)


class SetInitiative(Action):
    topic = "core.initiative.1"
    verb, group = "initiative", COMBAT
    summary = _("Moves somebody in the order. Nobody gains or loses a turn by it.")
    example = "initiative Ripley 15"
    who: AnySheet
    value: Annotated[int, Number(_("Higher goes first."), -limits.NUMBER, place=True)]

    def decide(self, scene: Scene) -> Events:
        combat = turns.chosen_combat(scene.world, self.who)
        yield InitiativeSet(subject=combat.id, fighter=self.who, initiative=self.value, by_gm=True)


class Declare(Action):
    topic = "core.declare.1"
    verb, group = "declare", COMBAT
    summary = _("Holds an action, with any dice given for it, until the round is resolved.")
    example = "declare reload Ripley"
    action: Annotated[Packed[Action], Line(_("The action's own line."), place=True)]

    def decide(self, scene: Scene) -> Events:
        who = self.action.actor()
        if who is None:
            raise Refusal(_("Only what somebody does in their turn can be declared."))
        combat = turns.chosen_combat(scene.world, who)
        faces, totals = scene.dice.take_called()
        declaration = Declaration(
            who=who,
            action=self.action,
            audience=narrowest(scene.audience, combat.audience),
            force=scene.force,
            faces=faces,
            totals=totals,
            entry=scene.entry,
        )
        earlier = [each for each in combat.declarations if each.who == who]
        declarations.rehearse(scene, [*earlier, declaration])
        yield Declared(subject=combat.id, declaration=declaration)


class Withdraw(Action):
    topic = "core.withdraw.1"
    verb, group = "withdraw", COMBAT
    summary = _("Takes back what somebody has declared.")
    example = "withdraw Ripley"
    who: AnySheet

    def decide(self, scene: Scene) -> Events:
        combat = turns.chosen_combat(scene.world, self.who)
        theirs = [each for each in combat.declarations if each.who == self.who]
        if theirs:
            audience = None if any(each.audience is None for each in theirs) else ()
            yield DeclarationsTaken(subject=combat.id, withdrawn=self.who, audience=audience)


class Resolve(Action):
    topic = "core.resolve.1"
    verb, group = "resolve", COMBAT
    summary = _("Resolves what was declared, and stays in the round.")
    example = "resolve"
    with_: Beside = None

    def decide(self, scene: Scene) -> Events:
        combat = turns.chosen_combat(scene.world, self.with_)
        if not combat.declarations:
            raise Refusal(_("Nothing has been declared."))
        yield from declarations.resolve(scene, combat.id)


class RevealCombat(Action):
    topic = "core.combat_reveal.1"
    verb, group = "combat reveal", COMBAT
    summary = _("Shows everybody a combat that was started in a secret or whispered line.")
    example = "combat reveal"
    with_: Beside = None

    def decide(self, scene: Scene) -> Events:
        combat = turns.chosen_combat(scene.world, self.with_)
        if combat.audience is not None:
            yield CombatRevealed(subject=combat.id)


class EndCombat(Action):
    topic = "core.combat_end.1"
    verb, group = "combat end", COMBAT
    summary = _("Ends a combat, and the conditions that count its rounds or turns.")
    example = "combat end"
    with_: Beside = None

    def decide(self, scene: Scene) -> Events:
        combat = turns.chosen_combat(scene.world, self.with_)
        scene.require(not combat.declarations, _("Some declared actions have not been resolved."))
        yield from turns.end(scene, combat)


ACTIONS = (
    *(StartCombat, Next, NextRound, Join, Leave, SetInitiative),
    *(Declare, Withdraw, Resolve, RevealCombat, EndCombat),
)

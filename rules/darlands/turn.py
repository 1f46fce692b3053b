"""The course of a phase, and what else can be done in one: moving, waiting, getting a breath."""

from typing import Annotated

from rules.core import conditions
from rules.core.action import COMBAT, Action, Somebody
from rules.core.due import fall_due, settle
from rules.core.event import Disclosure, Event, Events
from rules.core.params import Flag, Name, Number
from rules.core.scene import Scene
from rules.core.sheets import STUNNED, UNCONSCIOUS
from rules.core.text import Refusal, Text, _, plural
from rules.darlands import ailments, binds, phases, recovery, speed, ties
from rules.darlands.character import Combatant, Deed, Stance, combatant
from rules.darlands.perform import ManeuverMade
from rules.darlands.terms import GRABBED, PRONE, SHELTERED, STRUGGLE
from rules.darlands.values import idled_by, run_of


def begin_phase(scene: Scene, who: str) -> Events:
    combat = scene.world.combat_of(who)
    for fighter in combat.fighters if combat else ():
        if isinstance(each := scene.world.sheet(fighter.id), Combatant):
            if each.tempo.follow_up:  # The moment of the grab has gone by.
                yield phases.PhaseSpent(subject=each.id, left=each.tempo.halves)
            yield from ailments.wear_off(scene, fighter.id, speed.segment_now(combat))
    sheet = scene.world.sheet(who)
    if not isinstance(sheet, Combatant):
        return
    if sheet.tempo.owed:
        yield phases.PhaseSkipped(subject=who)
        return
    yield from phases.open_phase(scene, who)
    if idled_by(scene.world, sheet):
        yield phases.PhaseSpent(subject=who)
        if sheet.has(UNCONSCIOUS) and recovery.stirs(sheet):
            yield from recovery.take_recovery(scene, who)
        elif sheet.has(STUNNED):
            yield from phases.shake_off_stun(scene, who)
    elif binds.may_struggle(scene.world, who):
        yield from fall_due(scene, who, STRUGGLE)


def end_phase(scene: Scene, who: str) -> Events:
    sheet = scene.world.sheet(who)
    if isinstance(sheet, Combatant):
        if sheet.tempo.halves and not sheet.tempo.held:
            yield phases.PhaseSpent(subject=who)
        yield from settle(scene, who, STRUGGLE)


def enter(scene: Scene, who: str) -> Events:
    """What was done before the combat is over, and timers are set to its clock."""
    yield phases.StoodDown(subject=who)
    if combatant(scene.world, who).timers:
        segment = speed.segment_now(scene.world.combat_of(who))
        yield ailments.SegmentsPassed(subject=who, segments=-segment)


def stand_down(scene: Scene, who: str) -> Events:
    yield phases.StoodDown(subject=who)
    yield from ties.part(scene, who)
    yield from phases.shake_off_stun(scene, who)
    yield from ailments.pass_segments(scene, who, speed.SEGMENTS)


class PhaseHeld(Event):
    topic = "darlands.phase_held.1"
    disclosure = Disclosure.PLAIN

    def evolve(self, state: Combatant) -> Combatant:
        return state.but(tempo=state.tempo.but(held=True))

    def tell(self) -> Text:
        return _("{who} holds an action.", who=self.who)


class Moved(Event):
    topic = "darlands.moved.1"
    disclosure = Disclosure.PLAIN
    hexes: int

    def evolve(self, state: Combatant) -> Combatant:
        return state.but(tempo=state.tempo.but(moved=state.tempo.moved + self.hexes))

    def tell(self) -> Text:
        return plural(
            "{who} moves {count} hex.", "{who} moves {count} hexes.", count=self.hexes, who=self.who
        )


class HalfMoved(Moved):
    """Its length is left out of the sentence, since it gives the run away."""

    topic = "darlands.half_moved.1"

    def tell(self) -> Text:
        return _("{who} makes a half move.", who=self.who)


class Acted(Event):
    topic = "darlands.acted.1"
    disclosure = Disclosure.PLAIN
    what: str

    def tell(self) -> Text:
        return _("{who} acts: {what}.", who=self.who, what=self.what)


class OwnPhase(Action):
    group = COMBAT
    who: Somebody


class HoldAction(OwnPhase):
    topic = "darlands.hold.1"
    verb = "hold"
    summary = _("Keeps what is left of the phase, to use at any moment before the next one.")
    example = "hold Bruto"

    def decide(self, scene: Scene) -> Events:
        if scene.world.combat_of(self.who) is None:
            raise Refusal(_("{name} is not in a combat.", name=scene.world.sheet(self.who).name))
        yield from phases.spend(scene, self.who, 0)
        yield PhaseHeld(subject=self.who)


class Move(OwnPhase):
    topic = "darlands.move.1"
    verb = "move"
    summary = _("Moves: up to half the run takes half a phase, and more takes all of it.")
    example = "move Bruto 3"
    hexes: Annotated[
        int | None, Number(_("How far; half the run, if left out."), 1, 1000, place=True)
    ] = None
    cover: Annotated[bool, Flag(_("The move ends in cover."))] = False

    def decide(self, scene: Scene) -> Events:
        sheet = combatant(scene.world, self.who)
        run = run_of(scene.world, sheet)
        half = -(-run // 2)
        hexes = self.hexes or half
        scene.require(run, _("{name} cannot move now.", name=sheet.name))
        scene.require(hexes <= run, _("{name} runs {run} hexes at most.", name=sheet.name, run=run))
        yield from phases.spend(scene, self.who, phases.HALF if hexes <= half else phases.FULL)
        yield (Moved if self.hexes else HalfMoved)(subject=self.who, hexes=hexes)
        yield from ties.look_away(scene, self.who)
        if self.cover:
            yield from conditions.afflict(scene, self.who, SHELTERED)
        else:
            yield from conditions.relieve(scene, self.who, SHELTERED)


class Stand(OwnPhase):
    topic = "darlands.stand.1"
    verb = "stand"
    summary = _("Gets up, in half a phase.")
    example = "stand Lobo"

    def decide(self, scene: Scene) -> Events:
        sheet = scene.world.sheet(self.who)
        if not sheet.has(PRONE):
            raise Refusal(_("{name} is not prone.", name=sheet.name))
        pinned = sheet.has(GRABBED, "disabled_lower_limb")
        scene.require(not pinned, _("{name} cannot move now.", name=sheet.name))
        yield from phases.spend(scene, self.who, phases.HALF)
        yield from conditions.relieve(scene, self.who, PRONE)


class Recover(OwnPhase):
    topic = "darlands.recover.1"
    verb = "recover"
    summary = _("Spends a full phase, at half VCD, to regain REC in ATU.")
    example = "recover Bruto"

    def decide(self, scene: Scene) -> Events:
        yield from phases.spend(scene, self.who, phases.FULL)
        deed = Deed(maneuver="recovery", base="recovery", targets=())
        stance = Stance(maneuver=deed.maneuver, half_vcd=True)
        yield ManeuverMade(subject=self.who, deed=deed, stance=stance)
        yield from ties.look_away(scene, self.who)
        yield from recovery.take_recovery(scene, self.who)


class Act(OwnPhase):
    topic = "darlands.act.1"
    verb = "act"
    summary = _("Spends half a phase, or a full one, on anything else.")
    example = 'act Bruto "bars the door" full'
    what: Annotated[str, Name(_("What is done."), place=True)]
    full: Annotated[bool, Flag(_("It takes the full phase."))] = False

    def decide(self, scene: Scene) -> Events:
        yield from phases.spend(scene, self.who, phases.FULL if self.full else phases.HALF)
        yield Acted(subject=self.who, what=self.what)

"""Harm that wears off by the clock: blinding, and the nerve strike."""

from rules.core import conditions
from rules.core.event import Event, Events, Roll, Rolled
from rules.core.scene import Scene
from rules.core.sheets import Condition
from rules.core.text import Named, Refusal, Text, Wording, _, plural
from rules.darlands import damage, speed, ties, weapons
from rules.darlands.character import Combatant, combatant
from rules.darlands.rolls import NormalDice
from rules.darlands.tables import DURATIONS, LOCATIONS
from rules.darlands.terms import BODY, PRONE

SENSES = ("blinded", "deafened")


class TimerSet(Event):
    """With no end, the condition is no longer timed."""

    topic = "darlands.timer_set.1"
    condition: str
    ends: int | None

    def evolve(self, state: Combatant) -> Combatant:
        timers = {**state.timers, self.condition: self.ends}
        return state.but(timers={key: ends for key, ends in timers.items() if ends is not None})


class SegmentsPassed(Event):
    topic = "darlands.segments_passed.1"
    segments: int

    def evolve(self, state: Combatant) -> Combatant:
        return state.but(timers={key: ends - self.segments for key, ends in state.timers.items()})


def afflict_for(scene: Scene, who: str, condition: str, segments: int) -> Events:
    """It never shortens what is already there."""
    sheet = combatant(scene.world, who)
    had = sheet.condition(condition)
    if had and had.clock not in ("turn", "round") and condition not in sheet.timers:
        return
    ends = speed.segment_now(scene.world.combat_of(who)) + segments
    yield TimerSet(subject=who, condition=condition, ends=max(ends, sheet.timers.get(condition, 0)))
    yield from conditions.afflict(scene, who, condition)


def wear_off(scene: Scene, who: str, segment: int) -> Events:
    """Ends what is due by this segment, and forgets the timers of what has been cured."""
    sheet = combatant(scene.world, who)
    for condition, ends in sheet.timers.items():
        if ends <= segment or not sheet.has(condition):
            yield TimerSet(subject=who, condition=condition, ends=None)
            yield from conditions.relieve(scene, who, condition)


def pass_segments(scene: Scene, who: str, segments: int) -> Events:
    if combatant(scene.world, who).timers:
        yield SegmentsPassed(subject=who, segments=segments)
        yield from wear_off(scene, who, 0)


class Flashed(Rolled):
    topic = "darlands.flashed.1"

    def tell(self) -> Text:
        return plural(
            "{who} rolls blinding: {count} segment.",
            "{who} rolls blinding: {count} segments.",
            count=self.roll.total,
            who=self.who,
        )

    def working(self) -> Wording:
        return f"{self.roll.working} = {self.roll.total} CUE"


def blind(scene: Scene, who: str, target: str, count: int, senses: int) -> Events:
    """It lasts a segment for each CUE on the dice."""
    dice = NormalDice(count)
    throw = scene.dice.roll(dice.expression, "flash", who)
    segments = dice.body(throw)
    yield Flashed(subject=who, purpose="flash", roll=Roll.of(throw.but(total=segments)))
    for sense in SENSES[: senses if segments else 0]:
        yield from afflict_for(scene, target, sense, segments)


class NerveStruck(Rolled):
    topic = "darlands.nerve_struck.1"
    duration: str
    stun: int
    body: int

    def tell(self) -> Text:
        span = Named(self.duration)
        return _("{who} is struck on a nerve, and feels it for {span}.", who=self.who, span=span)

    def working(self) -> Wording:
        threshold = f"2 × {self.body}" if self.stun >= 2 * self.body else self.body
        return f"ATU {self.stun} ≥ CUE {threshold}; {self.roll.working}"

    def glimpse(self) -> Text:
        return _("{who} is struck on a nerve.", who=self.who)


def strike_nerve(scene: Scene, target: str, stun: int, aimed: str | None) -> Events:
    """ATU of the target's full CUE weakens the limb, and twice that disables it."""
    body = scene.world.sheet(target).pools[BODY].max
    if stun < body:
        return
    rows = sorted(DURATIONS.rows(scene.world).items(), key=lambda row: row[1].up_to)
    if not rows:
        raise Refusal(_("The table of durations is empty."))
    throw = scene.dice.roll("1d6", "duration", target)
    key, duration = next((each for each in rows if throw.total <= each[1].up_to), rows[-1])
    yield NerveStruck(
        subject=target, purpose="duration", roll=Roll.of(throw), duration=key, stun=stun, body=body
    )
    where = aimed or (yield from damage.roll_location(scene, target))
    limb, disabled = LOCATIONS.get(scene.world, where).limb, stun >= 2 * body
    condition = f"{'disabled' if disabled else 'weakened'}_{limb}"
    if duration.turns:
        yield from afflict_for(scene, target, condition, duration.turns * speed.SEGMENTS)
    elif not scene.world.sheet(target).has(condition):
        yield from conditions.afflict(scene, target, Condition(id=condition, clock="turn", left=1))
    if disabled and limb == "upper_limb":
        yield from weapons.drop_weapon(scene.world.sheet(target))
        yield from ties.end_bind(scene, target)
        for hold in combatant(scene.world, target).holds[:1]:
            yield from ties.end_hold(scene, target, hold.victim)
        yield from ties.loosen(scene)
    if disabled and limb == "lower_limb":
        yield from conditions.afflict(scene, target, PRONE)

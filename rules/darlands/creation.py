"""New characters, their figured values, and the manoeuvres that they buy."""

from collections.abc import Collection
from typing import Annotated

from rules.core import cast, pools
from rules.core.action import CAST, Action, Somebody
from rules.core.actions import cast as shared
from rules.core.event import Deciding, Disclosure, Event, Events
from rules.core.params import Flag, Pick
from rules.core.scene import Scene
from rules.core.sheets import Character, Sheet
from rules.core.text import Named, Refusal, Text, _
from rules.darlands import wounds
from rules.darlands.character import DEFAULTS, Combatant, combatant, figured, figured_stun
from rules.darlands.maneuver import MANEUVERS
from rules.darlands.terms import BODY, STUN


class Add(shared.Add):
    topic = "darlands.add.1"
    summary = _("Adds a character. FUE, DES, CON and CUE are 10 if left out; the rest is figured.")
    example = "add Bruto fue=15 des=18 con=16 cue=10 vel=3 defense=4"
    maneuvers: Annotated[
        tuple[str, ...], Pick(_("The manoeuvres that it has already bought."), MANEUVERS.terms)
    ] = ()

    def fill(self, scene: Scene, blank: Character) -> Deciding[Combatant]:
        yield from ()
        given = {key: value for key, value in self.scores.items() if key not in (BODY, STUN)}
        if min(given.values(), default=0) < 0:
            raise Refusal(_("No characteristic can be below 0."))
        if not 1 <= given.get("vel", 1) <= 12:
            raise Refusal(_("VEL is from 1 to 12."))
        stats = {**DEFAULTS, **figured(given), **given}
        body = self.scores.get(BODY, shared.DEFAULT_POOL)
        sizes = {BODY: body, STUN: self.scores.get(STUN, figured_stun(stats, body))}
        opened = {key: shared.full_pool(size) for key, size in sizes.items()}
        sheet = blank.but(stats=stats, pools=opened)
        return Combatant(**dict(sheet), maneuvers=tuple(dict.fromkeys(self.maneuvers)))


class Clone(shared.Clone):
    topic = "darlands.clone.1"

    def decide(self, scene: Scene) -> Events:
        """A copy has the original's training, and no part in its fight."""
        for event in super().decide(scene):
            if isinstance(event, cast.SheetAdded) and isinstance(sheet := event.sheet, Combatant):
                kept = {key: getattr(sheet, key) for key in (*Character.model_fields, "maneuvers")}
                event = event.but(sheet=Combatant(**kept))
            yield event


def refigure(scene: Scene, before: Sheet, given: Collection[str]) -> Events:
    """A figured value follows its characteristics, unless it had been set apart from them."""
    sheet = scene.world.sheet(before.id)
    if not isinstance(sheet, Combatant):
        return
    old, new = figured(before.stats), figured(sheet.stats)
    for key, value in new.items():
        if key not in given and sheet.stats[key] == old[key] != value:
            yield cast.StatChanged(subject=sheet.id, stat=key, before=old[key], after=value)
    was, now = (figured_stun(each.stats, each.pools[BODY].max) for each in (before, sheet))
    stun = sheet.pools[STUN]
    if f"max_{STUN}" not in given and stun.max == was != now:
        yield pools.PoolResized(subject=sheet.id, pool=STUN, maximum=now)
        after = min(stun.value, now) if STUN in given else stun.value + now - was
        yield pools.PoolChanged(subject=sheet.id, pool=STUN, before=stun.value, after=after)
        yield from wounds.take_stock(scene, sheet)


class ManeuverLearned(Event):
    topic = "darlands.maneuver_learned.1"
    disclosure = Disclosure.FIGURES
    maneuver: str

    def evolve(self, state: Combatant) -> Combatant:
        return state.but(maneuvers=(*state.maneuvers, self.maneuver))

    def tell(self) -> Text:
        return _("{who} learns {name}.", who=self.who, name=Named(self.maneuver))


class ManeuverForgotten(Event):
    topic = "darlands.maneuver_forgotten.1"
    disclosure = Disclosure.FIGURES
    maneuver: str

    def evolve(self, state: Combatant) -> Combatant:
        return state.but(maneuvers=tuple(m for m in state.maneuvers if m != self.maneuver))

    def tell(self) -> Text:
        return _("{who} no longer knows {name}.", who=self.who, name=Named(self.maneuver))


def learn(scene: Scene, who: str, name: str, *, free: bool = False) -> Events:
    """NPCs pay nothing."""
    sheet, cost = combatant(scene.world, who), MANEUVERS.get(scene.world, name).cost
    if name in sheet.maneuvers or not cost:
        raise Refusal(_("{name} already has {maneuver}.", name=sheet.name, maneuver=Named(name)))
    yield ManeuverLearned(subject=who, maneuver=name)
    if not (free or sheet.npc):
        scene.require(
            sheet.xp >= cost,
            _(
                "That costs {cost} XP, and {name} has {xp}.",
                cost=cost,
                name=sheet.name,
                xp=sheet.xp,
            ),
        )
        after = max(sheet.xp - cost, 0)
        yield pools.PoolSpent(
            subject=who, pool=pools.XP, before=sheet.xp, after=after, amount=-cost
        )


class Learn(Action):
    topic = "darlands.learn.1"
    verb, group = "learn", CAST
    summary = _("Buys a manoeuvre with XP.")
    example = 'learn Bruto "martial strike"'
    who: Somebody
    maneuvers: Annotated[
        tuple[str, ...], Pick(_("One or more manoeuvres."), MANEUVERS.terms, place=True)
    ]
    free: Annotated[bool, Flag(_("It costs no XP."))] = False
    forget: Annotated[bool, Flag(_("Takes it off the sheet instead, with no refund."))] = False

    def decide(self, scene: Scene) -> Events:
        for name in self.maneuvers:
            sheet = combatant(scene.world, self.who)
            if not self.forget:
                yield from learn(scene, self.who, name, free=self.free)
            elif name in sheet.maneuvers:
                yield ManeuverForgotten(subject=self.who, maneuver=name)
            else:
                raise Refusal(_("{name} has no {what}.", name=sheet.name, what=Named(name)))

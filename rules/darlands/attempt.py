"""One use of a manoeuvre: who, on whom, with what; and whether it is possible now."""

from dataclasses import dataclass
from typing import Annotated

from ledger.records import Frozen
from rules.core.event import Bonus
from rules.core.params import Flag, Number, Pick, Ref
from rules.core.scene import Scene
from rules.core.text import Named, Refusal, Text, _
from rules.core.world import World
from rules.darlands import maneuver as m
from rules.darlands import ties, weapons
from rules.darlands.character import Combatant, Deed, combatant, stat
from rules.darlands.damage import Counted, Where
from rules.darlands.maneuver import MANEUVERS, Maneuver
from rules.darlands.rolls import Extra, check_apart
from rules.darlands.rounding import divided
from rules.darlands.tables import SIZES
from rules.darlands.terms import CONTROLLED, GRABBED, PRONE, UNARMED
from rules.darlands.values import Sum, free_hands, run_of, terms_of
from rules.darlands.weapons import Weapon

WeaponName = Annotated[
    str | None, Pick(_("The weapon, if not the first that suits."), weapons.known_weapons)
]
Distance = Annotated[int, Number(_("The range, in hexes."), 0, 100_000)]
GuardLevels = Annotated[int, Number(_("Combat levels put into VCD, not VCO."), 0, 100)]
OneHand = Annotated[bool, Flag(_("With one hand alone."))]
RivalSize = Annotated[str | None, Pick(_("The target's weapon, if it is on no sheet."), SIZES)]
Wall = Annotated[bool, Flag(_("The shove ends against something hard."))]
LetGo = Annotated[bool, Flag(_("The one who shoves stays put, which ends the hold."))]
Immune = Annotated[bool, Flag(_("The target has the defence that stops this SDN damage."))]
Ally = Annotated[str | None, Ref(_("A neighbour to block for."))]
Restraint = Annotated[int | None, Number(_("The FUE of a net or rope to escape from."), 0, 500)]


class Circumstances(Frozen):
    """What the GM says of a manoeuvre. There is no map."""

    weapon: WeaponName = None
    location: Where = None
    range: Distance = 0
    v: Annotated[int | None, Number(_("Hexes moved; a full run, if left out."), 0, 500)] = None
    bonus: Extra = 0
    guard: GuardLevels = 0
    power: Annotated[int, Number(_("TD added, for two combat levels each."), 0, 50)] = 0
    size: RivalSize = None
    ally: Ally = None
    vs: Restraint = None
    cue: Counted = None
    one_hand: OneHand = False
    wall: Wall = False
    let_go: LetGo = False
    immune: Immune = False


@dataclass(frozen=True)
class Attempt:
    who: str
    name: str
    rule: Maneuver
    targets: tuple[str, ...]
    how: Circumstances
    weapon: Weapon | None = None
    lender: str | None = None
    """The captive whose weapon is being directed."""

    @property
    def ranged(self) -> bool:
        return self.weapon is not None and self.weapon.ranged

    def velocity(self, world: World) -> int:
        return stat(world.sheet(self.who), "run") if self.how.v is None else self.how.v


def strength(world: World, who: str, name: str | None, *, one_hand: bool = False) -> Sum:
    """FUE, as one hand and then a manoeuvre leave it."""
    fue = stat(world.sheet(who), "fue")
    used = fue // 2 if one_hand else fue
    rule = MANEUVERS.rows(world).get(name or "", Maneuver())
    reduced = {"half_fue": divided(used, 2) - used, "no_fue": -used}
    return terms_of(
        Bonus(name="fue", value=fue),
        Bonus(name="one_hand", value=used - fue),
        Bonus(name=name or "", value=reduced[rule.fue] if rule.fue in reduced else int(rule.fue)),
    )


def choose_targets(scene: Scene, attempt: Attempt) -> tuple[str, ...]:
    """A manoeuvre that needs a hold knows its target."""
    rule, targets, name = attempt.rule, attempt.targets, Named(attempt.name)
    if not targets and rule.after == "holding":
        targets = tuple(hold.victim for hold in combatant(scene.world, attempt.who).holds[:1])
    if not targets and rule.after == "held":
        targets = tuple(each.id for each in ties.holders_of(scene.world, attempt.who)[:1])
    check_apart(attempt.who, *targets, attempt.how.ally)
    optional = rule.base not in m.ATTACKS or rule.base == m.SUPPRESS or rule.escapes
    if not (targets or optional):
        _require_precondition(scene, attempt)
        raise Refusal(_("{maneuver} needs a target.", maneuver=name))
    if rule.base not in (m.SWEEP, m.SUPPRESS, m.MOVE_BY) and len(targets) > rule.spread:
        raise Refusal(_("{maneuver} cannot take so many targets.", maneuver=name))
    return targets


def _weapon_fault(attempt: Attempt, weapon: Weapon | None) -> Text | None:
    rule, name = attempt.rule, Named(attempt.name)
    if rule.base == m.SUPPRESS and not (weapon and weapon.automatic):
        return _("{maneuver} needs an automatic weapon.", maneuver=name)
    if rule.ranged and not (weapon and weapon.ranged):
        return _("{maneuver} needs a ranged weapon.", maneuver=name)
    if weapon is None:
        needed = rule.damage == "weapon_only" or rule.disarm == "binds" or rule.base == m.COVER
        return _("{maneuver} needs a weapon.", maneuver=name) if needed else None
    bare = rule.damage in ("fue_only", "fue_killing") or rule.sdn
    if bare or (rule.base == m.GRAB and not rule.hurts):
        return _("{maneuver} is done unarmed.", maneuver=name)
    if weapon.ranged and not rule.shoots:
        return _("{maneuver} cannot be done with a ranged weapon.", maneuver=name)
    return None


def choose_weapon(scene: Scene, attempt: Attempt) -> Weapon | None:
    """The one named or else the first that suits, bare hands coming last."""
    sheet, named = combatant(scene.world, attempt.who), attempt.how.weapon
    if attempt.rule.base not in (*m.ATTACKS, m.BLOCK):
        return None
    hands = free_hands(scene.world, sheet)
    weapon = None
    if named is None:
        ready = weapons.in_hand(sheet) if hands else []
        if attempt.how.range:
            ready.sort(key=lambda each: not each.ranged)
        weapon = next((each for each in ready if not _weapon_fault(attempt, each)), None)
    elif named != UNARMED:
        weapon = weapons.named_weapon(scene, sheet, named)
        scene.require(hands, _("{name} has no hand free.", name=sheet.name))
    if fault := _weapon_fault(attempt, weapon):
        scene.require(False, fault)
    if attempt.how.range > 1 and not (weapon and weapon.ranged):
        scene.require(False, _("Only a ranged weapon reaches that far."))
    return weapon


def _was(deed: Deed | None, wanted: str) -> bool:
    if deed is None:
        return False
    return wanted in (deed.maneuver, deed.base) or (wanted == m.ANY.id and deed.base in m.ATTACKS)


def _require_precondition(scene: Scene, attempt: Attempt) -> None:
    """A situation in the GM's own words is for the GM to judge."""
    world, after, name = scene.world, attempt.rule.after, Named(attempt.name)
    sheet = combatant(world, attempt.who)
    targets = [combatant(world, each) for each in attempt.targets]
    if after == "holding":
        holds = targets and all(sheet.hold_on(each.id) for each in targets)
        scene.require(holds, _("{maneuver} needs a hold on the target first.", maneuver=name))
    elif after == "held":
        held = sheet.has(GRABBED) or attempt.how.vs is not None
        scene.require(held, _("{maneuver} is only for somebody who is held.", maneuver=name))
    elif after == "target_prone":
        prone = all(each.has(PRONE) for each in targets)
        scene.require(prone, _("{maneuver} needs a target who is prone.", maneuver=name))
    elif after in MANEUVERS.rows(world):
        involved = {attempt.who, *attempt.targets}
        deeds = (
            each.last
            for each in world.active(Combatant)
            if each.last and involved & {each.id, *each.last.targets}
        )
        scene.require(
            any(_was(deed, after) for deed in deeds),
            _("{maneuver} must follow this: {first}.", maneuver=name, first=Named(after)),
        )


def _require_provocation(scene: Scene, attempt: Attempt) -> None:
    wanted = attempt.rule.response
    for deed in (combatant(scene.world, each).last for each in attempt.targets):
        scene.require(
            deed and _was(deed, wanted) and attempt.who in (deed.targets or (attempt.who,)),
            _(
                "{maneuver} answers this from its target: {first}.",
                maneuver=Named(attempt.name),
                first=Named(wanted),
            ),
        )


def require_unbound(scene: Scene, sheet: Combatant) -> None:
    scene.require(
        not ties.bind_of(scene.world, sheet.id),
        _("{name} is locked in a bind, and must struggle or retreat.", name=sheet.name),
    )


def require_possible(scene: Scene, attempt: Attempt) -> None:
    world, rule, how = scene.world, attempt.rule, attempt.how
    sheet = combatant(world, attempt.who)
    if rule.base != m.RIDE:
        require_unbound(scene, sheet)
    _require_precondition(scene, attempt)
    if rule.response != "none":
        _require_provocation(scene, attempt)
    if rule.base in m.ATTACKS and not rule.escapes:
        scene.require(
            not sheet.has(CONTROLLED),
            _("{name} is controlled, and cannot attack.", name=sheet.name),
        )
    if rule.base in m.ATTACKS and sheet.tempo.halves:  # A dodge can be built to take no time.
        dodging = _was(sheet.last, m.DODGE) and any(each.vcd > 0 for each in sheet.stances)
        scene.require(not dodging, _("{name} is dodging, and cannot attack.", name=sheet.name))
    if rule.movement == "full_move":
        scene.require(run_of(world, sheet), _("{name} cannot move now.", name=sheet.name))
    if rule.base in (m.DODGE, m.DIVE):
        scene.require(not sheet.has(GRABBED), _("{name} cannot move now.", name=sheet.name))
    if rule.movement == "partial_move":
        scene.require(
            sheet.tempo.halves and 2 * sheet.tempo.moved >= stat(sheet, "run"),
            _("{maneuver} needs half a move first, in this phase.", maneuver=Named(attempt.name)),
        )
    if rule.base == m.GRAB and not rule.escapes:
        regripped = (hold.hands for hold in sheet.holds if hold.victim in attempt.targets)
        scene.require(
            free_hands(world, sheet) + sum(regripped) >= (2 - how.one_hand) * len(attempt.targets),
            _("{name} has too few hands free for that grab.", name=sheet.name),
        )
    if rule.disarm != "none" and how.size is None:
        for target in map(world.sheet, attempt.targets):
            scene.require(
                weapons.in_hand(target) or rule.base != m.DISARM,
                _(
                    "{name} has no weapon in hand. For one on no sheet, give size=.",
                    name=target.name,
                ),
            )
    levels = stat(sheet, "levels")
    if how.guard + 2 * how.power > levels:
        raise Refusal(_("{name} has only {count} combat levels.", name=sheet.name, count=levels))

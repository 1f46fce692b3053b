"""Damage, healing, rest and conditions."""

from collections.abc import Sequence
from typing import Annotated, cast

from rules.core import conditions, limits, pools
from rules.core.action import HEALTH, Action, AnySheets, Several
from rules.core.campaign import CAMPAIGN
from rules.core.dice.bounds import bounds
from rules.core.event import Deciding, Events, Roll, Rolled
from rules.core.obstacles import because
from rules.core.params import Dice, Number, Pick, Ref
from rules.core.scene import Scene
from rules.core.sheets import DEAD, Clock, Condition, Ending, Sheet
from rules.core.text import Named, Refusal, Term, Text, _, terms
from rules.core.world import World

Amount = Annotated[str, Dice(_("A number or dice, rolled once for all."), rest=True, place=True)]
Source = Annotated[str | None, Ref(_("Who does it."), Sheet)]


class AmountRolled(Rolled):
    """Dice that the GM rolls on nobody's behalf."""

    topic = "core.amount_rolled.1"

    def tell(self) -> Text:
        what, total = Named(self.purpose), self.roll.total
        return _("{who} rolls {what}: {total}.", who=_("The GM"), what=what, total=total)


def roll_amount(
    scene: Scene, amount: str, purpose: str, source: str | None, targets: Sequence[str]
) -> Deciding[int]:
    """An amount for some targets. The GM's roll for NPCs alone would give their figures away."""
    if bounds(amount)[1] < 0:
        raise Refusal(_("An amount cannot be negative."))
    if source is not None:
        return (yield from scene.amount(amount, purpose, source))
    throw = scene.dice.roll(amount, purpose, CAMPAIGN, total=True)
    if throw.faces or throw.given:
        npcs_alone = all(scene.world.sheet(who).npc for who in targets)
        yield AmountRolled(
            subject=CAMPAIGN,
            purpose=purpose,
            roll=Roll.of(throw),
            audience=() if npcs_alone else None,
        )
    return max(throw.total, 0)


def require_alive(scene: Scene, who: str) -> None:
    sheet = scene.world.sheet(who)
    scene.require(
        not sheet.has(DEAD), because("condition", who, _("{name} is dead.", name=sheet.name), DEAD)
    )


def known_pools(world: World) -> list[Term]:
    system = world.system
    ids = [term.id for term in (*system.pools, *system.ship_pools)]
    ids += [pool for sheet in world.sheets for pool in sheet.pools]
    return system.terms_for(ids)


def check_has_pool(sheet: Sheet, pool: str) -> None:
    if pool not in sheet.pools:
        raise Refusal(_("{name} has no {what}.", name=sheet.name, what=Named(pool)))


class Damage(Action):
    topic = "core.damage.1"
    verb, group = "damage", HEALTH
    summary = _("Deals damage that is already past any armour.")
    example = "damage Ripley 15"
    who: AnySheets
    amount: Amount
    by: Source = None

    def decide(self, scene: Scene) -> Events:
        amount = yield from roll_amount(scene, self.amount, "damage", self.by, self.who)
        for who in self.who:
            yield from scene.world.system.harm(scene, who, amount, self.by)


class Heal(Action):
    topic = "core.heal.1"
    verb, group = "heal", HEALTH
    summary = _("Heals or repairs, or refills another pool, up to the maximum.")
    example = "heal Ripley 10"
    who: AnySheets
    amount: Amount
    by: Source = None
    pool: Annotated[str | None, Pick(_("Another pool than the first."), known_pools)] = None

    def decide(self, scene: Scene) -> Events:
        system = scene.world.system
        amount = yield from roll_amount(scene, self.amount, "healing", self.by, self.who)
        for who in self.who:
            require_alive(scene, who)
            sheet = scene.world.sheet(who)
            if self.pool is None or self.pool == system.main_pool(sheet):
                yield from system.heal(scene, who, amount, self.by)
            else:
                check_has_pool(sheet, self.pool)
                yield pools.moved(pools.PoolRecovered, sheet, self.pool, amount, source=self.by)
                yield from system.sheet_changed(scene, sheet)


class Spend(Action):
    topic = "core.spend.1"
    verb, group = "spend", HEALTH
    summary = _("Takes points from any pool, which is not damage.")
    example = "spend Ripley 2 health"
    who: AnySheets
    amount: Annotated[int, Number(_("How much."), place=True)]
    pool: Annotated[str, Pick(_("The pool."), known_pools, place=True)]

    def decide(self, scene: Scene) -> Events:
        for who in self.who:
            sheet = scene.world.sheet(who)
            check_has_pool(sheet, self.pool)
            require_points(scene, sheet, self.pool, self.amount)
            yield pools.moved(pools.PoolSpent, sheet, self.pool, -self.amount)
            yield from scene.world.system.sheet_changed(scene, sheet)


def require_points(scene: Scene, sheet: Sheet, pool: str, amount: int) -> None:
    left = sheet.pools[pool].value
    reason = _("{name} has only {left} {pool}.", name=sheet.name, left=left, pool=Named(pool))
    scene.require(left >= amount, because("pool", sheet.id, reason, pool))


class Rest(Action):
    topic = "core.rest.1"
    verb, group = "rest", HEALTH
    summary = _("Rests, once a day, and fills every pool.")
    example = "rest Ripley"
    who: Several

    def decide(self, scene: Scene) -> Events:
        for who in self.who:
            character, day = scene.world.character(who), scene.world.campaign.day
            require_alive(scene, who)
            scene.require(
                character.rested_on != day,
                _("{name} has already rested today.", name=character.name),
            )
            yield pools.Rested(subject=who, day=day)
            yield from self.recover(scene, who)
            yield from conditions.expire_at(scene, who, "rest")

    def recover(self, scene: Scene, who: str) -> Events:
        character = scene.world.character(who)
        for key, pool in character.pools.items():
            if pool.value < pool.max:
                yield pools.moved(pools.PoolRecovered, character, key, pool.max - pool.value)
        yield from scene.world.system.sheet_changed(scene, character)


def known_conditions(world: World) -> list[Term]:
    known = {term.id: term for term in world.system.known_conditions(world)}
    for sheet in world.active(Sheet):
        for condition in sheet.conditions:
            known.setdefault(condition.id, world.system.term(condition.id))
    return list(known.values())


_ENDINGS = terms(rest=_("Rest"), combat=_("Combat"), session=_("Session"))


class GiveCondition(Action):
    topic = "core.condition.1"
    verb, group = "condition", HEALTH
    summary = _("Gives a condition. In a secret or whispered line, the condition is so too.")
    example = "condition Ripley stunned rounds=2"
    who: AnySheets
    condition: Annotated[
        str, Pick(_("One of the system's, or your own."), known_conditions, open=True, place=True)
    ]
    rounds: Annotated[int | None, Number(_("It lasts for so many ends of a round."), 1)] = None
    turns: Annotated[int | None, Number(_("It lasts through so many of their turns."), 1)] = None
    days: Annotated[int | None, Number(_("It lasts so many days."), 1, limits.DAYS)] = None
    until: Annotated[str | None, Pick(_("It ends with this."), _ENDINGS)] = None

    def decide(self, scene: Scene) -> Events:
        spans: dict[Clock, int | None] = {
            "round": self.rounds,
            "turn": self.turns,
            "day": self.days,
        }
        clocks = [clock for clock, left in spans.items() if left]
        if len(clocks) > 1:
            raise Refusal(_("Give one of rounds, turns and days."))
        condition = Condition(
            id=self.condition,
            audience=scene.audience,
            clock=clocks[0] if clocks else None,
            left=self.rounds or self.turns or self.days or 0,
            until=cast(Ending | None, self.until),
        )
        for sheet in map(scene.world.sheet, self.who):
            had = sheet.condition(condition.id)
            scene.require(
                had is None or had.audience is None or condition.audience is not None,
                _(
                    "{name} has this in secret, and this line would show it: {what}. "
                    "Add “secret” to keep it so.",
                    name=sheet.name,
                    what=Named(condition.id),
                ),
            )
            gained = conditions.gained(scene, sheet.id, condition)
            yield gained
            if had is None or had.audience != gained.condition.audience:
                yield from scene.world.system.condition_gained(scene, sheet.id, condition)


class Cure(Action):
    topic = "core.cure.1"
    verb, group = "cure", HEALTH
    summary = _("Ends a condition.")
    example = "cure Ripley stunned"
    who: AnySheets
    condition: Annotated[str, Pick(_("The condition."), known_conditions, place=True)]

    @classmethod
    def candidates(cls, world: World, field_name: str) -> Sequence[str] | None:
        return [each.id for each in world.active(Sheet) if each.conditions]

    def decide(self, scene: Scene) -> Events:
        if not any(scene.world.sheet(who).has(self.condition) for who in self.who):
            raise Refusal(_("Nobody named has that condition: {what}.", what=Named(self.condition)))
        for who in self.who:
            yield from conditions.relieve(scene, who, self.condition)


ACTIONS = (Damage, Heal, Spend, Rest, GiveCondition, Cure)

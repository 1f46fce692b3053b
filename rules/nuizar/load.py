"""What is carried, what it weighs, and the armour that is worn."""

from typing import Annotated, Self

from ledger.records import Frozen
from rules.core import items
from rules.core.action import GEAR, Somebody
from rules.core.actions import gear as shared
from rules.core.event import Disclosure, Event, Events
from rules.core.params import Flag, measured
from rules.core.scene import Scene
from rules.core.sheets import Item, Sheet
from rules.core.text import Named, Refusal, Text, Wording, _
from rules.core.world import World
from rules.nuizar import tables
from rules.nuizar.character import stat_of

KG = 1000
"""Weights are kept in grams."""
NEAR_MARGIN, MOST_EXCESS = 2 * KG, 10 * KG
LIGHT, NEAR_LIMIT, OVERLOADED = "light_load", "near_limit", "overloaded"


class Gear(Item):
    topic = "nuizar.gear.1"
    weight: int = 0
    energy: int = 0
    actions: int = 0
    damage: str | None = None
    drain: str | None = None
    worn: bool = True
    """It matters only to armour, which is whatever costs `energy`."""

    def traits(self) -> list[Wording]:
        armour = _("worn, {cost} PE every five rounds", cost=self.energy)
        traits = (
            self.weight and f"{measured(self.weight)} kg",
            self.damage,
            self.drain and _("drains {amount} PE", amount=self.drain),
            self.actions and _("actions +{count}", count=self.actions),
            self.energy and (armour if self.worn else _("not worn")),
        )
        return [*filter(None, traits), *super().traits()]

    def handed_over(self) -> Self:
        return super().handed_over().but(worn=not self.energy)


def gear_of(sheet: Sheet) -> list[Gear]:
    return [item for item in sheet.items if isinstance(item, Gear)]


class Load(Frozen):
    carried: int
    limit: int

    @property
    def band(self) -> str:
        if self.carried > self.limit:
            return OVERLOADED
        return NEAR_LIMIT if self.carried and self.carried >= self.limit - NEAR_MARGIN else LIGHT

    def weights(self) -> Text:
        return _(
            "{carried} of {limit} kg", carried=measured(self.carried), limit=measured(self.limit)
        )


def load_of(world: World, sheet: Sheet) -> Load:
    carried = sum(item.weight * item.count for item in gear_of(sheet))
    return Load(carried=carried, limit=max(stat_of(world, sheet, "carry"), 0) * KG)


class Burdened(Event):
    """Only for the log: the load is always read from the items."""

    topic = "nuizar.burdened.1"
    disclosure = Disclosure.FIGURES
    load: Load
    band: str

    def tell(self) -> Text:
        return _("The load of {who}: {band}.", who=self.who, band=Named(self.band))

    def working(self) -> Wording:
        return self.load.weights()


def weigh(scene: Scene, who: str) -> Events:
    sheet = scene.world.sheet(who)
    load = load_of(scene.world, sheet)
    scene.require(
        load.carried <= load.limit + MOST_EXCESS,
        _(
            "{name} would carry {weights}, and nobody can go over their maximum by more than "
            "{excess} kg.",
            name=sheet.name,
            weights=load.weights(),
            excess=measured(MOST_EXCESS),
        ),
    )
    if load.band != LIGHT:
        yield Burdened(subject=who, load=load, band=load.band)


class GainGear(shared.GainItem):
    topic = "nuizar.item.1"
    summary = _("Gives an item, or adjusts it. Its weight adds to the load; armour is put on.")
    example = "item Ana Anvil weight=27.9"
    weight: tables.Weight = None
    energy: tables.Tiring = None
    actions: tables.ExtraActions = None
    damage: tables.Damage = None
    drain: tables.Drain = None

    def new(self, scene: Scene) -> Gear:
        rule = tables.GEAR.rows(scene.world).get(self.item) or tables.GearRule()
        return Gear(name=self.item, **rule.model_dump(exclude_none=True))

    def adjusted(self, item: Item) -> Item:
        traits = self.model_dump(include=set(tables.GearRule.model_fields), exclude_none=True)
        return super().adjusted(item.but(**traits))


class ArmourChanged(items.ItemEvent):
    topic = "nuizar.armour_changed.1"

    def tell(self) -> Text:
        if isinstance(self.item, Gear) and self.item.worn:
            return _("{who} puts on: {item}.", who=self.who, item=self.item.label)
        return _("{who} takes off: {item}.", who=self.who, item=self.item.label)


class Wear(shared.WithItem):
    topic = "nuizar.wear.1"
    verb, group = "wear", GEAR
    summary = _("Puts on armour that is carried. Taken off, it still weighs, but costs no PE.")
    example = 'wear Bo "Chain mail" off'
    who: Somebody
    item: shared.Carried
    off: Annotated[bool, Flag(_("Takes it off instead."))] = False

    @classmethod
    def suits(cls, item: Item) -> bool:
        return isinstance(item, Gear) and item.energy > 0

    def decide(self, scene: Scene) -> Events:
        item = items.carried(scene.world.sheet(self.who), self.item)
        if not (isinstance(item, Gear) and item.energy):
            raise Refusal(_("{item} costs no PE to wear: only its weight counts.", item=item.label))
        if item.worn == self.off:
            yield ArmourChanged(subject=self.who, item=item.but(worn=not self.off))

"""The points that a character is built with. Going over them warns, and never refuses."""

from collections.abc import Iterator

from rules.core.event import Bonus, Disclosure, Event, Events
from rules.core.scene import Scene
from rules.core.text import Named, Text, Wording, _
from rules.core.world import World
from rules.csystem import d20, figures
from rules.csystem.character import Hero, hero
from rules.csystem.options import house
from rules.csystem.terms import ATTRIBUTE_IDS, PG


def _bought(world: World, sheet: Hero, stat: str) -> int:
    return figures.score(world, sheet, stat) - sheet.trained.get(stat, 0)


def attribute_points(world: World, sheet: Hero) -> int:
    return sum(_bought(world, sheet, stat) for stat in ATTRIBUTE_IDS)


def pg_limit(world: World, sheet: Hero) -> int:
    return sheet.stats.get(PG, house(world).pg)


def pg_spent(world: World, sheet: Hero) -> tuple[Bonus, ...]:
    return figures.some(
        ("on_skills", sum(_bought(world, sheet, skill) for skill in figures.skills_of(sheet))),
        ("on_techniques", sum(each.cost for each in sheet.techniques)),
        ("on_martial_arts", sum((*sheet.styles.values(), *sheet.maneuvers.values()))),
        ("on_advantages", sum(sheet.advantages.values())),
    )


class Overspent(Event):
    topic = "csystem.overspent.1"
    disclosure = Disclosure.FIGURES
    budget: str
    spent: int
    limit: int
    terms: tuple[Bonus, ...] = ()

    def tell(self) -> Text:
        return _(
            "Warning: {who} is over budget in {what}, with {spent} of {limit}.",
            who=self.who,
            what=Named(self.budget),
            spent=self.spent,
            limit=self.limit,
        )

    def working(self) -> Wording | None:
        return d20.added_up(self.terms) if self.terms else None


def _excesses(world: World, sheet: Hero) -> Iterator[Overspent]:
    options, terms = house(world), pg_spent(world, sheet)
    budgets = [
        ("attribute_points", attribute_points(world, sheet), options.attribute_points),
        *((stat, _bought(world, sheet, stat), options.attribute_limit) for stat in ATTRIBUTE_IDS),
        (PG, figures.total(terms), pg_limit(world, sheet)),
    ]
    for budget, spent, limit in budgets:
        if spent > limit:
            shown = terms if budget == PG else ()
            yield Overspent(subject=sheet.id, budget=budget, spent=spent, limit=limit, terms=shown)


def warn(scene: Scene, who: str, before: Hero | None = None) -> Events:
    """Of each excess that is new or has grown. NPCs have no budget."""
    sheet = hero(scene.world, who)
    if sheet.npc:
        return
    known = {each.budget: each.spent for each in _excesses(scene.world, before)} if before else {}
    yield from (e for e in _excesses(scene.world, sheet) if e.spent > known.get(e.budget, 0))

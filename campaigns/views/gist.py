"""What queries and charts know of an entry: only what its viewer was told, in no system's terms."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.views.sight import Sight, Told
from rules.core import campaign, combat, conditions, pools
from rules.core.cast import SheetAdded
from rules.core.event import Event, Rolled
from rules.core.items import ItemEvent
from rules.core.sheets import DEAD, UNCONSCIOUS, WRECKED, Sheet
from rules.core.text import _, mentions, terms
from rules.core.world import World

KINDS = terms(
    roll=_("Rolls"),
    damage=_("damage"),
    healing=_("healing"),
    xp=_("XP"),
    condition=_("Conditions"),
    gear=_("Gear"),
    rest=_("Rest"),
    note=_("Notes"),
    turn=_("Turn"),
    round=_("Round"),
    session=_("Session"),
    day=_("Day"),
)
_KIND_OF: dict[type[Event], str] = {
    Rolled: "roll",
    pools.DamageTaken: "damage",
    pools.PoolRecovered: "healing",
    pools.XpAwarded: "xp",
    conditions.ConditionGained: "condition",
    conditions.ConditionEnded: "condition",
    ItemEvent: "gear",
    pools.Rested: "rest",
    campaign.Noted: "note",
    combat.TurnBegan: "turn",
    campaign.SessionStarted: "session",
    campaign.DayBegan: "day",
}


@dataclass(frozen=True)
class Move:
    """A pool's move, with sheets by id. Its `kind` is "" where it is neither harm nor help."""

    sheet: str
    pool: str
    before: int
    after: int
    kind: str
    source: str | None
    main: bool
    """It is the pool that damage comes off."""
    sentence: int
    """Its place among what was told."""


@dataclass(frozen=True)
class Gist:
    about: frozenset[str] = frozenset()
    unread: frozenset[str] = frozenset()
    """Those that it is about whose figures the viewer does not get."""
    kinds: frozenset[str] = frozenset()
    moves: tuple[Move, ...] = ()
    outcomes: tuple[tuple[str, str], ...] = ()
    """Each roller, and how the roll went."""
    fell: tuple[str, ...] = ()
    combats: tuple[str, ...] = ()
    rounds: tuple[tuple[str, int], ...] = ()
    """The combat and round of each turn that began."""


def _kinds(event: Event) -> list[str]:
    return [kind for base, kind in _KIND_OF.items() if isinstance(event, base)]


def gist_of(told: Sequence[Told], before: World, after: World, sight: Sight) -> Gist:
    events = [each.event for each in told]
    named = {key for each in told for key in (each.event.subject, *mentions(each.sentence))}
    sheets = (after.state.get(key) for key in named)
    about = frozenset(each.id for each in sheets if isinstance(each, Sheet) and sight.sees(each))
    # Players learn who caused a move only if the entry names them anyway.
    known = None if sight.gm else about
    return Gist(
        about=about,
        unread=frozenset(key for key in about if not sight.reads(after.sheet(key))),
        kinds=frozenset(kind for event in events for kind in _kinds(event)),
        moves=tuple(m for at, each in enumerate(told) for m in _moves(each, at, after, known)),
        outcomes=tuple(
            (each.event.subject, each.event.roll.outcome)
            for each in told
            if each.whole and isinstance(each.event, Rolled) and each.event.roll.outcome
        ),
        fell=tuple(
            event.subject
            for event in events
            if isinstance(event, conditions.ConditionGained)
            and event.condition.id in (UNCONSCIOUS, DEAD, WRECKED)
        ),
        combats=_combats(named, about, (before, after), sight),
        rounds=tuple((e.subject, e.round) for e in events if isinstance(e, combat.TurnBegan)),
    )


def _moves(told: Told, at: int, world: World, known: frozenset[str] | None) -> list[Move]:
    event = told.event
    if told.whole and isinstance(event, SheetAdded):
        opened = event.sheet.pools.items()
        return [
            Move(event.subject, key, 0, pool.value, "", None, False, at) for key, pool in opened
        ]
    if told.whole and isinstance(event, pools.PoolChanged):
        source = event.source if known is None or event.source in known else None
        main = event.pool == world.system.main_pool(world.sheet(event.subject))
        kind = next(iter(_kinds(event)), "")
        return [Move(event.subject, event.pool, event.before, event.after, kind, source, main, at)]
    return []


def _combats(
    named: set[str], about: frozenset[str], worlds: tuple[World, World], sight: Sight
) -> tuple[str, ...]:
    """Those of the people that it is about or, if it is about nobody, the latest."""
    watched = [each for world in worlds for each in world.combats if sight.watches(world, each)]
    touched = [c for c in watched if c.id in named or any(map(c.fighter, about))]
    return tuple(dict.fromkeys(each.id for each in touched or ([] if about else watched[-1:])))

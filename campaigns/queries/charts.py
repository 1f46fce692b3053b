"""The figures behind the charts. `campaigns.pages` draws them."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from campaigns.queries.luck import Luck, lucks
from campaigns.queries.reading import Reading
from campaigns.queries.recap import tallies, totals_of
from campaigns.queries.why import pool_values
from campaigns.views.reports import TallyView
from rules.core.pools import XP
from rules.core.sheets import Sheet
from rules.core.text import Named

SLICES = 60
"""Of the story, across a chart."""

Points = list[tuple[int, int]]
"""An entry's number, and the value from then on."""


@dataclass(frozen=True)
class PoolChart:
    label: str
    series: list[tuple[str, Points]]


@dataclass(frozen=True)
class ChartsView:
    language: str
    entries: int
    sessions: list[tuple[int, int]]
    """The entry at which each began, and its number."""
    pools: list[PoolChart]
    damage: list[TallyView]
    luck: list[Luck]
    partial: bool
    """They are a player's, and leave out NPCs' figures and the dice that would give those away."""

    def _repr_html_(self) -> str:
        from campaigns import pages  # Jinja is only worth importing in a notebook or a page.

        return pages.charts_page(self)


def charts(reading: Reading, who: str | None, at: int | None = None) -> ChartsView:
    """Pools are those of the party and its ships, or of the one sheet named."""
    world = reading.world(at)
    sheets = [each for each in world.active(Sheet) if not each.npc]
    if who is not None:
        sheets = reading.sheets(who, at)[:1]
    sheets, reading = list(filter(reading.sight.reads, sheets)), reading.cut(at)
    end, entries = reading.end.number, reading.end.number_for(reading.sight.keys)
    lines = _lines(reading, sheets)
    by_pool: dict[str, list[tuple[str, Points]]] = {}
    for sheet in sheets:
        for pool, value in pool_values(sheet).items():
            moves = thinned(*lines[sheet.id, pool], entries)
            line = [*[(0, 0)] * (pool == XP), *moves, (entries, value)]
            by_pool.setdefault(pool, []).append((sheet.name, line))
    totals = totals_of(
        (each, None if each.last <= end else each.known(end)) for each in reading.stretches
    )
    return ChartsView(
        language=reading.voice.language,
        entries=entries,
        sessions=[
            (stretch.numbered([number])[0], session)
            for stretch in reading.stretches
            for number, session in stretch.outline.sessions
            if number <= end
        ],
        pools=[PoolChart(reading.voice.say(Named(key)), series) for key, series in by_pool.items()],
        damage=[
            each for each in tallies(totals, reading.sight, world.party) if each.dealt or each.taken
        ],
        luck=lucks(totals.thrown()),
        partial=not reading.sight.gm,
    )


def _lines(
    reading: Reading, sheets: Sequence[Sheet]
) -> dict[tuple[str, str], tuple[list[int], list[int]]]:
    """For each sheet's pool, the viewer's numbers for the entries that moved it, and its values."""
    lines: dict[tuple[str, str], tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    ids, end = [sheet.id for sheet in sheets], reading.end.number
    for stretch in reading.stretches:
        for sheet, pools in stretch.steps(ids, end).items():
            for pool, steps in pools.items():
                numbers, values = lines[sheet, pool]
                numbers += stretch.numbered([step[0] for step in steps])
                values += [step[2] for step in steps]
    return lines


def thinned(numbers: Sequence[int], values: Sequence[int], entries: int) -> Points:
    """A long line keeps, of each slice of the story, its lowest, highest and last points."""
    if len(values) <= 3 * SLICES:
        return list(zip(numbers, values, strict=True))
    kept = {0}
    cuts = [bisect_right(numbers, entries * each // SLICES) for each in range(SLICES + 1)]
    for start, stop in pairwise(cuts):
        if part := values[start:stop]:
            kept |= {start + part.index(min(part)), start + part.index(max(part)), stop - 1}
    return [(numbers[at], values[at]) for at in sorted(kept)]

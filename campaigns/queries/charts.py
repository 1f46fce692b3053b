"""The figures behind the charts. `campaigns.pages` draws them."""

from dataclasses import dataclass

from campaigns.queries.luck import Luck, lucks
from campaigns.queries.reading import Reading
from campaigns.queries.recap import tallies
from campaigns.queries.why import pool_values
from campaigns.views.reports import TallyView
from rules.core.pools import XP
from rules.core.sheets import Sheet
from rules.core.text import Named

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


def charts(reading: Reading, who: str | None) -> ChartsView:
    """Pools are those of the party and its ships, or of the one sheet named."""
    entries = reading.entries
    sheets = [each for each in reading.world().active(Sheet) if not each.npc]
    if who is not None:
        sheets = [each for each in reading.sheets(who)[:1] if reading.sight.reads(each)]
    points: dict[tuple[str, str], Points] = {
        (sheet.id, pool): [] for sheet in sheets for pool in pool_values(sheet)
    }
    for entry in entries:
        for move in entry.gist.moves:
            points.get((move.sheet, move.pool), []).append((entry.view.n or 0, move.after))
    by_pool: dict[str, list[tuple[str, Points]]] = {}
    for sheet in sheets:
        for pool, value in pool_values(sheet).items():
            line = [*[(0, 0)] * (pool == XP), *points[sheet.id, pool], (len(entries), value)]
            by_pool.setdefault(pool, []).append((sheet.name, line))
    return ChartsView(
        language=reading.voice.language,
        entries=len(entries),
        sessions=[(e.view.n or 0, e.view.session) for e in entries if "session" in e.gist.kinds],
        pools=[PoolChart(reading.voice.say(Named(key)), series) for key, series in by_pool.items()],
        damage=[each for each in tallies(entries, reading.sight) if each.dealt or each.taken],
        luck=lucks(each.view for each in entries),
        partial=not reading.sight.gm,
    )

"""The steps that brought a pool to its value."""

from collections.abc import Iterable, Iterator

from campaigns.queries.reading import Reading
from campaigns.views.gist import Move
from campaigns.views.narration import Narrated
from campaigns.views.reports import CauseView
from rules.core.pools import XP
from rules.core.sheets import Character, Sheet
from rules.core.text import Refusal, _


def pool_values(sheet: Sheet) -> dict[str, int]:
    values = {key: pool.value for key, pool in sheet.pools.items()}
    return {**values, XP: sheet.xp} if isinstance(sheet, Character) else values


def why(reading: Reading, name: str, pool: str, at: int | None) -> list[CauseView]:
    sheet = reading.sheets(name, at)[0]
    if not reading.sight.reads(sheet):
        raise Refusal(_("Only the GM has the figures of {name}.", name=sheet.name))
    values = pool_values(sheet)
    key = reading.choice([reading.story.system.term(each) for each in values], pool)
    unseen = reading.voice.say(_("Changed outside this log."))
    causes, value = [], 0
    for entry, move in _moves(reading.entries[:at], sheet.id, key):
        if move.before != value:
            causes.append(CauseView(n=None, before=value, after=move.before, text=unseen))
        text = entry.view.sentences[move.sentence].text
        if entry.view.line:
            text = f"{text} ← {entry.view.line}"
        causes.append(CauseView(n=entry.view.n, before=move.before, after=move.after, text=text))
        value = move.after
    if value != values[key]:
        causes.append(CauseView(n=None, before=value, after=values[key], text=unseen))
    return causes


def _moves(entries: Iterable[Narrated], sheet: str, pool: str) -> Iterator[tuple[Narrated, Move]]:
    for entry in entries:
        yield from ((entry, m) for m in entry.gist.moves if (m.sheet, m.pool) == (sheet, pool))

"""Some entries in a row, as one viewer gets them in one language."""

import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from pydantic_core import from_json

from campaigns.queries.index import rows, summaries
from campaigns.queries.index.rows import NOTES, VARIANT, Note
from campaigns.queries.index.summaries import Outline, Step, Steps, Totals
from campaigns.views.narration import Words
from campaigns.views.sight import Sight
from ledger.journal import Link


class Stretch:
    """It keeps only its outline in memory: a column is unpacked when it is needed, and let go."""

    def __init__(
        self,
        first: int,
        end: Link,
        sight: Sight,
        language: str,
        kept: Callable[[str], bytes | None] | None,
        narrated: Callable[[], Iterable[rows.Row]],
    ) -> None:
        """`kept` gives a part of its digest. Failing that, one is made of the `narrated` rows."""
        self.first, self.last, self.language = first, end.number, language
        self.count = end.number_for(sight.keys)
        """The viewer's number for its end."""
        self.last_search: tuple[object, Sequence[int]] = (None, ())
        self._sight, self._kept, self._narrated = sight, kept, narrated

    @cached_property
    def outline(self) -> Outline:
        outline = Outline(**from_json(self._part(summaries.OUTLINE)))
        for number, note in self._asides():
            outline.add(number, note)
        outline.unknown.sort()
        outline.sessions.sort(key=lambda each: each[0])
        return outline

    def known(self, up_to: int) -> list[int]:
        unknown = set(self.outline.unknown)
        return [
            each for each in range(self.first, min(self.last, up_to) + 1) if each not in unknown
        ]

    def numbered(self, numbers: Iterable[int]) -> list[int]:
        """The viewer's numbers for entries of the whole story."""
        unknown = self.outline.unknown
        shift = self.count - self.last + len(unknown)
        return [each + shift - bisect_right(unknown, each) for each in numbers]

    def lines(self, column: str) -> list[bytes]:
        variants = self._variants
        return self._split(self._part(column), variants)

    def containing(
        self, column: str, wanted: Sequence[Sequence[bytes]], among: Sequence[int]
    ) -> Sequence[int]:
        """Those whose line has something of each group."""
        variants, whole = self._variants, self._part(column)
        if not all(any(each in whole for each in group) for group in wanted):
            return ()
        lines, first = self._split(whole, variants), self.first
        for group in wanted:
            found = [[n for n in among if each in lines[n - first]] for each in group]
            among = found[0] if len(found) == 1 else sorted(set().union(*found))
        return among

    def words(self, numbers: Iterable[int]) -> list[Words]:
        lines = self.lines(rows.words_column(self.language))
        return [Words.of(from_json(lines[each - self.first])) for each in numbers]

    def causes(self, steps: Sequence[Step]) -> Iterator[str]:
        """The sentence of each step and, for the GM, the line that led to it."""
        lines = self.lines(rows.causes_column(self.language)) if steps else []
        for number, _before, _after, place in steps:
            line, texts = from_json(lines[number - self.first])
            yield f"{texts[place]} ← {line}" if line else texts[place]

    def totals(self, numbers: Sequence[int] | None) -> Totals:
        size = self.last - self.first + 1
        if numbers is None or len(numbers) == size - len(self.outline.unknown):
            totals, notes = Totals(**from_json(self._part(summaries.TOTALS))), self._asides()
        else:
            lines = self.lines(NOTES)
            totals, notes = Totals(), [(n, Note.of(lines[n - self.first])) for n in numbers]
        for number, note in notes:
            if note:
                totals.add(number, note)
        return totals

    def steps(self, sheets: Sequence[str], up_to: int) -> Steps:
        steps = summaries.read_steps(self._part(summaries.STEPS), sheets)
        asides = [(number, note) for number, note in self._asides() if note and note.moves]
        for number, note in asides:
            summaries.add_steps(steps, number, note)
        for series in (each for pools in steps.values() for each in pools.values()):
            if asides:
                series.sort(key=lambda step: step[0])
            del series[bisect_left(series, up_to + 1, key=lambda step: step[0]) :]
        return steps

    def _part(self, name: str) -> bytes:
        if self._kept and (part := self._kept(name)) is not None:
            return part
        self._kept = None
        return zlib.decompress(self._own[name])

    @cached_property
    def _own(self) -> dict[str, bytes]:
        parts = summaries.parts_of(self.first, rows.columns_of(self._narrated(), [self.language]))
        return {name: zlib.compress(part, 1) for name, part in parts.items()}

    def _split(self, whole: bytes, variants: dict[int, int]) -> list[bytes]:
        lines = whole.split(b"\n")
        for number, variant in variants.items():
            lines[number - self.first] = lines[number - self.first].split(VARIANT)[variant]
        return lines

    @cached_property
    def _variants(self) -> dict[int, int]:
        """Which is this player's, in each entry that has several. It is asked before any column."""
        variants = {}
        for number, audiences, ways, _notes in self._set_aside():
            if (way := rows.pattern(audiences, self._sight)) not in ways:
                self._kept = None  # No digest foresaw a player who has several of these keys.
                return self._variants
            variants[number] = ways.index(way)
        return variants

    def _set_aside(self) -> list[Any]:
        return [] if self._sight.gm else list(from_json(self._part(summaries.ASIDES)))

    def _asides(self) -> list[tuple[int, Note | None]]:
        """The player's own notes of the entries that the summaries leave out."""
        if not (variants := self._variants):
            return []
        own = ((number, notes[variants[number]]) for number, *_ways, notes in self._set_aside())
        return [(number, Note(*note) if note else None) for number, note in own]

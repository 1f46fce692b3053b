"""A viewer's story in stretches: those that the index has, and the few entries since."""

from collections.abc import Iterator
from functools import partial

from campaigns.queries.index import rows
from campaigns.queries.index.keeper import Index, Span
from campaigns.queries.index.stretch import Stretch
from campaigns.views.sight import Sight
from ledger.journal import Link
from ledger.shelf import Label


class Chronicle:
    def __init__(self, index: Index, sight: Sight, language: str) -> None:
        self.story, self.sight, self.language = index.story, sight, language
        self._index = index
        self._digested: dict[Label, Stretch] = {}
        self._latest: dict[int, rows.Row] = {}
        """The rows of the entries that are too recent for a digest, by version."""
        self._tail: tuple[int, Stretch] | None = None

    def stretches(self, head: int) -> list[Stretch]:
        """Oldest first. None is read until it is asked something."""
        spans = list(self._index.spans(head))[::-1]
        digested = {s.label: self._digested.get(s.label) or self._stretch(s) for s in spans}
        self._digested, end = digested, self.story.history.link(head)
        if (first := spans[-1].label.last + 1 if spans else 1) > end.number:
            return list(digested.values())
        if (tail := self._tail) is None or tail[0] != head:
            latest = partial(self._latest_rows, first, end)
            tail = self._tail = head, Stretch(first, end, self.sight, self.language, None, latest)
        return [*digested.values(), tail[1]]

    def _stretch(self, span: Span) -> Stretch:
        kept = partial(self._index.part, span, rows.side_of(self.sight))
        narrated = partial(self._rows, span.label.first, span.end)
        return Stretch(span.label.first, span.end, self.sight, self.language, kept, narrated)

    def _rows(self, first: int, end: Link) -> Iterator[rows.Row]:
        for happening in self.story.happenings(end.version, first - 1):
            yield rows.side_row(happening, self.sight, [self.language])

    def _latest_rows(self, first: int, end: Link) -> list[rows.Row]:
        chain = zip(
            range(first, end.number + 1), self.story.history.story(end.version), strict=False
        )
        versions = [entry.version for _number, entry in chain][::-1]
        known = [self._latest[each] for each in versions if each in self._latest]
        found = [*known, *self._rows(first + len(known), end)]
        self._latest = dict(zip(versions, found, strict=True))
        return found

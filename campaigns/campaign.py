"""`Campaign`: every command is a thin wrapper on its method of the same name."""

import os
import random
from datetime import date
from pathlib import Path
from typing import Any, Self, Unpack

from campaigns import systems, writing
from campaigns.connection import Connection, check_language
from campaigns.errors import worded
from campaigns.language import Voice, user_language
from campaigns.lines.parser import parse
from campaigns.lines.tokens import one_line
from campaigns.past.correction import Kind
from campaigns.past.fork import fork
from campaigns.queries import records
from campaigns.queries.charts import ChartsView, charts
from campaigns.queries.recap import recap
from campaigns.queries.search import Filters, search
from campaigns.queries.why import why
from campaigns.views.build import build_view, place_of
from campaigns.views.changes import differences
from campaigns.views.models import EntryView, SheetView, StepView, View
from campaigns.views.reports import CauseView, CorrectionView, Difference, OddsView, RecapView
from campaigns.views.sight import GM
from campaigns.writing import Correcting
from ledger.ledger import Ledger
from rules.core.campaign import Options
from rules.core.text import Refusal, _

Location = str | os.PathLike[str]


class Campaign:
    """An open campaign. Any method may raise `Refused`, and has then written nothing.

    `viewer` is "gm", "players" or "player:NAME". `language` is "en" or "es", if not the campaign's.
    With the `version` of a View, a write is refused if anything has been written since.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    @classmethod
    def new(
        cls, path: Location, system: str, *, language: str = "en", rng: random.Random | None = None
    ) -> Self:
        """Makes a campaign file, and never overwrites one."""
        with worded(lambda: Voice(user_language()), str(path)):
            systems.load(system)
            check_language(language)
            return cls(Connection(Ledger.create(Path(path), system, language), Path(path), rng))

    @classmethod
    def open(
        cls, path: Location, *, read_only: bool = False, rng: random.Random | None = None
    ) -> Self:
        """`rng` rolls the dice that are not called out; a seeded one makes them repeatable."""
        with worded(lambda: Voice(user_language()), str(path)):
            return cls(Connection(Ledger.open(Path(path), read_only=read_only), Path(path), rng))

    def close(self) -> None:
        self._connection.ledger.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    # Writing

    def do(self, *lines: str, language: str | None = None) -> list[EntryView]:
        """Logs lines, or scripts of them: all or none. Each is an entry, and one undo step."""
        with self._connection.worded(language):
            return writing.log_lines(self._connection, lines, language)

    def undo(
        self,
        *,
        turn: bool = False,
        round: bool = False,
        to: int | None = None,
        version: int | None = None,
        language: str | None = None,
    ) -> StepView:
        """Takes back the latest step; or back to the turn's or round's opening, or entry `to`."""
        with self._connection.worded(language):
            if turn + round + (to is not None) > 1:
                raise Refusal(_("Choose one of turn, round and to."))
            return writing.move(
                self._connection, "turn" if turn else "round" if round else "undo", to, version
            )

    def redo(self, *, version: int | None = None, language: str | None = None) -> StepView:
        """Reverses one undo, with the dice that were rolled then."""
        with self._connection.worded(language):
            return writing.move(self._connection, "redo", None, version)

    def amend(self, n: int, line: str, **options: Unpack[Correcting]) -> CorrectionView:
        """Puts a line in place of entry `n`. It and all later ones keep the dice that they had."""
        return self._correct("amend", n, line, options)

    def strike(self, n: int, **options: Unpack[Correcting]) -> CorrectionView:
        """Takes entry `n` out of the story, and decides the later ones again."""
        return self._correct("strike", n, "", options)

    def insert(self, n: int, line: str, **options: Unpack[Correcting]) -> CorrectionView:
        """Puts a line before entry `n`, and decides that and the later ones again."""
        return self._correct("insert", n, line, options)

    def _correct(self, kind: Kind, n: int, line: str, options: Correcting) -> CorrectionView:
        if unknown := set(options) - Correcting.__optional_keys__:
            raise TypeError(f"{kind}() takes no argument {unknown.pop()!r}")
        with self._connection.worded(options.get("language")):
            return writing.correct(self._connection, kind, n, line, options)

    def fork(self, path: Location, at: int | None = None) -> Self:
        """A new campaign file with the story up to entry `at`, to try a what-if in."""
        own = self._connection
        with own.worded(path=Path(path)) as present:
            place = place_of(own.ledger.history, present.tip.head, at, GM)
            return type(self)(Connection(fork(own.ledger, place, Path(path)), Path(path), own.rng))

    # Reading

    def view(
        self,
        at: int | None = None,
        *,
        viewer: str = "gm",
        log: int = 0,
        language: str | None = None,
    ) -> View:
        """The campaign now, or right after the viewer's entry `at`, with its last `log` entries."""
        with self._connection.reading(viewer, language) as reading:
            name = reading.world().options(Options).name or self._connection.path.stem
            spoken = reading.voice.language
            return build_view(
                reading.story, reading.present, reading.sight, spoken, name, at, max(log, 0)
            )

    def show(
        self, name: str, at: int | None = None, *, viewer: str = "gm", language: str | None = None
    ) -> SheetView:
        """One sheet of `view`."""
        with self._connection.reading(viewer, language) as reading:
            return reading.looking(at).sheet(reading.sheets(name, at)[0])

    def log(
        self,
        *,
        who: str | None = None,
        kind: str | None = None,
        outcome: str | None = None,
        session: int | None = None,
        combat: int | None = None,
        since: date | str | None = None,
        until: date | str | None = None,
        text: str | None = None,
        last: int | None = None,
        page: int = 1,
        audit: bool = False,
        viewer: str = "gm",
        language: str | None = None,
    ) -> list[EntryView]:
        """The entries that pass every filter, oldest first; pages of `last` count from the end.

        The GM's `audit` adds what is no longer in force, and each undo, redo and correction.
        """
        filters = Filters(who, kind, outcome, session, combat, since, until, text)
        with self._connection.reading(viewer, language) as reading:
            return search(reading, filters, last, page, audit=audit)

    def why(
        self,
        name: str,
        pool: str,
        at: int | None = None,
        *,
        viewer: str = "gm",
        language: str | None = None,
    ) -> list[CauseView]:
        """The steps that brought a pool, or XP, to its value."""
        with self._connection.reading(viewer, language) as reading:
            return why(reading, name, pool, at)

    def recap(
        self,
        *,
        session: int | None = None,
        combat: int | None = None,
        viewer: str = "gm",
        language: str | None = None,
    ) -> RecapView:
        """Who dealt and took what, who fell, XP and what is open. By default, the last session."""
        with self._connection.reading(viewer, language) as reading:
            return recap(reading, session, combat)

    def compare(
        self,
        first: int,
        second: int | None = None,
        *,
        viewer: str = "gm",
        language: str | None = None,
    ) -> list[Difference]:
        """What differs between the moments right after two entries, or between one and now."""
        with self._connection.reading(viewer, language) as reading:
            worlds = reading.world(first), reading.world(second)
            return list(differences(*worlds, reading.sight, reading.voice.language))

    def charts(
        self, who: str | None = None, *, viewer: str = "gm", language: str | None = None
    ) -> ChartsView:
        """Pools over time, damage, XP and luck. It draws itself in a notebook."""
        with self._connection.reading(viewer, language) as reading:
            return charts(reading, who)

    def entries(self, *, viewer: str = "gm", language: str | None = None) -> list[dict[str, Any]]:
        """The story as plain records, for `pandas.DataFrame`."""
        with self._connection.reading(viewer, language) as reading:
            return records.entry_records(reading)

    def rolls(self, *, viewer: str = "gm", language: str | None = None) -> list[dict[str, Any]]:
        """Every roll in the story as a plain record, for `pandas.DataFrame`."""
        with self._connection.reading(viewer, language) as reading:
            return records.roll_records(reading)

    def odds(self, line: str, *, language: str | None = None) -> OddsView:
        """The chances of a line's main roll, as things stand. Nothing is rolled or written."""
        from campaigns.odds.trial import odds  # icepool is slow to import.

        with self._connection.reading("gm", language) as reading:
            world = reading.world()
            return odds(parse(one_line(line), world), world, reading.voice.language)

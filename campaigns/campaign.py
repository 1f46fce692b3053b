"""`Campaign`: every command is a thin wrapper on its method of the same name."""

import itertools
import os
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self, TypeVar

from campaigns import systems, undo
from campaigns.entries import Attempt
from campaigns.errors import worded
from campaigns.language import CODES, Voice, user_language
from campaigns.lines.tokens import script_lines
from campaigns.lines.vocabulary import excerpt, suggesting
from campaigns.undo import Kind
from campaigns.views.build import build_view
from campaigns.views.models import EntryView, SheetView, StepView, View
from campaigns.views.narration import narrate
from campaigns.views.sight import GM, sight_of
from campaigns.views.story import Story
from ledger.ledger import Ledger
from ledger.transaction import Transaction
from rules.core.campaign import Options
from rules.core.sheets import Sheet
from rules.core.text import Refusal, _, folded
from rules.core.world import World

Location = str | os.PathLike[str]
Named = TypeVar("Named", Sheet, SheetView)


class Campaign:
    """An open campaign. Any method may raise `Refused`, and has then written nothing.

    `viewer` is "gm", "players" or "player:NAME". `language` is "en" or "es", if not the campaign's.
    """

    def __init__(self, ledger: Ledger, path: Path, rng: random.Random | None) -> None:
        self._ledger = ledger
        self._path = path
        self._rng = rng or random.SystemRandom()
        self._system = systems.load(ledger.header.system)
        self._story = Story(ledger.history, self._system)
        self._language = ledger.header.language
        self._world()

    @classmethod
    def new(
        cls, path: Location, system: str, *, language: str = "en", rng: random.Random | None = None
    ) -> Self:
        """Makes a campaign file, and never overwrites one."""
        with worded(lambda: Voice(user_language()), str(path)):
            systems.load(system)
            _check_language(language)
            return cls(Ledger.create(Path(path), system, language), Path(path), rng)

    @classmethod
    def open(
        cls, path: Location, *, read_only: bool = False, rng: random.Random | None = None
    ) -> Self:
        """`rng` rolls the dice that are not called out; a seeded one makes them repeatable."""
        with worded(lambda: Voice(user_language()), str(path)):
            ledger = Ledger.open(Path(path), read_only=read_only)
            try:
                return cls(ledger, Path(path), rng)
            except BaseException:
                ledger.close()
                raise

    def close(self) -> None:
        self._ledger.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def do(self, *lines: str, language: str | None = None) -> list[EntryView]:
        """Logs lines, or scripts of them: all or none. Each is an entry, and one undo step."""
        numbered = script_lines("\n".join(lines))
        attempts = {number: Attempt(line, self._rng) for number, line in numbered}

        def draft(transaction: Transaction) -> list[EntryView]:
            return [self._enter(transaction, number, attempts, language) for number in attempts]

        with self._worded(language):
            if not attempts:
                raise Refusal(_("There is no line to log."))
            return self._ledger.write(draft)

    def _enter(
        self,
        transaction: Transaction,
        number: int,
        attempts: dict[int, Attempt],
        language: str | None,
    ) -> EntryView:
        try:
            new = attempts[number].enter(transaction, self._system)
        except Refusal as refusal:
            if len(attempts) == 1:
                raise
            reason = _("Line {number}: {reason}", number=number, reason=refusal.reason)
            raise Refusal(reason, refusal.place or (attempts[number].line, 0)) from refusal
        spoken = language or self._language_of(new.after)
        return narrate(new.entry, new.events, new.before, new.after, GM, spoken).view

    def undo(
        self,
        *,
        turn: bool = False,
        round: bool = False,
        to: int | None = None,
        version: int | None = None,
        language: str | None = None,
    ) -> StepView:
        """Takes back the latest step; or back to the turn's or round's opening, or entry `to`.

        With the `version` of a View, it is refused if anything has been written since.
        """
        with self._worded(language):
            if turn + round + (to is not None) > 1:
                raise Refusal(_("Choose one of turn, round and to."))
            return self._move("turn" if turn else "round" if round else "undo", to, version)

    def redo(self, *, version: int | None = None, language: str | None = None) -> StepView:
        """Reverses one undo, with the dice that were rolled then."""
        with self._worded(language):
            return self._move("redo", None, version)

    def _move(self, kind: Kind, to: int | None, version: int | None) -> StepView:
        history = self._ledger.history

        def draft(transaction: Transaction) -> StepView:
            tip, world = transaction.present.tip, World(self._system, transaction.present.state)
            target = (
                undo.target(kind, history, tip, world) if to is None else undo.cut(history, tip, to)
            )
            transaction.move("redo" if kind == "redo" else "undo", target)
            return undo.step_between(history, tip.head, transaction.present.tip.head)

        return self._ledger.write(draft, version)

    def view(
        self,
        at: int | None = None,
        *,
        viewer: str = "gm",
        log: int = 0,
        language: str | None = None,
    ) -> View:
        """The campaign now, or right after the viewer's entry `at`, with its last `log` entries."""
        with self._worded(language):
            present = self._ledger.present()
            world = World(self._system, present.state)
            sight, spoken = sight_of(viewer, world), language or self._language_of(world)
            name = world.options(Options).name or self._path.stem
            return build_view(self._story, present, sight, spoken, name, at, max(log, 0))

    def show(
        self, name: str, at: int | None = None, *, viewer: str = "gm", language: str | None = None
    ) -> SheetView:
        """One sheet of `view`."""
        view = self.view(at, viewer=viewer, language=language)
        sheets = (*view.characters, *view.ships, *reversed(view.retired))
        with self._worded(language):
            return _named(sheets, name)[0]

    def log(
        self,
        *,
        who: str | None = None,
        text: str | None = None,
        last: int | None = None,
        audit: bool = False,
        viewer: str = "gm",
        language: str | None = None,
    ) -> list[EntryView]:
        """The story, oldest first. The GM's `audit` adds what was undone, and each undo or redo."""
        with self._worded(language):
            present = self._ledger.present()
            world = World(self._system, present.state)
            sight, spoken = sight_of(viewer, world), language or self._language_of(world)
            if audit and sight.gm:
                found = self._story.audit(present.tip, spoken)
            else:
                likely = 0 if who or text else last or 0
                found = self._story.entries(present.tip.head, sight, spoken, max(likely, 0))
            if who is not None:
                visible = [sheet for sheet in world.sheets if sight.sees(sheet)]
                ids = {sheet.id for sheet in _named(visible, who)}
                found = (each for each in found if not ids.isdisjoint(each.about))
            entries = (each.view for each in found if _has_words(each.view, text or ""))
            return list(itertools.islice(entries, last and max(last, 0)))[::-1]

    def _world(self) -> World:
        world = World(self._system, self._ledger.present().state)
        self._language_of(world)
        return world

    def _language_of(self, world: World) -> str:
        """Also remembered, so that a failure of the store can still be worded in it."""
        self._language = world.options(Options).language or self._ledger.header.language
        return self._language

    def _voice(self, language: str | None = None) -> Voice:
        return Voice(language if language in CODES else self._language, self._system)

    @contextmanager
    def _worded(self, language: str | None) -> Iterator[None]:
        with worded(lambda: self._voice(language), str(self._path)):
            _check_language(language or self._language)
            yield


def _check_language(language: str) -> None:
    if language not in CODES:
        raise Refusal(_("The language can be: {choices}.", choices=CODES))


def _named(sheets: Sequence[Named], name: str) -> list[Named]:
    """Among what a viewer sees, so that neither the error nor its suggestion gives anybody away."""
    if found := [sheet for sheet in sheets if folded(sheet.name) == folded(name)]:
        return found
    problem = _("There is nobody called “{name}”.", name=excerpt(name))
    raise Refusal(suggesting(problem, name, (sheet.name for sheet in sheets)))


def _has_words(entry: EntryView, words: str) -> bool:
    wanted = folded(words).split()
    held = folded(" ".join(filter(None, (entry.text, entry.line, entry.reason)))) if wanted else ""
    return all(word in held for word in wanted)

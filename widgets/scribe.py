"""Takes the GM's lines to the campaign: in secret if so set, and asking for table dice."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace

from campaigns import Refused
from campaigns.desk import Desk
from campaigns.table_dice import Question, TableRoll, is_call
from rules.core.text import Text, _


@dataclass(frozen=True)
class Answer:
    ok: bool
    text: str = ""
    line: str = ""
    """A line that was not logged, for the bar to keep."""
    settled: str | None = None
    """The key of a line that has landed, or never will."""
    keep: bool = False
    """The bar takes the line even if it came from a click or a form."""


class Scribe:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.language: str | None = None
        self.table_dice = self.secret = False
        self.question: Question | None = None
        self._roll: TableRoll | None = None
        self._key: str | None = None

    def submit(self, line: str, key: str | None, version: int | None) -> Answer:
        """While a die is being asked for, it takes that die and nothing else."""
        if (roll := self._roll) and is_call(line):
            taken = self.attempt(lambda: roll.call(line))
            return self._go_on(roll, roll.question) if taken.ok else replace(taken, line=line)
        if self._roll:
            wait = _("First give the die that is asked for, or cancel that roll.")
            return Answer(False, self._say(wait), line, key)
        if kind := self._desk.step_in(line):
            return replace(
                self.attempt(lambda: self._desk.step(kind, version, self.language)), settled=key
            )

        def begin() -> Question | None:
            self._roll = self._desk.begin(self.veiled(line), key and f"page:{key}", self.language)
            return self._roll.question() if self.table_dice else self._roll.roll_the_rest()

        self._key = key
        return self._go_on(line, begin)

    def veiled(self, line: str) -> str:
        return self._desk.as_secret(line, self.language) if self.secret else line

    def dice(self, how: str) -> Answer:
        """Rolls "one" die or the "rest" here. Anything else gives the line back."""
        roll = self._roll
        if roll is None:
            return Answer(True)
        if how == "one":
            return self._go_on(roll, roll.roll_one)
        if how == "rest":
            return self._go_on(roll, roll.roll_the_rest)
        self._roll = self.question = None
        return Answer(False, self._say(_("Nothing was logged.")), roll.line, self._key, keep=True)

    def recover(self, line: str, key: str) -> Answer:
        """A line that the page sent before it lost its connection."""
        if self._desk.step_in(line) or self._desk.has_landed(f"page:{key}"):
            return Answer(True, settled=key)
        return Answer(False, self._say(_("The connection was lost before it landed.")), line, key)

    def _go_on(self, begun: TableRoll | str, step: Callable[[], Question | None]) -> Answer:
        def ask() -> None:
            self.question = step()

        self.question = None
        answer = self.attempt(ask)
        if self.question:
            return answer
        self._roll = None
        line = begun if isinstance(begun, str) else begun.line
        return replace(
            answer, line="" if answer.ok else line, settled=self._key, keep=line is not begun
        )

    def attempt(self, write: Callable[[], str | None]) -> Answer:
        try:
            return Answer(True, write() or "")
        except Refused as refused:
            return Answer(False, str(refused))
        except Exception as error:
            # A fault of ours must not look like a line that landed.
            logging.getLogger(__name__).exception("A line failed")
            fault = _("A fault in the program stopped this ({detail}).", detail=repr(error))
            return Answer(False, self._say(fault))

    def _say(self, text: Text) -> str:
        return self._desk.voice(self.language).say(text)

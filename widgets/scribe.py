"""Takes the GM's lines to the campaign: in secret if so set, and asking for table dice."""

import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace

from campaigns import Refused
from campaigns.desk import Desk
from campaigns.lines.mending import mended
from campaigns.table_dice import Question, TableRoll, is_call
from rules.core.text import Key, Text, _
from widgets.drafts import Drafts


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
    forced: str = ""
    """The line that would pass a rule's refusal."""


class Scribe:
    def __init__(self, desk: Desk, drafts: Drafts) -> None:
        self._desk, self._drafts = desk, drafts
        self.language: str | None = None
        self.table_dice = self.secret = False
        self.question: Question | None = None
        self._roll: TableRoll | None = None
        self._key = ""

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
            written = self.veiled(mended(line, self._desk.world(), self._desk.voice(self.language)))
            self._roll = self._desk.begin(written, f"page:{self._key}", self.language)
            return self._roll.question() if self.table_dice else self._roll.roll_the_rest()

        self._key = key or secrets.token_hex(8)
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
        self._hold(None)
        return Answer(True, self._say(_("Nothing was logged.")), roll.line, self._key, keep=True)

    def resume(self) -> None:
        """Takes up a roll that a reload cut short. If it cannot be, `recover` reports its line."""
        line, key, calls = (self._drafts.word("roll", each) for each in ("line", "key", "calls"))

        def again() -> Question | None:
            self._roll = self._desk.begin(line, f"page:{key}", self.language)
            self._roll.call(calls)
            return self._roll.question()

        if line and not self._desk.has_landed(f"page:{key}"):
            self._key = key
            self._go_on(line, again)
        else:
            self._hold(None)

    def recover(self, line: str, key: str) -> Answer:
        """A line that the page sent before it lost its connection."""
        if self._roll and key == self._key:
            return Answer(True)
        if self._desk.step_in(line) or self._desk.has_landed(f"page:{key}"):
            return Answer(True, settled=key)
        return Answer(False, self._say(_("The connection was lost before it landed.")), line, key)

    def _go_on(self, begun: TableRoll | str, step: Callable[[], Question | None]) -> Answer:
        def ask() -> None:
            self.question = step()

        self.question = None
        answer = self.attempt(ask)
        roll = self._roll
        self._hold(roll if self.question else None)
        if self.question:
            return answer
        line = begun if isinstance(begun, str) else begun.line
        if answer.ok:
            return Answer(True, roll.result if roll else "", settled=self._key)
        invites = self._say(_("{reason} Add “force” to do it anyway.", reason="")) in answer.text
        forced = f"{line} {self._say(Key('force'))}" if invites else ""
        return replace(answer, line=line, settled=self._key, keep=line is not begun, forced=forced)

    def _hold(self, roll: TableRoll | None) -> None:
        self._roll = roll
        if roll:
            self._drafts.keep_words("roll", line=roll.line, key=self._key, calls=roll.calls)
        else:
            self.question = None
            self._drafts.keep("roll", {})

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

    def _say(self, text: Text | Key) -> str:
        return self._desk.voice(self.language).say(text)

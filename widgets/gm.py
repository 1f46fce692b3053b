"""The GM's page."""

import logging
from collections.abc import Callable, Sequence
from functools import partial

from campaigns import Campaign, Refused, View
from campaigns.language import Voice
from campaigns.undo import Kind, step_text
from rules.core.text import _
from widgets.board import Board
from widgets.command_bar import Answer, CommandBar
from widgets.forms import Forms
from widgets.panels.correction import Correct
from widgets.panels.files import Files
from widgets.steps import Steps
from widgets.story import TABS, Opener, Tab


class GmDashboard(Board):
    """The whole campaign, with a command bar, a form for every action, undo and replay."""

    tabs: Sequence[Tab] = (*TABS, (_("Files"), Files))

    def __init__(self, campaign: Campaign, *, language: str | None = None) -> None:
        super().__init__(campaign, "gm", language)
        self._shown_version: int | None = None
        self._bar = CommandBar(self._submit, partial(self._desk.complete, language=language))
        self._steps = Steps(self._step, self._cut, self._fork)
        self._forms = Forms(self._desk, self._submit)
        self._lay_out(header=[self._steps], above=[self._bar], side=[self._forms])

    def _paint(self, view: View, voice: Voice) -> None:
        super()._paint(view, voice)
        self._shown_version = view.version
        self._bar.paint(voice, in_past=self._at is not None)
        self._steps.paint(view, voice)
        self._forms.paint(voice)

    def _asked(self, ask: str, about: str, pool: str) -> None:
        super()._asked(ask, about, pool)
        if ask == "correct" and about.isdecimal():
            # The number is that of the story on show, which may be a moment behind.
            entry_id = self._desk.entry_id(int(about), self._shown_version or 0)
            if entry_id is not None:
                self._story.open_panel(partial(Correct, entry_id=entry_id, on_done=self._corrected))

    def _corrected(self) -> None:
        self._story.open_panel(None)
        self._look_at(None)
        said = _("The story is corrected. One undo takes that back.")
        self._bar.tell(Answer(ok=True, text=self._desk.voice(self._language).say(said)))

    def _fork(self) -> None:
        def fork() -> str:
            file = self._desk.fork_beside(self._at or 0)
            said = _("Made {file}. “campaign serve” opens it.", file=str(file))
            return self._desk.voice(self._language).say(said)

        if self._at is not None:
            self._bar.tell(self._attempt(fork))

    def _has_controls(self) -> bool:
        return self._at is None

    def _show_trouble(self, refused: Refused | None) -> None:
        if refused is None:
            super()._show_trouble(refused)
        else:
            self._announce(str(refused), "refused")

    def _submit(self, line: str) -> Answer:
        if self._at is not None:
            reason = _("This is the past. Go back to the present to log anything.")
            return Answer(ok=False, text=self._desk.voice(self._language).say(reason))
        return self._attempt(lambda: self._desk.submit(line, self._shown_version, self._language))

    def _step(self, kind: Kind) -> None:
        if self._at is None:
            step = partial(self._desk.step, kind, self._shown_version, self._language)
            self._bar.tell(self._attempt(step))

    def _cut(self) -> None:
        def cut() -> str:
            campaign, language = self._desk.campaign, self._language
            step = campaign.undo(to=self._at, version=self._shown_version, language=language)
            return self._desk.voice(language).say(step_text("undo", step))

        if self._at is not None:
            self._bar.tell(self._attempt(cut))

    def _attempt(self, write: Callable[[], str]) -> Answer:
        try:
            answer = Answer(ok=True, text=write())
        except Refused as refused:
            answer = Answer(ok=False, text=str(refused))
        except Exception as error:
            # A fault of ours must not look like a line that landed.
            logging.getLogger(__name__).exception("A line failed")
            fault = _("A fault in the program stopped this ({detail}).", detail=repr(error))
            answer = Answer(ok=False, text=self._desk.voice(self._language).say(fault))
        self.refresh()
        return answer


class ServedDashboard(GmDashboard):
    """The GM's page under `serve`, which alone knows the players' links."""

    def __init__(self, campaign: Campaign, language: str | None, share: Opener) -> None:
        self.tabs = (*self.tabs, (_("Share"), share))
        super().__init__(campaign, language=language)

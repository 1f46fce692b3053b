"""What both dashboards show: a viewer's View, kept up to date, at any place in their story."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets

from campaigns import Campaign, Refused, View, pages
from campaigns.desk import Desk
from campaigns.language import Voice
from rules.core.text import _
from widgets.clicks import Clicks
from widgets.panels.panel import Asker
from widgets.panels.questions import Why
from widgets.parts import box, dispose, styled
from widgets.story import TABS, StoryColumn, Tab
from widgets.timeline import Timeline

POLL_SECONDS = 0.25
LOG_PAGE = 40
_STYLES = "".join(
    sheet.read_text(encoding="utf-8") for sheet in sorted(Path(__file__).parent.rglob("*.css"))
)
_log = logging.getLogger(__name__)


class Board(ipywidgets.Box):
    tabs: Sequence[Tab] = TABS

    def __init__(self, campaign: Campaign, viewer: str, language: str | None) -> None:
        super().__init__()
        self._desk = Desk(campaign)
        self._viewer, self._language = viewer, language
        self._at: int | None = None
        self._log_length = LOG_PAGE
        self._painted_version: int | None = None
        self._polling: asyncio.Task[None] | None = None
        self._fragments = {name: ipywidgets.HTML() for name in ("title", "cast", "tracker")}
        self._banner = styled(ipywidgets.HTML(), "cl-banner")
        self._story = StoryColumn(self.tabs, self._show_earlier)
        self._timeline = Timeline(self._look_at, self._stops)
        styled(self, "cl", "cl-board")

    def _lay_out(
        self,
        header: Sequence[ipywidgets.Widget] = (),
        above: Sequence[ipywidgets.Widget] = (),
        side: Sequence[ipywidgets.Widget] = (),
    ) -> None:
        """Places a subclass's own widgets, paints, and starts following the campaign."""
        fragments = self._fragments
        self.children = [
            styled(ipywidgets.HTML(f"<style>{pages.styles()}{_STYLES}</style>"), "cl-styles"),
            styled(Clicks(self._asked), "cl-styles"),
            box("cl-header", fragments["title"], *header),
            *above,
            self._banner,
            box(
                "cl-columns",
                box("cl-cast", fragments["cast"]),
                self._story,
                box("cl-side", fragments["tracker"], *side),
            ),
            self._timeline,
        ]
        self._repaint()
        with suppress(RuntimeError):  # No loop outside a kernel, and no browser to keep in step.
            self._polling = asyncio.get_running_loop().create_task(self._poll())

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                self.refresh()
            except Exception:
                _log.exception("The dashboard could not be refreshed")
                self._show_trouble(None)

    def refresh(self) -> None:
        """Repaints if anything has been written. In a kernel this happens by itself."""
        with suppress(Refused):
            if self._desk.version() == self._painted_version:
                return
        self._repaint()

    def _repaint(self) -> None:
        try:
            version = self._desk.version()
            view = self._view()
        except Refused as refused:
            self._painted_version = None
            self._show_trouble(refused)
        else:
            self._painted_version = version
            self._paint(view, self._desk.voice(view.language))

    def _view(self) -> View:
        options: dict[str, Any] = {
            "viewer": self._viewer,
            "log": self._log_length,
            "language": self._language,
        }
        if self._at is not None:
            with suppress(Refused):  # An undo may have taken that entry away.
                if (past := self._desk.campaign.view(self._at, **options)).at < past.entries:
                    return past
            self._at = None
        return self._desk.campaign.view(**options)

    def _paint(self, view: View, voice: Voice) -> None:
        for name, widget in self._fragments.items():
            widget.value = pages.of_view(name, view, controls=self._has_controls())
        past = _("This is the past: the campaign right after entry {n}.", n=view.at)
        self._announce(voice.say(past) if self._at is not None else "", "past")
        asker = Asker(self._desk.campaign, self._viewer, voice)
        self._story.paint(asker, view, controls=view.version is not None)
        self._timeline.paint(view, voice)

    def _asked(self, ask: str, about: str, pool: str) -> None:
        if ask == "why":
            self._story.open_panel(partial(Why, name=about, pool=pool))

    def _stops(self, unit: str) -> list[int]:
        entries = self._desk.campaign.log(kind=unit, viewer=self._viewer, language=self._language)
        return [entry.n or 0 for entry in entries]

    def _has_controls(self) -> bool:
        return False

    def _show_trouble(self, refused: Refused | None) -> None:
        """By default without its cause, which may name a file or somebody hidden."""
        voice = self._desk.voice(self._language)
        self._announce(voice.say(_("The campaign cannot be shown just now.")), "refused")

    def _announce(self, text: str, kind: str) -> None:
        self._banner.value = pages.fragment("notice", "en", text=text, kind=kind)

    def _look_at(self, position: int | None) -> None:
        self._at, self._log_length = position, LOG_PAGE
        self._repaint()

    def _show_earlier(self) -> None:
        self._log_length += LOG_PAGE
        self._repaint()

    def close(self) -> None:
        if polling := getattr(self, "_polling", None):
            polling.cancel()
            self._timeline.pause()
        parts = (*self.children, self.layout) if self.comm else ()
        super().close()
        for part in parts:
            dispose(part)

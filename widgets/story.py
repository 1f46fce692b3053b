"""The middle of a dashboard: the log, or one panel in its place."""

from collections.abc import Callable, Sequence
from functools import partial

import ipywidgets

from campaigns import View, pages
from rules.core.text import Text, _
from widgets.panels import questions
from widgets.panels.panel import Asker, Panel
from widgets.parts import box, button, dispose, show, styled

Opener = Callable[[Asker, View], Panel]
Tab = tuple[Text, Opener | None]
TABS: list[Tab] = [
    (_("Log"), None),
    (_("Search"), questions.Search),
    (_("Recap"), questions.Recap),
    (_("Charts"), questions.Charts),
    (_("Compare"), questions.Compare),
]


class StoryColumn(ipywidgets.Box):
    def __init__(self, tabs: Sequence[Tab], on_earlier: Callable[[], None]) -> None:
        self._kinds = tabs
        self._opener: Opener | None = None
        self._panel: Panel | None = None
        self._shown: tuple[Asker, View] | None = None
        self._tabs = [button(partial(self.open_panel, opener)) for _label, opener in tabs]
        self._entries, self._earlier = ipywidgets.HTML(), button(on_earlier)
        self._log = box("cl-entries", self._entries, self._earlier)
        self._always = [box("cl-tabs", *self._tabs), self._log]
        super().__init__(self._always)
        styled(self, "cl-story")

    def paint(self, asker: Asker, view: View, *, controls: bool) -> None:
        same_language = self._shown is not None and self._shown[0] == asker
        self._shown = asker, view
        self._entries.value = pages.of_view("log", view, controls=controls)
        self._earlier.description = asker.voice.say(_("Show earlier entries"))
        show(self._earlier, view.at > len(view.log))
        for tab, (label, _opener) in zip(self._tabs, self._kinds, strict=True):
            tab.description = asker.voice.say(label)
        if not same_language:
            self.open_panel(self._opener)
        elif self._panel:
            self._panel.paint(view)

    def open_panel(self, opener: Opener | None) -> None:
        """None is the log."""
        old = self._panel
        self._panel = opener(*self._shown) if opener and self._shown else None
        self._opener = opener
        self.children = [*self._always, *filter(None, [self._panel])]
        if old:
            dispose(old)
        show(self._log, self._panel is None)
        for tab, (_label, its) in zip(self._tabs, self._kinds, strict=True):
            (tab.add_class if its is opener else tab.remove_class)("cl-open")

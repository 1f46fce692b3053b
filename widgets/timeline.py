"""The replay slider."""

from collections.abc import Callable

import ipywidgets

from campaigns import View
from campaigns.language import Voice
from rules.core.text import _
from widgets.parts import button, styled


class Timeline(ipywidgets.Box):
    def __init__(self, on_move: Callable[[int | None], None]) -> None:
        """`on_move` gets the entry to look at, or None for the present."""
        self._on_move = on_move
        self._painting = False
        self._slider = ipywidgets.IntSlider(min=0, max=0, readout=False)
        self._slider.observe(self._dragged, "value")
        self._back = button(lambda: self._go(self._slider.value - 1), "cl-small")
        self._on = button(lambda: self._go(self._slider.value + 1), "cl-small")
        self._back.description, self._on.description = "‹", "›"
        self._place = ipywidgets.Label()
        self._present = button(lambda: on_move(None), "cl-primary")
        super().__init__([self._back, self._slider, self._on, self._place, self._present])
        styled(self, "cl-timeline")

    def _dragged(self, _change: object) -> None:
        if not self._painting:
            self._go(self._slider.value)

    def _go(self, position: int) -> None:
        self._on_move(None if position >= self._slider.max else max(position, 0))

    def paint(self, view: View, voice: Voice) -> None:
        self._painting = True
        try:
            with self._slider.hold_sync():
                self._slider.max = view.entries
                self._slider.value = view.at
        finally:
            self._painting = False
        self._slider.description = voice.say(_("Replay"))
        self._back.tooltip = voice.say(_("One entry back"))
        self._on.tooltip = voice.say(_("One entry on"))
        self._place.value = voice.say(_("entry {n} of {count}", n=view.at, count=view.entries))
        self._present.description = voice.say(_("Back to the present"))
        # It keeps its room, or the slider would change its length in mid-drag.
        self._present.disabled = view.at == view.entries

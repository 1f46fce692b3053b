"""The page's own script. It tells the kernel what was clicked in a fragment."""

from collections.abc import Callable

import anywidget

from widgets.parts import script


class Clicks(anywidget.AnyWidget):
    _esm = script("access.js", "preferences.js", "clicks.js")

    def __init__(self, on_ask: Callable[[str, str, str], None]) -> None:
        super().__init__()
        self._on_ask = on_ask
        self.on_msg(self._received)

    def _received(self, _widget: object, message: object, _buffers: object) -> None:
        match message:
            case {"ask": "ping"}:
                self.send("pong")
            case {"ask": str(ask), "about": str(about), "part": str(part)}:
                self._on_ask(ask, about, part)

"""Tells the kernel which pool or entry was clicked in a fragment."""

from collections.abc import Callable
from pathlib import Path

import anywidget


class Clicks(anywidget.AnyWidget):
    _esm = (Path(__file__).parent / "clicks.js").read_text(encoding="utf-8")

    def __init__(self, on_ask: Callable[[str, str, str], None]) -> None:
        super().__init__()
        self._on_ask = on_ask
        self.on_msg(self._received)

    def _received(self, _widget: object, message: object, _buffers: object) -> None:
        match message:
            case {"ask": str(ask), "about": str(about), "pool": str(pool)}:
                self._on_ask(ask, about, pool)

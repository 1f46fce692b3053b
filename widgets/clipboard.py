"""A text to copy: its preview, its source and the button."""

from pathlib import Path

import anywidget
import traitlets

from campaigns.language import Voice
from rules.core.text import _


class Clipboard(anywidget.AnyWidget):
    _esm = (Path(__file__).parent / "clipboard.js").read_text(encoding="utf-8")
    words = traitlets.Dict().tag(sync=True)
    content = traitlets.Dict().tag(sync=True)

    def __init__(self, voice: Voice) -> None:
        words = {
            "copy": _("Copy"),
            "copied": _("Copied."),
            "by_hand": _("The browser would not copy it. It is selected: press Ctrl+C."),
            "length": _("Length: {count} characters", count="#"),
            "preview": _("Preview"),
            "source": _("The text to paste"),
        }
        super().__init__(words={key: voice.say(text) for key, text in words.items()})
        self.hold("", "", rich=False)

    def hold(self, text: str, html: str, *, rich: bool) -> None:
        """`html` is a fragment of ours. It is the preview and, if `rich`, is copied too."""
        self.content = {"text": text, "html": html, "rich": rich}

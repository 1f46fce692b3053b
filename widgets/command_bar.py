"""The command bar. Its script also runs the lines that the fragments' buttons carry."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

import anywidget
import traitlets

from campaigns.language import Voice
from campaigns.lines.completion import Completion
from rules.core.text import _


@dataclass(frozen=True)
class Answer:
    ok: bool
    text: str


class CommandBar(anywidget.AnyWidget):
    # As text: given a path, anywidget would watch the file.
    _esm = (Path(__file__).parent / "command_bar.js").read_text(encoding="utf-8")
    words = traitlets.Dict().tag(sync=True)

    def __init__(self, submit: Callable[[str], Answer], complete: Callable[[str], Completion]):
        super().__init__()
        self._submit, self._complete = submit, complete
        self.on_msg(self._received)

    def _received(self, _widget: object, message: object, _buffers: object) -> None:
        match message:
            case {"type": "submit", "line": str(line), "typed": bool(typed)}:
                answer = asdict(self._submit(line))
                self.send({"type": "answer", "line": line, "typed": typed, **answer})
            case {"type": "complete", "line": str(line)}:
                self.send({"type": "completion", "line": line, **asdict(self._complete(line))})

    def tell(self, answer: Answer) -> None:
        self.send({"type": "answer", "line": "", "typed": False, **asdict(answer)})

    def paint(self, voice: Voice, *, in_past: bool) -> None:
        prompt = _("Type a line, such as: roll 2d6+3")
        words = {
            "label": _("Command bar"),
            "placeholder": _("Nothing can be logged in the past") if in_past else prompt,
            "button": _("Log it"),
            "missed": _("Not logged:"),
            "again": _("Put it back in the bar"),
            "dismiss": _("Dismiss"),
            "keys": _(
                "Tab completes · ↑ recalls · Alt+Z undoes · Alt+Y redoes · Alt+N passes the turn"
            ),
        }
        self.words = {key: voice.say(text) for key, text in words.items()}

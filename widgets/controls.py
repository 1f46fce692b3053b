"""The control for each kind of field. Each gives back its part of a line."""

from collections.abc import Callable

import ipywidgets

from campaigns.language import Voice
from campaigns.lines import usage
from campaigns.lines.tokens import as_value
from rules.core.params import Field, Flag, Line, Pick, Rating, Reader, Ref, Scores
from rules.core.text import Key, _
from rules.core.world import World
from widgets.parts import box, dispose


def _caption(word: str) -> str:
    return word.replace("_", " ").capitalize()


class Control:
    """Typed text, taken as one value."""

    def __init__(self, field: Field, voice: Voice, on_change: Callable[[], None]) -> None:
        self.field, self.voice = field, voice
        self.key = voice.say(Key(field.key))
        self.help = voice.say(field.param.help)
        self.on_change = lambda _change: on_change()
        self.widget = self.build()

    def labelled(self, widget: ipywidgets.Widget) -> ipywidgets.Widget:
        widget.description = _caption(self.key) + " *" * self.field.required
        widget.tooltip = self.help
        widget.observe(self.on_change, "value")
        return widget

    def build(self) -> ipywidgets.Widget:
        return self.labelled(ipywidgets.Text(placeholder=self.help))

    def offer(self, world: World) -> None:
        """Brings its choices up to date, keeping what is chosen."""

    def values(self) -> list[str]:
        text = self.widget.value.strip()
        parts = text.split(",") if self.field.many else [text]
        return [part.strip() for part in parts if part.strip()]

    def words(self) -> list[str]:
        return [f"{self.key}={','.join(map(as_value, self.values()))}"] if self.values() else []


class Tick(Control):
    def build(self) -> ipywidgets.Widget:
        return self.labelled(ipywidgets.Checkbox(indent=False))

    def words(self) -> list[str]:
        return [self.key] if self.widget.value else []


class YesOrNo(Control):
    def build(self) -> ipywidgets.Widget:
        answers = ["", self.voice.say(_("yes")), self.voice.say(_("no"))]
        return self.labelled(ipywidgets.Dropdown(options=answers))


class OneOf(Control):
    def build(self) -> ipywidgets.Widget:
        return self.labelled(ipywidgets.Dropdown(options=[""]))

    def offer(self, world: World) -> None:
        options, chosen = ("", *self.choices(world)), self.widget.value
        if options != self.widget.options:
            self.widget.options = options
            self.widget.value = chosen if chosen in options else ""

    def choices(self, world: World) -> tuple[str, ...]:
        return tuple(
            dict.fromkeys(each.word for each in usage.choices(self.field, world, self.voice))
        )

    def values(self) -> list[str]:
        return [self.widget.value] if self.widget.value else []


class SeveralOf(OneOf):
    def build(self) -> ipywidgets.Widget:
        return self.labelled(ipywidgets.SelectMultiple())

    def offer(self, world: World) -> None:
        # One who has gone stays chosen, and is refused: a whisper to nobody would be public.
        chosen = self.widget.value
        options = tuple(dict.fromkeys([*self.choices(world), *chosen]))
        if options != self.widget.options:
            self.widget.options = options
            self.widget.value = chosen
            self.widget.rows = min(max(len(options), 2), 6 if self.field.required else 3)

    def values(self) -> list[str]:
        return list(self.widget.value)


class OneOfOrOwn(Control):
    def build(self) -> ipywidgets.Widget:
        return self.labelled(ipywidgets.Combobox(placeholder=self.help))

    def offer(self, world: World) -> None:
        self.widget.options = [each.word for each in usage.choices(self.field, world, self.voice)]


class ScoreGrid(Control):
    def build(self) -> ipywidgets.Widget:
        self.cells: dict[str, ipywidgets.Text] = {}
        return box("cl-scores")

    def offer(self, world: World) -> None:
        had, self.cells = self.cells, {}
        for choice in usage.choices(self.field, world, self.voice):
            self.cells[choice.word] = had.pop(choice.word, None) or self._cell(choice.label)
        self.widget.children = list(self.cells.values())
        for cell in had.values():
            dispose(cell)

    def _cell(self, label: str) -> ipywidgets.Text:
        cell = ipywidgets.Text(description=label)
        cell.observe(self.on_change, "value")
        return cell

    def words(self) -> list[str]:
        filled = ((key, cell.value.strip()) for key, cell in self.cells.items())
        return [f"{key}={as_value(value)}" for key, value in filled if value]


class InnerLine(Control):
    def words(self) -> list[str]:
        return self.values()


def control_for(field: Field, voice: Voice, on_change: Callable[[], None]) -> Control:
    kind = Control
    match field.param:
        case Flag():
            kind = Tick if field.default is False else YesOrNo
        case Scores():
            kind = ScoreGrid
        case Pick(open=True) | Rating():
            kind = OneOfOrOwn
        case Pick() | Ref() | Reader():
            kind = SeveralOf if field.many else OneOf
        case Line():
            kind = InnerLine
    return kind(field, voice, on_change)

"""A form for every action, generated from its declaration. It writes a line, and submits that."""

from collections.abc import Callable

import ipywidgets

from campaigns import pages
from campaigns.desk import Desk
from campaigns.language import Voice
from campaigns.lines import usage
from rules.core.action import Action, Manner
from rules.core.params import Line, fields_of
from rules.core.text import Key, _
from widgets.command_bar import Answer
from widgets.controls import Control, control_for
from widgets.parts import box, button, dispose, show, styled


class Forms(ipywidgets.Box):
    def __init__(self, desk: Desk, submit: Callable[[str], Answer]) -> None:
        self._desk, self._submit = desk, submit
        self._voice = Voice("")
        self._controls: list[Control] = []
        self._chooser = styled(ipywidgets.Dropdown(), "cl-chooser")
        self._chooser.observe(lambda _change: self._build(), "value")
        self._help, self._line, self._answer = (ipywidgets.HTML() for _each in range(3))
        self._own, self._shared = box("cl-fields"), box("cl-fields")
        self._more = ipywidgets.Accordion([self._shared])
        self._log_button = button(self._log_it, "cl-primary")
        self._body = box(
            "cl-form",
            self._help,
            self._own,
            self._more,
            box("cl-form-foot", self._line, self._log_button, self._answer),
        )
        super().__init__([self._chooser, self._body])
        styled(self, "cl-forms")

    @property
    def _action(self) -> type[Action] | None:
        return self._desk.system.actions.get(self._chooser.value)

    def paint(self, voice: Voice) -> None:
        if voice.language != self._voice.language:
            self._voice = voice
            self._translate()
        self._offer()

    def _translate(self) -> None:
        say = self._voice.say
        self._chooser.options = [(say(_("Choose an action…")), "")] + [
            (f"{say(group)} · {say(Key(action.verb, verb=True))}", action.verb)
            for group, actions in usage.grouped_actions(self._desk.system)
            for action in actions
        ]
        self._chooser.value = ""
        self._chooser.description = say(_("Forms"))
        self._more.titles = [say(_("Secrecy, table dice and more"))]
        self._log_button.description = say(_("Log it"))
        self._build()

    def _build(self) -> None:
        action, old = self._action, self._controls
        models = (action, Manner) if action else ()
        own, shared = [
            [control_for(field, self._voice, self._preview) for field in fields_of(model)]
            for model in models
        ] or ([], [])
        self._controls = own + shared
        self._own.children = [control.widget for control in own]
        self._shared.children = [control.widget for control in shared]
        for control in old:
            dispose(control.widget)
        self._answer.value = ""
        show(self._body, action is not None)
        (self.add_class if action else self.remove_class)("cl-filling")
        self._offer()

    def _offer(self) -> None:
        if action := self._action:
            world, language = self._desk.world(), self._voice.language
            for control in self._controls:
                control.offer(world)
            rows = self._desk.house_rules(action, language)
            summary = self._voice.say(action.summary)
            self._help.value = pages.fragment("form_help", language, summary=summary, rows=rows)
            self._preview()

    def _written(self, action: type[Action]) -> str:
        """The line as somebody would type it: places go without their keys, up to the first gap."""
        words, in_place = [self._voice.say(Key(action.verb, verb=True))], True
        for control in self._controls:
            param = control.field.param
            in_place = in_place and param.place and bool(control.values())
            if in_place and not isinstance(param, Line):
                system = self._desk.system
                words.append(
                    ",".join(usage.as_argument(v, action, system) for v in control.values())
                )
            else:
                words += control.words()
        return " ".join(words)

    def _is_filled_in(self) -> bool:
        """Until then, what is wrong with the line is no news."""
        begun = any(control.words() for control in self._controls)
        return begun and all(each.words() for each in self._controls if each.field.required)

    def _preview(self) -> None:
        if action := self._action:
            line, language = self._written(action), self._voice.language
            preview, odds = self._desk.preview(line, language), self._desk.odds(line, language)
            if not (preview or odds) and self._is_filled_in():
                preview = list(filter(None, [self._desk.why_no_odds(line, language)]))
            self._line.value = pages.fragment(
                "form_line", language, line=line, preview=preview, odds=odds
            )

    def _log_it(self) -> None:
        if action := self._action:
            answer = self._submit(self._written(action))
            if answer.ok:
                self._build()  # Afresh, so that no face or `secret` slips into the next line.
            text = self._voice.say(_("Logged.")) if answer.ok else answer.text
            kind = "done" if answer.ok else "refused"
            self._answer.value = pages.fragment("notice", "en", text=text, kind=kind)

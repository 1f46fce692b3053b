"""The form in which the GM copies in a player's post: who, what, the dice and the link."""

import re
from collections.abc import Callable

import ipywidgets

from campaigns import Refused, offers, pages
from campaigns.desk import Desk
from campaigns.language import Voice
from campaigns.lines import usage
from campaigns.lines.tokens import as_value, one_line, quoted
from rules.core.action import Action
from rules.core.actions.combat import Declare, Withdraw
from rules.core.actions.forum import DeclareDice
from rules.core.actions.rolls import RollDice
from rules.core.params import Field, fields_of
from rules.core.sheets import Sheet
from rules.core.text import Key, Named, Refusal, Text, _
from rules.core.world import World
from widgets.panels.panel import set_choices
from widgets.parts import box, button, show, styled


class PostForm(ipywidgets.Box):
    """It only writes lines. What it holds stays there until they have landed."""

    def __init__(self, desk: Desk, voice: Voice, log: Callable[[list[str]], None]) -> None:
        self._desk, self._voice, self._log, self._offering = desk, voice, log, False

        def made(kind: type, label: Text, placeholder: str = "") -> ipywidgets.Widget:
            extra = {"placeholder": placeholder} if placeholder else {}
            return kind(description=voice.say(label), **extra)

        self._who = made(ipywidgets.Dropdown, _("Who"))
        self._verb = made(ipywidgets.Dropdown, _("Does"))
        self._target = made(ipywidgets.Dropdown, _("Target"))
        self._rest = made(ipywidgets.Text, _("Details"))
        self._dice = made(ipywidgets.Text, _("Forum dice"), "45, 3, 6")
        self._link = made(ipywidgets.Text, _("Link to the post"), "https://…")
        self._secret = made(ipywidgets.Checkbox, _("GM only"))
        self._instead = made(ipywidgets.Checkbox, _("Instead of what they had declared"))
        self._secret.indent = self._instead.indent = False
        self._main = button(lambda: self._submit(held=True), "cl-primary", "cl-on-enter")
        self._at_once = button(lambda: self._submit(held=False))
        self._at_once.description = voice.say(_("Log it now"))
        self._help, self._said = ipywidgets.HTML(), ipywidgets.HTML()
        for chooser in (self._who, self._verb):
            chooser.observe(lambda _change: None if self._offering else self.offer(), "value")
        fields = self._who, self._verb, self._target, self._rest, self._dice, self._link
        foot = box("cl-buttons", self._main, self._at_once, self._secret, self._instead)
        super().__init__([box("cl-controls", *fields), self._help, foot, self._said])
        styled(self, "cl-half", "cl-boxed", "cl-post-form")

    def choose(self, name: str) -> None:
        sheet = self._desk.world().named(name)
        if sheet and sheet.id in (key for _name, key in self._who.options):
            self._who.value = sheet.id
            self._verb.focus()

    def offer(self) -> None:
        self._offering = True
        try:
            self._offer(self._desk.world())
        finally:
            self._offering = False

    def _offer(self, world: World) -> None:
        say = self._voice.say
        cast = sorted(world.active(Sheet), key=lambda each: world.combat_of(each.id) is None)
        set_choices(self._who, [(each.name, each.id) for each in cast])
        sheet = next((each for each in cast if each.id == self._who.value), None)
        set_choices(self._verb, [("—", ""), *(self._verbs(world, sheet) if sheet else ())])
        action = world.system.actions.get(self._verb.value)
        aimed = _target_of(action)
        targets = [s for s in cast if action and aimed and offers.fits(action, aimed, world, [s])]
        set_choices(self._target, [("—", ""), *((s.name, s.name) for s in targets if s != sheet)])
        self._target.disabled = aimed is None
        self._main.description = say(_("Declare") if self._is_held(world) else _("Log it"))
        show(self._at_once, self._is_held(world))
        show(self._instead, self._is_held(world) and self._has_declared(world))
        taken = [*offers.refs(action)[:1], aimed] if action else []
        keys = [f for f in fields_of(action) if f not in taken and f.key != "who"] if action else []
        self._rest.placeholder = " ".join(usage.syntax(each, self._voice) for each in keys) or " "
        summary = say(action.summary) if action else ""
        self._help.value = pages.fragment("help", self._voice.language, text=summary)

    def _verbs(self, world: World, sheet: Sheet) -> list[tuple[str, str]]:
        """What is due comes first."""
        say, verbs = self._voice.say, dict[str, str]()
        for due in (each for each in world.system.dues if sheet.owes(each.id)):
            owed = say(_("due: {what}", what=Named(due.id)))
            verbs |= {verb: f"{say(Key(verb, verb=True))} ({owed})" for verb in due.verbs}
        if world.combat_of(sheet.id):
            verbs[DeclareDice.verb] = say(_("only dice, for a declaration"))
        for each in offers.deeds(world, self._voice, sheet, []):
            verbs.setdefault(each.verb, each.label)
        verbs[RollDice.verb] = say(Key(RollDice.verb, verb=True))
        return [(label, verb) for verb, label in verbs.items()]

    def _is_held(self, world: World) -> bool:
        """Whether it waits for the round to be resolved, as all but dice and due rolls do."""
        if self._who.value not in world.state or not world.combat_of(self._who.value):
            return False
        dues = (each for each in world.system.dues if world.sheet(self._who.value).owes(each.id))
        return self._verb.value not in (DeclareDice.verb, *(v for due in dues for v in due.verbs))

    def _has_declared(self, world: World) -> bool:
        held = (each for combat in world.combats for each in combat.declarations)
        return any(each.who == self._who.value for each in held)

    def _lines(self, world: World, *, held: bool) -> list[str]:
        voice, system = self._voice, world.system
        if not self._verb.value or self._who.value not in world.state:
            raise Refusal(_("Choose who it is, and what they do."))
        action, name = system.actions[self._verb.value], world.sheet(self._who.value).name
        places = [each for each in fields_of(action) if each.param.place]
        keyed, placed = {}, []
        if offers.refs(action):
            placed.append(name)
        else:
            keyed["who"] = as_value(name)
        if (aimed := _target_of(action)) and (target := self._target.value):
            if places[1:2] == [aimed]:
                placed.append(target)
            else:
                keyed[aimed.key] = as_value(target)
        if faces := _faces(self._dice.value):
            keyed["dice"] = ",".join(map(as_value, faces))
        if link := self._link.value.strip():
            keyed["post"] = quoted(link)
        words = [usage.line_for(voice, system, action.verb, placed), self._rest.value.strip()]
        words += [f"{voice.say(Key(key))}={value}" for key, value in keyed.items()]
        words += [voice.say(Key("secret"))] * self._secret.value
        line = one_line(" ".join(filter(None, words)))
        if not held:
            return [line]
        replaces = self._instead.value and self._has_declared(world)
        earlier = [usage.line_for(voice, system, Withdraw.verb, [name])] * replaces
        return [*earlier, f"{voice.say(Key(Declare.verb, verb=True))} {line}"]

    def _submit(self, *, held: bool) -> None:
        world, language = self._desk.world(), self._voice.language
        try:
            lines = self._lines(world, held=held and self._is_held(world))
            self._log(lines)
        except (Refused, Refusal) as error:
            text = self._voice.say(error.reason) if isinstance(error, Refusal) else str(error)
            self._said.value = pages.fragment("notice", language, text=text, kind="refused")
            return
        self._rest.value = self._dice.value = self._link.value = self._verb.value = ""
        self._secret.value = self._instead.value = False
        said = self._voice.say(_("Logged: {line}", line=lines[-1]))
        self._said.value = pages.fragment("notice", language, text=said, kind="cl-done")


def _faces(pasted: str) -> list[str]:
    """A roller shows them as [4, 5] or 4 5. In 4 + 5, the 5 may be a die or a modifier."""
    if re.search("[1-9]", pasted) and re.search("[-+=]", pasted):
        raise Refusal(_("Give the faces alone, with no modifier or total: 45, 3, 6."))
    return re.sub(r"[][(),;]", " ", pasted).split()


def _target_of(action: type[Action] | None) -> Field | None:
    return next(iter(offers.refs(action)[1:]), None) if action else None

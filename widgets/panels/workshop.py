"""The pages on which a GM prepares: builders, rule tables, options, and the first characters."""

from abc import abstractmethod
from collections.abc import Callable, Sequence

import ipywidgets

from campaigns import View, house_tables, offers
from campaigns.desk import Desk
from campaigns.lines.usage import line_for
from rules.core.actions.cast import Add
from rules.core.actions.house_rules import SetOptions
from rules.core.actions.story import StartSession
from rules.core.text import Key
from widgets.panels.form import Form, Outbox
from widgets.panels.panel import Asker, Panel
from widgets.parts import dispose, styled


class Rules(Panel):
    _chosen = ""

    def asked(self, ask: str, about: str, part: str) -> bool:
        if ask == "pick":
            self._chosen = about
            self.show_answer()
        return ask == "pick"

    def answer(self) -> str:
        world = Desk(self.asker.campaign).world()
        tables = world.system.all_tables
        table = tables.get(self._chosen) or next(iter(tables.values()))
        return self.fragment(
            "rule_table",
            listed=[(key, self.say(Key(key))) for key in tables],
            current=table.id,
            table=house_tables.shown(table, world, self.asker.voice),
        )


class AroundForm(Panel):
    """A fragment beside a form, which starts afresh after each line that it logs."""

    def __init__(self, asker: Asker, view: View, outbox: Outbox) -> None:
        self._desk, self._outbox = Desk(asker.campaign), outbox
        self._logged = False
        super().__init__(asker, view)
        styled(self, "cl-around", f"cl-{type(self).__name__.lower()}")

    @abstractmethod
    def form(self) -> Form: ...

    def lay_out(
        self, controls: ipywidgets.Box, answer: ipywidgets.HTML
    ) -> Sequence[ipywidgets.Widget]:
        dispose(controls)
        return answer, self.form()

    def renew(self, *, logged: bool = True) -> None:
        answer, old = self.children
        self._logged, self.children = logged, (answer, self.form())
        dispose(old)
        self.show_answer()

    def asked(self, ask: str, about: str, part: str) -> bool:
        return bool(self.children[1].asked(ask, about, part))

    def offer(self) -> None:
        self.children[1].paint(self.view)


class Builders(AroundForm):
    @property
    def _verb(self) -> str:
        verb = self._outbox.drafts.word("builder", "verb")
        return verb if verb in self._desk.system.actions else Add.verb

    def form(self) -> Form:
        action = self._desk.system.actions[self._verb]
        return Form(
            self.asker, self.view, action, self._outbox, f"builder {action.verb}", self.renew
        )

    def asked(self, ask: str, about: str, part: str) -> bool:
        if ask == "pick" and about in self._desk.system.actions:
            self._outbox.drafts.keep_words("builder", verb=about)
            self.renew(logged=False)
        return ask == "pick" or super().asked(ask, about, part)

    def answer(self) -> str:
        listed = [offers.offer(a, self.asker.voice) for a in offers.builders(self._desk.system)]
        entries = self.view.log[-1:] if self._logged else ()
        return self.fragment("builders", listed=listed, current=self._verb, entries=entries)


class Settings(AroundForm):
    def form(self) -> Form:
        world = self._desk.world()
        standing = house_tables.values_of(
            world.options(world.system.options), world, self.asker.voice
        )
        action = world.system.actions[SetOptions.verb]
        return Form(
            self.asker, self.view, action, self._outbox, "options", self.renew, standing=standing
        )

    def answer(self) -> str:
        return self.fragment("settings", logged=self._logged)


class Guide(AroundForm):
    def __init__(self, asker: Asker, view: View, outbox: Outbox, done: Callable[[], None]) -> None:
        self._done = done
        super().__init__(asker, view, outbox)

    def form(self) -> Form:
        action, for_npcs = self._desk.system.actions[Add.verb], ("npc", "hidden", "count")
        return Form(
            self.asker, self.view, action, self._outbox, "guide", self.renew, without=for_npcs
        )

    def asked(self, ask: str, about: str, part: str) -> bool:
        if ask == "begin" and self.children[1].finish():
            if not self.view.in_session:
                self._outbox.submit(
                    line_for(self.asker.voice, self._desk.system, StartSession.verb, ())
                )
            self._done()
        return ask == "begin" or super().asked(ask, about, part)

    def answer(self) -> str:
        return self.fragment("guide", view=self.view, controls=None)

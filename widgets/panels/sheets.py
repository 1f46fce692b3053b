"""Whole sheets, one at a time."""

from typing import Any

from campaigns import SheetView, offers
from campaigns.desk import Desk
from campaigns.pages.cast import Controls
from widgets.panels.panel import Panel


class Sheets(Panel):
    _name = ""
    _retired_shown = 10
    """The latest; years of play leave a thousand."""

    def asked(self, ask: str, about: str, part: str) -> bool:
        if ask == "pick":
            self._name = about
        elif ask == "retired":
            self._retired_shown *= 5
        else:
            return False
        self.show_answer()
        return True

    def answer(self) -> str:
        view = self.view
        sheets = sorted((*view.characters, *view.ships), key=lambda s: (not s.display.own, s.npc))
        named = (each for each in (*sheets, *view.retired) if each.name == self._name)
        sheet = next(named, next(iter(sheets), None))
        return self.fragment(
            "sheets",
            view=view,
            sheet=sheet,
            retired=view.retired[-self._retired_shown :],
            **self._editing(sheet),
        )

    def _editing(self, sheet: SheetView | None) -> dict[str, Any]:
        return {"controls": None, "offers": ()}


class GmSheets(Sheets):
    def _editing(self, sheet: SheetView | None) -> dict[str, Any]:
        world, voice = Desk(self.asker.campaign).world(), self.asker.voice
        kept = world.named(sheet.name) if sheet and self.view.at == self.view.entries else None
        if kept is None:
            return super()._editing(sheet)
        return {
            "controls": Controls(voice, world.system),
            "offers": list(offers.on_sheet(world, voice, kept)),
        }

"""Publishing the players' site, for the GM."""

import os
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import ipywidgets

from campaigns import Refused, SiteView
from campaigns.desk import Desk
from campaigns.publishing.zipped import zipped
from campaigns.views.site import site_lines
from ledger.sqlite import File
from rules.core.campaign import LANGUAGES
from rules.core.text import Text, _
from widgets.panels.panel import Panel
from widgets.parts import box, button, show, styled
from widgets.transfer import Transfer


class Publish(Panel):
    def controls(self) -> Sequence[ipywidgets.Widget]:
        desk = Desk(self.asker.campaign)
        place = desk.location
        self._beside = place.path.resolve().parent if isinstance(place, File) else Path.home()
        self._name = f"{place.name}-site"
        self._done: SiteView | None = None
        self._refusal = ""
        folder = ipywidgets.Text(str(self._beside / self._name))
        self._folder = styled(self.control(folder, _("Folder")), "cl-wide")
        languages = [(self.say(each.label), each.id) for each in LANGUAGES]
        language = ipywidgets.Dropdown(options=languages, value=desk.voice().language)
        self._language = self.control(language, _("Language"))
        self._progress = styled(ipywidgets.FloatProgress(max=1), "cl-wide")
        self._transfer = Transfer("", 0, lambda _data: None)
        show(self._progress, False)
        show(self._transfer, False)
        buttons = box(
            "cl-buttons",
            self._button(_("Publish"), self._publish, "cl-primary", "cl-on-enter"),
            self._button(_("Download as a zip"), self._download),
        )
        return self._folder, self._language, styled(buttons, "cl-wide"), self._progress

    def lay_out(
        self, controls: ipywidgets.Box, answer: ipywidgets.HTML
    ) -> Sequence[ipywidgets.Widget]:
        about = ipywidgets.HTML(self.fragment("publishing"))
        work = styled(box("cl-half", controls, answer, self._transfer), "cl-boxed")
        return [box("cl-halves", about, work)]

    def _button(self, label: Text, work: Callable[[], None], *classes: str) -> ipywidgets.Button:
        made = button(partial(self._attempt, work), *classes)
        made.description = self.say(label)
        return made

    def _attempt(self, work: Callable[[], None]) -> None:
        self._done, self._refusal = None, ""
        self.show_answer()
        self._advance(0, 1)
        try:
            work()
        except Refused as refused:
            self._refusal = str(refused)
        finally:
            show(self._progress, False)
        self.show_answer()

    def _advance(self, done: int, total: int) -> None:
        self._progress.value = round(done / max(total, 1), 2)
        show(self._progress, True)

    def _into(self, folder: Path) -> SiteView:
        language = self._language.value
        return self.asker.campaign.publish(folder, progress=self._advance, language=language)

    def _publish(self) -> None:
        typed = self._folder.value.strip().strip('"')  # Windows copies a path with quotes.
        if not typed:
            raise Refused(self.say(_("Say which folder it goes in.")))
        # Unlike Path's, this leaves alone a ~name that is nobody's.
        self._done = self._into(self._beside / os.path.expanduser(typed))  # noqa: PTH111

    def _download(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            self._into(Path(folder))
            self._transfer.download(f"{self._name}.zip", zipped(Path(folder)))

    def answer(self) -> str:
        if self._refusal:
            return self.fragment("notice", text=self._refusal, kind="refused")
        said = "\n".join(map(self.say, site_lines(self._done))) if self._done else ""
        kind = "past" if self._done and self._done.notice else ""
        return "".join([self.whole_story(), self.fragment("notice", text=said, kind=kind)])

"""Puts the rules' wordings into English or Spanish."""

import inspect
import locale
import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rules.core.campaign import LANGUAGES
from rules.core.system import System
from rules.core.text import Joined, Key, Named, RowText, Term, Text, Who, Wording, _, folded
from rules.core.world import World

SOURCE = "en"
CODES = tuple(term.id for term in LANGUAGES)
SHARED_CATALOGUES = Path(__file__).parent / "locale"


def catalogues_of(system: System) -> Path:
    return Path(inspect.getfile(type(system))).parent / "locale"


@cache
def _messages(folder: Path, language: str) -> dict[tuple[str | None, str], str]:
    file = folder / f"{language}.po"
    if language == SOURCE or not file.exists():
        return {}
    from babel.messages.pofile import read_po  # Slow to import, and English never needs it.

    messages: dict[tuple[str | None, str], str] = {}
    with file.open("rb") as source:
        for message in read_po(source):
            ids = [message.id] if isinstance(message.id, str) else message.id
            texts = [message.string] if isinstance(message.string, str) else message.string or ()
            for key, text in zip(ids, texts, strict=False):
                if key and text:
                    messages[message.context, key] = text
    return messages


def user_language() -> str:
    """For what is said before any campaign is open."""
    variables = ("CAMPAIGN_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    setting = next(filter(None, map(os.environ.get, variables)), None) or locale.getlocale()[0]
    return "es" if (setting or "").lower().startswith(("es", "spanish")) else SOURCE


@dataclass(frozen=True)
class Voice:
    """Speaks one language. With a world, it can name its sheets: all, or the `seen` ones."""

    language: str = SOURCE
    system: System | None = None
    world: World | None = None
    seen: frozenset[str] | None = None

    def translate(self, template: str, context: str | None = None) -> str:
        if self.language == SOURCE:
            return template
        key = context, template
        own = self.system and _messages(catalogues_of(self.system), self.language).get(key)
        return own or _messages(SHARED_CATALOGUES, self.language).get(key, template)

    def spellings(self, key: Key) -> list[str]:
        """The ways to type a verb or key in this language, the usual one first."""
        return self.translate(key.word, "verb" if key.verb else "key").split("|")

    def say(self, wording: Wording) -> str:
        match wording:
            case str() | int():
                return str(wording)
            case Text():
                many = wording.plural is not None and wording.values["count"] != 1
                template = self.translate((many and wording.plural) or wording.template)
                return template.format_map({k: self.say(v) for k, v in wording.values.items()})
            case Who():
                known = self.world is not None and self._sees(wording)
                return self.world.sheet(wording.id).name if known and self.world else self.someone
            case Named():
                return self.say(self.system.term(wording.id).label) if self.system else wording.id
            case Key():
                return self.spellings(wording)[0]
            case RowText():
                return self._row_text(wording)
            case Joined():
                return wording.separator.join(map(self.say, wording.parts))
        return ", ".join(self.say(each) for each in wording if self._sees(each))

    def sentence(self, wording: Wording) -> str:
        said = self.say(wording).strip()
        return said[0].upper() + said[1:] if said.startswith(f"{self.someone} ") else said

    @property
    def someone(self) -> str:
        return self.say(_("someone"))

    def _sees(self, wording: Wording) -> bool:
        return not isinstance(wording, Who) or self.seen is None or wording.id in self.seen

    def _row_text(self, cell: RowText) -> str:
        if self.world is None:
            return ""
        table = self.world.system.all_tables[cell.table]
        text: str = getattr(table.rows(self.world).get(cell.row), "text", "")
        is_stock = text == getattr(table.stock.get(cell.row), "text", None)
        return self.translate(text) if is_stock else text


def voices(system: System) -> Iterator[Voice]:
    """Every language, English first: most look-ups end there, with no catalogue read."""
    return (Voice(code, system) for code in CODES)


def names_of(term: Term, voice: Voice) -> set[str]:
    """How a term may be typed in one language, folded."""
    return {folded(name) for name in (term.id, voice.say(term.label), *term.aliases)}

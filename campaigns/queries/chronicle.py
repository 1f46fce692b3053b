"""A viewer's whole story, read once and then kept up to date."""

from bisect import bisect_left
from dataclasses import dataclass, field, replace

from campaigns.views.narration import Narrated
from campaigns.views.sight import Sight
from campaigns.views.story import Story


@dataclass
class Chronicle:
    """It adds what takes the whole story to know: combats' numbers, and where rounds began."""

    story: Story
    sight: Sight
    language: str
    _entries: list[Narrated] = field(default_factory=list)
    _combats: dict[str, int] = field(default_factory=dict)
    _rounds: set[tuple[str, int]] = field(default_factory=set)

    def up_to(self, head: int) -> list[Narrated]:
        known = self._entries
        in_force = bisect_left(known, True, key=lambda each: not self._is_in_force(each, head))
        if in_force < len(known):
            self._entries, self._combats, self._rounds = [], {}, set()
            for entry in known[:in_force]:
                self._add(entry)
        after = self._entries[-1].number if self._entries else 0
        for entry in self.story.onwards(head, after, self.sight, self.language):
            self._add(entry)
        return list(self._entries)

    def _is_in_force(self, entry: Narrated, head: int) -> bool:
        return self.story.history.place(head, entry.number).version == entry.version

    def _add(self, entry: Narrated) -> None:
        gist = entry.gist
        numbers = tuple(
            self._combats.setdefault(key, len(self._combats) + 1) for key in gist.combats
        )
        if not self._rounds.issuperset(gist.rounds):
            self._rounds.update(gist.rounds)
            gist = replace(gist, kinds=gist.kinds | {"round"})
        self._entries.append(replace(entry, gist=gist, combats=numbers))

"""A viewer's Views one after another, for the price of what changes between them."""

from collections.abc import Iterator, Mapping

from campaigns.language import Voice
from campaigns.views.models import SheetView, View
from campaigns.views.narration import narrate
from campaigns.views.pictures import pictures_of
from campaigns.views.sheets import Looking
from campaigns.views.sight import Sight
from campaigns.views.story import Story
from ledger.history import History
from ledger.records import Record, State, fold
from rules.core.event import Event
from rules.core.sheets import Sheet
from rules.core.world import World


class _Watched(Mapping[str, Record]):
    """A state that notes which aggregates are read, since a sheet's view may draw on any."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.read: set[str] = set()
        self.all_read = False

    def __getitem__(self, key: str) -> Record:
        self.read.add(key)
        return self._state[key]

    def __iter__(self) -> Iterator[str]:
        self.all_read = True
        return iter(self._state)

    def __len__(self) -> int:
        self.all_read = True
        return len(self._state)


class _Cast:
    """Keeps each sheet's view until something that it was made from changes."""

    def __init__(self, history: History, sight: Sight, language: str) -> None:
        self._history, self._sight, self._language = history, sight, language
        self._pictures: tuple[set[str], dict[str, str]] = set(), {}
        self._kept: dict[str, tuple[SheetView, set[str]]] = {}
        self._seen: frozenset[str] | None = None

    def views(self, look: Looking, changed: set[str]) -> list[SheetView]:
        if look.voice.seen != self._seen:
            self._kept, self._seen = {}, look.voice.seen
        self._kept = {key: kept for key, kept in self._kept.items() if changed.isdisjoint(kept[1])}
        return [
            self._kept[sheet.id][0] if sheet.id in self._kept else self._made(look.world, sheet)
            for sheet in look.world.sheets
            if self._sight.sees(sheet)
        ]

    def pictures(self, sheets: list[SheetView]) -> dict[str, str]:
        if (keys := {each.display.portrait for each in sheets}) != self._pictures[0]:
            self._pictures = keys, pictures_of(self._history, sheets)
        return self._pictures[1]

    def _made(self, world: World, sheet: Sheet) -> SheetView:
        state = _Watched(world.state)
        watched = World(world.system, state)
        voice = Voice(self._language, world.system, watched, self._seen)
        view = Looking(watched, self._sight, voice).sheet(sheet)
        if not state.all_read:
            self._kept[sheet.id] = view, {sheet.id, *state.read}
        return view


def views_onwards(
    story: Story, head: int, after: int, sight: Sight, latest: View
) -> Iterator[View]:
    """What `build_view` gives at each position past `after`, with that one entry as its log.

    `latest` is the viewer's View at `head`.
    """
    history, language = story.history, latest.language
    start = history.place(head, after, sight.keys)
    world, cast = (
        World(story.system, history.state_at(start.version)),
        _Cast(history, sight, language),
    )
    waiting, changed = None, set[str]()
    for page in history.onwards(head, start.number):
        for entry, facts in zip(page, history.facts(page), strict=True):
            before, world = world, World(story.system, fold(world.state, facts))
            if sight.knows(entry.audience):
                if waiting:  # A position is the state just before the viewer's next entry.
                    yield _moved(waiting, before, sight, cast, changed)
                    changed = set()
                events = [fact for fact in facts if isinstance(fact, Event)]
                told = narrate(entry, events, before, world, sight, language).view
                waiting = latest.but(at=told.n, log=(told,))
            changed.update(fact.subject for fact in facts)
    if waiting:
        yield _moved(waiting, world, sight, cast, changed)


def _moved(view: View, world: World, sight: Sight, cast: _Cast, changed: set[str]) -> View:
    look = Looking(world, sight, Voice(view.language, world.system, world, sight.seen(world)))
    sheets, campaign = cast.views(look, changed), world.campaign
    combats = tuple(look.combat(each) for each in world.combats if sight.watches(world, each))
    return view.but(
        session=campaign.session,
        session_title=campaign.title if sight.knows(campaign.title_audience) else "",
        in_session=campaign.in_session,
        day=campaign.day,
        characters=tuple(s for s in sheets if s.kind == "character" and not s.retired),
        ships=tuple(s for s in sheets if s.kind == "ship" and not s.retired),
        retired=tuple(s for s in sheets if s.retired),
        combat=combats[-1] if combats else None,
        combats=combats,
        pictures=cast.pictures(sheets),
    )

"""A viewer's Views one after another, for the price of what changes between them."""

from collections.abc import Iterator

from campaigns.language import Voice
from campaigns.views.cast import sheet_views
from campaigns.views.models import SheetView, View
from campaigns.views.narration import Happening, Telling
from campaigns.views.pictures import pictures_of
from campaigns.views.sheets import Looking
from campaigns.views.sight import Sight
from campaigns.views.story import Story
from ledger.history import History
from ledger.records import fold
from rules.core.event import Event
from rules.core.world import World


class _Pictures:
    """Read again only when a portrait comes or goes."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._kept: tuple[set[str], dict[str, str]] = set(), {}

    def of(self, sheets: list[SheetView]) -> dict[str, str]:
        if (keys := {each.display.portrait for each in sheets}) != self._kept[0]:
            self._kept = keys, pictures_of(self._history, sheets)
        return self._kept[1]


def views_onwards(
    story: Story, head: int, after: int, sight: Sight, latest: View
) -> Iterator[View]:
    """What `build_view` gives at each position past `after`, with that one entry as its log.

    `latest` is the viewer's View at `head`.
    """
    history, language = story.history, latest.language
    start = history.place(head, after, sight.keys)
    world = World(story.system, history.state_at(start.version))
    waiting, pictures = None, _Pictures(history)
    for page in history.onwards(head, start.number):
        for entry, facts in zip(page, history.facts(page), strict=True):
            before, world = world, World(story.system, fold(world.state, facts))
            if sight.knows(entry.audience):
                if waiting:  # A position is the state just before the viewer's next entry.
                    yield _moved(waiting, before, sight, pictures)
                events = [fact for fact in facts if isinstance(fact, Event)]
                told = Telling(Happening(entry, events, before, world), sight).view(language)
                waiting = latest.but(at=told.n, log=(told,))
    if waiting:
        yield _moved(waiting, world, sight, pictures)


def _moved(view: View, world: World, sight: Sight, pictures: _Pictures) -> View:
    look = Looking(world, sight, Voice(view.language, world.system, world, sight.seen(world)))
    sheets, campaign = sheet_views(look), world.campaign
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
        pictures=pictures.of(sheets),
    )

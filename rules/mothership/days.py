"""What minutes, hours and days do."""

from typing import Annotated

from rules.core.action import STORY, Action
from rules.core.actions.story import PassDays
from rules.core.campaign import CAMPAIGN
from rules.core.event import Disclosure, Event, Events
from rules.core.params import Flag, Number
from rules.core.scene import Scene
from rules.core.text import Refusal, Text, _
from rules.mothership import calm, death
from rules.mothership.character import Spacer, is_aware


class Day(PassDays):
    topic = "mothership.day.1"
    summary = _("Moves on to the next day. Whoever has not rested today loses Calm.")
    rested: Annotated[bool, Flag(_("Everybody slept, though no rest was rolled."))] = False

    def effects(self, scene: Scene) -> Events:
        ended = scene.world.campaign.day - self.days
        for character in scene.world.active(Spacer):
            if calm.has_calm(character):
                # Only the day that was played is judged: in those skipped, people sleep.
                if character.rested_on != ended and is_aware(character) and not self.rested:
                    yield from calm.lose_calm(scene, character.id, "sleepless")
                yield from calm.weather_days(scene, character.id, self.days)
            yield from death.let_time_pass(scene, character.id, self.days * death.DAY)


class TimePassed(Event):
    topic = "mothership.time_passed.1"
    disclosure = Disclosure.PLAIN
    minutes: int

    def tell(self) -> Text:
        hours, minutes = divmod(self.minutes, death.HOUR)
        return _("Time passes: {hours} h {minutes} min.", hours=hours, minutes=minutes)


class Wait(Action):
    topic = "mothership.wait.1"
    verb, group = "wait", STORY
    summary = _("Lets part of a day go by, in which the unconscious may come round.")
    example = "wait hours=2"
    minutes: Annotated[int, Number(_("Minutes."), 0, death.DAY, place=True)] = 0
    hours: Annotated[int, Number(_("Hours."), 0, 24)] = 0

    def decide(self, scene: Scene) -> Events:
        minutes = self.hours * death.HOUR + self.minutes
        if not minutes:
            raise Refusal(_("Give the minutes or the hours."))
        yield TimePassed(subject=CAMPAIGN, minutes=minutes)
        for character in scene.world.active(Spacer):
            yield from death.let_time_pass(scene, character.id, minutes)

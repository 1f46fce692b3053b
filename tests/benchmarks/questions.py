"""Search, `why` and charts in a campaign that stays open, as a dashboard's does."""

from functools import partial
from statistics import median

from campaigns import Campaign
from tests.benchmarks.measuring import duration, seconds, within
from tests.benchmarks.playing import Player

QUESTIONS = {
    "Search for common words": lambda campaign: campaign.log(text="cold store", last=50),
    "Search for a word that is not there": lambda campaign: campaign.log(text="zebra", last=50),
    "Search by character and outcome": lambda campaign: campaign.log(
        who="Vasko", outcome="fumble", last=50
    ),
    "`why`, its latest 200 steps as on the page": lambda campaign: campaign.why(
        "Okafor", "health", last=200
    ),
    "`why`, every step": lambda campaign: campaign.why("Okafor", "health"),
    "Charts, drawn": lambda campaign: campaign.charts()._repr_html_(),
}


def rows(bench):
    with bench.copy(bench.largest) as path, Campaign.open(path) as table:
        player = Player(table)
        for name, question in QUESTIONS.items():
            with Campaign.open(path, read_only=True) as reader:
                first, taken = seconds(partial(question, reader)), []
                for _round in range(bench.times(7)):
                    player.step()  # So that no answer can simply be given again.
                    taken.append(seconds(partial(question, reader)))
            work = f"{name}, at {bench.largest:,}"
            yield within(work, median(taken), 0.2, f"{duration(first)}, when first asked")

"""Everyday work in the largest campaign, beside the same in the smallest."""

import random
from contextlib import ExitStack
from functools import partial
from statistics import median

from campaigns import Campaign
from ledger import snapshots
from tests.benchmarks.measuring import alternated, megabytes, probed, ratio, seconds, within
from tests.benchmarks.playing import Player

EVERYDAY = {
    "open": "Open and show",
    "entry": "One entry",
    "undo": "Undo",
    "log": "The log's last page",
}


def rows(bench):
    sizes, small = (bench.smallest, bench.largest), f"at {bench.smallest:,}"
    with ExitStack() as stack:
        paths = [stack.enter_context(bench.copy(size)) for size in sizes]
        campaigns = [stack.enter_context(Campaign.open(path)) for path in paths]

        few, many = alternated(bench.times(60), *map(_some_moment, campaigns))
        work = f"State at any entry, at {bench.largest:,}"
        yield ratio(work, many, few, small, 2)
        yield within("… in all", many, 0.05)

        # Both go on with the same seed, so that they end in the same kind of play.
        players = [Player(campaign, seed=2) for campaign in campaigns]
        for player in players:
            player.play(110)

        few, many = _everyday(bench.times(9), paths, players)
        for key, name in EVERYDAY.items():
            yield ratio(f"{name}, at {bench.largest:,}", many[key], few[key], small, 1.5)
        peak = "undo memory"
        yield ratio("… peak memory of all four", many[peak], few[peak], small, 1.5, megabytes)

        amended = [[_amended(player) for player in players] for _ in range(bench.times(9))]
        few, many = map(median, zip(*amended, strict=True))
        yield ratio(f"Amend 100 entries back, at {bench.largest:,}", many, few, small, 1.5)
        yield within("… in all", many, 0.2)


def _some_moment(campaign):
    rng, entries = random.Random(1), campaign.view().entries
    return lambda: campaign.view(at=rng.randint(1, entries))


def _everyday(rounds, paths, players):
    """Play goes on between the rounds, so that they fall at every distance from a snapshot."""
    found = [[] for _path in paths]
    for _round in range(rounds):
        for path, player, figures in zip(paths, players, found, strict=True):
            figures.append(probed("everyday", path))
            for _step in range(snapshots.INTERVAL // rounds - 2):
                player.step()
    return [{key: median(each[key] for each in runs) for key in runs[0]} for runs in found]


def _amended(player):
    """The same line with a remark: nothing is refused, and all 100 later ones are decided again."""
    for _step in range(11):
        player.step()
    campaign = player.campaign
    entry = campaign.view(at=campaign.view().entries - 100, log=1).log[0]
    line = entry.line if entry.reason else f'{entry.line} reason="Second thoughts"'
    return seconds(partial(campaign.amend, entry.n, line, drop_refused=True))

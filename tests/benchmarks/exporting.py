"""Work that reads the whole story: an entry should cost the same however many there are."""

from functools import partial

from campaigns import Campaign
from tests.benchmarks.measuring import Row, duration, seconds
from tests.benchmarks.playing import Player

LINEAR = 1.25


def rows(bench):
    largest = bench.sizes[-2:]
    yield _linear(bench, "Verify", largest, lambda campaign, out: campaign.verify())
    yield _linear(bench, "Export the archive", largest, partial(_export, "archive"))
    # These word every entry, which would take minutes at the largest size.
    smallest = bench.sizes[:2]
    yield _linear(bench, "Export Markdown", smallest, partial(_export, "markdown"))
    yield from _published(bench, smallest)


def _published(bench, sizes):
    with bench.scratch() as folder, Campaign.open(bench.campaign(sizes[0])) as campaign:
        few = seconds(partial(campaign.publish, folder))
    with bench.copy(sizes[-1]) as path, Campaign.open(path) as campaign:
        site = path.with_name("site")
        many = seconds(partial(campaign.publish, site))
        yield _row("Publish", sizes, few, many)
        before = _files(site)
        Player(campaign).play(bench.times(150))
        again = seconds(partial(campaign.publish, site))
        after = _files(site)
    written = [key for key in after if before.get(key) != after[key]]
    needless = [key for key in written if key in before and before[key][0] == after[key][0]]
    yield Row(
        "… again, after one more session",
        f"{duration(again)}; {len(written)} files written, {len(needless)} of them unchanged",
        f"{duration(many)}; {len(before)} files",
        "only what changed",
        not needless,
    )


def _files(folder):
    """What each holds, and when it was written."""
    files = (each for each in folder.rglob("*") if each.is_file())
    return {each: (hash(each.read_bytes()), each.stat().st_mtime_ns) for each in files}


def _export(format, campaign, out):
    campaign.export(out, format)


def _linear(bench, name, sizes, work):
    def taken(size):
        with bench.scratch() as folder, Campaign.open(bench.campaign(size)) as campaign:
            return seconds(partial(work, campaign, folder / "out"))

    before, many, after = taken(sizes[0]), taken(sizes[-1]), taken(sizes[0])
    return _row(name, sizes, (before + after) / 2, many)


def _row(name, sizes, few, many):
    small, large = sizes[0], sizes[-1]
    times = (many / large) / (few / small)
    return Row(
        f"{name}, {large:,} entries",
        f"{duration(many)} ({times:.2f}× for each entry)",
        f"{duration(few)}, at {small:,}",
        f"linear: ≤ {LINEAR}×",
        times <= LINEAR,
    )

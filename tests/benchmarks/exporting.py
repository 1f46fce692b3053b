"""Work that reads the whole story: an entry should cost the same however many there are."""

from functools import partial

from campaigns import Campaign
from tests.benchmarks.measuring import Row, duration, seconds

LINEAR = 1.25


def rows(bench):
    largest = bench.sizes[-2:]
    yield _linear(bench, "Verify", largest, lambda campaign, out: campaign.verify())
    yield _linear(bench, "Export the archive", largest, partial(_export, "archive"))
    yield _linear(bench, "Export Markdown", largest, partial(_export, "markdown"))


def _export(format, campaign, out):
    campaign.export(out, format)


def _linear(bench, name, sizes, work):
    def taken(size):
        with bench.scratch() as folder, Campaign.open(bench.campaign(size)) as campaign:
            return seconds(partial(work, campaign, folder / "out"))

    small, large = sizes[0], sizes[-1]
    before, many, after = taken(small), taken(large), taken(small)
    few = (before + after) / 2
    times = (many / large) / (few / small)
    return Row(
        f"{name}, {large:,} entries",
        f"{duration(many)} ({times:.2f}× for each entry)",
        f"{duration(few)}, at {small:,}",
        f"linear: ≤ {LINEAR}×",
        times <= LINEAR,
    )

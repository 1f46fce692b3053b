"""The benchmark still runs. Its figures are not judged here."""

from campaigns import Campaign
from tests.benchmarks.measuring import python

WITHOUT_A_BROWSER = ("appending", "scaling", "replaying", "questions", "starting", "exporting")


def test_it_plays_a_campaign_and_prints_a_table(tmp_path):
    options = ("--sizes", 200, "--effort", 0.02, "--keep", tmp_path, "--rows", *WITHOUT_A_BROWSER)
    table = [row for row in python("-m", "tests.benchmarks", *options).split("\n") if "|" in row]
    assert len(table) > 20
    assert {row.count("|") for row in table} == {6}
    assert "| … Jupyter's packages among them | none |  | none | met |" in table
    with Campaign.open(tmp_path / "200.campaign") as campaign:
        view = campaign.view()
        assert (view.entries, len(view.characters) + len(view.ships)) == (200, 50)
        assert any(each.kind == "undo" for each in campaign.log(audit=True))

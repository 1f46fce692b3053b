"""What needs no browser. `tests/browser` drives the real pages."""

import pytest
from ipywidgets.widgets.widget import _instances

from campaigns import Campaign, examples, systems
from campaigns.desk import Desk
from widgets import GmDashboard, PlayersDashboard


@pytest.fixture
def board(campaign, system):
    examples.play(campaign, examples.script(system, "en"))
    made = GmDashboard(campaign)
    yield made
    made.close()


@pytest.mark.parametrize("system", systems.installed())
def test_every_action_has_a_form_and_none_leaves_widgets_behind(board, campaign):
    forms, before = board._forms, (len(_instances), campaign.view().version)
    for verb, action in Desk(campaign).system.actions.items():
        forms._chooser.value = verb
        names = {control.field.name for control in forms._controls}
        assert names == {*action.model_fields, "secret", "to", "reason", "force", "dice", "total"}
        assert forms._written(action) == verb
    forms._chooser.value = ""
    assert (len(_instances), campaign.view().version) == before


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("name", ["secret", "Smith, John", 'The "Rat" \\', "round", "a=b"])
def test_a_form_writes_any_name_so_that_it_reads_back(campaign, name, language):
    board = GmDashboard(campaign, language=language)

    def send(verb, **values):
        board._forms._chooser.value = verb
        for control in board._forms._controls:
            if control.field.name in values:
                control.widget.value = values[control.field.name]
        board._forms._log_button.click()

    send("add", name=name)
    send("damage", who=[name], amount="1d4 + 1", dice="3", reason="a, b")
    assert campaign.show(name).pools["health"].value == 6
    assert [(entry.secret, entry.reason) for entry in campaign.log()] == [
        (False, None),
        (False, "a, b"),
    ]
    board.close()


def test_a_whisper_form_whose_player_is_gone_does_not_become_public(board, campaign):
    forms = board._forms
    forms._chooser.value = "note"
    controls = {control.field.name: control.widget for control in forms._controls}
    controls["text"].value, controls["to"].value = "psst", ["Ana"]
    campaign.do("edit Maud player=Cy")
    board.refresh()
    forms._log_button.click()
    assert campaign.log(text="psst", viewer="players") == []


def test_an_undo_from_a_page_that_is_behind_is_refused(board, campaign, file):
    with Campaign.open(file) as terminal:
        terminal.do("note elsewhere")
    board._steps._buttons["undo"].click()
    assert campaign.log()[-1].text == "elsewhere"
    assert board._steps._buttons["undo"].description == "Undo: note elsewhere"


def test_nothing_is_logged_from_the_past_whatever_the_browser_sends(board, campaign):
    version = campaign.view().version
    board._timeline._slider.value = 3
    board._bar._received(None, {"type": "submit", "line": "note x", "typed": True}, [])
    board._steps._buttons["undo"].click()
    assert campaign.view().version == version
    board._steps._cut.click()
    assert campaign.view().entries == 3


def test_no_widget_of_the_players_page_holds_a_secret(campaign):
    examples.play(campaign, examples.script("freeform", "en"))
    before = set(_instances)
    board = PlayersDashboard(campaign)
    states = repr([_instances[key].get_state() for key in set(_instances) - before])
    assert "Maud" in states
    assert not any(secret in states for secret in ("Troll", "goats", "breathing", "dice="))
    board.close()
    assert set(_instances) == before


def test_a_view_draws_itself_in_a_notebook_with_text_escaped(campaign):
    campaign.do('add "<img src=x>"', 'note "<script>"')
    html = campaign.view(log=5)._repr_html_()
    assert "&lt;img src=x&gt;" in html and "&lt;script&gt;" in html
    assert "<img" not in html and "<script" not in html

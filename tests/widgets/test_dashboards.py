"""What needs no browser. `tests/browser` drives the real pages."""

from html import unescape

import pytest
from ipywidgets.widgets.widget import _instances

from campaigns import Campaign, Refused, examples, systems
from campaigns.desk import Desk
from widgets import GmDashboard, PlayersDashboard
from widgets.panels import questions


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


@pytest.fixture
def gm(campaign):
    campaign.do("add Ana health=30", "damage Ana 1", "damage Ana 2", "note last")
    made = GmDashboard(campaign)
    yield made
    made.close()


def correct(gm, number):
    gm._asked("correct", str(number), "")
    return gm._story._panel


def lines(campaign):
    return [entry.line for entry in campaign.log()][1:]


@pytest.mark.parametrize(("how", "left"), [("strike", []), ("amend", ["damage Ana 5"])])
def test_the_correct_panel_follows_its_entry_to_a_new_number(gm, campaign, how, left):
    panel = correct(gm, 3)
    panel._line.value = "damage Ana 5"
    campaign.insert(2, "note first")
    gm.refresh()
    assert panel._how.description == "Entry 4"
    panel._how.value = how
    panel._preview.click()
    panel._apply.click()
    assert lines(campaign) == ["note first", "damage Ana 1", *left, "note last"]


def test_a_correction_from_a_page_that_is_behind_touches_no_other_entry(gm, campaign):
    campaign.insert(2, "note first")
    panel, before = correct(gm, 3), lines(campaign)
    panel._how.value = "strike"
    panel._preview.click()
    panel._apply.click()
    assert lines(campaign) == before
    gm.refresh()
    panel._how.value = "amend"
    assert (panel._how.description, panel._line.value) == ("Entry 4", "damage Ana 2")


def test_the_correct_panel_takes_up_an_amendment_made_elsewhere(gm, campaign):
    panel = correct(gm, 3)
    campaign.amend(3, "damage Ana 9")
    gm.refresh()
    assert panel._line.value == "damage Ana 9"


def test_the_correct_panel_of_an_undone_entry_says_so_and_does_nothing(gm, campaign):
    panel = correct(gm, 4)
    campaign.undo()
    campaign.do("note another")
    gm.refresh()
    panel._preview.click()
    panel._apply.click()
    assert "undone or struck" in panel._answer.value
    assert lines(campaign)[-1] == "note another"


def test_unused_dice_are_listed_a_roll_to_a_row_below_the_sheets(gm, campaign):
    campaign.do("damage Ana 3d6 dice=1,2,3")
    gm.refresh()
    panel = correct(gm, 5)
    panel._how.value = "strike"
    panel._preview.click()
    assert panel._answer.value.index("Sheets, as") < panel._answer.value.index("d6 1, 2, 3</li>")


@pytest.mark.parametrize("kind", [questions.Charts, questions.Recap])
def test_in_the_past_an_answer_says_that_it_runs_on(gm, kind):
    gm._story.open_panel(kind)
    assert "This includes" not in gm._story._panel._answer.value
    gm._timeline._slider.value = 2
    assert "This includes what happened after entry 2." in gm._story._panel._answer.value


@pytest.mark.parametrize("dice", ["1000d1000", "1d6/0"])
def test_a_form_says_why_it_has_no_odds(gm, campaign, dice):
    forms = gm._forms
    forms._chooser.value = "roll"
    assert "cl-foresight" not in forms._line.value
    forms._controls[0].widget.value = dice
    with pytest.raises(Refused) as refused:
        campaign.odds(f"roll {dice}")
    assert str(refused.value).splitlines()[0] in unescape(forms._line.value)


def test_a_form_that_rolls_nothing_has_no_odds_and_no_complaint(gm):
    gm._forms._chooser.value = "note"
    gm._forms._controls[0].widget.value = "hello"
    assert "cl-foresight" not in gm._forms._line.value

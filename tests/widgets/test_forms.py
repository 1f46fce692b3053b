"""Forms, builders, rule tables and options."""

from html import unescape

import pytest
from ipywidgets.widgets.widget import _instances

from campaigns import Refused, offers, systems
from campaigns.desk import Desk
from rules.core.action import Manner
from widgets import GmDashboard


def form_for(board, verb, about=""):
    board._asked("form", verb, about)
    return board._drawer.panel


def fields(form):
    return {control.field.name: control.widget for control in form._fields}


def send(form, **values):
    form._show_more()
    for name, value in values.items():
        fields(form)[name].value = value
    form._log_button.click()


@pytest.mark.parametrize("system", systems.installed())
def test_every_form_and_page_opens_and_leaves_no_widget_behind(board, campaign):
    before, system = (len(_instances), campaign.view().version), Desk(campaign).system
    for verb, action in system.actions.items():
        form = form_for(board, verb)
        assert set(fields(form)) == set(action.model_fields)
        assert form._written().startswith(verb)
    form._show_more()
    assert set(fields(form)) > set(Manner.model_fields)
    listed = {
        "sheets": [each.name for each in campaign.view().characters],
        "builders": [each.verb for each in offers.builders(system)],
        "rules": system.all_tables,
    }
    for tab in board._tabs:
        for part in range(len(tab.parts)):
            board._asked("tab", tab.id, str(part))
        for each in listed.get(tab.id, ()):
            board._asked("pick", each, "")
            assert f'data-about="{each}" aria-current' in unescape(board._page.panel._answer.value)
    board._asked("tab", "table", "")
    assert (len(_instances), campaign.view().version) == before


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("name", ["secret", "Smith, John", 'The "Rat" \\', "round", "a=b"])
def test_a_form_writes_any_name_so_that_it_reads_back(campaign, name, language):
    board = GmDashboard(campaign, language=language)
    send(form_for(board, "add"), name=name)
    send(form_for(board, "damage"), who=[name], amount="1d4 + 1", dice="3", reason="a, b")
    assert campaign.show(name).pools["health"].value == 6
    marks = [(entry.secret, entry.reason) for entry in campaign.log()]
    assert marks == [(False, None), (False, "a, b")]
    board.close()


def test_a_whisper_form_whose_player_is_gone_does_not_become_public(board, campaign):
    form = form_for(board, "note")
    form._show_more()
    fields(form)["text"].value, fields(form)["to"].value = "psst", ["Ana"]
    campaign.do("edit Maud player=Cy")
    board.refresh()
    form._log_button.click()
    assert campaign.log(text="psst", viewer="players") == []


def test_a_refused_form_keeps_what_was_typed_and_says_why(gm):
    form = form_for(gm, "damage")
    send(form, who=["Ana"], amount="2d")
    assert gm._drawer.panel is form and fields(form)["amount"].value == "2d"
    assert 'role="alert"' in form._answer.value


@pytest.mark.parametrize("dice", ["1000d1000", "1d6/0"])
def test_a_form_says_why_it_has_no_odds(gm, campaign, dice):
    form = form_for(gm, "roll")
    assert "cl-foresight" not in form._answer.value
    fields(form)["expression"].value = dice
    with pytest.raises(Refused) as refused:
        campaign.odds(f"roll {dice}")
    assert str(refused.value).splitlines()[0] in unescape(form._answer.value)


def test_a_form_that_rolls_nothing_has_no_odds_and_no_complaint(gm):
    form = form_for(gm, "note")
    fields(form)["text"].value = "hello"
    assert "cl-foresight" not in form._answer.value


def test_forms_offer_what_is_possible_now(gm, campaign):
    gm._asked("menu", "", "")
    assert 'data-about="next"' not in gm._drawer.panel._answer.value
    campaign.do("add Bo", "combat start Ana")
    gm.refresh()
    assert 'data-about="next"' in gm._drawer.panel._answer.value
    assert "Ana" not in fields(form_for(gm, "join"))["who"].options
    assert "Bo" not in fields(form_for(gm, "leave"))["who"].options


def test_an_edit_form_shows_the_notes_and_can_empty_them(gm, campaign):
    campaign.do('edit Ana notes="A spy" player=Cy')
    form = form_for(gm, "edit", "Ana")
    assert (fields(form)["notes"].value, form._written()) == ("A spy", "edit Ana")
    send(form, notes="")
    assert (campaign.show("Ana").notes, campaign.show("Ana").player) == ("", "Cy")


@pytest.mark.parametrize("system", ["mothership"])
def test_rows_and_options_start_as_they_stand_and_only_changes_are_logged(board, campaign):
    form = form_for(board, "table gear", "revolver")
    assert fields(form)["damage"].value == "3d10"
    send(form, damage="4d10")
    board._asked("tab", "rules", "")
    board._asked("pick", "gear", "")
    assert board._page.panel._answer.value.count("house rule") == 1
    board._asked("tab", "settings", "")
    send(board._page.panel.children[1], session_xp="3")
    lines = [entry.line for entry in campaign.log(last=2)]
    assert lines == ["table gear Revolver damage=4d10", "option session_xp=3"]


def test_a_builder_shows_the_sheet_before_it_is_made(gm, campaign):
    gm._asked("tab", "builders", "")
    form = gm._page.panel.children[1]
    fields(form)["name"].value = "Cy"
    assert '<article class="cl-sheet unhurt" aria-label="Cy">' in form._answer.value
    assert len(campaign.view().characters) == 1

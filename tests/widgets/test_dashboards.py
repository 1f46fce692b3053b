"""What needs no browser. `tests/browser` drives the real pages."""

import ipywidgets
import pytest
from ipywidgets.widgets.widget import _instances

from campaigns import Campaign, examples
from widgets import GmDashboard, PlayersDashboard
from widgets.table import Patched


def test_an_undo_from_a_page_that_is_behind_is_refused(board, campaign, file):
    with Campaign.open(file) as terminal:
        terminal.do("note elsewhere")
    board._steps._buttons["undo"].click()
    assert campaign.log()[-1].text == "elsewhere"
    assert board._steps._buttons["undo"].description == "Undo: note elsewhere"


def test_nothing_is_logged_from_the_past_whatever_the_browser_sends(board, campaign):
    version = campaign.view().version
    board._timeline._slider.value = 3
    board._bar._received(None, {"type": "submit", "line": "note x", "key": "k", "typed": True}, [])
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


def correct(gm, number):
    gm._asked("correct", str(number), "")
    return gm._drawer.panel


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


@pytest.mark.parametrize("system", ["mothership"])
def test_markup_in_names_and_notes_stays_text_on_every_page(campaign):
    name = "<u onclick='x'>[b]*A*"
    campaign.do(
        f'option name="{name}"',
        f'add "{name}" player="{name}" notes="{name}" trained="{name}"',
        f'add "{name}2" npc',
        f'session start "{name}"',
        f'item "{name}" "{name}"',
        f'condition "{name}" "{name}"',
        f'table random "{name}" results="{name}"',
        f'combat start "{name}" "{name}2"',
        f'whisper "{name}" "{name}" reason="{name}"',
    )
    before, drawn = set(_instances), []
    gm, theirs = GmDashboard(campaign), PlayersDashboard(campaign, f"player:{name}")

    def look():
        for widget in (_instances[key] for key in set(_instances) - before):
            if isinstance(widget, ipywidgets.HTML | Patched):
                drawn.append(widget.value)
            if getattr(widget, "description_allow_html", False):
                drawn.append(widget.description)

    gm._scribe.table_dice = True
    gm._submit(f'check "{name}" combat')
    for ask in (("target", f"{name}2", ""), ("why", name, "health"), ("form", "edit", name)):
        gm._asked(*ask)
        look()
    for board in (gm, theirs):
        for tab in board._tabs:
            for part in range(len(tab.parts)):
                board._asked("tab", tab.id, str(part))
                board._asked("pick", "random", "")
                look()
        board.close()
    assert any("&lt;u onclick=&#39;x&#39;&gt;" in each for each in drawn)
    assert not any("<u " in each or "'x'" in each for each in drawn)

"""The Forum and Site pages, without a browser."""

import io
import zipfile

import pytest

from campaigns import examples, systems
from widgets import GmDashboard


@pytest.fixture
def panel(campaign):
    boards = []

    def panel(tab, language="en"):
        boards.append(board := GmDashboard(campaign, language=language))
        board._asked("tab", tab, "0")
        return board, board._page.panel

    yield panel
    for board in boards:
        board.close()


def enter(posts, who, verb, **values):
    form = posts._form
    assert posts.asked("poster", who, "")
    form._verb.value = verb
    for key, value in values.items():
        getattr(form, f"_{key}").value = value
    form._main.click()
    return form._said.value


@pytest.fixture
def system():
    return "mothership"


@pytest.fixture
def fight(campaign):
    campaign.do('add "secret" combat=40', 'add "Smith, J." npc health=30', "combat start s*")
    return campaign


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_round_is_entered_resolved_and_copied(fight, panel, language):
    board, posts = panel("forum", language)
    enter(posts, "secret", "pass")
    enter(posts, "secret", "attack", target="Smith, J.", instead=True, link="https://a.org/?b=c,d")
    enter(posts, "secret", "declare dice", dice="[21] 1")
    enter(posts, "Smith, J.", "roll", rest="d20", dice="7", secret=True)
    (roster,) = posts._forum.rosters()
    assert [(e.dice, e.post, e.secret) for each in roster.posters for e in each.held] == [
        ((21, 1), "https://a.org/?b=c,d", False),
        ((7,), None, True),
    ]
    assert f'data-run="{roster.resolve_round}"' in posts._roster.value
    assert board._submit(roster.resolve_round).ok
    assert posts._clipboard.content["text"] == fight.post(round=1, language=language)
    posts._format.value = "html"
    assert posts._clipboard.content == {
        "text": fight.post("text", language=language),
        "html": fight.post("html", language=language),
        "rich": True,
    }


def test_a_refused_post_stays_in_the_form_and_withdraws_nothing(fight, panel):
    _board, posts = panel("forum")
    enter(posts, "secret", "pass")
    version = fight.view().version
    assert "http://" in enter(posts, "secret", "pass", instead=True, link="javascript:x")
    assert posts._form._link.value == "javascript:x"
    assert "faces alone" in enter(posts, "secret", "declare dice", dice="[21] + 1")
    assert "Choose who" in enter(posts, "secret", "")
    assert fight.view().version == version


@pytest.mark.parametrize("ticked", [False, True])
def test_the_pages_secret_switch_holds_for_posts(fight, panel, ticked):
    board, posts = panel("forum")
    board._scribe.secret = True
    enter(posts, "secret", "pass", secret=ticked)
    assert [(each.secret, "pass" in each.text) for each in fight.log(last=1)] == [(True, True)]


@pytest.mark.long
@pytest.mark.parametrize("system", systems.installed())
def test_each_verb_on_offer_writes_a_line_that_names_its_fighter(campaign, panel, system):
    examples.play(campaign, examples.script(system, "en"))
    _board, posts = panel("forum")
    form = posts._form
    for name, _id in form._who.options:
        form.choose(name)
        for _label, verb in form._verb.options[1:]:
            form._verb.value = verb
            (line,) = form._lines(form._desk.world(), held=False)
            assert line.startswith(verb) and name in line


def test_the_site_goes_beside_the_campaign_or_into_a_zip(fight, panel, file):
    _board, site = panel("share")
    site._attempt(site._publish)
    index = file.with_name("game-site") / "index.html"
    assert str(index) in site._answer.value
    downloads = {}
    site._transfer.download = downloads.__setitem__
    site._attempt(site._download)
    assert (
        zipfile.ZipFile(io.BytesIO(downloads["game-site.zip"])).read(index.name)
        == index.read_bytes()
    )
    site._folder.value = file.name
    site._attempt(site._publish)
    assert "not a folder" in site._answer.value

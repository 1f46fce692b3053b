"""The published site, opened from its folder."""

import re

import pytest
from playwright.sync_api import expect

from campaigns import examples


def test_a_player_reads_searches_and_replays_it_from_files(browser, campaign, tmp_path):
    name = "<img src=x onerror=alert(1)>"
    campaign.do("add Íñigo health=60", f'add "{name}" npc', 'session start "The derelict"')
    campaign.do("damage Íñigo 15", "session start", "heal Íñigo 5", f'note "{name} hums"')
    folder = tmp_path / "a site ñ"
    campaign.publish(folder)
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        page, faults = context.new_page(), []
        page.on("request", lambda r: r.url.startswith(folder.as_uri()) or faults.append(r.url))
        for event in ("pageerror", "console", "requestfailed", "dialog"):
            page.on(event, lambda fault: faults.append(fault))
        page.goto((folder / "index.html").as_uri())
        page.get_by_role("button", name="Light or dark").click()
        page.get_by_role("link", name="Sheet of Íñigo").click()
        expect(page.locator(".cl-sheet")).to_contain_text("50/60")
        expect(page.locator("body")).to_have_css("color-scheme", "dark")

        page.get_by_role("link", name="Search").click()
        page.get_by_role("searchbox").fill("onerror HUMS")
        expect(page.locator("#found li")).to_contain_text([f"{name} hums"])
        page.get_by_role("searchbox").fill("inigo damage")
        page.get_by_role("link", name="Session 1: The derelict").click()
        expect(page.locator(".cl-found")).to_contain_text("Íñigo takes 15 damage")

        page.get_by_role("link", name="Replay this session").click()
        card = page.get_by_role("article", name="Íñigo")
        expect(card).to_contain_text("60/60")
        page.get_by_role("button", name="Next entry").click()
        expect(card).to_contain_text("45/60")
        page.get_by_role("slider").fill("6")
        expect(card).to_contain_text("50/60")
        page.get_by_role("button", name="Previous entry").click()
        expect(card).to_contain_text("45/60")
        expect(page.get_by_role("article", name=name)).to_be_visible()
        expect(page).to_have_url(re.compile("#5$"))
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert not faults

        (folder / "data" / "replay-1.js").unlink()
        page.get_by_role("slider").fill("1")
        expect(page.get_by_role("alert")).to_contain_text("Reload the page")


@pytest.mark.long
@pytest.mark.parametrize(("system", "theme"), [("mothership", "light"), ("darlands", "dark")])
def test_no_page_has_anything_serious_for_axe(browser, axe, campaign, tmp_path, system, theme):
    examples.play(campaign, examples.script(system, "en"))
    campaign.publish(tmp_path / "site")
    with browser.new_context(color_scheme=theme) as context:
        page = context.new_page()
        for file in sorted((tmp_path / "site").glob("*.html")):
            page.goto(f"{file.as_uri()}?q=round#44")
            if file.stem in ("search", "replay"):
                expect(page.locator(".cl-log li").first).to_be_visible()
            assert axe(page) == [], file.name

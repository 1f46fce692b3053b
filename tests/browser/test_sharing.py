"""Links, notices and coming back, in Chromium. The servers' own guards are in tests/apps."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from campaigns import Campaign
from tests.serving import Served
from tests.wire import eventually

pytestmark = [pytest.mark.xdist_group("browser"), pytest.mark.long]


@pytest.fixture
def tab(browser):
    """Opens tabs in one browser profile. Each keeps every body and frame that it receives."""
    context = browser.new_context()
    context.set_default_timeout(60_000)

    def tab(url, script=""):
        page = context.new_page()
        page.add_init_script(script)
        page.responses, page.frames_received = [], []
        page.on("requestfinished", lambda request: page.responses.append(request.response()))
        page.on(
            "websocket", lambda ws: ws.on("framereceived", lambda f: page.frames_received.append(f))
        )
        page.goto(url)
        return page

    yield tab
    assert context.cookies() == []
    context.close()


def received(page):
    bodies = (each.body() for each in page.responses if each.url.startswith("http"))
    return b"".join([*bodies, *page.frames_received])


def test_the_gm_hands_out_links_and_takes_one_back(tab, campaign, file):
    campaign.do(
        "add Aldo player=Ana", "add Berta player=Bo", "whisper Ana XYZZY", "whisper Bo PLUGH"
    )
    with Served("serve", file) as served:
        gm = tab(served.gm)
        gm.get_by_role("button", name="Share").click()
        gm.get_by_role("button", name="Let phones in").click()
        eventually(lambda: served.listening() == ["127.0.0.1", "0.0.0.0"])
        gm.get_by_role("button", name="Shut phones out").click()
        eventually(lambda: served.listening() == ["127.0.0.1", "127.0.0.1"])
        expect(gm.get_by_role("button", name="Let phones in")).to_be_focused()
        expect(gm.get_by_label("Link: The whole table")).to_have_value(served.players)

        # As on plain HTTP, which has no clipboard API.
        gm.evaluate("delete Navigator.prototype.clipboard")
        card = gm.get_by_role("article", name="Ana")
        card.get_by_role("button", name="Copy the link").click()
        expect(card).to_contain_text("Copied.")
        gm.locator(".cl-command input").press("ControlOrMeta+v")
        ana = tab(gm.locator(".cl-command input").input_value())
        bo = tab(gm.get_by_label("Link: Bo").input_value())
        campaign.do("whisper Aldo XYZZY-2", "whisper Berta PLUGH-2")
        expect(ana.get_by_role("main")).to_contain_text("XYZZY-2")
        expect(bo.get_by_role("main")).to_contain_text("PLUGH-2")
        assert b"XYZZY" not in received(bo) and b"PLUGH" not in received(ana)

        card.get_by_role("button", name="Revoke").click()
        card.get_by_role("button", name="Yes, revoke it").click()
        expect(ana.get_by_role("heading", level=1)).to_have_text(
            "This link does not open the campaign"
        )
        campaign.do("note Onwards")
        expect(bo.get_by_role("main")).to_contain_text("Onwards")
        bo.close()
        eventually(lambda: len(served.kernels()) == 1)


def test_a_first_run_keeps_its_links_and_ports_through_a_restart(tab, file):
    with Served("serve", file) as served:
        players, gm = tab(f"{served.players}&lang=es"), tab(served.gm)
        expect(players.get_by_role("heading")).to_have_text("El DJ aún no ha empezado")
        gm.get_by_role("radio").first.wait_for()
        assert (len(served.kernels()), file.exists()) == (1, False)
        gm.locator("input[type=radio]").first.check()
        gm.get_by_role("button", name="Make the campaign").click()
        expect(gm.locator(".cl-title")).to_be_visible()
        expect(players.locator(".cl-title")).to_be_visible(timeout=60_000)
    expect(players.locator("#offline")).to_contain_text("Sin conexión")
    expect(gm.locator("#offline")).to_contain_text("Offline")

    with Campaign.open(file) as campaign:
        campaign.do("note Meanwhile")
    gm.evaluate("localStorage['cl-theme'] = 'dark'")
    gm.add_init_script(
        "addEventListener('DOMContentLoaded', () => {"
        " window.earlyTheme = document.documentElement.dataset.clTheme; })"
    )
    with Served("serve", file, ports=[]) as again:
        assert (again.gm, again.players) == (served.gm, served.players)
        for page in (gm, players):
            expect(page.get_by_role("main")).to_contain_text("Meanwhile", timeout=60_000)
        expect(players.locator("html")).to_have_attribute("lang", "es")
        assert gm.evaluate("window.earlyTheme") == "dark"


def test_widgets_that_arrive_just_as_voila_gives_up_are_shown(tab, campaign, file):
    # Voilà looks for them every 100 ms, and not again once its time is up.
    slow = "{ const wait = setTimeout; setTimeout = (f, ms) => wait(f, ms === 100 ? 8000 : ms); }"
    with Served("serve", file) as served:
        page = tab(served.gm, slow)
        page.locator(".cl-command input").fill("note Shown")
        page.keyboard.press("Enter")
        expect(page.locator(".cl-log")).to_contain_text("Shown")
        assert page.locator(".jp-OutputArea-output").count() == 0


def test_a_page_that_is_put_to_sleep_or_loses_its_kernel_comes_back(tab, campaign, file):
    with Served("serve", file) as served:
        page = tab(served.players)
        expect(page.locator(".cl-title")).to_be_visible(timeout=60_000)
        page.wait_for_timeout(1000)
        # Playwright keeps every page awake, so the browser's part is acted.
        page.evaluate(
            "Object.defineProperty(document, 'hidden', { value: true, configurable: true });"
            "document.dispatchEvent(new Event('freeze'))"
        )
        eventually(lambda: served.kernels() == [])
        campaign.do("note Asleep")
        page.evaluate("delete document.hidden")
        expect(page.get_by_role("main")).to_contain_text("Asleep", timeout=60_000)
        served.kernels()[0].kill()
        campaign.do("note Fallen")
        expect(page.get_by_role("main")).to_contain_text("Fallen", timeout=60_000)


class Relay:
    """Stands between a browser and our server, and can lose what its open lines carry."""

    def __init__(self, port):
        self.listener, self.lines, self.lost = socket.create_server(("127.0.0.1", 0)), [], set()
        threading.Thread(target=self._accept, args=[port], daemon=True).start()

    def _accept(self, port):
        with suppress(OSError):
            while True:
                ends = self.listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                self.lines += ends
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=self._carry, args=pair, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(2**16):
                if source not in self.lost:
                    sink.sendall(data)

    def close(self):
        for each in (self.listener, *self.lines):
            each.close()


def test_a_socket_that_dies_without_closing_is_noticed(tab, campaign, file):
    with Served("serve", file) as served:
        port = urlsplit(served.players).port
        relay = Relay(port)
        page = tab(served.players.replace(f":{port}/", f":{relay.listener.getsockname()[1]}/"))
        expect(page.locator(".cl-title")).to_be_visible(timeout=60_000)
        relay.lost.update(relay.lines)
        campaign.do("note Meanwhile")
        expect(page.locator("#offline")).to_be_visible()
        expect(page.get_by_role("main")).to_contain_text("Meanwhile", timeout=120_000)
        relay.close()

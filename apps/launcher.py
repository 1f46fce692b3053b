"""Starts the two servers, and stops them with everything that they started."""

import ipaddress
import os
import signal
import socket
import subprocess
import sys
import threading
import time
import webbrowser
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress

import psutil

from apps.keys import key_for
from apps.settings import READY, Role, ServerSettings
from campaigns import Campaign, Refused
from campaigns.desk import Desk
from campaigns.language import Voice
from rules.core.text import _

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
_BACKUP_SECONDS = 30 * 60
_USUAL_PORTS = range(8866, 8900)


def serve(
    file: str, port: int | None, players_port: int | None, *, lan: bool, browser: bool
) -> None:
    """Runs until Ctrl+C. Its own connection closes last, which leaves the one file whole."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with suppress(KeyboardInterrupt), Campaign.open(file) as campaign, ExitStack() as running:
        desk, view = Desk(campaign), campaign.view(viewer="players")
        voice = desk.voice()

        def page(role: Role, address: str, asked: int | None, taken: int | None) -> ServerSettings:
            return ServerSettings(
                role=role,
                file=desk.location.address,
                address=address,
                port=_free_port(address, asked, taken, voice),
                token=key_for(desk.id, role),
                language=view.language,
                title=view.name,
            )

        gm = page("gm", LOOPBACK, port, players_port)
        players = page("players", EVERYWHERE if lan else LOOPBACK, players_port, gm.port)
        running.callback(desk.keep_backup)
        servers = [running.enter_context(_running(each)) for each in (gm, players)]
        if all(each.stdout and each.stdout.readline().strip() == READY for each in servers):
            print(f"GM: {_url(gm)}\nPlayers: {_url(players)}")
            print(
                voice.say(_("Keep the GM's link to yourself. Ctrl+C stops both pages.")), flush=True
            )
            if browser:
                threading.Thread(target=webbrowser.open, args=[_url(gm)], daemon=True).start()
            next_backup = 0.0
            while all(each.poll() is None for each in servers):
                if time.monotonic() > next_backup:
                    desk.keep_backup()
                    next_backup = time.monotonic() + _BACKUP_SECONDS
                time.sleep(0.2)
        raise Refused(voice.say(_("A page's server has stopped. What was logged is safe.")))


def _url(page: ServerSettings) -> str:
    host = LOOPBACK if page.address == LOOPBACK else _network_address()
    return f"http://{host}:{page.port}/?token={page.token}"


def _network_address() -> str:
    """This computer's address on the local network; a home network's, if it has several."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    addresses = [
        ipaddress.IPv4Address(each.address)
        for name, entries in psutil.net_if_addrs().items()
        for each in entries
        if name in up and each.family == socket.AF_INET
    ]
    usable = (str(each) for each in addresses if not (each.is_loopback or each.is_link_local))
    return min(usable, key=lambda each: not each.startswith("192.168."), default=LOOPBACK)


def _free_port(address: str, asked: int | None, taken: int | None, voice: Voice) -> int:
    """The port asked for or, with none, the first free usual one. 0 is any."""
    candidates: Iterable[int] = [*_USUAL_PORTS, 0] if asked is None else [asked]
    for port in candidates:
        if port == 0 or port != taken:
            with suppress(OSError), socket.create_server((address, port)) as probe:
                return int(probe.getsockname()[1])
    raise Refused(
        voice.say(_("Port {port} is in use, or not allowed. Choose another.", port=asked or 0))
    )


@contextmanager
def _running(page: ServerSettings) -> Iterator["subprocess.Popen[str]"]:
    # -P: a folder called "rules" or "apps" where the GM stands must not be taken for ours.
    command = [sys.executable, "-P", "-m", "apps.server"]
    pipe, environment = subprocess.PIPE, {**os.environ, "PYTHONUTF8": "1"}
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, encoding="utf-8", env=environment
    ) as server:
        try:
            print(page.model_dump_json(), file=server.stdin, flush=True)
            yield server
        finally:
            _stop(server)


def _stop(server: "subprocess.Popen[str]") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # A second Ctrl+C must not leave kernels behind.
    family = []
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(server.pid)
        family = [process, *process.children(recursive=True)]
    with suppress(OSError):
        if server.stdin:
            server.stdin.close()
    with suppress(subprocess.TimeoutExpired):
        server.wait(timeout=10)
    for straggler in family:
        with suppress(psutil.NoSuchProcess):
            straggler.kill()

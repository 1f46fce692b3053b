import http.client
import socket
import subprocess
from contextlib import closing
from urllib.parse import urlsplit

import psutil
import pytest

from tests.serving import CAMPAIGN, Served


def get(url, path, **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", urlsplit(url).port)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        response.read()
    location = response.getheader("Location")
    return get(url, location, **headers) if location else response


def listening(served):
    """The address that each page's port is bound to."""
    bound = {
        each.laddr.port: each.laddr.ip
        for server in served.family()
        for each in server.net_connections()
        if each.status == psutil.CONN_LISTEN
    }
    return [bound[urlsplit(url).port] for url in (served.gm, served.players)]


def test_each_page_needs_its_own_key_and_is_on_loopback(campaign, file):
    with Served("serve", file) as served:
        assert listening(served) == ["127.0.0.1", "127.0.0.1"]
        for url, other in (served.gm, served.players), (served.players, served.gm):
            for path in ("/", "/?token=wrong", f"/?{urlsplit(other).query}"):
                assert get(url, path).status == 403
            assert get(url, f"/voila/files/gm.ipynb?{urlsplit(url).query}").status == 403
        assert get(served.gm, f"/?{urlsplit(served.gm).query}", Host="other.example").status == 403
        assert served.kernels() == []
        script = get(served.players, "/voila/static/voila.js", **{"Accept-Encoding": "gzip"})
        assert script.getheader("Content-Encoding") == "gzip"
    assert served.gm.partition("=")[2].encode() not in file.read_bytes()


def test_lan_opens_the_players_page_alone_and_servers_die_with_the_launcher(campaign, file):
    with Served("serve", file, "--lan") as served:
        assert listening(served) == ["127.0.0.1", "0.0.0.0"]
        family = served.family()
        served.process.kill()
        _gone, alive = psutil.wait_procs(family, timeout=10)
        assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []


@pytest.mark.parametrize("flag", ["--port", "--players-port"])
def test_a_port_in_use_is_refused(campaign, file, flag):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = subprocess.run(
            [*CAMPAIGN, "serve", file, flag, port], capture_output=True, text=True
        )
    assert (done.returncode, done.stderr) == (
        1,
        f"Port {port} is in use, or not allowed. Choose another.\n",
    )

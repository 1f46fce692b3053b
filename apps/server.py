"""One Voilà server for one page. It stops, with its kernels, when its standard input closes.

The GM's and the players' pages need a server each: on one, knowing a kernel's id is enough to
attach to it.
"""

import asyncio
import logging
import os
import signal
import sys
import threading
from pathlib import Path
from typing import Any

import tornado.ioloop
import tornado.web
import zmq
from traitlets.config import Config
from voila.app import Voila

from apps.settings import FILE_VARIABLE, READY, ServerSettings
from campaigns.language import CODES, Voice
from rules.core.text import _

_HERE = Path(__file__).parent
_EXTENSIONS = [
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
]
_ABANDONED_SECONDS = 120


class Alive(tornado.web.RequestHandler):
    def get(self) -> None:
        self.set_status(204)


class NoKey(tornado.web.RequestHandler):
    """In place of Jupyter's login form."""

    def initialize(self, language: str) -> None:
        self.voice = Voice(language)

    def get(self) -> None:
        self.set_status(403)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.write(self.voice.say(_("This link lacks its key. Ask the GM for the whole link.")))


class PageServer(Voila):
    page: ServerSettings

    def init_settings(self) -> dict[str, Any]:
        on_network = self.page.address != "127.0.0.1"
        settings = super().init_settings()
        return {**settings, "compress_response": True, "allow_remote_access": on_network}

    def init_handlers(self) -> list[Any]:
        own = [("/alive", Alive), ("/login", NoKey, {"language": self.page.language})]
        return [*own, *super().init_handlers()]


def _configuration(page: ServerSettings) -> Config:
    def before_page(request: tornado.web.RequestHandler, notebook: Any, cwd: str) -> Any:
        # Reading it sets the cookie without which a closing tab cannot stop its kernel.
        _xsrf = request.xsrf_token
        asked = request.get_query_argument("lang", "")
        voice = Voice(asked if asked in CODES else page.language)
        notebook.metadata["page"] = {
            "title": page.title,
            "language": voice.language,
            "opening": voice.say(_("Opening the campaign…")),
            "offline": voice.say(
                _("Offline. What was logged is safe, and this page will come back by itself.")
            ),
        }
        return notebook

    return Config(
        Voila={
            "ip": page.address,
            "port": page.port,
            "port_retries": 0,
            "token": page.token,
            "open_browser": False,
            "config_file_paths": [],
            "log_level": "ERROR",
        },
        VoilaConfiguration={
            "template": "campaign-ledger",
            "allow_template_override": "NO",
            "allow_theme_override": "NO",
            "file_allowlist": [],
            "extension_allowlist": _EXTENSIONS,
            "prelaunch_hook": before_page,
        },
        KernelSpecManager={"kernel_dirs": []},
        MappingKernelManager={
            "cull_idle_timeout": _ABANDONED_SECONDS,
            "cull_interval": 30,
            # Otherwise any account on this computer could listen to the GM's kernel.
            "transport_encryption": "auto" if zmq.has("curve") else "disabled",
        },
    )


def main() -> None:
    # Ctrl+C is the launcher's to handle; here it would cut short the stopping of the kernels.
    signal.signal(signal.SIGINT, lambda *_arguments: None)
    page = ServerSettings.model_validate_json(sys.stdin.readline())
    os.environ[FILE_VARIABLE] = page.file
    os.environ["JUPYTER_PATH"] = str(_HERE / "share")
    logging.getLogger("tornado").setLevel(logging.ERROR)
    server = PageServer(config=_configuration(page))
    server.page = page
    server.initialize([str(_HERE / "notebooks" / f"{page.role}.ipynb")])
    asyncio.set_event_loop(asyncio.new_event_loop())
    loop = tornado.ioloop.IOLoop.current()

    def stop_with_launcher() -> None:
        sys.stdin.read()
        loop.add_callback(loop.stop)

    threading.Thread(target=stop_with_launcher, daemon=True).start()
    loop.add_callback(lambda: print(READY, flush=True))
    server.start()


if __name__ == "__main__":
    main()

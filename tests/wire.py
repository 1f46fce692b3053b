"""A viewer with no browser: it speaks to a page's server as Voilà's script does, or as it likes."""

import http.client
import json
import re
import time
import uuid
from contextlib import closing
from urllib.parse import parse_qs, urlsplit

from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)
from websockets.sync.client import connect

PROTOCOL = "v1.kernel.websocket.jupyter.org"
PATIENCE = 60


def key_of(url):
    return parse_qs(urlsplit(url).query)["token"][0]


def request(url, path=None, method="GET", **headers):
    """Always to loopback. The response has its `body`, and its `text`."""
    parts = urlsplit(url)
    with closing(http.client.HTTPConnection("127.0.0.1", parts.port, timeout=PATIENCE)) as line:
        line.request(method, path or f"{parts.path}?{parts.query}", headers=headers)
        response = line.getresponse()
        response.body = response.read()
    response.text = response.body.decode(errors="replace")
    return response


def state_of(url):
    return json.loads(request(url, f"/alive?token={key_of(url)}").text)["state"]


def eventually(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.05)


def socket_to(url, kernel_id, key, **options):
    address = f"ws://127.0.0.1:{urlsplit(url).port}/api/kernels/{kernel_id}/channels"
    return connect(
        f"{address}?session_id={uuid.uuid4()}&token={key}",
        subprotocols=[PROTOCOL],
        max_size=None,
        max_queue=None,
        open_timeout=PATIENCE,
        proxy=None,
        **options,
    )


class Viewer:
    """`received` is all that the server has sent, and `models` each widget's state."""

    def __init__(self, url):
        self.url, self.page = url, request(url)
        assert self.page.status == 200, self.page.text
        self.kernel_id = re.search(r'"kernelId": "([\w-]+)"', self.page.text)[1]
        self.received, self.kinds, self.models = [self.page.text], set(), {}
        self.sessions, self.socket = set(), None

    def connect(self):
        self.socket = socket_to(self.url, self.kernel_id, key_of(self.url)).__enter__()
        opening = {"comm_id": "control", "target_name": "jupyter.widget.control", "data": {}}
        self.send("comm_open", opening, metadata={"version": "1.0.0"})
        self.tell("control", method="request_states")
        return self

    def send(self, kind, content, channel="shell", metadata=None):
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "s", "version": "5.3"}
        parts = [json.dumps(each).encode() for each in (header, {}, metadata or {}, content)]
        self.socket.send(serialize_msg_to_ws_v1(parts, channel))
        return header["msg_id"]

    def tell(self, model, **data):
        """Returns once the kernel has dealt with it."""
        self._await(self.send("comm_msg", {"comm_id": model, "data": data}))

    def set(self, model, **state):
        self.tell(model, method="update", state=state, buffer_paths=[])

    def settle(self):
        self._await(self.send("comm_info_request", {"target_name": "none"}))

    def _await(self, asked):
        while True:
            frame = self.socket.recv(PATIENCE)
            self.received.append(frame.decode(errors="replace"))
            header, parent, _, content = map(json.loads, deserialize_msg_from_ws_v1(frame)[1][:4])
            self.kinds.add(header["msg_type"])
            self.sessions.add(header["session"])
            self._follow(header["msg_type"], content)
            if parent.get("msg_id") == asked and content.get("execution_state") == "idle":
                return

    def _follow(self, kind, content):
        data = content.get("data") or {}
        if kind == "comm_close":
            self.models.pop(content["comm_id"], None)
        elif data.get("method") == "update_states":
            self.models = {model: each["state"] for model, each in data["states"].items()}
        elif kind == "comm_open" or ("state" in data and content["comm_id"] in self.models):
            self.models.setdefault(content["comm_id"], {}).update(data["state"])

    def of_kind(self, *names):
        return [key for key, state in self.models.items() if state["_model_name"] in names]

    @property
    def html(self):
        fragments = self.of_kind("HTMLModel", "AnyModel")
        return "".join(str(self.models[each].get("value", "")) for each in fragments)

    def shows(self, text):
        self.settle()
        return text in self.html

    def __enter__(self):
        return self.connect()

    def __exit__(self, *exception):
        self.socket.close()

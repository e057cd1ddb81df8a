"""Plain HTTP clients for a box on loopback. Whether they count as the machine or as a phone is the test's choice."""

import http.client
import json
import re
from dataclasses import dataclass

from stakelight.panel import api

PATIENCE = 30
MARKUP = "<img src=x onerror=alert(1)>"


class Trust:
    """Stands in for `is_local`. With `local` off, loopback is treated as the home network."""

    local = True

    def __call__(self, _address):
        return self.local


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def error(self):
        return self.json["error"]


class Client:
    def __init__(self, box, token=None, host="127.0.0.1"):
        self.box, self.token, self.host = box, token, host

    def open(self, method, path, body=None, headers=None):
        if isinstance(body, dict):
            body = json.dumps(body).encode()
        sent = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        connection = http.client.HTTPConnection(self.host, self.box.server.port, timeout=PATIENCE)
        try:
            connection.request(method, path, body, sent | (headers or {}))
            return connection, connection.getresponse()
        except BaseException:
            connection.close()
            raise

    def ask(self, method, path, body=None, headers=None):
        connection, response = self.open(method, path, body, headers)
        try:
            streaming = response.headers["Content-Type"] == "text/event-stream"
            return Answer(response.status, response.headers, b"" if streaming else response.read())
        finally:
            response.close()
            connection.close()

    def get(self, path, headers=None):
        return self.ask("GET", path, None, headers)

    def post(self, path, body=b"", headers=None):
        return self.ask("POST", path, body, headers)

    def command(self, kind, order=None, **fields):
        return self.post("/api/command", {"command": {"type": kind, **fields}, **(order or {})})

    def follow(self, path="/api/events"):
        return Events(*self.open("GET", path))


class Events:
    """The event stream, as (name, data) pairs."""

    def __init__(self, connection, response):
        self.connection, self.response = connection, response

    def __enter__(self):
        assert self.response.status == 200
        return self

    def __exit__(self, *_):
        self.response.close()
        self.connection.close()

    def __iter__(self):
        try:
            while line := self.response.readline():
                data = self.response.readline().removeprefix(b"data: ")
                self.response.readline()
                yield line.decode().removeprefix("event: ").strip(), json.loads(data)
        except (ConnectionError, http.client.IncompleteRead):
            return

    def until(self, name, wanted=lambda data: True):
        return next(data for event, data in self if event == name and wanted(data))


def code_for(box, role):
    """The code on the box's screen, reached by the presses that docs/phone.md gives."""
    box.call(setattr, box.box, "panel", api.start(box.now()))
    box.hold("go")
    box.tap("go", "go", 3, {"gm": 2, "viewer": 3}[role])
    return "".join(re.search(r"\b(\d{3}) (\d{3})\b", box.call(box.box.screen_words)).groups())


def paired(box, role):
    return Client(box, Client(box).post("/api/pair", {"code": code_for(box, role)}).json["token"])

"""A webhook on loopback that keeps Discord's documented limits, and the channel behind it."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

SECRET = "s3cr3t-t0ken"
PATH = f"/api/webhooks/1/{SECRET}"
LIMITS = ((5, 2), (30, 60))
"""So many requests in so many of Discord's seconds."""


class Channel:
    """`second` is how long one of Discord's seconds lasts. `mishaps` are for the next requests, one each: a status,
    "hang up" for a message that is posted and never answered, or an Event to wait for."""

    def __init__(self, tls=None, second=0.01, tells_limits=True):
        self.second, self.tells_limits = second, tells_limits
        self.messages = {}
        self.requests = []
        self.mishaps = []
        self.too_soon = 0
        self.port = 0
        self._tls, self._times, self._blocked_until, self._server = tls, [], 0, None
        self.up()

    @property
    def url(self):
        return f"{'https' if self._tls else 'http'}://127.0.0.1:{self.port}{PATH}"

    @property
    def shown(self):
        return list(self.messages.values())

    def up(self):
        channel = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                if answer := channel._answer(self.command, self.path, body):
                    status, reply, headers = answer
                    data = b"" if status == 204 else json.dumps(reply).encode()
                    self.send_response(status)
                    for name, value in (headers | {"Content-Length": len(data)}).items():
                        self.send_header(name, str(value))
                    self.end_headers()
                    self.wfile.write(data)

            do_PATCH = do_POST

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        self.port = self._server.server_port
        if self._tls:
            self._server.socket = self._tls.wrap_socket(self._server.socket, server_side=True)
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def down(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
        self._server = None

    def _answer(self, method, target, body):
        parts, now = urlsplit(target), time.monotonic()
        self.requests.append((method, target, body))
        self.too_soon += now < self._blocked_until
        if wait := self._wait(now):
            self._blocked_until = now + wait
            return 429, {"message": "You are being rate limited.", "retry_after": wait, "global": False}, {}
        self._times.append(now)
        wait = self._wait(now)
        headers = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": wait} if wait and self.tells_limits else {}
        mishap = self.mishaps.pop(0) if self.mishaps else None
        if isinstance(mishap, threading.Event):
            mishap.wait(60)
        elif isinstance(mishap, int):
            return mishap, {"code": 10015 if mishap == 404 else 0}, {"Location": f"{self.url}/elsewhere"}
        if not parts.path.startswith(PATH):
            return 404, {"code": 10015}, {}
        if not 0 < len(body["content"].encode("utf-16-le")) <= 4000:
            return 400, {"code": 50035}, {}
        key = parts.path.rpartition("/messages/")[2] if method == "PATCH" else str(1000 + len(self.requests))
        if method == "PATCH" and key not in self.messages:
            return 404, {"code": 10008}, {}
        self.messages[key] = body["content"]
        if mishap == "hang up":
            return None
        waits = method == "PATCH" or parse_qs(parts.query).get("wait") == ["true"]
        return 200 if waits and mishap != "no id" else 204, {"id": key}, headers

    def _wait(self, now):
        ends = [self._times[-most] + span * self.second for most, span in LIMITS if len(self._times) >= most]
        return max([0, *(end - now for end in ends)])

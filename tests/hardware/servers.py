"""Network cameras on loopback."""

import base64
import hashlib
import re
import socketserver
import struct
import threading
import time

NAME, PASSWORD = "ana", "hunter/2@"
LOGIN = "ana:hunter%2F2%40"


class _Server(socketserver.ThreadingTCPServer):
    """Sends `jpeg` fifty times a second for as long as it is `on`, to whoever has the password."""

    daemon_threads = True

    def __init__(self, jpeg):
        super().__init__(("127.0.0.1", 0), lambda line, *_: self._serve(line))
        self.jpeg, self.on = jpeg, True
        self.host = f"127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.on = False
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """The client has hung up."""

    def _serve(self, line):
        with line.makefile("rb") as file:
            while self.on and (request := b"".join(iter(lambda: file.readline().strip(b"\r\n") + b"\n", b"\n"))):
                if not self.answer(line, request.decode()):
                    return

    def stream(self, line, packed):
        for number in range(10**9):
            if not self.on:
                return
            line.sendall(packed(number))
            time.sleep(0.02)


def _basic(request):
    return base64.b64encode(f"{NAME}:{PASSWORD}".encode()).decode() in request


def _digest(request):
    def md5(text):
        return hashlib.md5(text.encode()).hexdigest()

    return md5(f"{md5(f'{NAME}:cam:{PASSWORD}')}:abc:{md5('GET:/video')}") in request


class MjpegCamera(_Server):
    scheme = "Basic"
    head = "200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=cut"

    def answer(self, line, request):
        if not {"Basic": _basic, "Digest": _digest}[self.scheme](request):
            line.sendall(
                f'HTTP/1.0 401 No\r\nWWW-Authenticate: {self.scheme} realm="cam", nonce="abc"\r\n\r\n'.encode()
            )
        else:
            line.sendall(f"HTTP/1.0 {self.head}\r\n\r\n".encode())
            self.stream(line, lambda _: b"--cut\r\nContent-Type: image/jpeg\r\n\r\n" + self.jpeg + b"\r\n")


class RtspCamera(_Server):
    """RTP JPEG (RFC 2435) within the TCP connection. `jpeg` is 4:2:0, of quality 75 and of the given `size`."""

    size = (320, 240)

    def answer(self, line, request):
        method, status, more, body = request.split()[0], "200 OK", "Session: 1\r\n", ""
        if not _basic(request):
            status, more = "401 Unauthorized", 'WWW-Authenticate: Basic realm="cam"\r\n'
        elif method == "DESCRIBE":
            body = "v=0\r\ns=cam\r\nt=0 0\r\nm=video 0 RTP/AVP 26\r\na=control:video\r\n"
        elif method == "SETUP" and "TCP" not in request:
            status = "461 Unsupported Transport"
        elif method == "SETUP":
            more += "Transport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n"
        turn = re.search(r"CSeq: (\d+)", request)[1]
        line.sendall(f"RTSP/1.0 {status}\r\nCSeq: {turn}\r\n{more}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        return method != "PLAY" or self.stream(line, self._packet)

    def _packet(self, number):
        scan = self.jpeg[self.jpeg.index(b"\xff\xda") + 14 : -2]
        packet = struct.pack(">BBHII", 0x80, 0x80 | 26, number % 2**16, 1800 * number, 1)
        packet += struct.pack(">IBBBB", 0, 1, 75, self.size[0] // 8, self.size[1] // 8) + scan
        return b"$\0" + struct.pack(">H", len(packet)) + packet

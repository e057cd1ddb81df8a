"""A camera with an address: MJPEG over HTTP, or RTSP. No message here holds the address's password."""

import http.client
import math
import ssl
import time
import urllib.error
import urllib.request
from urllib.parse import SplitResult, unquote, urlsplit

import cv2

from stakelight.base.camera_names import without_password
from stakelight.hardware.camera import FRAME_RATE, Frames, Source
from stakelight.hardware.cameras.limits import MAX_BYTES, NoPicture, check_size, jpeg_size
from stakelight.hardware.cameras.mjpeg import JpegSplitter
from stakelight.hardware.cameras.quiet import silence_opencv
from stakelight.hardware.cameras.webcam import newest_frames
from stakelight.hardware.part import Connection, PartError

STALL_SECONDS = 3
RTSP_OPEN_SECONDS = 10  # FFmpeg waits for a key frame


def network_source(address: str) -> Source:
    """Raises PartError at once for an address that could never work."""
    try:
        parts = urlsplit(address)
        sound = bool(parts.hostname) and parts.port != 0 and "@" not in parts.path + parts.query + parts.fragment
    except ValueError:
        sound = False
    if not sound or not address.isprintable() or " " in parts.path + parts.query:
        raise PartError(
            "That is not a camera's address, as rtsp://name:password@192.168.1.30:554/stream is. "
            "In a password, write @ as %40, / as %2F, ? as %3F and # as %23."
        )
    if parts.scheme not in ("http", "https", "rtsp"):
        raise PartError("A camera's address begins with http://, https:// or rtsp://. Check how it is spelt.")
    return RtspSource(parts) if parts.scheme == "rtsp" else MjpegSource(parts)


class MjpegSource:
    live = True

    def __init__(self, address: SplitResult) -> None:
        self.description = without_password(address.geturl())
        self._address = address

    def frames(self, connection: Connection) -> Frames:
        try:
            with connection.allowing(3):
                response = self._open()
            with response:
                yield from self._read(response, connection)
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise PartError(f"{self.description} {_explain(error)}") from None

    def _open(self) -> http.client.HTTPResponse:
        address = self._address
        url = address._replace(netloc=address.netloc.rpartition("@")[2]).geturl()
        passwords = urllib.request.HTTPPasswordMgrWithDefaultRealm()
        if address.username is not None:
            site = urlsplit(url)._replace(path="/", query="", fragment="").geturl()
            passwords.add_password(None, site, unquote(address.username), unquote(address.password or ""))
        # Not `build_opener`, which would go through the user's proxy and follow a redirection to anywhere.
        opener = urllib.request.OpenerDirector()
        for handler in (
            urllib.request.HTTPSHandler() if address.scheme == "https" else urllib.request.HTTPHandler(),
            urllib.request.HTTPDigestAuthHandler(passwords),
            urllib.request.HTTPBasicAuthHandler(passwords),
            urllib.request.HTTPErrorProcessor(),
            urllib.request.HTTPDefaultErrorHandler(),
        ):
            opener.add_handler(handler)
        response: http.client.HTTPResponse = opener.open(url, timeout=STALL_SECONDS)
        return response

    def _read(self, response: http.client.HTTPResponse, connection: Connection) -> Frames:
        no_stream = PartError(
            f"{self.description} is no MJPEG stream. Give the video's own address, which often ends in /video."
        )
        # One picture for each connection would look like a working camera, and nothing would ever be seen to land.
        kind = response.headers.get_content_maintype()
        if response.headers.get_content_type() == "text/html" or (kind == "image" and response.length is not None):
            raise no_stream
        splitter, due, pictureless = JpegSplitter(), -math.inf, 0
        while not connection.over.is_set() and (chunk := response.read1(1 << 18)):
            jpegs, now = splitter.feed(chunk), time.monotonic()
            pictureless += len(chunk)
            if jpegs and now < due:
                pictureless = 0
            elif jpegs and _is_picture(jpegs[-1]):
                due, pictureless = max(due + 1 / FRAME_RATE, now + 0.5 / FRAME_RATE), 0
                yield now, jpegs[-1]
            if pictureless > 2 * MAX_BYTES:
                raise no_stream
        raise PartError(f"{self.description} has stopped sending. Check that the camera is on.")


class RtspSource:
    live = True

    def __init__(self, address: SplitResult) -> None:
        self.description = without_password(address.geturl())
        self._address = address.geturl()

    def frames(self, connection: Connection) -> Frames:
        silence_opencv()
        options = {
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: 1000 * RTSP_OPEN_SECONDS,
            cv2.CAP_PROP_READ_TIMEOUT_MSEC: 1000 * STALL_SECONDS,
            cv2.CAP_PROP_N_THREADS: 1,  # each further thread holds a frame back
        }
        with connection.allowing(3):
            capture = cv2.VideoCapture(self._address, cv2.CAP_FFMPEG, [n for pair in options.items() for n in pair])
        try:
            if not capture.isOpened():
                raise PartError(f"{self.description} cannot be opened. Check the address, the name and the password.")
            check_size(int(capture.get(cv2.CAP_PROP_FRAME_WIDTH)), int(capture.get(cv2.CAP_PROP_FRAME_HEIGHT)))
            stalled = f"{self.description} has stopped sending. Check that the camera is on."
            yield from newest_frames(capture, connection, stalled)
        finally:
            capture.release()


def _is_picture(jpeg: bytes) -> bool:
    """A damaged frame is passed over. One that is too large raises, since they all will be."""
    try:
        jpeg_size(jpeg)
    except NoPicture:
        return False
    return True


def _explain(error: BaseException) -> str:
    """In words of our own: a library's may quote the address."""
    if isinstance(error, urllib.error.HTTPError):
        error.close()
        if error.code in (401, 403):
            return "wants another name or password. Give them as http://name:password@host/video."
        return f"answers with status {error.code}. Give the video's own address, which often ends in /video."
    if isinstance(getattr(error, "reason", None), ssl.SSLCertVerificationError):
        return "has a certificate that this computer does not trust. Use its http:// address."
    return "does not answer. Check the address, and that the camera is on and on this network."

"""Chromium's fake camera, showing whatever picture it is given, and a phone's way to the camera's page."""

from pathlib import Path
from urllib.parse import urlsplit

import cv2
from playwright.sync_api import Page

from stakelight.vision.types import Image


class FakeCamera:
    """Chromium loops a video file and reads it anew for each frame. So this is a video of one frame, written over."""

    def __init__(self, path: Path, first: Image, rate: int) -> None:
        self._path = path
        self._head = f"YUV4MPEG2 W{first.shape[1]} H{first.shape[0]} F{rate}:1 Ip A1:1 C420\nFRAME\n".encode()
        self._shown: Image | None = None
        self.flags = (
            "--use-fake-device-for-media-stream",
            "--use-fake-ui-for-media-stream",
            f"--use-file-for-fake-video-capture={path}",
        )
        path.touch()
        self.show(first)

    def show(self, image: Image) -> None:
        if image is not self._shown:
            self._shown = image
            with self._path.open("r+b") as file:
                file.write(self._head + cv2.cvtColor(image, cv2.COLOR_BGR2YUV_I420).tobytes())


def start_filming(page: Page, box_url: str, invite_url: str) -> None:
    """Follow an invite as a phone would, but over loopback. The page must be set to ignore bad certificates."""
    page.goto(box_url.rstrip("/") + urlsplit(invite_url).path)
    page.get_by_role("link", name="Go on to the warning").click()
    page.get_by_role("button", name="Start the camera").click()
    page.get_by_role("heading", name="Sending", exact=True).wait_for()

"""What the driver tests share."""

import io
import random
import threading
import time

import cv2
import numpy as np
from PIL import Image

from stakelight.hardware.part import Timing

QUICK = Timing(retry=0.01, check=0.01, patience=30)
IMPATIENT = Timing(retry=0.01, check=0.01, patience=0.3)


def noise(seed):
    return Image.frombytes("1", (128, 64), random.Random(seed).randbytes(1024))


def jpeg(seed, **options):
    file = io.BytesIO()
    Image.frombytes("RGB", (96, 64), random.Random(seed).randbytes(96 * 64 * 3)).save(file, "JPEG", **options)
    return file.getvalue()


def write_clip(path, frames, rate):
    """A clip in which frame N is a flat grey of 2 N."""
    # OpenCV's writer cannot name every file that its reader must open.
    plain = path.with_name("plain.avi")
    writer = cv2.VideoWriter(str(plain), cv2.VideoWriter.fourcc(*"MJPG"), rate, (64, 48))
    for number in range(frames):
        writer.write(np.full((48, 64, 3), 2 * number, np.uint8))
    writer.release()
    return plain.rename(path)


class Webcam:
    """A UVC camera behind cv2.VideoCapture. It gives 640x480 unless MJPG is asked for before the size."""

    def __init__(self, devices, monkeypatch, interval=0.005):
        self.by_id = devices / "v4l/by-id/usb-Acme_Cam-video-index0"
        self.by_id.parent.mkdir(parents=True)
        self.nodes = [self.by_id, self.by_id.with_name("usb-Acme_Cam-video-index1"), devices / "video0"]
        self.interval = interval
        self.gives_frames = True
        self.flowing = threading.Event()
        self.opened = []
        self.open_now = self.grabbed = self.decoded = 0
        self.plug_in()
        monkeypatch.setattr(cv2, "VideoCapture", lambda *arguments: _Capture(self, *arguments))

    def plug_in(self):
        for node in self.nodes:
            node.touch()
        self.flowing.set()

    def unplug(self):
        for node in self.nodes:
            node.unlink()

    def hang(self):
        self.flowing.clear()


class _Capture:
    def __init__(self, camera, *arguments):
        self.camera, self.is_open, self.mjpeg = camera, False, False
        self.size = {cv2.CAP_PROP_FRAME_WIDTH: 640, cv2.CAP_PROP_FRAME_HEIGHT: 480}
        if arguments:
            self.open(*arguments)

    def open(self, target, backend):
        self.camera.opened = [*self.camera.opened[-9:], (target, backend, threading.current_thread().name)]
        self.is_open = self.camera.by_id.exists() and not str(target).endswith("index1")
        self.camera.open_now += self.is_open
        return self.is_open

    def set(self, name, value):
        if name == cv2.CAP_PROP_FOURCC:
            self.mjpeg = value == cv2.VideoWriter.fourcc(*"MJPG")
        elif self.mjpeg:
            self.size[name] = min(value, 1280)

    def get(self, name):
        return float(self.size[name])

    def grab(self):
        self.camera.flowing.wait()
        time.sleep(self.camera.interval)
        self.camera.grabbed += 1
        return self.camera.gives_frames and self.camera.by_id.exists()

    def retrieve(self):
        self.camera.decoded += 1
        return True, np.zeros((self.size[cv2.CAP_PROP_FRAME_HEIGHT], self.size[cv2.CAP_PROP_FRAME_WIDTH], 3), np.uint8)

    def release(self):
        self.camera.open_now -= self.is_open
        self.is_open = False

"""Keeps OpenCV and FFmpeg from printing their own complaints on top of ours, at every attempt on a bad source."""

import os
from typing import Any

import cv2

SILENT = 0

# FFmpeg reads this once, at its first use. The user has no say, because its messages quote a camera's password.
os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"


def silence_opencv() -> None:
    home: Any = getattr(cv2.utils, "logging", cv2)  # in OpenCV 4.10 the function is in cv2 itself
    home.setLogLevel(SILENT)

"""Finds where a motorised lens is sharpest. Its scale is only roughly 1 / metres, and differs from module to module."""

from collections.abc import Callable

import cv2
import numpy as np

from stakelight.base.errors import StakelightError
from stakelight.config.edit import store_setting
from stakelight.doctor.exam import Exam, Finding, setting
from stakelight.vision.types import Image

COARSE_STEP = 1.5
COARSE_POSITIONS = [COARSE_STEP * step for step in range(1, 11)]  # from across the room to the motor's nearest
FINE_STEPS = (COARSE_STEP / 2, COARSE_STEP / 4)
NOISE_BLUR_PX = 1.0
EDGE_SHARE = 0.02
LEAST_PEAK = 1.5  # the sharpest picture over the softest; less means that there was nothing to focus on


def sweep(grey_at: Callable[[float], Image]) -> float | None:
    """The lens position at which `grey_at` gives its sharpest picture, or None if none stands out."""
    scores = {position: _sharpness(grey_at(position)) for position in COARSE_POSITIONS}
    for step in FINE_STEPS:
        best = max(scores, key=scores.__getitem__)
        scores |= {position: _sharpness(grey_at(position)) for position in (best - step, best + step)}
    best = max(scores, key=scores.__getitem__)
    return round(best, 2) if scores[best] > LEAST_PEAK * min(scores.values()) else None


def keep_position(exam: Exam, position: float | None) -> Finding:
    """Write what the sweep found into the config, or say what to write there."""
    if position is None:
        advice = "Lay a card in the tray, add light, and run this again."
        return Finding("lens", "warning", "No lens position was sharper than the others.", advice)
    summary, facts = f"The lens is sharpest at {position:g}", dict[str, object](lens_position=position)
    by_hand = setting("camera", lens_position=position)
    if exam.config_file is None:
        return Finding("lens", "warning", f"{summary}, and there is no config file to keep that in.", by_hand, facts)
    try:
        store_setting(exam.config_file, "camera", "lens_position", position)
    except StakelightError as error:
        advice = f"{by_hand} Or run `sudo stakelight doctor camera`."
        return Finding("lens", "warning", f"{summary}. {error}", advice, facts)
    return Finding("lens", "ok", f"{summary}, which is now in {exam.config_file}.", facts=facts)


def _sharpness(grey: Image) -> float:
    """The steepest slopes, as a share of the brightness: each picture comes from a new start, with its own exposure."""
    smooth = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), NOISE_BLUR_PX)
    slopes = cv2.magnitude(cv2.Sobel(smooth, -1, 1, 0), cv2.Sobel(smooth, -1, 0, 1))
    steepest = slopes[slopes >= np.quantile(slopes, 1 - EDGE_SHARE)]
    return float(steepest.mean() / (smooth.mean() + 1))

"""What dice cost on one thread, as ratios to decoding the same JPEG in the same run, and the dice models' size."""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import cv2

from bench._verdict import verdict
from generated.deals import props
from generated.deals.camera import CheapCamera, Optics
from generated.throws import POOL, SURFACES
from stakelight.hardware.camera import FRAME_RATE
from stakelight.sim.dice.pieces import Die, die_named, free_place, lay_die, rolling
from stakelight.vision.dice.events import Throw
from stakelight.vision.dice.nets import MODELS
from stakelight.vision.dice.recogniser import DiceRecogniser
from stakelight.vision.dice.tracker import ThrowTracker
from stakelight.vision.frames import decode

SIZES = {"a Camera Module 3": (2304, 1296), "a 1080p webcam": (1920, 1080), "a 720p webcam": (1280, 720)}
LIMITS = {"reading five dice": 4.0, "a tumbling frame": 1.0, "a still frame": 1.0}
MODELS_LIMIT_MB = 2.0
THROWS, DICE = 14, 5
ROLL_FRAMES, STILL_FRAMES = 6, 8

_Result = TypeVar("_Result")


def _timed(work: Callable[[], _Result]) -> tuple[float, _Result]:
    """Milliseconds of processor time, so that other programs on the machine count for little."""
    start = time.process_time()
    result = work()
    return 1000 * (time.process_time() - start), result


def film(size: tuple[int, int], seed: int) -> list[bytes]:
    """An empty tray, five dice rolling in, and the same at rest."""
    chance, camera, dice = random.Random(seed), CheapCamera(seed), list[Die]()
    for _ in range(DICE):
        dice.append(free_place(die_named(chance.choice(POOL), chance), dice, complex(*size), chance))
    table = props.table(SURFACES[seed % len(SURFACES)], size)
    frames, view = [camera.shoot(table, Optics())], table
    for frame in range(1, ROLL_FRAMES + 1):
        view = table.copy()
        for die in dice:
            lay_die(view, rolling(die, complex(size[0] / 2, size[1]), frame / ROLL_FRAMES, size[0]))
        frames.append(camera.shoot(view, Optics()))
    return frames + [camera.shoot(view, Optics()) for _ in range(STILL_FRAMES)]


def ratios(recogniser: DiceRecogniser, size: tuple[int, int]) -> dict[str, float]:
    """All that the tracker does with a frame, its own decoding included."""
    times: dict[str, list[float]] = {name: [] for name in LIMITS}
    tracker, decodes = ThrowTracker(recogniser), []
    for seed in range(THROWS):
        (empty, *frames), reported = film(size, seed), []
        tracker.restart()  # each throw is on another table
        for number in range(-FRAME_RATE, 1):
            tracker.feed(empty, number / FRAME_RATE)
        for number, jpeg in enumerate(frames, 1):
            ms, throws = _timed(partial(tracker.feed, jpeg, number / FRAME_RATE))
            kind = "reading five dice" if throws else "a tumbling frame" if number <= ROLL_FRAMES else "a still frame"
            times[kind].append(ms)
            decodes.append(_timed(partial(decode, jpeg))[0])
            reported += [len(throw.dice) for throw in throws if isinstance(throw, Throw)]
        if reported != [DICE]:
            raise SystemExit(f"Throw {seed} was reported as {reported} dice, so its time would mean nothing.")
    print(f"  a decode: {statistics.fmean(decodes):.1f} ms")
    return {name: statistics.fmean(spent) / statistics.fmean(decodes) for name, spent in times.items()}


def main() -> None:
    cv2.setNumThreads(1)
    print(f"OpenCV {cv2.__version__}, one thread")
    recogniser, misses = DiceRecogniser(), []
    for camera, size in SIZES.items():
        print(f"{size[0]}x{size[1]}, as from {camera}")
        for name, ratio in ratios(recogniser, size).items():
            print(f"  {name}: {ratio:.2f} decodes (limit {LIMITS[name]})")
            misses += [f"{name} from {camera}"] * (ratio > LIMITS[name])
    megabytes = sum(path.stat().st_size for path in MODELS.glob("*.onnx")) / 1e6
    print(f"The dice models: {megabytes:.2f} MB (limit {MODELS_LIMIT_MB})")
    verdict(misses + ["the models' size"] * (megabytes > MODELS_LIMIT_MB))


if __name__ == "__main__":
    main()

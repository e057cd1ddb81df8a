"""The recogniser's speed on one thread, as ratios to decoding the same JPEG in the same run, and the models' size."""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from generated.deals.dealer import sitting
from generated.deals.scene import Scene
from generated.deals.stage import Recorder, Setup
from stakelight.vision.cards.events import Present
from stakelight.vision.cards.nets import MODELS
from stakelight.vision.cards.recogniser import Recogniser
from stakelight.vision.cards.tracking.tracker import FRAME_RATE, CardTracker
from stakelight.vision.types import Image

PHOTOS = Path(__file__).resolve().parents[2] / "shared" / "photos"
READ_LIMIT, STILL_LIMIT, MODELS_LIMIT_MB = 2.0, 1.0, 2.0
ROUNDS = 3
STILL_SECONDS = 30


def _decode(jpeg: bytes) -> Image:
    image = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    if image is None:
        raise ValueError("not a JPEG")
    return image


def _ms(work: Callable[[], object]) -> float:
    """Processor time, so that other programs on the machine count for little."""
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def _pictures() -> tuple[str, list[bytes]]:
    if photos := sorted(PHOTOS.glob("*/*.jpg")):
        return f"{len(photos)} photos", [photo.read_bytes() for photo in photos]
    film = Recorder()
    for number in range(7):
        sitting(lambda _: film, number, draws=3)
    return f"{len(film.jpegs[::15])} generated frames (there is no ../shared/photos)", film.jpegs[::15]


def full_read(recogniser: Recogniser) -> float:
    """Each picture's time is the median of its rounds. The ratio that counts is mean read over mean decode."""
    what, jpegs = _pictures()
    recogniser.read(_decode(jpegs[0]))  # the first run sets the nets up
    rounds = [
        [(_ms(partial(_decode, jpeg)), _ms(partial(recogniser.read, _decode(jpeg)))) for jpeg in jpegs]
        for _ in range(ROUNDS)
    ]
    decodes, reads = np.median(rounds, axis=0).T
    ratio = float(reads.mean() / decodes.mean())
    print(f"Full read, {what}: {reads.mean():.2f} ms against {decodes.mean():.2f} ms to decode")
    print(f"  {ratio:.2f} times the decode (limit {READ_LIMIT}); picture by picture, ", end="")
    print(f"mean {np.mean(reads / decodes):.2f}, median {np.median(reads / decodes):.2f}, ", end="")
    print(f"95th percentile {np.percentile(reads / decodes, 95):.2f}")
    return ratio


def still_tray(recogniser: Recogniser) -> float:
    """Two piles at rest under sensor noise. Whatever the tracker does now and then is in the mean."""
    film = Recorder()
    scene = Scene(film, Setup(surface="mat"))
    for card in ("7C", "QH", "2S"):
        scene.already_there(card, "safe")
    scene.already_there("9D", "unsafe")
    scene.wait(2 + STILL_SECONDS)
    tracker, settled = CardTracker(recogniser), 2 * FRAME_RATE
    feeds = [partial(tracker.feed, jpeg, number / FRAME_RATE) for number, jpeg in enumerate(film.jpegs)]
    if not any(isinstance(sighting, Present) for feed in feeds[:settled] for sighting in feed()):
        sys.exit("The tracker did not see the cards in the still tray, so its time would mean nothing.")
    times = [
        (_ms(partial(_decode, jpeg)), _ms(feed)) for jpeg, feed in list(zip(film.jpegs, feeds, strict=True))[settled:]
    ]
    decode, frame = (statistics.fmean(column) for column in zip(*times, strict=True))
    print(f"Still tray, {len(times)} frames: {frame:.2f} ms a frame against {decode:.2f} ms to decode")
    print(f"  {frame / decode:.2f} times the decode (limit {STILL_LIMIT})")
    return frame / decode


def models_mb() -> float:
    sizes = {path.name: path.stat().st_size for path in sorted(MODELS.glob("*.onnx"))}
    if not sizes:
        sys.exit("There are no card models.")
    print("Models: " + ", ".join(f"{name} {size / 1e3:.0f} kB" for name, size in sizes.items()))
    print(f"  {sum(sizes.values()) / 1e6:.2f} MB together (limit {MODELS_LIMIT_MB})")
    return sum(sizes.values()) / 1e6


def main() -> None:
    cv2.setNumThreads(1)
    print(f"OpenCV {cv2.__version__}, one thread")
    recogniser = Recogniser()
    met = {
        "full read": full_read(recogniser) <= READ_LIMIT,
        "still tray": still_tray(recogniser) <= STILL_LIMIT,
        "model size": models_mb() < MODELS_LIMIT_MB,
    }
    if missed := [name for name, within in met.items() if not within]:
        sys.exit(f"Missed the target: {', '.join(missed)}")


if __name__ == "__main__":
    main()

"""How much margin the recogniser has: the labelled photos of ../shared again, each made harder in one way."""

import json
import math
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from stakelight.vision.cards.events import SeenCard
from stakelight.vision.cards.recogniser import Recogniser
from stakelight.vision.types import Image

PHOTOS = Path(__file__).resolve().parents[2] / "shared" / "photos"
Spoiler = Callable[[Image, float, np.random.Generator], Image]
"""Takes a photo, the height of its card in pixels, and a random source."""


def _onto(image: Image, warp: Image, size: tuple[int, int]) -> Image:
    return cv2.warpPerspective(image, warp, size, borderValue=cv2.mean(image[[0, -1]]))


def _shift(x: float, y: float, turn: float = 0) -> Image:
    return np.array([[math.cos(turn), -math.sin(turn), x], [math.sin(turn), math.cos(turn), y], [0, 0, 1]])


def turned(image: Image, height: float, rng: np.random.Generator, tilt: float = 0) -> Image:
    side = round(1.2 * max(image.shape))
    leaning = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, math.sin(tilt) / (1.6 * side), 1]])
    centred = _shift(0, 0, rng.uniform(0, math.tau)) @ _shift(-image.shape[1] / 2, -image.shape[0] / 2)
    return _onto(image, _shift(side / 2, side / 2) @ leaning @ centred, (side, side))


def small(image: Image, height: float, rng: np.random.Generator) -> Image:
    image = cv2.resize(image, None, fx=110 / height, fy=110 / height, interpolation=cv2.INTER_AREA)
    return _onto(image, _shift(640 - image.shape[1] // 2, 360 - image.shape[0] // 2), (1280, 720))


def soft(image: Image, height: float, rng: np.random.Generator) -> Image:
    return cv2.GaussianBlur(image, (0, 0), height * 0.01)


def dim(image: Image, height: float, rng: np.random.Generator) -> Image:
    grain = rng.standard_normal((*image.shape[:2], 1), np.float32) * 3
    return (image * np.float32(0.2) + grain).clip(0, 255).astype(np.uint8)


def coloured(image: Image, height: float, rng: np.random.Generator) -> Image:
    return (image * rng.permutation([1, 0.6, 0.3]).astype(np.float32)).astype(np.uint8)


SPOILERS: dict[str, Spoiler] = {
    "as taken": lambda image, *_: image,
    "turned at random": turned,
    "tilted 30 degrees more": partial(turned, tilt=math.radians(30)),
    "tilted 40 degrees more": partial(turned, tilt=math.radians(40)),
    "110 px tall in 1280x720": small,
    "blurred by 1% of its height": soft,
    "a fifth of the light, noisy": dim,
    "strongly coloured light": coloured,
    "in a mirror": lambda image, *_: cv2.flip(image, 1),
}


def _height(image: Image, cards: list[SeenCard]) -> float:
    """Roughly, from how far a card's indices are from its centre."""
    if not cards:
        return float(max(image.shape)) * 0.35
    reach = (np.mean(cards[0].indices[0], axis=0) - cards[0].centre) * image.shape[1::-1]
    return 2.53 * math.hypot(*reach)


def spoiled(recogniser: Recogniser) -> Iterator[tuple[str, str, list[str], bytes]]:
    """The way, the file, the cards shown and the JPEG, for each photo of one card or none."""
    rng = np.random.default_rng(0)
    for label in map(json.loads, (PHOTOS / "labels.jsonl").read_text().splitlines()):
        image = cv2.imread(str(PHOTOS / label["file"]))
        if image is not None and label["kind"] != "multi" and label["cards"] != ["JOKER"]:
            height = _height(image, recogniser.read(image))
            for way, spoil in SPOILERS.items():
                jpeg = cv2.imencode(".jpg", spoil(image, height, rng), [cv2.IMWRITE_JPEG_QUALITY, 85])[1]
                yield way, label["file"], label["cards"], jpeg.tobytes()


def marks(shown: list[str], cards: list[SeenCard]) -> list[str]:
    if not shown:
        return ["blanks", *["phantoms"] * bool(cards)]
    suits, rank = [(card.suit or "?")[0].upper() for card in cards], shown[0][:-1]
    earned = {
        "photos": True,
        "suit right": suits == [shown[0][-1]],
        "suit wrong": any(suit != shown[0][-1] for suit in suits),
        "card right": suits == [shown[0][-1]] and cards[0].rank == rank,
        "rank wrong": any(card.rank not in (rank, None) for card in cards),
    }
    return [mark for mark, true in earned.items() if true]


def report(counts: dict[str, Counter[str]]) -> None:
    columns = ["suit right", "suit wrong", "card right", "rank wrong"]
    print(f"{'':30}{''.join(f'{column:>12}' for column in columns)}{'phantoms':>12}")
    for way, count in counts.items():
        shares = "".join(f"{count[column] / count['photos']:12.1%}" for column in columns)
        print(f"{way:30}{shares}{count['phantoms']:9}/{count['blanks']}")


def main() -> None:
    if not PHOTOS.is_dir():
        print("Skipped: there is no ../shared/photos.", file=sys.stderr)
        return
    cv2.setNumThreads(1)
    recogniser = Recogniser()
    counts: dict[str, Counter[str]] = {way: Counter() for way in SPOILERS}
    for way, _, shown, jpeg in spoiled(recogniser):
        image = np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))
        counts[way].update(marks(shown, recogniser.read(image)))
    report(counts)


if __name__ == "__main__":
    main()

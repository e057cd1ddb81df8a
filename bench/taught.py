"""What one answer for each face does to the questions, on generated dice in styles that the reader never trained on.

Each die is thrown on to each face once, and each face is answered. It is then thrown on to each face twice more, at
other places and turns and in other light, and those throws are read with and without the lessons. A table answers only
what it is asked or has to correct, so that is measured too.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator

import cv2

from bench._verdict import verdict
from generated.ornate import SIZE, STYLES, Design, thrown
from stakelight.vision.dice.events import SeenDie
from stakelight.vision.dice.layout import FACES
from stakelight.vision.dice.likeness import TaughtFaces, TopFace
from stakelight.vision.dice.nets import Circle, Pyramid
from stakelight.vision.dice.recogniser import JUST_LANDED, DiceRecogniser
from stakelight.vision.lessons import Lesson, face_name, with_lessons

KINDS, ROUNDS, AT_ONCE = (6, 8, 12, 20), 2, 10
MOST_ASKED_SHARE = 0.25
ANY = {"right", "asked", "wrong"}
Changes = Counter[tuple[str, str]]
"""How many dice had each outcome without the lessons, and each with them."""


def _throws(
    recogniser: DiceRecogniser, design: Design, rounds: int, chance: random.Random
) -> Iterator[tuple[str, SeenDie, TopFace]]:
    faces = list(FACES[design.sides]) * rounds
    for first in range(0, len(faces), AT_ONCE):
        image, dice = thrown(design, faces[first : first + AT_ONCE], chance)
        found = recogniser.look(Pyramid(image), search=JUST_LANDED)
        for die in dice:
            spot = Circle(die.place, die.radius(SIZE.real))
            # As at the table, where a changed patch is read although the finder has missed it.
            reading = (
                [new for new in found if new.spot.gap(spot) < 0.6] or [recogniser.read_at(Pyramid(image), spot)]
            )[0]
            yield face_name(die.sides, die.face), reading.seen(SIZE), TopFace(image, reading)


def _outcome(name: str, die: SeenDie) -> str:
    return "asked" if die.face is None else "right" if face_name(die.sides, die.face) == name else "wrong"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=2, help="the thresholds were set on lower ones")
    seed = parser.parse_args().seed
    cv2.setNumThreads(1)
    recogniser, chance = DiceRecogniser(), random.Random(seed)
    untaught, fingerprint = TaughtFaces((), recogniser.fingerprint), recogniser.fingerprint
    every, needed = Changes(), Changes()
    for style in STYLES:
        counts = Changes()
        for sides in KINDS:
            design = Design(style, sides, chance.randrange(1000))
            first = [(name, untaught.name(die, top)) for name, die, top in _throws(recogniser, design, 1, chance)]
            later = list(_throws(recogniser, design, ROUNDS, chance))
            missed = [(name, die) for name, die in first if _outcome(name, die) != "right"]
            for answered, tally in ((first, counts), (missed, needed)):
                taught = TaughtFaces(with_lessons((), (Lesson(die.look, name) for name, die in answered)), fingerprint)
                tally.update((_outcome(name, die), _outcome(name, taught.name(die, top))) for name, die, top in later)
        print(f"{style:9} {_told(counts)}", flush=True)
        every += counts
    print(f"Seed {seed}, {every.total()} dice. Every face answered: {_told(every)}")
    print(f"Only those that were asked about or wrong: {_told(needed)}")
    misses = ["too many questions"] * (
        _count(every, {"right", "asked"}, {"asked"}) > MOST_ASKED_SHARE * _count(every, {"asked"})
    )
    verdict(misses + ["more are wrong"] * (_count(every, ANY, {"wrong"}) > _count(every, {"wrong"})))


def _count(changes: Changes, before: set[str], after: set[str] = ANY) -> int:
    return sum(count for (was, now), count in changes.items() if was in before and now in after)


def _told(changes: Changes) -> str:
    return (
        f"questions {_count(changes, {'asked'})} -> {_count(changes, {'right', 'asked'}, {'asked'})}; "
        f"wrong {_count(changes, {'wrong'})} -> {_count(changes, ANY, {'wrong'})} "
        f"({changes['wrong', 'asked']} are now asked about, "
        f"and {_count(changes, {'right', 'asked'}, {'wrong'})} newly wrong)"
    )


if __name__ == "__main__":
    main()

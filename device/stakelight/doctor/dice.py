"""The dice reader: on a drawn throw, and on any dice that lie under the camera."""

import statistics
import timeit
from collections.abc import Iterator

import cv2

from stakelight.doctor.exam import Exam, Finding
from stakelight.sim.tray import DrawnTray
from stakelight.vision.annotate import Album
from stakelight.vision.dice.annotate import annotate
from stakelight.vision.dice.events import SeenDie
from stakelight.vision.dice.recogniser import DiceRecogniser
from stakelight.vision.quality import SMALLEST_DIE
from stakelight.vision.types import Image, within

TEST_THROW = ("d6:5", "d6:2", "d8:3", "d10:7", "d12:11")
TIMED_READS = 3
SLOW_READ_MS = 1500


def check_dice(_exam: Exam) -> Iterator[Finding]:
    """Needs no camera, so that every board is timed on the same picture."""
    tray = DrawnTray(seed=1)
    thrown, image = tray.dice.throw(*TEST_THROW), tray.frame(0)
    while not tray.dice.settled:
        image = tray.dice.over(tray.frame(0))
    cv2.setNumThreads(1)  # as in play
    recogniser = DiceRecogniser()
    read = [(die.sides, die.face) for die in recogniser.read(image)]
    times = timeit.repeat(lambda: recogniser.read(image), number=1, repeat=TIMED_READS)
    milliseconds = round(1000 * statistics.median(times), 1)
    facts: dict[str, object] = {"read_ms": milliseconds}
    speed = f"Reading five dice takes {milliseconds:.0f} ms on this board"
    if read != [(die.sides, die.face) for die in thrown]:
        advice = "Install Stakelight again. If that does not help, report it with `stakelight doctor --json`."
        yield Finding("dice", "failed", "It misread its own test throw.", advice, facts | {"read": read})
    elif milliseconds > SLOW_READ_MS:
        advice = "Stop other programs, and look at the power check. Throws still count, but late."
        yield Finding("dice", "warning", f"{speed}, which is slow.", advice, facts)
    else:
        yield Finding("dice", "ok", f"{speed}.", facts=facts)


def dice_in(image: Image, exam: Exam) -> list[SeenDie]:
    return [die for die in DiceRecogniser().read(image) if within(die.centre, exam.tray.area)]


def judge_throw(image: Image, exam: Exam) -> Iterator[Finding]:
    """Says what the dice in the tray show, if there are any."""
    dice = dice_in(image, exam)
    if not dice:
        return
    size = round(min(die.size[0] for die in dice) * image.shape[1])
    summary = f"Read {', '.join(map(str, dice))}. The smallest is {size} px wide."
    facts: dict[str, object] = {"die_px": size, "dice": [{"sides": die.sides, "face": die.face} for die in dice]}
    if size < SMALLEST_DIE:
        advice = f"Dice need {SMALLEST_DIE} px. Lower the camera to {size / SMALLEST_DIE:.0%} of its height, or less."
        yield Finding("throw", "warning", summary, advice, facts)
    elif any(die.doubt for die in dice):
        advice = (
            "The box would ask about those with a question mark. Light the tray from one side, or lower the camera."
        )
        yield Finding("throw", "warning", summary, advice, facts)
    else:
        yield Finding("throw", "ok", summary, facts=facts)
    if exam.pictures is not None:
        yield Finding("picture", "ok", f"The dice are in {Album(exam.pictures).add('dice', annotate(image, dice))}.")

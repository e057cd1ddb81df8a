"""The card and dice readers, on drawn trays: no camera is needed, and every board is timed on the same pictures."""

import statistics
import timeit
from collections.abc import Callable, Iterator

import cv2

from stakelight.doctor.exam import REINSTALL, Exam, Finding
from stakelight.sim.tray import DrawnTray
from stakelight.vision.stills import read_cards, read_dice

TEST_THROW = ("d6:5", "d6:2", "d8:3", "d10:7", "d12:11")
TIMED_READS = 3
SLOW_CARDS_MS, SLOW_DICE_MS = 500, 1500


def check_recogniser(_exam: Exam) -> Iterator[Finding]:
    tray, now = DrawnTray(seed=1), 0.0
    dealt = sorted((card.rank, card.suit) for card in (tray.deal("safe", "7H"), tray.deal("unsafe", "4S")))
    while not tray.settled:
        tray.frame(now := now + 0.5)
    image = tray.frame(now)

    def read() -> object:
        return sorted((card.rank or "", card.suit or "") for card in read_cards(image))

    yield _judge("recogniser", "two cards", read, dealt, SLOW_CARDS_MS)


def check_dice(_exam: Exam) -> Iterator[Finding]:
    tray = DrawnTray(seed=1)
    thrown, image = [(die.sides, die.face) for die in tray.dice.throw(*TEST_THROW)], tray.frame(0)
    while not tray.dice.settled:
        image = tray.dice.over(tray.frame(0))
    yield _judge("dice", "five dice", lambda: [(die.sides, die.face) for die in read_dice(image)], thrown, SLOW_DICE_MS)


def _judge(check: str, what: str, read: Callable[[], object], right: object, slow_ms: float) -> Finding:
    cv2.setNumThreads(1)  # as in play
    answer = read()
    milliseconds = _milliseconds(read)
    facts: dict[str, object] = {"read_ms": milliseconds, "opencv": cv2.__version__}
    speed = f"Reading {what} takes {milliseconds:.0f} ms on this board"
    if answer != right:
        return Finding(check, "failed", "It misread its own test picture.", REINSTALL, facts | {"read": answer})
    if milliseconds > slow_ms:
        advice = "Stop other programs, and look at the power check. Everything still counts, but late."
        return Finding(check, "warning", f"{speed}, which is slow.", advice, facts)
    return Finding(check, "ok", f"{speed}.", facts=facts)


def _milliseconds(read: Callable[[], object]) -> float:
    return round(1000 * statistics.median(timeit.repeat(read, number=1, repeat=TIMED_READS)), 1)

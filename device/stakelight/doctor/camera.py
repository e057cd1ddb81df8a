"""The camera, and what the readers make of its picture."""

from collections.abc import Iterator

import cv2

from stakelight.base.camera_names import PHONE
from stakelight.config.wiring import make_camera
from stakelight.doctor.dice import dice_in, judge_throw
from stakelight.doctor.exam import CONNECT_SECONDS, Exam, Finding, trouble
from stakelight.doctor.lens import keep_position, sweep
from stakelight.doctor.picture import judge_focus, judge_framing, judge_light, judge_mirror
from stakelight.hardware.camera import FRAME_RATE, Camera, Shot, Source
from stakelight.hardware.cameras.choose import motorised_camera
from stakelight.hardware.part import PartError
from stakelight.vision.annotate import Album
from stakelight.vision.cards.annotate import annotate
from stakelight.vision.frames import decode, turn
from stakelight.vision.quality import tray_grey
from stakelight.vision.stills import card_recogniser
from stakelight.vision.types import Image

WATCHED_FRAMES = FRAME_RATE  # about a second, in which the exposure settles too
SETTLING_FRAMES = 5  # for the lens to arrive
SLOWEST_RATE = FRAME_RATE / 2


def check_camera(exam: Exam) -> Iterator[Finding]:
    if exam.config.camera.source == PHONE:
        yield Finding("camera", "skipped", "The camera is a phone.", "Check it on the running box's page, at /aim.")
        return
    camera = make_camera(exam.config, exam.source, timing=exam.timing)
    if camera is None:
        yield Finding("camera", "skipped", "The config says there is no camera.")
        return
    with camera:
        if problem := trouble(camera):
            yield problem
            return
        if exam.person is not None:
            exam.person.lay_cards()
        shots = _watch(camera, exam.timing.patience)
        if not shots or shots[0].connection != shots[-1].connection or not camera.working:
            advice = "Reseat its cable at both ends, and check the power supply."
            yield Finding("camera", "failed", "It gave frames, and then stopped.", advice)
            return
    image = turn(decode(shots[-1].frame), exam.tray.rotation)
    yield _judge_stream(camera, shots, image)
    if exam.person is not None and (ribbon := motorised_camera(camera.source)):
        exam.person.keep_still()
        position = sweep(lambda position: tray_grey(_picture(exam, ribbon.focused_at(position)), exam.tray))
        yield keep_position(exam, position)
        if position is not None:
            image = _picture(exam, ribbon.focused_at(position))
    recogniser = card_recogniser()
    cards = recogniser.read_as_it_is(image)
    yield from judge_mirror(cards, recogniser.read_as_it_is(cv2.flip(image, 1)), exam.config.camera.mirror)
    grey = tray_grey(image, exam.tray)
    yield judge_light(grey, cards)
    yield judge_focus(grey, cards, exam.config.camera.distance_cm)
    yield judge_framing(image, cards, exam.tray, laid=exam.person is not None)
    if exam.pictures is not None:
        path = Album(exam.pictures).add("camera", annotate(image, cards, exam.tray))
        yield Finding("picture", "ok", f"What the camera sees is in {path}.")
    if dice_in(image, exam):
        full = _picture(exam, camera.source, WATCHED_FRAMES, full_size=True) if camera.resizable else image
        yield from judge_throw(full, exam)


def _picture(exam: Exam, source: Source, frames: int = SETTLING_FRAMES, *, full_size: bool = False) -> Image:
    """From a new start, since rpicam-vid takes a size or a lens position only then."""
    camera = Camera(source, timing=exam.timing, mirror=exam.config.camera.mirror)
    camera.set_full_size(full_size)
    with camera:
        shots = _watch(camera, exam.timing.patience, frames) if camera.wait_until_tried(CONNECT_SECONDS) else []
        if not shots:
            raise PartError(camera.problem or camera.hang_advice)
    return turn(decode(shots[-1].frame), exam.tray.rotation)


def _watch(camera: Camera, patience: float, frames: int = WATCHED_FRAMES) -> list[Shot]:
    """The first and the last of a run of frames, or fewer if they stop."""
    first = last = camera.wait(timeout=patience)
    if first is None or last is None:
        return []
    while last.number < first.number + frames and not camera.finished:
        if (newer := camera.wait(last, patience)) is None:
            return [first, last] if camera.finished else []
        last = newer
    return [first, last]


def _judge_stream(camera: Camera, shots: list[Shot], image: Image) -> Finding:
    first, last = shots
    rate = (last.number - first.number) / (last.time - first.time) if last.time > first.time else 0.0
    height, width = image.shape[:2]
    facts: dict[str, object] = {"source": camera.source.description, "size": (width, height), "rate": round(rate, 1)}
    summary = f"{rate:.0f} frames a second from {camera.source.description}"
    if rate < SLOWEST_RATE:
        advice = "Add light (a webcam slows down in the dark), and plug it straight into the Pi."
        return Finding("camera", "warning", f"Only {summary}.", advice, facts)
    return Finding("camera", "ok", f"{summary}.", facts=facts)

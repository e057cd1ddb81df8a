"""The buzzer: can its pin be driven, and does a tune come out?"""

from collections.abc import Iterator

from stakelight.config.wiring import make_buzzer
from stakelight.doctor.exam import Exam, Finding, setting, trouble
from stakelight.hardware.buzzer import Tune

SCALE: Tune = [("C6", 0.2), ("G6", 0.2), ("E7", 0.2)]


def check_buzzer(exam: Exam) -> Iterator[Finding]:
    buzzer = make_buzzer(exam.config, exam.header, timing=exam.timing)
    if buzzer is None:
        yield Finding("buzzer", "skipped", "The config says there is no buzzer.", setting("buzzer", fitted=True))
        return
    with buzzer:
        if problem := trouble(buzzer):
            yield problem
            return
        if exam.person is None:
            yield Finding("buzzer", "ok", f"GPIO {buzzer.pin} can be driven. Nobody was asked to listen.")
            return
        buzzer.play(SCALE)
        heard = exam.person.judge_tune()
    if heard == "rising":
        yield Finding("buzzer", "ok", f"It plays notes on GPIO {buzzer.pin}.")
    elif heard == "level":
        advice = "It is an active buzzer, with a pitch of its own. Fit a passive piezo."
        yield Finding("buzzer", "warning", "Every note sounds the same.", advice)
    else:
        advice = f"Wire it between GPIO {buzzer.pin} and ground. GPIO numbers are not the header's pin numbers."
        if exam.config.buzzer.fitted is True:
            yield Finding("buzzer", "failed", "It is silent.", advice)
        else:
            yield Finding("buzzer", "warning", "It is silent, which is right only if none is fitted.", advice)

"""The buttons: is any stuck, and does each one reach its own pin?"""

import contextlib
import queue
from collections.abc import Iterator

from stakelight.config.wiring import make_buttons
from stakelight.doctor.exam import Exam, Finding, Person, setting, trouble
from stakelight.hardware.buttons import Buttons

# After this many silent buttons and no answer at all, the ground wire is the likelier cause. Spare the person the rest.
GIVE_UP_AFTER = 2


def check_buttons(exam: Exam) -> Iterator[Finding]:
    presses: queue.SimpleQueue[str] = queue.SimpleQueue()
    with make_buttons(exam.config, lambda button, _: presses.put(button), exam.header, timing=exam.timing) as buttons:
        if problem := trouble(buttons):
            yield problem
            return
        if stuck := [button for button, key in buttons.keys.items() if key.down]:
            advice = "A four-legged switch joins its legs in pairs: wire two that are diagonally opposite."
            yield Finding("buttons", "failed", f"Pressed all the time: {_named(buttons, stuck)}.", advice)
        if exam.person is not None:
            wanted = [button for button in buttons.pins if button not in stuck]
            yield from _press_each(exam, exam.person, buttons, wanted, presses)
        elif not stuck:
            yield Finding("buttons", "ok", "All eight pins can be read, and none is stuck. Nobody was asked to press.")


def _press_each(
    exam: Exam, person: Person, buttons: Buttons, wanted: list[str], presses: queue.SimpleQueue[str]
) -> Iterator[Finding]:
    heard: dict[str, str] = {}
    silent, doubled = [], []
    for button in wanted:
        person.press(buttons, button)
        try:
            while (answer := presses.get(timeout=exam.press_seconds)) in heard.values():
                doubled.append(answer)
            heard[button] = answer
        except queue.Empty:
            silent.append(button)
        if not heard and len(silent) >= GIVE_UP_AFTER:
            advice = "Check the buttons' common wire to ground (header pin 14 or 20), then run this again."
            yield Finding("buttons", "failed", f"Nothing came from {_named(buttons, silent)}.", advice)
            return
    with contextlib.suppress(queue.Empty):
        doubled.append(presses.get(timeout=0.2))  # the last button's bounce has no next turn to show up in
    if silent:
        advice = "Each button joins its GPIO pin to ground. GPIO numbers are not the header's pin numbers."
        yield Finding("buttons", "failed", f"Nothing came from {_named(buttons, silent)}.", advice)
    if crossed := {button: answer for button, answer in heard.items() if answer != button}:
        summary = ", ".join(f"{button} arrives as {answer}" for button, answer in crossed.items())
        keys = {f"key{name}" if name.isdigit() else name: buttons.pins[answer] for name, answer in crossed.items()}
        yield Finding(
            "buttons", "failed", f"Crossed wires: {summary}.", f"{setting('buttons', **keys)} Or swap the wires."
        )
    if doubled:
        advice = setting("buttons", debounce_ms=min(2 * exam.config.buttons.debounce_ms, 100))
        summary = f"Counted more than once: {_named(buttons, list(dict.fromkeys(doubled)))}."
        yield Finding("buttons", "warning", summary, f"If you pressed only once, the contact bounces. {advice}")
    if heard and not (silent or crossed or doubled):
        yield Finding("buttons", "ok", f"Each of {len(heard)} buttons answered once, on its own pin.")


def _named(buttons: Buttons, names: list[str]) -> str:
    return ", ".join(f"{name} (GPIO {buttons.pins[name]})" for name in names)

"""The strip: does its board answer, are the colours in order, and how long is it?"""

from collections.abc import Iterator

from firmware_bridge.wire import IDLE_MA, MAX_LEDS, Colour
from stakelight.config.wiring import make_strip
from stakelight.doctor.exam import CONNECT_SECONDS, Exam, Finding, Person, setting, trouble
from stakelight.hardware.strip import Strip

PRIMARIES = ("red", "green", "blue")
LEVEL = 24  # bright enough to name, and little current on a board with no cap
SPARE_LEDS = 60


def check_strip(exam: Exam) -> Iterator[Finding]:
    strip = make_strip(exam.config, timing=exam.timing)
    if strip is None:
        yield Finding("strip", "skipped", "The config says there is no strip.")
        return
    with strip:
        if problem := trouble(strip):
            yield problem
            return
        assert strip.board is not None
        facts: dict[str, object] = {"port": strip.port, "board": strip.board.name, "max_ma": strip.board.max_ma}
        unasked = "" if exam.person else " Nobody was asked about its colours or length."
        yield Finding("strip", "ok", f"{strip.board.name}, on {strip.port}.{unasked}", facts=facts)
        if exam.person is not None:
            yield from _look_at(exam, exam.person, strip)


def _look_at(exam: Exam, person: Person, strip: Strip) -> Iterator[Finding]:
    seen: list[str] = []
    for channel in (0, 1):
        _light(strip, [_primary(channel)] * exam.config.strip.length)
        seen.append(person.name_colour())
        if seen[-1] == "dark":
            advice = "Wire D6 through the resistor to the strip's DIN end (its arrows point away), with 5 V and ground."
            yield trouble(strip) or Finding(
                "strip colours", "failed", "The board answers, but the strip is dark.", advice
            )
            return
        if seen[-1] == "mixed" or len(set(seen)) < len(seen):
            advice = "Use a three-colour WS2812B strip, not RGBW, and join its ground to the board's."
            yield Finding("strip colours", "failed", "The LEDs do not show the one colour that was sent.", advice)
            return
    seen += set(PRIMARIES) - set(seen)
    order = exam.config.strip.colour_order
    # Whatever was seen in place of a colour belongs in that colour's slot.
    needed = "".join(seen["rgb".index(letter)][0] for letter in order)
    if needed == order:
        yield Finding("strip colours", "ok", "Red, green and blue are in order.")
    else:
        summary = f"Red shows as {seen[0]}, and green as {seen[1]}."
        yield Finding("strip colours", "failed", summary, setting("strip", colour_order=needed))
    yield _measure(exam, person, strip, red=_primary(seen.index("red")), blue=_primary(seen.index("blue")))


def _measure(exam: Exam, person: Person, strip: Strip, red: Colour, blue: Colour) -> Finding:
    length = exam.config.strip.length
    # The firmware charges its cap for every LED that it is sent, there or not, so a needlessly long ruler is dim.
    cap = strip.board.max_ma if strip.board else None
    longest = MAX_LEDS if cap is None else max(length, min(MAX_LEDS, cap * 3 // 4 // IDLE_MA))
    for size in sorted({min(length + SPARE_LEDS, longest), longest}):
        _light(strip, [blue if number % 10 else red for number in range(1, size + 1)])
        if (count := person.count_leds()) < size:
            break
    if count == length:
        return Finding("strip length", "ok", f"It has {length} LEDs, as the config says.")
    advice = setting("strip", length=min(count, MAX_LEDS))
    if count > length:
        return Finding("strip length", "warning", f"It has {count} LEDs, and only {length} are used.", advice)
    advice += f" If the strip goes on, LED {count + 1} is broken, or WLED is set to too few."
    return Finding("strip length", "failed", f"It has {count} LEDs, not {length}, so one end's chips are lost.", advice)


def _primary(channel: int) -> Colour:
    return (LEVEL * (channel == 0), LEVEL * (channel == 1), LEVEL * (channel == 2))


def _light(strip: Strip, frame: list[Colour]) -> None:
    strip.show(frame)
    strip.flush(CONNECT_SECONDS / 3)

"""The doctor at a terminal: its questions, and its findings as they come."""

import sys
from collections import Counter
from collections.abc import Sequence
from typing import TypeVar, get_args

from rich.console import Console
from rich.table import Table
from rich.text import Text

from stakelight.doctor.exam import Colour, Finding, Grade, Pattern, Sound
from stakelight.hardware.buttons import Buttons

_Word = TypeVar("_Word", bound=str)
_STYLES: dict[Grade, str] = {"ok": "green", "warning": "yellow", "failed": "bold red", "skipped": "dim"}


class Keyboard:
    """A person who answers by typing. Questions go to standard error, so that a JSON report stays clean."""

    def judge_pattern(self, driver: str) -> Pattern:
        choices: tuple[Pattern, ...] = get_args(Pattern)
        return _choose(f'The OLED should show "This way up" and "{driver}" inside an unbroken border. Is it', choices)

    def press(self, buttons: Buttons, button: str) -> None:
        print(f"  Press {button.upper()} once.", file=sys.stderr, flush=True)

    def judge_tune(self) -> Sound:
        choices: tuple[Sound, ...] = get_args(Sound)
        return _choose("The buzzer is playing three notes. Were they", choices)

    def name_colour(self) -> Colour:
        choices: tuple[Colour, ...] = get_args(Colour)
        return _choose("Is the strip now", choices)

    def count_leds(self) -> int:
        question = "How many LEDs are lit? Every tenth is red."
        while not ((answer := _ask(question)).isdecimal() and len(answer) < 5 and int(answer) > 0):
            question = "Type a number from 1 up."
        return int(answer)

    def lay_cards(self) -> None:
        _ask("Lay one card face up in each half of the tray (with lanes, in the dealer's lane too), then press Enter.")

    def keep_still(self) -> None:
        print("  Trying each focus. Keep clear of the tray for half a minute.", file=sys.stderr, flush=True)


def show(finding: Finding) -> None:
    row = Table.grid(padding=(0, 1))
    row.add_column(width=7)
    row.add_column(width=13)
    row.add_column(overflow="fold")
    row.add_row(Text(finding.status, _STYLES[finding.status]), Text(finding.check), Text(finding.summary))
    if finding.advice:
        row.add_row("", "", Text(finding.advice, "cyan"))
    console = Console(width=min(Console().width, 120))
    for line in console.render_lines(row, pad=False):
        text = Text.assemble(*((segment.text, segment.style or "") for segment in line))
        text.rstrip()
        console.print(text)


def verdict(findings: Sequence[Finding]) -> str:
    counts = Counter(finding.status for finding in findings)
    words = {"warning": "warning" if counts["warning"] == 1 else "warnings"}
    return ", ".join(f"{counts[status]} {words.get(status, status)}" for status in _STYLES if status in counts) + "."


def _choose(question: str, choices: Sequence[_Word]) -> _Word:
    listed = [f"[{choice[0]}]{choice[1:]}" for choice in choices]
    while True:
        answer = _ask(f"{question} {', '.join(listed[:-1])} or {listed[-1]}?")
        if chosen := [choice for choice in choices if answer and choice.startswith(answer)]:
            return chosen[0]
        question = "Type a first letter:"


def _ask(question: str) -> str:
    print(f"  {question} ", end="", file=sys.stderr, flush=True)
    if not (line := sys.stdin.readline()):
        print(file=sys.stderr)
        raise EOFError
    return line.strip().lower()

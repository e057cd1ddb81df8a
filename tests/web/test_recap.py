import html
from datetime import UTC

from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from stakelight.core.entries import Entry, Head
from stakelight.core.evenings import evenings
from stakelight.core.events import Deed
from stakelight.core.journal import MemoryJournal
from stakelight.core.state import TableState
from stakelight.core.table import Table
from stakelight.games import commands as c
from stakelight.games.open.commands import MakeRoll, MoveCounter, SetCounter
from stakelight.web.recap import recap
from tests.web.clients import MARKUP

FRIDAY_EVENING = 1_700_251_200  # 17 November 2023, 20:00 UTC


def told(*commands, **options):
    journal = MemoryJournal()
    table = Table(journal, clock=lambda: FRIDAY_EVENING)
    for command in commands:
        table.execute(command)
    return text_of("Salt Road", journal, **options)


def text_of(name, journal, **options):
    return "".join(recap(name, journal.head, journal, zone=UTC, **options))


def rolls(*times_and_texts):
    """A journal as format 1 has it, with only the calendar to go by."""
    journal = MemoryJournal()
    for seq, (time, text) in enumerate(times_and_texts, 1):
        journal.append(Entry(seq, time, "roll", text, "dice"), Head(seq, TableState()))
    return journal


def test_one_games_first_roll_does_not_take_the_place_of_anothers():
    text = told(
        c.SwitchGame("open"), MakeRoll("d20+5", 0, (12,)), c.SwitchGame("dice"), c.Roll(1, dice=(8,), faces=(4,))
    )
    assert "12 = 17" in text


def test_a_run_of_counter_moves_is_one_line_that_ends_with_a_scene_or_a_full_counter():
    up, scene = MoveCounter(1), c.NewScene()
    text = told(c.SwitchGame("open"), SetCounter("Doom", 4), up, up, scene, up, up, SetCounter(value=0), up)
    lines = [line.removeprefix("- **20:00** ") for line in text.splitlines() if line]
    assert lines[2:6] == ["Doom: 2 of 4.", "### New scene", "Doom: 4 of 4. Doom is full.", "Doom: 1 of 4."]


def test_an_evening_reads_as_a_story_without_its_book_keeping():
    text = told(
        c.RenameSeat(0, "Ana"),
        c.ToggleFailed(0),
        c.TakeCard("hearts", "safe", "Q"),
        c.AssignInjury(0, "head"),
        c.MoveChips(stakes=9),
        c.Undo(),
        c.NewScene(),
        c.TakeCard("spades", "unsafe", "2"),
    )
    lines = [line for line in text.splitlines() if line]
    assert lines[:2] == ["# Salt Road", "## Friday 17 November 2023"]
    assert lines[2].startswith("- **20:00** Bad Injury (queen of hearts, list 1). Ana failed.")
    assert lines[4].startswith("### ") and lines[5].startswith("- **20:00** Setback")
    assert lines[6:] == [
        "*Left out: 1 step taken back.*",
        "## How things stand",
        "- Stakes: 1",
        "- Dealer's stack: 0",
        "- Injuries of Ana: 1 to the cranium",
    ]


def test_the_dice_game_ends_with_the_round_and_the_boons_held():
    text = told(c.SwitchGame("dice"), c.Roll(1, dice=(8, 6), faces=(1, 2)), c.NextRound())
    assert text.endswith("- Round 2. The players have the initiative.\n- Boons held by Seat 2: 2\n")


def test_an_evening_of_both_games_ends_with_what_each_has_left():
    cards = (c.MoveChips(dealer_stack=2), c.Injure(0, "head"), c.RenameSeat(0, "Tom & Jo"))
    dice = (c.SwitchGame("dice"), c.Roll(1, dice=(8,), faces=(1,)), c.FinishRoll())
    for text in (told(*cards, *dice), told(*cards, *dice, c.SwitchGame("cards"))):
        standing = text.partition("## How things stand")[2].splitlines()
        assert {"- Dealer's stack: 2", "- Injuries of Tom & Jo: 1 to the cranium", "- Boons held by Seat 2: 1"} <= {
            *standing
        }


def test_a_new_campaign_has_a_recap_too():
    assert "Nothing has happened yet." in told()


def test_evenings_part_at_a_long_pause_or_a_clock_set_back_but_not_at_midnight():
    hours = [0, 3, 5, 170, 171, -9000, 1e30]
    journal = rolls(*((FRIDAY_EVENING + 3600 * hour, f"roll {n}") for n, hour in enumerate(hours)))
    assert [len(list(evening)) for evening in evenings(journal, len(hours), bool, everything=True)] == [3, 2, 1, 1]
    assert "roll 5" not in text_of("x", journal)
    assert "## An undated evening" in text_of("x", journal, everything=True)


@example(MARKUP)
@example("[a](javascript:b) ![c](d) <http://e> **f** `g` ~~h~~ &amp; \\* # i #")
@example("a\n# b\n\n    c\x1b[2J")
@given(st.text("<>&*_`[]()!#\\~|:/ a1.-=+@$;", min_size=1, max_size=40).filter(str.strip))
def test_any_name_comes_out_as_the_text_that_went_in(name):
    page = text_of(name, rolls((FRIDAY_EVENING, name)))
    inline = [
        token.children for token in MarkdownIt("commonmark").enable("strikethrough").parse(page) if token.children
    ]
    shown = " ".join(name.replace("\x1b", " ").split())
    assert [(token.type, token.content) for token in inline[0]] == [("text", shown)]
    assert [token.content for token in inline[2] if token.content] == ["20:00", f" {shown}"]
    assert "<" not in page and "://" not in page


def test_a_run_of_chips_is_one_line_and_none_if_it_comes_to_nothing():
    up, down = c.MoveChips(1), c.MoveChips(-1)
    text = told(up, up, c.MoveChips(dealer_stack=1), up, c.PickEntry(1, "clubs"), up, down)
    lines = [line for line in text.splitlines() if line.startswith("- **")]
    assert len(lines) == 2 and lines[0].endswith("Stakes +3, now 3. Dealer's stack +1, now 1.")


def test_signs_that_are_no_markup_are_written_as_they_are():
    text = told(c.RenameSeat(0, "@na $5"), c.RenameSeat(1, "@everyone ~|"), c.Injure(0), c.Injure(1))
    assert "Injuries of @na $5:" in text and r"Injuries of \@everyone \~\|:" in text


def test_setting_up_is_no_part_of_the_story():
    set_up = c.AddSeat(), c.RenameSeat(4, "Eve"), c.SetAway(0, True), c.RemoveSeat(1), c.SwitchGame("dice")
    assert "Nothing has happened yet." in told(*set_up)


def deeds(*entries):
    journal = MemoryJournal()
    for seq, fields in enumerate(entries, 1):
        journal.append(Entry(seq, FRIDAY_EVENING, "roll", f"Step {seq}.", "dice", **fields), Head(seq, TableState()))
    return journal


def test_an_evening_ends_with_its_turning_points_and_each_characters_deeds_as_they_finally_stood():
    won, lost = Deed("Ana", "success", "successes"), Deed("Ana", "failure", "failures")
    journal = deeds(
        {"deeds": (won,)},
        {"deeds": (lost,), "topic": 7, "turning": True, "story": "Ana dies."},
        {"deeds": (won, Deed("Bo", "save", "saves")), "topic": 7, "story": "Bo saves Ana."},
        {"turning": True, "story": "The scene is won."},
        {"turning": True, "story": "A dragon waits.", "private": True},
    )
    summary = text_of("x", journal).partition("### Turning points")[2].partition("## How")[0]
    assert [line for line in summary.splitlines() if line] == [
        "- The scene is won.",
        "### Each character's evening",
        "- **Ana:** 2 successes.",
        "- **Bo:** 1 save.",
    ]


def test_the_stakes_are_charted_without_the_steps_taken_back():
    moves = [c.MoveChips(7), c.MoveChips(-3), c.MoveChips(90), c.Undo(), c.MoveChips(-4)]
    assert "\n█▅▁ Stakes: from 7 to 0, and 7 at the most.\n" in told(*moves)
    long = told(c.MoveChips(2), *[c.MoveChips(1), c.MoveChips(-1)] * 50, c.MoveChips(20), *[c.MoveChips(-1)] * 21)
    bars, _, caption = next(line for line in long.splitlines() if "at the most" in line).partition(" ")
    assert (len(bars), caption) == (60, "Stakes: from 2 to 1, and 22 at the most.")


def test_the_page_holds_names_as_text():
    page = told(c.RenameSeat(0, MARKUP), c.Injure(0), *[c.MoveChips(1)] * 3, as_page=True)
    assert "<img" not in page and html.escape(MARKUP) in page
    assert page.count("<ul>") == page.count("</ul>") == 2 and "<svg" in page


def test_a_game_is_told_by_scenes_and_actions_each_as_it_finally_stood():
    text = told(
        *(c.RenameSeat(0, "Ana"), c.RenameSeat(1, "1. Bo"), c.StartGame(3)),
        *(c.PlaceBet(1), c.CloseBets(), c.ToggleFailed(1), c.Settle(), c.TakeCard("hearts", "safe")),
        *(c.AssignInjury(1, "guts"), c.SpendItem(0)),
        *(c.PlaceBet(0, 3), c.ToggleFailed(0), c.Settle(), c.Overrule(0, "success"), c.CloseAction()),
        *(c.EndScene(take_chip=True), c.Rest(0, "item"), c.Scrounge(1, "fail"), c.StartScene()),
    )
    assert [line for line in text.partition("### Turning")[0].splitlines() if line][2:] == [
        "### The game begins. Dealer's stack: 3. Scene 1: stakes 3",
        "- 1\\. Bo fails, but Ana's item prevents Bad Injury.",
        "- Ana wins 3. The scene is won. Dealer's stack -1, now 2.",
        "- Downtime: Ana rested, 1. Bo failed to scrounge. Stack +1.",
        "### Scene 2: stakes 3",
    ]


def test_an_evening_of_25_actions_takes_a_short_line_each():
    action = (*map(c.PlaceBet, range(3)), c.ToggleFailed(1), c.Settle(), c.TakeCard("spades", "safe"))
    names = [c.RenameSeat(seat, name) for seat, name in enumerate(("Ana", "Bruno", "Camille"))]
    scene = (*action * 5, c.SetCount("effort", 6, 1), c.StartScene())
    lines = told(*names, c.StartGame(), *scene * 5).partition("### Each")[0].splitlines()
    assert lines.count("- Ana wins 1, Bruno fails and Camille wins 1, which brings Setback.") == 25

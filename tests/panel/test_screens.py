"""What the OLED shows, and that all of it fits."""

import inspect
import pkgutil
import string
import sys
from dataclasses import replace
from importlib import import_module

import pytest
from PIL import Image

from stakelight import throws
from stakelight.games import commands as c
from stakelight.games.cards.rules import COMPLICATIONS
from stakelight.panel import api, icons, screens
from stakelight.panel.canvas import Canvas
from stakelight.panel.font import BOLD, HUGE, LARGE, NARROW, TEXT, TITLE_FONTS, render
from stakelight.panel.status import PairingCode
from stakelight.vision.cards.events import Draw
from tests.panel.reading import assert_shows, enlarged, key, large_suit, shows, watching_for_clipping
from tools import gallery
from tools.gallery.desk import EIGHT, FOUR, HOUSE, SPADE, Desk


@pytest.fixture(scope="module")
def scenes():
    return [(section, name, desk) for section, make in gallery.SECTIONS.items() for name, desk in make()]


def test_nothing_in_the_gallery_clips_and_only_long_names_are_cut(scenes):
    for _, name, desk in scenes:
        with watching_for_clipping() as cut:
            image = desk.screen()
        assert (image.mode, image.size) == ("1", (128, 64))
        assert set(cut) <= {"Maximilian", "Wilhelmina"}, name


def test_the_clipping_watch_can_fail():
    with watching_for_clipping() as cut:
        canvas = Canvas()
        canvas.text(0, 0, "Maximilian", 20)
        with pytest.raises(AssertionError, match="overlap"):
            canvas.text(0, 0, "Max")
        with pytest.raises(AssertionError, match="off the screen"):
            canvas.text(0, 60, "Max")
    assert cut == ["Maximilian"]


def test_the_gallery_holds_every_screen_and_its_page_is_current(scenes):
    packages = [screens, *(import_module(f"stakelight.games.{game}.screens") for game in ("cards", "dice")), throws]
    modules = [
        import_module(f"{own.__name__}.{it.name}") for own in packages for it in pkgutil.iter_modules(own.__path__)
    ]
    functions = {function for module in modules for _, function in inspect.getmembers(module, inspect.isfunction)}
    every = {f.__code__ for f in functions if "View" in str(f.__annotations__.get("return"))}
    drawn = set()
    sys.setprofile(lambda frame, *_: drawn.add(frame.f_code))
    try:
        for _, _, desk in scenes:
            desk.screen()
    finally:
        sys.setprofile(None)
    assert len(every) > 30
    assert [code.co_name for code in every - drawn] == []

    page, pictures = gallery.build()
    assert page == (gallery.DOCS / "screens.md").read_text(encoding="utf-8"), "run `make gallery`"
    assert {f"screens/{path.name}" for path in (gallery.DOCS / "screens").iterdir()} == set(pictures)


def test_every_screen_is_its_picture_in_the_manual_pixel_for_pixel():
    def pixels(image):
        return image.size, image.convert("RGB").tobytes()

    pictures = gallery.build()[1]
    changed = [path for path, image in pictures.items() if pixels(image) != pixels(Image.open(gallery.DOCS / path))]
    assert changed == [], "If that is meant, run `make gallery` and look at them."


@pytest.mark.parametrize("entry", COMPLICATIONS, ids=lambda entry: entry.name)
def test_suit_and_name_are_large_even_with_eight_players(entry):
    desk = Desk(EIGHT, c.MoveChips(990, 990)).press("1 2 3")
    desk.see(Draw("10", entry.suit, "safe" if entry.list == 1 else "unsafe"))
    with watching_for_clipping():
        image = desk.screen()
    assert large_suit(image) == entry.suit
    assert shows(image, entry.name, (HUGE, LARGE))
    assert_shows(image, str(desk.table.playing.stakes), str(desk.table.playing.dealer_stack))
    assert desk.wait(100).screen() == image  # all of it at once, and it stays


@pytest.mark.parametrize(
    ("faces", "experience", "texts"),
    [
        ((1, 1, 3), False, ("Ana, volatile", "2 boons")),
        ((1, 6, 6), False, ("Ana: 1▲-2▼ = 1▼", "1 complication")),
        ((1, 2, 6), True, ("Ana: 2▲+exp-1▼ = 2▲", "2 boons")),
        ((1, 6, 3), False, ("1▲-1▼ = 0",)),
        ((3, 3, 3), False, ("no triggers",)),
    ],
)
def test_a_roll_shows_what_cancelled_and_spells_out_what_is_left(faces, experience, texts):
    assert_shows(Desk(FOUR, c.SwitchGame("dice"), c.Roll(0, 0, faces=faces, experience=experience)).screen(), *texts)


def test_a_long_effect_takes_turns_and_loses_nothing():
    desk = Desk(FOUR, c.ProposeRules(HOUSE), c.AcceptRules()).press("2").see(Draw("Q", "clubs", "unsafe"))
    start = desk.now
    assert_shows(desk.screen(), "The Whole Warehouse", "Catches Fire", "Stakes +2", "Dealer's stack +1")
    assert api.next_change(desk.panel, desk.table.state, desk.status, start + 1) == start + api.TURN_SECONDS
    assert_shows(desk.wait(api.TURN_SECONDS).screen(), "+1 vital, +1 nonvital: Bo", "+1 nonvital: Ana, Cy, Zoë")
    assert_shows(desk.wait(api.TURN_SECONDS).screen(), "Smoke hides the way out.")


@pytest.mark.parametrize(("sides", "face", "token"), [(4, 1, "1▴▴"), (6, 6, "6▾"), (20, 20, "20▾"), (12, 7, "7")])
def test_twenty_dice_fit_on_one_screen(sides, face, token):
    desk = Desk(EIGHT, c.SwitchGame("dice"), c.Roll(0, dice=(sides,) * 20, faces=(face,) * 20, texture="rampant"))
    with watching_for_clipping() as cut:
        image = desk.screen()
    assert not set(cut) - {"Maximilian"}
    assert shows(image, token) or shows(image, token.replace("▾", "▼"))
    assert desk.wait(api.TURN_SECONDS).screen() == image


def test_a_hundred_dice_take_turns_until_each_has_shown():
    desk = Desk(FOUR, c.SwitchGame("dice"), c.Roll(0, dice=(100,) * 100, faces=tuple(range(1, 101))))
    with watching_for_clipping():
        images = [desk.wait(api.TURN_SECONDS).screen() for _ in range(5)]
    assert all(any(shows(image, str(face), (NARROW,)) for image in images) for face in range(10, 101))


def test_the_busiest_hit_is_not_cut():
    desk = Desk(EIGHT, c.ProposeRules(HOUSE), c.AcceptRules(), c.SwitchGame("dice"))
    desk.send(c.Roll(0, dice=(8,) * 20, faces=(2,) * 20, magnitude=99, experience=True)).press("3 " * 12)
    with watching_for_clipping() as cut:
        assert_shows(desk.screen(), "Mag 99", "12 carr", "0 pass", "R leg", "9▲ left")
    assert cut == []


@pytest.mark.parametrize(
    ("trouble", "sign"),
    [({"camera": False}, icons.NO_CAMERA), ({"strip": False}, icons.NO_STRIP), ({"unsaved": True}, "UNSAVED")],
)
def test_trouble_has_a_sign_in_play_and_in_the_menu(trouble, sign):
    for desk in (Desk(FOUR, c.MoveChips(999, 998)).see(SPADE), Desk().press("*go")):
        assert not shows(desk.screen(), sign)
        desk.status = replace(desk.status, **trouble)
        assert_shows(desk.screen(), sign)


def test_unsaved_shows_beside_a_brief_notice():
    desk = Desk().press("minus")
    desk.status = replace(desk.status, unsaved=True)
    assert_shows(desk.screen(), "UNSAVED", "Stakes can't go below 0.")


def test_the_screen_can_be_read_aloud():
    desk = Desk(("Maximilian", "Bo"), c.MoveChips(3)).see(SPADE).press("undo 2")
    assert api.words(desk.panel, desk.table.state, replace(desk.status, camera=False), desk.now).splitlines() == [
        "stakes 3 dealer's stack 0 GO apply no camera",
        "Danger Close",
        "K spades unsafe, reopened",
        "Failed: Bo",
        "Hold GO: change suit or half",
        "Keys: 1 Maximilian, 2 Bo (lit)",
    ]


def test_keys_carry_the_seats_names():
    image = Desk(EIGHT).screen()
    for number, label in enumerate(("Éloïse", "Жанна", "Maximi…", "Łukasz"), 1):
        assert_shows(key(image, number), label)


@pytest.mark.parametrize("address", ["10.0.0.7:80", "192.168.100.200:65535"])
def test_a_phone_can_scan_or_type_the_pairing_code(address):
    import cv2

    desk = Desk().press("*go go go 3 3")
    url = f"HTTP://{address}/P/907153"
    desk.status = replace(desk.status, pairing=PairingCode("viewer", "907153", url, address))
    with watching_for_clipping() as cut:
        image = desk.screen()
    assert cut == []
    assert cv2.QRCodeDetector().detectAndDecode(enlarged(image, 6))[0] == url
    assert_shows(image, "Pair as Viewer", "907 153", *address.split(":"))


@pytest.mark.parametrize("font", TITLE_FONTS)
def test_accents_survive_and_both_spellings_look_alike(font):
    for plain, accented in zip("AEOSZNИЕe", "ÅÉÖŠŻÑЙЁë", strict=True):
        assert render(font, plain) != render(font, accented) != render(font, "?")
    assert render(font, "Zoe\u0308") == render(font, "Zoë")


@pytest.mark.parametrize("font", [TEXT, NARROW])
@pytest.mark.parametrize("alphabet", [string.ascii_letters + string.digits, "абвгдежзийклмнопрстуфхцчшщъыьэюя"])
def test_no_two_small_letters_look_alike(font, alphabet):
    assert len({(render(font, letter).size, render(font, letter).tobytes()) for letter in alphabet}) == len(alphabet)


def test_letters_the_typeface_lacks_lose_their_accents_or_become_a_question_mark():
    assert render(TEXT, "Nguyễn") == render(TEXT, "Nguyen")
    assert render(BOLD, "李") == render(BOLD, "?")

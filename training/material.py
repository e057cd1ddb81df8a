"""Gathers letters, suit shapes and art from the Debian packages in packages.txt into one file."""

import gzip
import pickle
import string
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image as Picture
from PIL import ImageDraw, ImageFont

from stakelight.base.errors import StakelightError
from stakelight.vision.types import Image
from training import strokes

LETTERS = "0123456789AJQKBDVRHTДOECFPWSN"
SUIT_SIGNS = "♣♦♥♠"
MASK_HEIGHT = 64
ART_SIZE = (220, 320)
# The packs with French suits and a rank above its suit, and the letters on their courts.
DECKS = {
    **dict.fromkeys(["anglo", "anglo_modern", "anglo_poker", "atlasnye", "bellot", "dondorf"], "JQK"),
    **dict.fromkeys(["gnomangelo_bitmap", "neoclassical", "orell", "paris", "plastic", "tigullio"], "JQK"),
    **dict.fromkeys(["berlin", "lattmann", "rheinland"], "BDK"),
    **dict.fromkeys(["slavic_costumes", "tarocco"], ""),
    "ancient_french": "VDR",
}
NOT_PLAIN_LETTERS = (
    *("italic", "oblique", "thin", "hairline", "extralight", "math", "symbol", "icon", "emoji"),
    *("initial", "keyboard", "d050000l", "z003", "chorus", "dingbat", "roadgeek2005a", "size", "integral", "nonuni"),
)
SCRIPT_PACKAGES = ("fonts-dkg-handwriting", "fonts-breip", "fonts-kristi", "fonts-dancingscript", "fonts-lobster")
ICON_WORDS_LIKE_SUITS = ("heart", "card", "diamond", "rhombus", "spade", "club", "clover", "tree", "poker", "leaf")
FACES_PER_PACKAGE = 9


@dataclass
class Material:
    """Masks are 8-bit, cropped to their ink. Lists of four are in the order of `layout.SUITS`."""

    fonts: list[dict[str, Image]] = field(default_factory=list)
    deck_fonts: list[dict[str, Image]] = field(default_factory=list)
    pen_fonts: list[dict[str, Image]] = field(default_factory=list)
    suits: list[list[Image]] = field(default_factory=list)
    deck_suits: list[list[Image]] = field(default_factory=list)
    words: list[Image] = field(default_factory=list)
    icons: list[Image] = field(default_factory=list)
    courts: list[list[Image]] = field(default_factory=lambda: [[], [], [], []])
    jokers: list[Image] = field(default_factory=list)
    backs: list[Image] = field(default_factory=list)
    pictures: list[Image] = field(default_factory=list)
    things: list[Image] = field(default_factory=list)


def load(path: Path) -> Material:
    """Read the material, gathering it first if the file is not there."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(pickle.dumps(vars(_gather())), 4))
    return Material(**pickle.loads(gzip.decompress(path.read_bytes())))


def _files(package: str, *suffixes: str) -> list[Path]:
    listing = subprocess.run(["dpkg", "-L", package], capture_output=True, text=True, check=False)
    if listing.returncode:
        raise StakelightError(f"{package} is not installed. Run: sudo apt-get install $(cat training/packages.txt)")
    return sorted(path for path in map(Path, listing.stdout.splitlines()) if path.suffix.lower() in suffixes)


def _trim(mask: Image, height: int = MASK_HEIGHT) -> Image:
    x, y, w, h = cv2.boundingRect((mask > 60).astype(np.uint8))
    if not w:
        return np.zeros((height, 1), np.uint8)
    return cv2.resize(mask[y : y + h, x : x + w], (max(1, round(w * height / h)), height), interpolation=cv2.INTER_AREA)


def _letter(font: ImageFont.FreeTypeFont, text: str, height: int = MASK_HEIGHT) -> Image:
    left, top, right, bottom = map(int, font.getbbox(text))
    picture = Picture.new("L", (right - left + 8, bottom - top + 8))
    ImageDraw.Draw(picture).text((4 - left, 4 - top), text, 255, font)
    return _trim(np.array(picture), height)


def _gather() -> Material:
    material, rng = Material(), np.random.default_rng(0)
    for package in (Path(__file__).parent / "packages.txt").read_text().split():
        if package.startswith("fonts-"):
            _add_fonts(material, package, rng)
    for sheet in _files("gnome-cards-data", ".svgz"):
        if sheet.stem in DECKS:
            _add_deck(material, sheet)
    for path in _files("mate-backgrounds", ".jpg"):
        if "x" not in path.stem and (picture := cv2.imread(str(path))) is not None:
            material.pictures.append(cv2.resize(picture, (640, 420), interpolation=cv2.INTER_AREA))
    _add_icons(material, rng)
    for _ in range(150):
        material.pen_fonts.append({sign: _trim(mask) for sign, mask in strokes.alphabet(rng).items()})
    return material


def _add_fonts(material: Material, package: str, rng: np.random.Generator) -> None:
    if any(word in package for word in ("emoji", "icons")):
        return
    paths, faces = _files(package, ".ttf", ".otf"), 0
    for number in rng.permutation(len(paths))[:40]:
        path = paths[number]
        codes = TTFont(path, lazy=True).getBestCmap() or {}
        font = ImageFont.truetype(path, 110)
        if all(ord(sign) in codes for sign in SUIT_SIGNS):
            shapes = [_letter(font, sign) for sign in SUIT_SIGNS]
            known = any(all(map(np.array_equal, shapes, other)) for other in material.suits)
            if not known and all(shape.mean() > 105 for shape in shapes):  # some fonts draw red suits hollow
                material.suits.append(shapes)
        name = "".join([path.stem, *(part or "" for part in font.getname())]).lower().replace(" ", "")
        latin = all(ord(letter) in codes for letter in string.ascii_letters + string.digits)
        if not latin or faces == FACES_PER_PACKAGE or any(word in name for word in NOT_PLAIN_LETTERS):
            continue
        faces += 1
        for _ in range(80 if package in SCRIPT_PACKAGES else 8):
            alphabet = [string.ascii_lowercase, string.ascii_uppercase, string.digits + "AKQJ:+"][rng.integers(3)]
            material.words.append(_letter(font, "".join(rng.choice(list(alphabet), rng.integers(1, 9))), 28))
        # Hairlines and outlines have too little ink, and letters on key caps too much.
        if package not in SCRIPT_PACKAGES and 45 < _letter(font, "A").mean() < 165:
            material.fonts.append({letter: _letter(font, letter) for letter in LETTERS if ord(letter) in codes})


def _add_icons(material: Material, rng: np.random.Generator) -> None:
    path = _files("fonts-materialdesignicons-webfont", ".ttf")[0]
    names = TTFont(path).getBestCmap()
    codes = [code for code, name in sorted(names.items()) if not any(word in name for word in ICON_WORDS_LIKE_SUITS)]
    font = ImageFont.truetype(path, 80)
    icons = (_letter(font, chr(code), 48) for code in rng.choice(codes, 900, replace=False))
    material.icons = [icon for icon in icons if 24 < icon.shape[1] < 80]
    font = ImageFont.truetype(_files("fonts-noto-color-emoji", ".ttf")[0], 109)
    for code in [*range(0x1F330, 0x1F3B3, 2), *range(0x1F400, 0x1F480, 2), *range(0x1F4A0, 0x1F4FD, 2)]:
        picture = Picture.new("RGBA", (136, 128))
        ImageDraw.Draw(picture).text((0, 0), chr(code), font=font, embedded_color=True)
        material.things.append(cv2.resize(np.array(picture), (96, 96), interpolation=cv2.INTER_AREA))


def _add_deck(material: Material, path: Path) -> None:
    """A sheet has 13 ranks by 4 suits, then a row with two jokers and the back."""
    png = subprocess.run(["rsvg-convert", "-w", "5200", "-b", "white", path], capture_output=True, check=True).stdout
    sheet = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR)
    assert sheet is not None
    height = sheet.shape[0] / 5

    def card(row: int, column: int) -> Image:
        cell = sheet[round(row * height) : round((row + 1) * height), column * 400 : (column + 1) * 400]
        stock = np.percentile(cell.reshape(-1, 3), 90, axis=0)
        return np.asarray(np.clip(cell * (255 / stock), 0, 255), np.uint8)

    def art(cell: Image) -> Image:
        # Coarser levels halve the file, and no camera could tell.
        return np.asarray(cv2.resize(cell, ART_SIZE, interpolation=cv2.INTER_AREA), np.uint8) | np.uint8(7)

    material.deck_suits.append([_blots(card(row, 2), (0.4, 0.45, 0.6, 0.55))[0] for row in range(4)])
    signs = ["A", *"23456789", "10", *DECKS[path.stem]]
    found = {sign: _blots(card(3, column), (0.02, 0.03, 0.16, 0.125)) for column, sign in enumerate(signs)}
    del found["A"]  # some packs print 1
    material.deck_fonts.append({sign: mask for sign, (mask, box) in found.items() if 0.06 < box[3] / height < 0.18})
    x, y, w, h = _blots(card(3, 2), (0.02, 0.03, 0.16, 0.26))[1]
    for row in range(4):
        for column in (10, 11, 12):
            court = card(row, column)
            for _ in range(2):
                court[: y + h + 10, : x + w + 6] = court[:9] = court[:, :9] = 255
                if path.stem == "dondorf":
                    court[: y + h + 10, -(x + w + 6) :] = 255
                court = court[::-1, ::-1]
            material.courts[row].append(art(court))
    middle = np.s_[round(height * 0.16) : round(height * 0.84), 75:325]
    material.jokers += [art(card(4, column)[middle]) for column in (0, 1)]
    material.backs.append(art(sheet[round(4.03 * height) : round(4.97 * height), 816:1184]))


def _blots(card: Image, area: tuple[float, float, float, float]) -> tuple[Image, tuple[int, int, int, int]]:
    """The ink of the small shapes whose middles lie in an area of the card, and the box around them."""
    ink = 255 - card.min(axis=2)
    count, labels, stats, middles = cv2.connectedComponentsWithStats((ink > 100).astype(np.uint8))
    x, y = (middles / ink.shape[::-1]).T
    small = (stats[:, cv2.CC_STAT_HEIGHT] < 0.35 * ink.shape[0]) & (stats[:, cv2.CC_STAT_AREA] > 60)
    inside = (area[0] < x) & (x < area[2]) & (area[1] < y) & (y < area[3]) & small & (np.arange(count) > 0)
    mask = inside[labels].astype(np.uint8) * 255
    left, top, width, height = cv2.boundingRect(mask)
    return _trim(mask), (left, top, width, height)

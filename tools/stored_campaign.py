"""Write tests/table/format-N/ for a format that has not been released: the last one's campaign, played on today.

Once a format is released its files are never written again. Put here a step for each new kind of thing that is stored.
"""

import shutil
import tempfile
from pathlib import Path
from random import Random

import msgspec

from stakelight.core import shapes
from stakelight.core.entries import Stamp
from stakelight.core.table import Table
from stakelight.storage.backups import JOURNAL
from stakelight.storage.campaigns import Campaigns, import_campaign
from stakelight.storage.formats import FORMAT
from stakelight.vision.lessons import Lesson

STORED = Path(__file__).resolve().parent.parent / "tests" / "table"
EXPORT = "Harbour.stakelight"

SHEET = {"name": "Eve", "ratings": {"fight": 2, "move": 1}, "items": [{"name": "Rope"}], "experience": 1}
STEPS: tuple[tuple[str, dict[str, object]], ...] = (
    ("add_seat", {"name": "Eve"}),
    ("set_character", {"seat": 4, "character": SHEET}),
    ("switch_game", {"game": "open"}),
    ("save_roll", {"seat": 0, "name": "Axe", "dice": "2d20kh1+5"}),
    ("make_roll", {"roll": "Axe", "seat": 0, "faces": [7, 18]}),
    ("log_cards", {"cards": [{"rank": "Q", "suit": "hearts"}], "seat": 1}),
    ("set_counter", {"name": "Doom", "size": 8, "value": 3}),
    ("switch_game", {"game": "dice"}),
    ("set_waiting_throws", {"throws": []}),
    ("new_scene", {}),
    ("add_foe", {"name": "Lich"}),
    ("set_foes", {"seat": 9, "count": 2}),
    ("roll", {"seat": 0, "dice": [8], "faces": [5], "seen": [1], "magnitude": 3, "target": {"seat": 9, "number": 2}}),
    ("set_down", {"who": {"seat": 9, "number": 2}}),
    ("set_waiting_throws", {"throws": [[{"sides": 8, "face": None, "doubt": "cocked", "number": 2}]]}),
    ("switch_game", {"game": "cards"}),
    ("change_settings", {"tray_layout": "halves"}),
    ("start_scene", {"title": "The vault"}),
    ("place_bet", {"seat": 4, "chips": 2, "rating": "fight"}),
    ("toggle_failed", {"seat": 4}),
    ("settle", {}),
    ("take_card", {"suit": "hearts", "half": "unsafe"}),
    ("spend_item", {"seat": 4, "item": 0}),
    ("rename_seat", {"seat": 0, "name": "Anna"}),
    ("undo", {}),
)


def play(table: Table) -> None:
    table.pupil.see({1: Lesson("a look", "")})
    for kind, fields in STEPS:
        command = msgspec.convert({"type": kind, **fields}, shapes.commands(table.state.game)[kind])
        table.run(command, by=table.state.seats[4].id if kind == "place_bet" else 0)


def main() -> None:
    target = STORED / f"format-{FORMAT}"
    target.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        name = import_campaign(folder, (STORED / f"format-{FORMAT - 1}" / EXPORT).read_bytes())
        with Campaigns(folder, clock=lambda: 1.9e9, stamp=lambda: Stamp("b008", 60, True), rng=Random(0)) as campaigns:
            play(campaigns.table)
            (target / EXPORT).write_bytes(campaigns.exporter()())
        shutil.copyfile(folder / "campaigns" / name / JOURNAL, target / JOURNAL)
    print(f"Wrote {target}")


if __name__ == "__main__":
    main()

"""Write tests/table/format-N/ for a format that has not been released: format 1's campaign, played on by today's code.

Once a format is released its files are never written again. Add a step here for each kind of thing that it can store.
"""

import shutil
import tempfile
from pathlib import Path
from random import Random

from device.games import commands as c
from device.storage.backups import JOURNAL
from device.storage.campaigns import Campaigns, import_campaign
from device.table.entries import FORMAT, Stamp

STORED = Path(__file__).resolve().parent.parent / "tests" / "table"
EXPORT = "Harbour.stakelight"
STEPS = (
    c.SwitchGame("cards"),
    c.DiscardDraft(),
    c.RenameSeat(3, "Cyrus"),
    c.MoveChips(stakes=2),
    c.RenameSeat(0, "Anna"),
    c.Undo(),
)


def main() -> None:
    target = STORED / f"format-{FORMAT}"
    target.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        name = import_campaign(folder, (STORED / "format-1" / EXPORT).read_bytes())
        with Campaigns(folder, clock=lambda: 1.8e9, stamp=lambda: Stamp("b007", 60, True), rng=Random(0)) as campaigns:
            for step in STEPS:
                campaigns.table.execute(step)
            (target / EXPORT).write_bytes(campaigns.exporter()())
        shutil.copyfile(folder / "campaigns" / name / JOURNAL, target / JOURNAL)
    print(f"Wrote {target}")


if __name__ == "__main__":
    main()

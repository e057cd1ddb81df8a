"""Write tests/table/format-N/ for a format that has not been released: format 1's campaign, played on by today's code.

Once a format is released its files are never written again. Add a step here for each kind of thing that it can store.
"""

import shutil
import tempfile
from pathlib import Path
from random import Random
from typing import get_args

from stakelight.core.entries import Stamp
from stakelight.games import commands as c
from stakelight.games.cards.lanes.state import DealtCard, DealtHand
from stakelight.games.cards.rules import Rank
from stakelight.storage.backups import JOURNAL
from stakelight.storage.campaigns import Campaigns, import_campaign
from stakelight.storage.formats import FORMAT
from stakelight.throws.dice import Thrown

STORED = Path(__file__).resolve().parent.parent / "tests" / "table"
EXPORT = "Harbour.stakelight"
RANKS: dict[str, Rank] = {rank: rank for rank in get_args(Rank)}


def lanes(*hands: str) -> c.SeeLanes:
    """Hearts of these ranks, the dealer's first. A ? is a card that was not read."""
    cards = [tuple(DealtCard(RANKS.get(rank), "hearts") for rank in hand.split()) for hand in (*hands, "", "", "")]
    return c.SeeLanes(tuple(DealtHand(hand) for hand in cards[:5]))


REAL_DICE = (
    c.NewScene(),
    c.AddFoe("Ogre"),
    c.Roll(0, dice=(8, 6), faces=(1, 2), seen=(1, 2)),
    c.CorrectRoll((2, 2)),
    c.Roll(9, net=2),
    c.SetWaitingThrows(((Thrown(8, None, "cocked", ((8, 3),), number=3),),)),
)
A_GAME = (
    c.SwitchGame("cards"),
    c.DiscardDraft(),
    c.StartGame(8, "The siege", 5, "The plague"),
    c.PlaceBet(0, 2),
    c.PlaceBet(1),
    c.ToggleFailed(1),
    c.Settle(),
    c.TakeCard("clubs", "safe", "9"),
    c.SpendItem(1),
    c.EndScene(),
    c.Scrounge(0, "success"),
    c.Rest(1, "item"),
    c.EndDowntime(),
    c.StartScene(second=True),
)
IN_LANES = (
    c.ChangeSettings(tray_layout="lanes", muted=True),
    lanes("7", "K"),
    lanes("7", "K ?"),
    c.NameCard(1, "9"),
    lanes("7 10", "K ?"),
)
STEPS = (*REAL_DICE, *A_GAME, *IN_LANES, c.RenameSeat(3, "Cyrus"), c.RenameSeat(0, "Anna"), c.Undo())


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

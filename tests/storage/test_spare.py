"""Steps that a read-only disk would not take, through restarts."""

import shutil

import pytest

from stakelight.games import commands as c
from stakelight.storage import archive, journal
from stakelight.storage.campaigns import Campaigns, export_campaign
from tests.storage.disks import CHIP, add_chips, files, read_only


@pytest.fixture
def spare(folder):
    (spare := folder.with_name("run")).mkdir()
    spare.chmod(0o777)
    return spare


def play_unsaved(folder, spare, *commands):
    with read_only(folder), Campaigns(folder, spare=spare) as campaigns:
        for command in commands:
            campaigns.table.execute(command)
        assert campaigns.table.unsaved
        return campaigns.table.playing.stakes


@pytest.mark.parametrize("start", ["new", "played", "damaged"])
def test_they_outlast_restarts_with_their_undo_and_are_saved_once_they_can_be(folder, spare, start):
    before = 0 if start == "new" else 2
    folder.mkdir() if start == "new" else add_chips(folder, before)
    if start == "damaged":
        (files(folder) / "journal.db").write_bytes(b"lost" * 500)
    assert play_unsaved(folder, spare, CHIP, CHIP) == before + 2
    assert play_unsaved(folder, spare, c.Undo(), CHIP, CHIP) == before + 3
    with Campaigns(folder, spare=spare) as campaigns:
        table = campaigns.table
        assert (table.playing.stakes, table.unsaved, len(table.history())) == (before + 3, False, before + 6)
        assert journal.UNSAVED_BACK in table.notices and not list(spare.iterdir())
    assert archive.unpack(export_campaign(folder)).head.state == table.state


def test_they_are_copied_before_they_are_shown_so_a_kill_loses_none(folder, spare):
    add_chips(folder, 1)
    with read_only(folder), Campaigns(folder, spare=spare) as campaigns:
        campaigns.table.execute(CHIP)
        at_the_kill = {path: path.read_bytes() for path in spare.iterdir()}
        campaigns.table.execute(CHIP)
    for path, data in at_the_kill.items():
        path.write_bytes(data)
    with Campaigns(folder, spare=spare) as campaigns:
        assert campaigns.table.playing.stakes == 2


@pytest.mark.parametrize("since", ["played on", "replaced", "garbled"])
def test_steps_that_no_longer_fit_are_never_played(folder, spare, since):
    add_chips(folder, 2)
    play_unsaved(folder, spare, CHIP, CHIP)
    if since == "garbled":
        next(spare.iterdir()).write_bytes(b"lost" * 500)
    else:
        if since == "replaced":
            shutil.rmtree(folder)
            add_chips(folder, 1)
        with Campaigns(folder) as campaigns:
            campaigns.table.execute(c.MoveChips(7))
    with Campaigns(folder) as campaigns:
        state = campaigns.table.state
    with Campaigns(folder, spare=spare) as campaigns:
        assert (campaigns.table.state, campaigns.table.notices) == (state, ())

"""What Windows and macOS ask of a data folder. These run everywhere, since a folder may be carried there."""

import subprocess
import sys
from pathlib import PureWindowsPath

import pytest

from stakelight.storage.campaigns import Campaigns, campaign_names, in_use
from tests.storage.disks import CHIP


@pytest.mark.parametrize("name", ["Con", "aux", "NUL.2", "Com1", "lpt9 .x", "Prn.", "Conan", "Com 1"])
def test_a_campaign_may_bear_a_name_that_windows_keeps_for_a_device(cli, folder, tmp_path, name):
    with Campaigns(folder) as campaigns:
        campaigns.new(name)
        campaigns.table.execute(CHIP)
    assert name in campaign_names(folder)
    assert cli("export", tmp_path, "--data-dir", folder).code == 0
    [export] = tmp_path.glob("*.stakelight")
    for path in (export, *(folder / "campaigns").iterdir()):
        assert not PureWindowsPath(path.name).is_reserved()
    with Campaigns(folder) as campaigns:
        assert (campaigns.current, campaigns.table.playing.stakes) == (name, 1)


def test_the_lock_keeps_out_another_process_and_ends_with_its_holder(folder):
    script = "import sys, pathlib, stakelight.storage.campaigns as c; held = c.Campaigns(pathlib.Path(sys.argv[1]))"
    command = [sys.executable, "-c", f"{script}; print(flush=True); input()", folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline() and in_use(folder)
        holder.kill()
    assert not in_use(folder)

"""The command's frame, and export, import and recap, alone and beside a running box."""

import os
import re
import subprocess
import sys

import pytest
import typer.main

import stakelight.config.file
from stakelight.base.errors import StakelightError
from stakelight.cli import app, service
from stakelight.config.file import Config, load_config
from stakelight.games import commands as c
from stakelight.storage import archive
from stakelight.storage.campaigns import Campaigns, campaign_names, export_campaign
from tests.needs import ROOT

PLAY = (c.RenameSeat(0, "Zoë"), c.ToggleFailed(0), c.TakeCard("hearts", "unsafe", "Q"), c.MoveChips(stakes=2))


@pytest.fixture
def played(tmp_path):
    with Campaigns(tmp_path / "played") as campaigns:
        for command in PLAY:
            campaigns.table.execute(command)
    return tmp_path / "played"


@pytest.fixture
def the_service(make_box, monkeypatch):
    """A box as under `run`, with the service's config, whose data folder the user may not open."""
    box = make_box(simulator=False)
    box.execute(*PLAY)
    closed = box.folder.with_name("closed")
    stakelight.config.file.SERVICE_CONFIG.parent.mkdir()
    stakelight.config.file.SERVICE_CONFIG.write_text(f"data_dir = '{closed}'\nweb.port = {box.server.port}")
    scandir = os.scandir

    def refuse(path):  # a folder's mode would not stop root, who runs CI
        if path == closed:
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refuse)
    return box


def test_commands_that_need_no_camera_never_import_opencv(played, tmp_path):
    lines = [
        ["--help"],
        ["roll", "d8+2d6", "--texture", "volatile"],
        ["odds", "d8+2d6", "--texture", "volatile"],
        ["resolve", "--suit", "hearts", "--action", "Ana:unsafe:fail"],
        ["check", str(ROOT / "examples" / "party.toml")],
        ["export", str(tmp_path / "file"), "--data-dir", str(played)],
        ["import", str(tmp_path / "file"), "--data-dir", str(played)],
        ["recap", "--data-dir", str(played)],
    ]
    script = f"""
import sys, stakelight.cli
for line in {lines!r}:
    try:
        stakelight.cli.main(line)
    except SystemExit as stop:
        assert not stop.code, line
    assert not {{"cv2", "numpy", "aiohttp", "gpiozero"}} & set(sys.modules), line
"""
    result = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("line", ["nonsense", "sim --port 70000", "sim --prot 1", "import", "roll d7"])
def test_bad_arguments_exit_2_with_one_message(cli, line):
    result = cli(*line.split())
    assert (result.code, result.out, result.err.count("Error: ")) == (2, "", 1)


def test_the_manual_has_every_command_and_option():
    manual = (ROOT / "docs" / "cli.md").read_text()
    for name, command in typer.main.get_command(app).commands.items():
        usage = re.search(rf"^stakelight {name}\b.*(\n +.*)*", manual, re.MULTILINE)
        assert usage, name
        options = {
            word for option in command.params for word in option.opts + option.secondary_opts if word.startswith("--")
        }
        assert set(re.findall(r"--[a-z-]+", usage[0])) == options, name


def test_a_campaign_round_trips_into_a_new_folder(cli, played, tmp_path, monkeypatch, make_box):
    monkeypatch.chdir(tmp_path)
    assert cli("export", "--data-dir", played).out == "Exported Campaign 1 to Campaign 1.stakelight\n"
    assert cli("import", "Campaign 1.stakelight", "--data-dir", "new").code == 0
    assert export_campaign(tmp_path / "new") == export_campaign(played)
    box = make_box(tmp_path / "new")
    box.tap("undo")
    assert (box.state.stakes, box.state.seats[0].levels(vital=True)) == (0, 2)


def test_neither_export_nor_import_replaces_anything_unasked(cli, played, tmp_path):
    file = tmp_path / "kept"
    file.write_text("precious")
    refused = cli("export", file, "--data-dir", played)
    assert (refused.code, "--force" in refused.err, file.read_text()) == (2, True, "precious")
    assert cli("export", file, "--force", "--data-dir", played).code == 0
    assert "Imported Campaign 1 (2)." in cli("import", file, "--data-dir", played).out
    assert cli("import", file, "--name", "../Névé", "--data-dir", played).code == 0
    assert cli("export", tmp_path, "--campaign", "../névé", "--data-dir", played).code == 0
    assert archive.unpack((tmp_path / "_._Névé.stakelight").read_bytes()).name == "../Névé"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("export {tmp}/out --data-dir {tmp}/empty", "There is no campaign"),
        ("export {tmp}/out --campaign Nope --data-dir {played}", "Choose Campaign 1"),
        ("export {tmp}/no/such/folder --data-dir {played}", "Cannot write"),
        ("recap {tmp} --data-dir {played}", "Cannot write"),
        ("import {tmp}/missing --data-dir {tmp}/empty", "Cannot read"),
        ("import {tmp}/junk --data-dir {tmp}/empty", "not an exported campaign"),
        ("import {tmp}/huge --data-dir {tmp}/empty", "over the limit of 32 MB"),
    ],
)
def test_a_mistake_is_one_message_and_leaves_nothing_behind(cli, played, tmp_path, line, words):
    (tmp_path / "junk").write_text("junk")
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(archive.MAX_BYTES + 1)
    result = cli(*(word.format(tmp=tmp_path, played=played) for word in line.split()))
    assert (result.code, len(result.err.splitlines())) == (2, 1)
    assert words in result.err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["huge", "junk", "played"]


def test_recap_tells_the_evening(cli, played, tmp_path):
    text = cli("recap", "--data-dir", played).out
    assert text.startswith("# ") and "Disaster" in text and "Zoë" in text
    assert cli("recap", tmp_path / "story.md", "--data-dir", played).code == 0
    assert (tmp_path / "story.md").read_text("utf-8") == text


def test_commands_find_the_box_that_holds_a_folder_on_any_port(cli, box, played, tmp_path):
    cli("export", tmp_path / "file", "--data-dir", played)
    assert cli("import", tmp_path / "file", "--name", "Guests", "--data-dir", box.folder).code == 0
    assert box.status.campaigns == ("Campaign 1", "Guests")


def test_a_box_that_keeps_another_folder_is_left_alone(cli, box, played, tmp_path):
    (played / "port").write_text(f"{box.server.port}\n")  # as a killed daemon leaves it
    cli("export", tmp_path / "file", "--data-dir", played)
    cli("import", tmp_path / "file", "--name", "Guests", "--data-dir", played)
    assert (campaign_names(played), campaign_names(box.folder)) == (["Campaign 1", "Guests"], ["Campaign 1"])


def test_beside_the_service_commands_use_its_config_and_go_through_it(cli, the_service, tmp_path):
    assert cli("export", tmp_path / "file").code == 0
    assert archive.unpack((tmp_path / "file").read_bytes()).head.state == the_service.state
    assert cli("import", tmp_path / "file", "--name", "A & B?").code == 0
    assert the_service.status.campaigns == ("A & B?", "Campaign 1")
    assert "Disaster" in cli("recap").out
    other = cli("recap", "--campaign", "a & b?", "--all").out
    assert "Disaster" in other and "Campaign 1" not in other
    assert "No campaign is called" in cli("export", "--campaign", "Nope").err


def test_with_the_service_down_commands_say_how_to_reach_its_data(cli, the_service):
    the_service.stop()
    result = cli("recap")
    assert (result.code, "sudo systemctl start stakelight" in result.err) == (2, True)


def test_the_service_holds_its_parts_and_the_simulator_holds_none(the_service, make_box, tmp_path, cli):
    config = load_config()
    assert "holds the buttons" in cli("run", "--port", 0, "--data-dir", tmp_path / "second").err
    with pytest.raises(StakelightError, match=r"holds the strip.*systemctl stop stakelight"):
        service.refuse_if_held(config, "strip")
    service.refuse_if_held(config.overridden(camera="none"), "camera")
    service.refuse_if_held(Config().overridden(port=make_box(tmp_path / "sim").server.port), "strip")
    the_service.stop()
    service.refuse_if_held(config, "strip")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can work as another user")
def test_under_sudo_new_files_belong_to_the_folders_owner(tmp_path):
    os.chown(tmp_path, 12345, 12345)
    folder = os.open(tmp_path, os.O_RDONLY)  # the folders above are root's alone
    with service.as_owner_of(tmp_path):
        os.mkdir("made", dir_fd=folder)
    os.close(folder)
    made = (tmp_path / "made").stat()
    assert (made.st_uid, made.st_gid, os.geteuid(), os.getegid()) == (12345, 12345, 0, 0)

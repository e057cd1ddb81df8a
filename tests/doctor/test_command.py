"""`stakelight doctor` as it is typed. No test here reaches a real part."""

import io
import json
import re
import sys

import pytest

from stakelight.cli import doctor
from stakelight.doctor import rehearsal, system, terminal
from stakelight.doctor.checks import CHECKS, PARTS
from tests.needs import ROOT


@pytest.fixture
def config(tmp_path, monkeypatch):
    monkeypatch.setattr(doctor, "SERVICE_FOLDER", tmp_path / "run")

    def write(port=0, strip=tmp_path / "ttyUSB0", camera="none"):
        path = tmp_path / "config.toml"
        path.write_text(f"[web]\nport = {port}\n[strip]\nport = '{strip}'\n[camera]\nsource = '{camera}'\n")
        return path

    return write


def test_mock_parts_pass_every_check_and_the_report_is_json(cli):
    result = cli("doctor", "--mock", "--json")
    report = json.loads(result.out)
    assert (result.code, result.err, report["format"], report["ok"], report["mock"]) == (0, "", 1, True, True)
    findings = {finding["check"]: finding for finding in report["findings"]}
    assert findings.keys() == {*CHECKS, "strip colours", "strip length", "light", "focus", "framing"}
    assert {name for name, finding in findings.items() if finding["status"] != "ok"} <= {"camera", "recogniser", "dice"}
    assert findings["machine"]["facts"]["libraries"]["gpiozero"]
    assert report["config"]["oled"]["driver"] == "ssd1306"


def test_a_failure_exits_1_with_its_advice_once(cli, config):
    result = cli("doctor", "Strip", "camera", "--config", config())
    assert (result.code, result.err) == (1, "")
    assert re.search(r"failed +strip +There is no serial port", result.out)
    assert "Plug the LED board in" in result.out
    assert result.out.endswith("1 failed, 1 skipped.\n")


def test_a_damaged_clip_as_the_camera_is_a_finding(cli, config, tmp_path):
    (tmp_path / "[red]clip.mp4").write_text("no video")
    result = cli("doctor", "camera", "--config", config(camera=tmp_path / "[red]clip.mp4"))
    assert result.code == 1 and "[red]clip.mp4isdamaged" in "".join(result.out.split())


def test_an_unknown_check_exits_2(cli):
    result = cli("doctor", "toaster")
    assert result.code == 2 and "no check 'toaster'" in result.err


def test_a_check_that_breaks_does_not_stop_the_rest(cli, monkeypatch):
    monkeypatch.setattr(system, "check_i2c", lambda exam: 1 / 0)
    findings = json.loads(cli("doctor", "--mock", "--json", "i2c", "power").out)["findings"]
    assert [finding["status"] for finding in findings] == ["failed", "ok"]
    assert "ZeroDivisionError" in findings[0]["summary"]


def test_typed_answers_and_typing_mistakes(cli, config, build, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("\npurple\n G \nRed\nmany\n0\n24\n"))
    result = cli("doctor", "strip", "--ask", "--json", "--config", config(strip=build().strip.port))
    advice = " ".join(finding["advice"] for finding in json.loads(result.out)["findings"])
    assert 'colour_order = "grb"' in advice and "length = 24" in advice
    assert "[r]ed, [g]reen, [b]lue, [m]ixed or [d]ark?" in result.err


def test_nothing_is_asked_without_a_terminal_and_input_that_ends_is_no_crash(cli, config, build, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    path = config(strip=build().strip.port)
    assert cli("doctor", "strip", "--config", path).err == ""
    result = cli("doctor", "strip", "--ask", "--config", path)
    assert result.code == 0 and "needs an answer" in result.out


def test_the_pattern_question(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("u\n"))
    assert terminal.Keyboard().judge_pattern("sh1106") == "upside down"


def test_no_ask_keeps_the_stand_in_away(cli, monkeypatch):
    monkeypatch.delattr(rehearsal.MockBuild, "press")
    result = cli("doctor", "--mock", "--no-ask", "buttons")
    assert result.code == 0 and "Nobody" in result.out


def test_beside_the_service_its_parts_are_left_alone(cli, config, make_box):
    box = make_box(simulator=False)
    file = config(port=box.server.port, camera="usb")
    result = cli("doctor", *PARTS, "--json", "--config", file)
    report = json.loads(result.out)
    assert report["service_running"]
    assert [finding["status"] for finding in report["findings"]] == ["skipped"] * 4 + ["failed"]
    assert all("sudo systemctl stop stakelight" in finding["advice"] for finding in report["findings"])


def test_a_service_that_has_no_port_is_still_noticed(cli, config):
    path = config()
    doctor.SERVICE_FOLDER.mkdir()
    assert "The running service holds it." in cli("doctor", "strip", "--config", path).out


def test_the_help_and_the_manual_name_every_check(cli):
    help_text, manual = cli("doctor", "--help").out, (ROOT / "docs/doctor.md").read_text()
    assert all(name in help_text and f"| `{name}` |" in manual for name in CHECKS)


@pytest.mark.parametrize("address", ["rtsp://me:p@ss/secret@127.0.0.1:9/live", "http://127.0.0.1:9/video?key=secret"])
def test_a_report_gives_away_no_password(cli, tmp_path, address):
    (tmp_path / "config.toml").write_text(f'camera.source = "{address}"')
    report = cli("doctor", "machine", "--json", "--config", tmp_path / "config.toml").out
    assert "secret" not in report and "://127.0.0.1:9/" in json.loads(report)["config"]["camera"]["source"]

"""`stakelight flash` with the real avr-gcc and avrdude, against Arduino's real bootloaders in simavr."""

import json
import subprocess
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from firmware_bridge import client, flash, ports, wire
from tests.needs import need, need_program

BOOTLOADERS = Path("/usr/share/arduino/hardware/arduino/avr/bootloaders")


@pytest.fixture
def run_flash(cli, tmp_path):
    def run(*args, web_port=0, strip_port="auto"):
        config = tmp_path / "config.toml"
        config.write_text(f'[web]\nport = {web_port}\n[strip]\nport = "{strip_port}"\n')
        return cli("flash", "--config", config, *args)

    return run


@pytest.fixture
def arduino(power_up, plug, build, tmp_path, monkeypatch):
    """A blank board. Opening its port resets it, and at the wrong speed each side hears only noise."""
    need_program("avrdude")
    need(BOOTLOADERS.exists(), "arduino-core-avr")
    monkeypatch.setattr(client, "LedLink", partial(client.LedLink, greeting_wait=60))  # the chip runs slower than life

    def plug_in(bootloader):
        # Debian's Optiboot is 20 bytes too long for its place at the end of flash. Its jumps are relative, so move it.
        image = tmp_path / "bootloader.hex"
        shift = "-0x200" if "optiboot" in bootloader else "0"
        move = ["-I", "ihex", "-O", "ihex", "-j", ".sec1", f"--change-addresses={shift}"]
        subprocess.run(["avr-objcopy", *move, BOOTLOADERS / bootloader, image], check=True)
        chip = power_up(image)

        def reset():
            chip.reset()
            chip.wait(500)  # both bootloaders blink before they listen

        def respond(data):
            if data == wire.PROBE:
                return chip.send(b"", quiet_ms=3000)  # the probe is lost to the reset, and the bootloader times out
            if abs(chip.baud / cable.baud - 1) > 0.05:
                return b"\xf8" * len(data)
            return chip.send(data, quiet_ms=6, until_line=False) if data else b""

        cable = plug(respond, on_open=reset)
        return chip, cable

    return plug_in


@pytest.mark.parametrize(
    ("bootloader", "speeds_tried"),
    [("optiboot/optiboot_atmega328.hex", 1), ("atmega/ATmegaBOOT_168_atmega328.hex", 2)],
)
def test_it_writes_through_either_bootloader_and_the_firmware_runs(arduino, run_flash, bootloader, speeds_tried):
    chip, cable = arduino(bootloader)
    result = run_flash("--max-ma", 1500, strip_port=cable.path)
    assert (result.code, result.err) == (0, "")
    assert result.out.count("Trying") == speeds_tried
    assert "format 1, capped at 1500 mA" in result.out

    cable.unplug()
    frame = ((1, 2, 3), (200, 100, 50))
    chip.send(wire.encode_frame(frame, 0))
    assert chip.trains[-1].colours == frame


def test_a_board_with_neither_bootloader_gets_one_message(build, plug, run_flash):
    need_program("avrdude")
    result = run_flash("--port", plug(lambda data: b"?" * len(data)).path)
    assert result.code == 2
    assert "Neither bootloader" in result.err
    assert "not in sync" in result.out


def test_it_says_so_when_the_service_holds_the_port(run_flash, plug, cleanup):
    class Box(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"campaign": "main", "revision": 1, "seats": []}).encode())

    server = cleanup.enter_context(HTTPServer(("127.0.0.1", 0), Box))
    threading.Thread(target=server.handle_request, daemon=True).start()
    result = run_flash("--port", plug(lambda data: b"").path, web_port=server.server_port)
    assert result.code == 2
    assert "holds the strip" in result.err
    assert "sudo systemctl stop stakelight" in result.err


def test_it_does_not_talk_over_another_program(build, run_flash, plug, cleanup):
    heard = bytearray()
    cable = plug(lambda data: heard.extend(data) or b"")
    cleanup.enter_context(ports.open_port(cable.path))
    result = run_flash("--port", cable.path)
    assert (result.code, heard) == (2, b"")
    assert "Another program is using" in result.err


@pytest.mark.parametrize(("found", "says"), [([], "cable that carries data"), (["one", "two"], "Name one with --port")])
def test_it_never_guesses_a_port(build, run_flash, monkeypatch, tmp_path, found, says):
    monkeypatch.setattr(ports, "find_ports", lambda: [str(tmp_path / name) for name in found])
    result = run_flash()
    assert result.code == 2
    assert says in result.err


def test_missing_tools_are_named_with_their_packages(run_flash, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = run_flash("--port", tmp_path / "ttyUSB0")
    assert result.code == 2
    assert "avr-gcc is not installed. Run: sudo apt install gcc-avr avr-libc avrdude" in result.err


@pytest.mark.parametrize("cap", [-1, flash.LOWEST_MAX_MA - 1, flash.HIGHEST_MAX_MA + 1])
def test_a_senseless_cap_is_refused(run_flash, tmp_path, cap):
    result = run_flash("--port", tmp_path / "ttyUSB0", f"--max-ma={cap}")
    assert result.code == 2
    assert "100 to 20000 mA" in result.err

"""Permissions, I2C and power, on a made-up root folder."""

import os
from pathlib import Path

import pytest

from stakelight.doctor import system


def test_i2c_off_or_slow(build, check):
    parts = build()
    assert check(parts, "i2c")[0].status == "ok"
    next(parts.root.rglob("clock-frequency")).write_bytes((100_000).to_bytes(4))
    (slow,) = check(parts, "i2c")
    assert slow.status == "warning" and "i2c_arm_baudrate=400000" in slow.advice
    next(parts.root.glob("dev/i2c-*")).unlink()
    (off,) = check(parts, "i2c")
    assert off.status == "failed" and "do_i2c 0" in off.advice


@pytest.mark.parametrize(
    ("answer", "status", "words"),
    [
        ("throttled=0x0", "ok", "since the Pi started"),
        ("throttled=0x50005", "failed", "Under-voltage now"),
        ("throttled=0x50000", "warning", "has been under-voltage"),
        ("throttled=0x80008", "warning", "keep cool"),
        ("VCHI initialization failed", "ok", "No under-voltage now"),
    ],
)
def test_power(build, check, answer, status, words):
    parts = build()
    (parts.root / "vcgencmd").write_text(f"#!/bin/sh\necho '{answer}'\n")
    (parts.root / "vcgencmd").chmod(0o755)
    (finding,) = check(parts, "power")
    assert finding.status == status and words in finding.summary


def test_power_without_vcgencmd(build, check):
    parts = build()
    alarm = next(parts.root.rglob("in0_lcrit_alarm"))
    alarm.write_text("1\n")
    assert check(parts, "power")[0].status == "failed"
    alarm.unlink()
    assert check(parts, "power")[0].status == "skipped"


@pytest.fixture
def chip(build, monkeypatch):
    """A GPIO chip that only its group may use, and a user who is not in that group."""
    parts, access = build(), os.access
    node = parts.root / "dev/gpiochip0"
    node.chmod(0o660)
    if os.getuid() == 0:
        os.chown(node, -1, 1)
    monkeypatch.setattr(os, "access", lambda path, mode: access(path, mode) and (path != node or mode == os.F_OK))
    return parts, node


def test_a_missing_group_is_named(chip, check):
    parts, node = chip
    (finding,) = check(parts, "permissions")
    assert finding.summary == f"You may not use {node}."
    assert f"sudo usermod -aG {node.group()} $USER" in finding.advice


def test_a_device_with_no_group_needs_the_udev_rules(chip, check):
    parts, node = chip
    node.chmod(0o600)
    assert "udev" in check(parts, "permissions")[0].advice


@pytest.mark.parametrize("member", [True, False])
def test_the_services_user_is_checked_too(chip, check, monkeypatch, member):
    parts, node = chip
    Path(parts.strip.port).chmod(0o666)
    monkeypatch.setattr(system, "_groups_of", lambda user: [node.stat().st_gid] if member else [])
    _, *service = check(parts, "permissions", service_user="stakelight")
    advice = f"Run `sudo usermod -aG {node.group()} stakelight`, then run `sudo systemctl restart stakelight`."
    assert [finding.advice for finding in service] == ([] if member else [advice])


def test_a_service_that_is_not_installed_is_not_checked(build, check):
    assert check(build(), "permissions", service_user="no-such-user")[0].summary == "You may use every device found."


def test_another_machine_is_pointed_to_the_simulator(build, check):
    parts = build()
    assert check(parts, "machine")[0].status == "ok"
    (parts.root / "proc/device-tree/model").unlink()
    assert "stakelight sim" in check(parts, "machine")[0].advice

"""docs/api.md is a promise to outside scripts, so it is held to the code."""

import json
import re
import subprocess
import sys

import msgspec

from stakelight.base import tomlfile
from stakelight.core import checks, shapes
from stakelight.games import commands
from stakelight.storage import archive
from stakelight.web import limits, pairing
from stakelight.web.api import order_type
from tests.needs import ROOT
from tests.waiting import wait_until

MANUAL = (ROOT / "docs" / "api.md").read_text("utf-8")


def section(title):
    return MANUAL.partition(f"\n## {title}\n")[2].partition("\n## ")[0]


def rows(title):
    return [
        [cell.strip() for cell in line.split("|")[1:-1]] for line in section(title).splitlines() if line[:2] == "| "
    ]


def names(cell):
    return re.findall(r"`([^`]+)`", cell)


def example(title, language):
    return re.search(rf"```{language}\n(.*?)```", section(title), re.DOTALL)[1]


def test_every_route_is_listed(box):
    served = {f"{route.method} {route.resource.canonical}" for route in box.server._runner.app.router.routes()}
    listed = {name for row in rows("Routes") for name in names(row[0])}
    assert listed == {route for route in served if " /api/" in route and not route.startswith("HEAD")}


def test_every_field_of_the_state_and_of_an_entry_is_listed(box):
    answer = box.get("/api/state")
    assert {name for row in rows("The state") for name in names(row[0])} == set(answer)
    assert set(json.loads(example("History entries", "json"))) == set(answer["latest"])


def test_every_command_is_listed_with_its_fields():
    listed = {name: names(row[1]) for row in rows("Commands") for name in names(row[0])}
    listed["change_settings"].insert(listed["change_settings"].index("brightness") + 1, "network")
    assert listed == {name: list(kind.__struct_fields__) for name, kind in shapes.commands().items()}
    assert msgspec.json.decode(example("Commands", "json"), type=order_type()).command == commands.Spend("heavy_hit")


def test_the_stated_limits_are_the_real_ones():
    assert [int(number) for row in rows("Limits") for number in re.findall(r"\d+", row[1])] == [
        *(limits.JSON_BYTES / 1e3, limits.FRAME_BYTES / 1e6, limits.FRAMES_PER_SECOND),
        *(tomlfile.MAX_BYTES / 1e6, archive.MAX_BYTES / 1e6, limits.UPLOADS),
        *(checks.MAX_NAME, checks.MAX_NOTE),
        *(limits.COMMAND_ID_LENGTH, limits.HISTORY_PAGE, limits.STREAMS, limits.CONNECTIONS),
        *(limits.CONNECTIONS_PER_PEER, limits.REQUESTS_PER_SECOND, limits.REQUEST_BURST, limits.IDLE_SECONDS),
        *(pairing.GUESSES_PER_PEER, pairing.GUESSES_PER_CODE, pairing.CODE_SECONDS, pairing.MAX_PHONES),
    ]


def test_the_example_bot_follows_the_table(box, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    script = example("The event stream", "python").replace("http://127.0.0.1:8420/", box.url)
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as bot:
        try:
            wait_until(lambda: box.server._stream._subscribers, "the bot to connect")
            box.tap(1, "plus")
            assert bot.stdout.readline() == "Stakes +1, now 1.\n"
        finally:
            bot.kill()

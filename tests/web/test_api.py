import base64
import json
import urllib.request
from fractions import Fraction

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from stakelight.core import shapes
from stakelight.games import commands as c
from tests.needs import ROOT
from tests.web.clients import MARKUP, Client


def test_a_press_by_plain_urllib_is_stored_before_it_is_answered(box):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for body in ({"button": "plus"}, {"button": "plus", "hold": True}, {"button": "plus"}, {"button": 2}):
        direct.open(box.url + "api/sim/press", json.dumps(body).encode()).close()  # sent as a form, as curl -d does
    with direct.open(box.url + "api/state") as response:
        state = json.load(response)
    assert (state["stakes"], state["dealer_stack"], state["draft"]["marks"][0]["seat"]) == (2, 1, 1)


def test_the_simulator_gives_the_pixels_and_lights_that_the_mock_parts_received(box, machine):
    box.tap("plus")
    leds, pixels = box.leds(), box.pixels()
    parts = machine.get("/api/sim/parts").json
    assert base64.b64decode(parts["oled"]) == pixels.tobytes() != bytes(1024)
    assert parts["leds"] == [list(led) for led in leds] and any(parts["leds"][0])


@pytest.mark.parametrize(
    ("path", "body", "status", "said"),
    [
        ("sim/press", {"button": "five"}, 400, "$.button"),
        ("sim/press", {"button": "go", "held": True}, 400, "unknown field `held`"),
        ("sim/press", b"", 400, "missing required field `button`"),
        ("sim/deal", {"half": "safe"}, 422, "without --camera"),
        ("command", b"\xff\xfe", 400, "not the JSON"),
        ("command", b'{"command": {"x": ' + b"[" * 30000, 400, "not the JSON"),
        ("command", {"command": {"type": "win"}}, 400, "'win'"),
        ("command", {"command": {"type": "undo"}, "id": "x" * 65}, 400, "$.id"),
        ("command", {"command": {"type": "undo"}}, 422, "Nothing to undo"),
        ("command", {"command": {"type": "rename_seat", "seat": 0, "name": "x" * 41}}, 422, "at most 40"),
        ("party", b"[[characters]]\nnmae = 'Ana'", 422, "nmae"),
        ("import", b"holiday photo", 422, "not an exported campaign"),
        ("campaigns/switch", {"name": "../nowhere"}, 422, "nowhere"),
        ("odds?pool=d7", None, 422, "no d7"),
        ("odds?pool=101d6", None, 422, "at most 100"),
        ("odds?pool=d6&experience=maybe", None, 400, "1 or 0"),
        ("history?limit=201", None, 400, "1 to 200"),
        ("history?before=%C2%B2", None, 400, "whole number"),
        ("export?campaign=%00", None, 422, "campaign"),
        ("state", b"", 405, "docs/api.md"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_request_gets_its_reason_and_changes_nothing(box, machine, path, body, status, said):
    answer = machine.ask("GET" if body is None else "POST", f"/api/{path}", body)
    assert (answer.status, said in answer.error, box.table.revision) == (status, True, 1), answer.error


SCALARS = st.integers(-2, 9) | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(max_size=5)
WORDS = st.sampled_from([None, True, "safe", "hearts", "dice", "cards", "head", "heavy_hit", "volatile", "foes"])
VALUES = SCALARS | WORDS | st.lists(SCALARS, max_size=4)
ANY_COMMAND = st.sampled_from(list(shapes.commands().values())).flatmap(
    lambda kind: st.fixed_dictionaries(
        {"type": st.just(kind.__struct_config__.tag)}, optional=dict.fromkeys(kind.__struct_fields__, VALUES)
    )
)


@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(command=ANY_COMMAND)
def test_no_command_is_a_fault_of_the_box(machine, command):
    assert machine.post("/api/command", {"command": command}).status in (200, 400, 403, 422)


def test_a_retried_command_applies_once_even_across_a_restart(box, machine):
    order = {"id": "tap-1", "revision": 1, "campaign": box.box.campaign}
    first = machine.command("move_chips", order, stakes=1)
    box.restart()
    again = machine.command("move_chips", order, stakes=1)
    assert (again.status, again.json["text"], box.state.stakes) == (200, first.json["text"], 1)


def test_a_command_made_on_an_outdated_result_is_refused(box, machine):
    box.execute(c.SwitchGame("dice"), c.Roll(0, dice=(8,), faces=(1,)))
    seen = machine.get("/api/state").json
    box.execute(c.Roll(1, dice=(8,), faces=(2,)))
    assert machine.command("spend", {"revision": seen["revision"]}, option="heavy_hit").status == 409
    assert box.state.roll.spent == ()


def test_a_command_made_in_another_campaign_is_refused(box, machine):
    seen = machine.get("/api/state").json
    now = machine.post("/api/campaigns/new", {"name": "Second"}).json["state"]
    assert now["revision"] == seen["revision"]
    order = {"revision": seen["revision"], "campaign": seen["campaign"]}
    assert (machine.command("move_chips", order, stakes=1).status, box.state.stakes) == (409, 0)


def test_history_pages_join_up(box, machine):
    box.execute(*[c.MoveChips(stakes=1)] * 5)
    pages = [machine.get("/api/history?limit=2").json]
    while pages[-1]["before"]:
        pages.append(machine.get(f"/api/history?limit=2&before={pages[-1]['before']}").json)
    assert [[entry["seq"] for entry in page["entries"]] for page in pages] == [[6, 5], [4, 3], [2, 1]]


def test_odds_are_exact_under_each_texture(machine):
    answer = machine.get("/api/odds?pool=D8,d6,d6").json
    volatile = {row["net"]: row["exact"] for row in answer["textures"]["volatile"]}
    assert (answer["pool"], volatile[-1], volatile[0], volatile[1]) == ("d8+2d6", "2/9", "5/18", "2/9")
    assert [sum(Fraction(row["exact"]) for row in rows) for rows in answer["textures"].values()] == [1, 1, 1]
    lucky = machine.get("/api/odds?pool=d4&experience=1").json["textures"]["rampant"]
    assert [(row["net"], row["chance"]) for row in lucky] == [(-1, 0.25), (0, 0.25), (2, 0.25), (3, 0.25)]


def test_a_campaign_round_trips_under_any_name(box, machine):
    name = 'Zoë\'s "saga"; 1/2'
    machine.post("/api/campaigns/rename", {"name": name})
    box.execute(c.MoveChips(stakes=3))
    download = machine.get("/api/export")
    assert download.headers.get_filename().endswith(".stakelight") and "/" not in download.headers.get_filename()
    assert machine.post("/api/import?name=Copy", download.body).json == {"campaign": "Copy"}
    assert sorted(machine.get("/api/campaigns").json["campaigns"]) == ["Copy", name]
    assert machine.post("/api/campaigns/switch", {"name": "Copy"}).json["state"]["stakes"] == 3


def test_files_from_a_windows_editor_load_and_house_rules_wait_for_the_table(box, machine):
    party, rules = ((ROOT / "examples" / f"{name}.toml").read_text("utf-8") for name in ("party", "house-rules"))
    assert machine.post("/api/party", party.replace("\n", "\r\n").encode("utf-8-sig")).status == 200
    view = machine.post("/api/house-rules", rules.encode("utf-8-sig")).json["state"]["view"]
    assert box.state.seats[0].name == "Ana" and view["proposed"] and not view["rules"]
    assert machine.command("accept_rules").json["state"]["view"]["rules"] == view["proposed"]


def test_a_party_and_the_odds_may_use_the_dice_of_accepted_house_rules(box, machine):
    machine.post("/api/house-rules", b"[dice]\nsizes = [3, 30]")
    machine.command("accept_rules")
    machine.post("/api/party", b'[[characters]]\nname = "Ana"\npools = [{name = "Odd", dice = "d3+d30"}]')
    assert box.state.seats[0].character.pools[0].dice == (3, 30)
    assert machine.get("/api/odds?pool=d30").status == 200


def test_every_complication_has_a_prompt_of_its_own(box, machine):
    box.execute(c.RenameSeat(0, "{name}"))
    prompts = set()
    for entry in machine.get("/api/state").json["view"]["entries"]:
        box.execute(c.ToggleFailed(0))
        state = machine.command("pick_entry", list=entry["list"], suit=entry["suit"]).json["state"]
        prompts.add(state["view"]["result"]["prompt"])
    assert len(prompts) == 8 and not [prompt for prompt in prompts if "show itself" in prompt or "{who}" in prompt]
    assert any("{name}" in prompt for prompt in prompts)


def test_the_recap_goes_back_to_the_start_of_the_evening_and_no_further(make_box):
    now = [1e9]
    box = make_box(calendar=lambda: now[0], uptime=lambda: now[0] - 1e9)
    box.execute(c.MoveChips(dealer_stack=77))
    now[0] += 7 * 86400
    box.execute(
        c.RenameSeat(0, MARKUP), c.MoveChips(stakes=500), *[c.ToggleFailed(0)] * 121, c.TakeCard("hearts", "safe")
    )
    evening, campaign = (Client(box).get(path).body.decode() for path in ("/api/recap", "/api/recap?all=1"))
    assert "+500" in evening and "+77" not in evening and "+77" in campaign
    assert "&lt;img" in evening and "<" not in evening


def test_a_refusal_leads_to_the_field_at_fault(box):
    character = {"name": "Ana", "pools": [{"name": "", "dice": [6]}, {"name": "", "dice": [6], "magnitude": 100}]}
    named, plain = (
        Client(box).post("/api/command", {"command": command}).json
        for command in ({"type": "set_character", "seat": 0, "character": character}, {"type": "redo"})
    )
    assert (named["path"], named["reason"]) == (["pools", 1, "magnitude"], "out of range. Use 0 to 99.")
    assert plain == {"error": "Nothing to redo.", "path": [], "reason": "Nothing to redo."}

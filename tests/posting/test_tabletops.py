"""What a virtual tabletop needs: its origin let in, and the `throw` event."""

import pytest

from stakelight.base.tomlfile import FileError
from stakelight.config.file import load_config
from stakelight.core.commands import SwitchGame
from stakelight.vision.dice.events import Guess, SeenDie, Throw
from tests.posting.channel import SECRET
from tests.web.clients import Client

TABLETOP = {"Origin": "https://vtt.example", "Sec-Fetch-Site": "cross-site"}
ALLOWS = "Access-Control-Allow-Origin"


@pytest.fixture
def inviting(make_box):
    return make_box(config={"web": {"origins": ["HTTPS://VTT.example:443/"]}})


def token(box, role):
    return Client(box).post("/api/pair", {"code": box.call(box.pairing.offer, role).code}).json["token"]


def test_no_origin_is_let_in_by_default(box):
    for method in ("OPTIONS", "GET"):
        answer = Client(box, token(box, "gm")).ask(method, "/api/state", None, TABLETOP)
        assert (answer.status, answer.headers[ALLOWS]) == (403, None)


def test_a_listed_origin_needs_a_token_even_on_the_machine_and_gets_its_role(inviting):
    asked = Client(inviting).ask("OPTIONS", "/api/command", None, TABLETOP)
    assert (asked.status, asked.headers[ALLOWS]) == (204, "https://vtt.example")
    assert "Authorization" in asked.headers["Access-Control-Allow-Headers"]
    assert "Access-Control-Allow-Credentials" not in asked.headers

    gm, viewer = token(inviting, "gm"), token(inviting, "viewer")
    order = {"command": {"type": "move_chips", "stakes": 1}}
    for client, headers, statuses in [
        (Client(inviting), TABLETOP, [401, 401, 401, 401]),
        (Client(inviting, "wrong"), TABLETOP, [401, 401, 401, 401]),
        (Client(inviting), TABLETOP | {"Cookie": f"stakelight={gm}"}, [401, 401, 401, 401]),
        (Client(inviting, viewer), TABLETOP, [200, 200, 403, 403]),
        (Client(inviting, gm), TABLETOP, [200, 200, 200, 403]),
    ]:
        answers = [client.get(path, headers) for path in ("/api/state", "/api/events")]
        answers += [client.post("/api/command", order, headers), client.post("/api/sim/shuffle", {}, headers)]
        assert [answer.status for answer in answers] == statuses
        assert {answer.headers[ALLOWS] for answer in answers} == {"https://vtt.example"}
    assert inviting.state.stakes == 1


@pytest.mark.parametrize("held", ["gm", "viewer"])
def test_a_listed_origin_that_pairs_neither_gets_nor_replaces_the_browsers_own_token(inviting, held):
    own, code = token(inviting, held), inviting.call(inviting.pairing.offer, "viewer").code
    answer = Client(inviting).post("/api/pair", {"code": code}, TABLETOP | {"Cookie": f"stakelight={own}"})
    assert answer.json["role"] == "viewer" and answer.json["token"] != own and answer.headers["Set-Cookie"] is None
    assert Client(inviting, own).get("/api/state").json["role"] == held


@pytest.mark.parametrize("origin", ["http://vtt.example", "https://vtt.example:8", "https://vtt.example.org", "null"])
def test_an_origin_that_is_only_like_a_listed_one_is_refused(inviting, origin):
    answer = Client(inviting, token(inviting, "gm")).get("/api/state", {"Origin": origin})
    assert (answer.status, answer.headers[ALLOWS]) == (403, None)


@pytest.mark.parametrize(
    "text",
    [
        *(f'[web]\norigins = ["{origin}"]' for origin in ("*", "vtt.example", "https://vtt.example/game", "https://*")),
        f'[webhook]\nurl = "http://chat.example/{SECRET}"',
        f"[webhook]\nurl = https://chat.example/{SECRET}",
        f"[webhook]\nurl = “chat.example/api/webhooks/1/{SECRET}”",
        f'webhook = "https://chat.example/{SECRET}"',
        f'[web]\nurl = "https://chat.example/{SECRET}"',
    ],
)
def test_a_bad_address_in_the_config_is_refused_and_not_repeated(tmp_path, text):
    (path := tmp_path / "config.toml").write_text(text, "utf-8")
    with pytest.raises(FileError) as refusal:
        load_config(path)
    assert SECRET not in str(refusal.value)


def throws_until_the_end(box, events):
    box.execute(SwitchGame("cards"))
    throws = []
    for name, data in events:
        if name == "throw":
            throws.append([(die["sides"], die["face"]) for die in data["dice"]])
        elif name == "entry" and data["game"] == "cards":
            return throws
    return None


@pytest.mark.parametrize("game", ["dice", "open"])
def test_each_throw_is_an_event_once_all_its_faces_are_known(box, game):
    box.execute(SwitchGame(game))
    with Client(box).follow() as events:
        box.tap(1)
        box.sight(Throw((SeenDie(12, 5, number=1), SeenDie(12, 6, number=2))))
        box.tap(2)
        cocked = SeenDie(10, None, guesses=(Guess(10, 5, 0.5),), doubt="cocked", number=4)
        box.sight(Throw((SeenDie(20, 9, number=3), cocked)))
        box.sight(Throw((SeenDie(10, 4, number=5),), replaces=4))
        box.sight(Throw((SeenDie(100, 40, number=6), SeenDie(10, 10, number=7))))
        assert throws_until_the_end(box, events) == [[(12, 5), (12, 6)], [(20, 9), (10, 4)], [(100, 40), (10, 10)]]

"""A whole box posts to a webhook of the test's own."""

import json
import logging
import ssl
import threading
import urllib.error

import pytest
import trustme
from msgspec.structs import replace

from stakelight.base.addresses import address_mistake
from stakelight.core.registry import installed
from stakelight.posting import outbox
from stakelight.posting.outbox import plain
from stakelight.posting.poster import REPEAT
from tests.posting.channel import PATH, SECRET, Channel
from tests.waiting import wait_until


@pytest.fixture
def channel():
    channel = Channel()
    yield channel
    channel.down()


@pytest.fixture
def box(make_box, channel):
    box = make_box(config={"webhook": {"url": channel.url}})
    send(box, "switch_game", game="dice")
    return box


def send(box, kind, **fields):
    return box.post("/api/command", {"command": {"type": kind, **fields}})["text"]


def roll(box, face=10, seat=1):
    """A d100 that shows neither a boon nor a complication, so that the next roll can follow at once."""
    return send(box, "roll", seat=seat, dice=[100], faces=[face])


def settled(box):
    wait_until(lambda: not box.get("/api/posting")["waiting"], "the outbox to empty")


def test_each_result_is_posted_once_and_in_order_within_the_limits(box, channel):
    texts = [roll(box, face) for face in range(10, 50)]
    send(box, "rename_seat", seat=1, name="Ana")
    settled(box)
    assert channel.shown == texts and not channel.too_soon
    assert {json.dumps(body | {"content": ""}) for *_, body in channel.requests} == {
        '{"content": "", "allowed_mentions": {"parse": []}}'
    }


@pytest.mark.parametrize("tells_limits", [True, False])
def test_a_backlog_waits_out_a_dead_network_a_restart_and_each_429(box, channel, tells_limits):
    channel.second, channel.tells_limits = 0.05, tells_limits
    channel.down()
    texts = [roll(box, face) for face in range(10, 22)]
    wait_until(lambda: "can't be reached" in box.get("/api/posting")["problem"], "the trouble to show")
    box.restart()
    channel.up()
    settled(box)
    box.restart()
    texts.append(roll(box, 50))
    settled(box)
    assert channel.shown == texts and not channel.too_soon
    assert box.get("/api/posting")["problem"] == ""


def test_a_power_cut_before_the_outbox_was_stored_loses_nothing(box, channel):
    box.stop()
    before = (box.folder / "outbox.json").read_bytes()
    box.start()
    channel.down()
    texts = [roll(box, 11), roll(box, 12)]
    box.stop()
    (box.folder / "outbox.json").write_bytes(before)
    channel.up()
    settled(box.start())
    assert channel.shown == texts


def test_play_goes_on_while_the_webhook_hangs(box, channel):
    channel.mishaps = [answer := threading.Event()]
    texts = [roll(box, 11)]
    wait_until(lambda: channel.requests, "the post")
    texts.append(roll(box, 12))
    assert channel.shown == []
    answer.set()
    settled(box)
    assert channel.shown == texts


def test_a_post_that_was_never_answered_is_sent_again_and_says_so(box, channel):
    channel.mishaps = [500, "hang up"]
    text = roll(box)
    settled(box)
    assert channel.shown == [text, text + REPEAT]


def test_a_post_that_a_proxy_gave_up_on_says_that_it_may_be_a_repeat(box, channel):
    channel.mishaps = [504]
    text = roll(box)
    settled(box)
    assert channel.shown == [text + REPEAT]


def test_undo_strikes_redo_restores_and_a_correction_edits_across_restarts(box, channel):
    def after(*command, **fields):
        text = send(box, *command, **fields)
        settled(box)
        return text

    first, second = roll(box, 11), roll(box, 12)
    settled(box)
    box.restart()
    after("correct_roll", faces=[13])
    assert channel.shown == [first, "Seat 2 rolls d100 (13): Magnitude 1."]
    after("undo")
    assert channel.shown == [first, second]
    after("undo")
    assert channel.shown == [first, f"~~{second}~~"]
    after("redo")
    assert channel.shown == [first, second]
    after("undo")
    third = roll(box, 14)
    settled(box)
    assert channel.shown == [first, f"~~{second}~~", third]


def test_a_message_that_was_deleted_stays_so_and_one_with_no_id_is_struck_in_a_new_one(box, channel):
    roll(box, 11)
    settled(box)
    channel.messages.clear()
    send(box, "undo")
    settled(box)
    channel.mishaps = ["no id"]
    text = roll(box, 12)
    settled(box)
    send(box, "undo")
    settled(box)
    assert channel.shown == [text, f"~~{text}~~"]


@pytest.mark.parametrize("status", [404, 401, 307])
def test_a_webhook_that_is_gone_stops_it_and_the_box_says_so(box, channel, status):
    channel.mishaps = [status]
    first = roll(box)
    wait_until(lambda: box.get("/api/posting")["stopped"], "it to stop")
    assert "stopped" in box.call(box.box.screen_words) and str(status) in box.get("/api/posting")["problem"]
    second = roll(box.restart(), 12)
    assert box.restart().get("/api/posting")["stopped"] and len(channel.requests) == 1
    box.post("/api/posting/resume", {})
    settled(box)
    assert channel.shown == [first, second]


def test_a_message_that_is_refused_holds_up_no_other(box, channel):
    channel.mishaps = [400]
    _, second = roll(box, 11), roll(box, 12)
    settled(box)
    assert channel.shown == [second] and box.get("/api/posting")["skipped"] == 1


def test_the_outbox_is_bounded(box, channel, monkeypatch):
    monkeypatch.setattr(outbox, "MAX_WAITING", 3)
    monkeypatch.setattr(outbox, "EDITABLE", 2)
    channel.down()
    texts = [roll(box, face) for face in range(10, 15)]
    channel.up()
    settled(box)
    assert channel.shown[-3:] == texts[2:] and box.get("/api/posting")["skipped"] == 2


def test_only_what_happens_while_an_address_is_set_is_posted(make_box, channel):
    box = make_box()
    send(box, "switch_game", game="dice")
    roll(box, 11)
    assert not box.get("/api/posting")["on"] and not (box.folder / "outbox.json").exists()
    box.post("/api/posting", {"url": f" {channel.url}?thread_id=7\n"})
    texts = [roll(box.restart(), 12)]
    settled(box)
    box.post("/api/posting", {"url": ""})
    roll(box, 13)
    box.post("/api/posting", {"url": channel.url})
    texts.append(roll(box, 14))
    settled(box)
    assert channel.shown == texts and channel.requests[0][1] == f"{PATH}?thread_id=7&wait=true"


def test_another_campaign_brings_no_past_and_drops_nothing_that_waits(box, channel):
    channel.down()
    texts = [roll(box, 11)]
    copy = box.call(box.box.campaigns.restore, box.call(box.box.campaigns.exporter, box.box.campaign)(), "Copy")
    box.post("/api/campaigns/switch", {"name": copy})
    texts.append(roll(box, 12))
    box.post("/api/campaigns/rename", {"name": "Renamed"})
    send(box, "undo")
    channel.up()
    settled(box)
    assert channel.shown == [texts[0], f"~~{texts[1]}~~"]


def test_the_address_is_in_one_private_file_and_nowhere_else(make_box, channel, caplog):
    caplog.set_level(logging.DEBUG)
    box, channel.mishaps = make_box(), [500, "hang up", 400, 404]
    told = [box.post("/api/posting", {"url": channel.url})]
    send(box, "switch_game", game="dice")
    roll(box, 11), roll(box, 12)
    wait_until(lambda: box.get("/api/posting")["stopped"], "it to stop")
    with pytest.raises(urllib.error.HTTPError) as refusal:
        box.post("/api/posting", {"url": f"ftp://127.0.0.1/{SECRET}"})
    told += [refusal.value.read(), *map(box.get, ("/api/state", "/api/history", "/api/posting")), caplog.text]
    box.stop()
    assert SECRET not in str(told)
    holders = [path for path in box.folder.rglob("*") if path.is_file() and SECRET.encode() in path.read_bytes()]
    assert [(path.name, path.stat().st_mode & 0o777) for path in holders] == [("webhook", 0o600)]


def test_the_page_cannot_change_an_address_that_the_config_sets(box):
    with pytest.raises(urllib.error.HTTPError) as refusal:
        box.post("/api/posting", {"url": ""})
    assert b"config" in refusal.value.read() and box.get("/api/posting")["in_config"]
    assert SECRET not in repr(box.config)


@pytest.mark.parametrize("trusted", [True, False])
def test_over_tls_it_posts_only_to_a_server_that_it_trusts(make_box, tmp_path, monkeypatch, trusted):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    (authority if trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "roots.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "roots.pem"))
    channel = Channel(tls=context)
    try:
        box = make_box(config={"webhook": {"url": channel.url}})
        send(box, "switch_game", game="dice")
        text = roll(box)
        wait_until(lambda: channel.shown or "certificate" in box.get("/api/posting")["problem"], "an attempt")
        assert channel.shown == [text] * trusted
    finally:
        channel.down()


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("Zoë rolled 6d10>=8: 3, d100<=45, (7) + 2.", "Zoë rolled 6d10>=8: 3, d100<=45, (7) + 2."),
        ("@everyone <@1> <#2> <t:3>", "@·everyone \\<@·1> \\<#2> \\<t:·3>"),
        ("**a** _b_ ~~c~~ ||d|| `e` \\", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` " + "\\\\"),
        ("[a](https://b.example) discord.gg/c :d:", r"\[a\](https:·//b.example) discord.·gg/c :·d:"),
        ("# a\n> b\u202e", r"\# a > b"),
        ("1. a", r"1\. a"),
        ("-# a", r"\-# a"),
    ],
)
def test_words_stay_words(text, safe):
    assert plain(text) == safe.replace("·", "\u200b")


@pytest.mark.parametrize("letter", ["a", "*", "🎲"])
def test_a_long_text_is_cut_to_fit(letter):
    assert 3000 < len(f"~~{plain(letter * 5000)}~~{REPEAT}".encode("utf-16-le")) <= 4000


@pytest.mark.parametrize(
    ("start", "allowed"),
    [
        *((start, True) for start in ("https://chat.example", "HTTP://localhost:9", "http://[::1]", "http://10.1.2.3")),
        *((f"http://{host}", False) for host in ("chat.example", "203.0.113.9", "169.254.0.7", "10.0.0.1.example")),
        *((f"https://{host}", False) for host in ("", "a:b@chat.example", "chat.example:x", "a b", "a..b", "0.0.0.0")),
        *((start, False) for start in ("file://", "chat.example", "https://[", "https://a\n")),
    ],
)
def test_addresses_are_judged_without_being_repeated(start, allowed):
    mistake = address_mistake(f"{start}/{SECRET}")
    assert (not mistake) == allowed and SECRET not in mistake


def test_an_overrule_tells_the_card_games_action_anew(make_box, channel):
    box = make_box(config={"webhook": {"url": channel.url}})
    send(box, "start_game")
    send(box, "place_bet", seat=0, chips=1)
    send(box, "toggle_failed", seat=0)
    send(box, "settle")
    send(box, "take_card", suit="spades", half="safe")
    settled(box)
    paid, card = channel.shown
    send(box, "overrule", seat=0, outcome="success")
    settled(box)
    assert channel.shown[0] == f"~~{paid}~~" and "Setback" in card and "Setback" not in channel.shown[1]
    send(box, "undo")
    settled(box)
    assert channel.shown == [paid, card]


def test_what_is_the_gms_alone_is_never_posted(box, channel, monkeypatch):
    game = installed()["dice"]
    play = game.play

    def in_secret(*given):
        state, event = play(*given)
        return state, replace(event, private=True)

    texts = [roll(box, 11)]
    with monkeypatch.context() as patch:
        patch.setattr(game, "play", in_secret)
        roll(box, 12)
        send(box, "correct_roll", faces=[13])
    send(box, "undo")
    texts.append(roll(box, 14))
    settled(box)
    assert [body["content"] for *_, body in channel.requests] == texts

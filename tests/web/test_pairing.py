import json
import stat

import pytest
import segno

from stakelight.base.errors import StakelightError
from stakelight.web import pairing
from stakelight.web.pairing import Pairing, TooManyGuesses, WrongCode


class Clock:
    now = 100.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def file(tmp_path):
    return tmp_path / "phones.json"


@pytest.fixture
def phones(file, clock):
    return Pairing(file, clock=clock)


def pair(phones, role="gm"):
    return phones.redeem(phones.offer(role).code, "phone")[0]


def test_a_code_lets_one_phone_in_with_the_role_chosen_on_the_box(phones):
    code = phones.offer("viewer").code
    token, role = phones.redeem(f" {code[:3]} {code[3:]} ", "a")
    assert (role, phones.role_of(token), phones.count, phones.current) == ("viewer", "viewer", 1, None)
    with pytest.raises(WrongCode):
        phones.redeem(code, "b")


@pytest.mark.parametrize(("first", "second"), [("viewer", "viewer"), ("viewer", "gm"), ("gm", "gm")])
def test_a_phone_that_pairs_again_is_still_one_phone(phones, first, second):
    held = pair(phones, first)
    token, _ = phones.redeem(phones.offer(second).code, "phone", held)
    assert (phones.count, phones.role_of(token), phones.role_of(held)) == (1, second, None)


def test_a_gms_phone_keeps_its_role_and_leaves_a_viewers_code_unspent(phones):
    held, code = pair(phones), phones.offer("viewer").code
    with pytest.raises(WrongCode):
        phones.redeem("wrong", "phone", held)
    assert phones.redeem(code, "phone", held) == (held, "gm")
    assert (phones.redeem(code, "another")[1], phones.count) == ("viewer", 2)


def test_a_code_runs_out_or_is_withdrawn(phones, clock):
    code = phones.offer("gm").code
    clock.now += pairing.CODE_SECONDS
    with pytest.raises(WrongCode):
        phones.redeem(code, "a")
    code = phones.offer("gm").code
    phones.withdraw()
    with pytest.raises(WrongCode):
        phones.redeem(code, "a")


@pytest.mark.parametrize("typed", ["", "abc", "１２３４５６", "\ud800"])
def test_any_text_is_only_a_wrong_code(phones, typed):
    phones.offer("gm")
    with pytest.raises(WrongCode):
        phones.redeem(typed, "a")
    assert phones.role_of(typed) is None


def test_a_phone_that_keeps_mistyping_waits_a_minute_even_with_the_right_code(phones, clock):
    code = phones.offer("gm").code
    for _ in range(pairing.GUESSES_PER_PEER):
        with pytest.raises(WrongCode):
            phones.redeem("wrong", "a")
    clock.now += 20
    with pytest.raises(TooManyGuesses, match="Wait 40 seconds"):
        phones.redeem(code, "a")
    clock.now += 40
    assert phones.redeem(code, "a")[1] == "gm"


def test_wrong_guesses_from_many_addresses_void_the_code(file):
    changes = []
    phones = Pairing(file, lambda: changes.append(phones.current))
    code = phones.offer("gm").code
    for number in range(pairing.GUESSES_PER_CODE):
        assert phones.current
        with pytest.raises(WrongCode):
            phones.redeem("wrong", f"peer {number}")
    assert changes == [None]
    with pytest.raises(WrongCode):
        phones.redeem(code, "another")


def test_phones_are_stored_hashed_versioned_and_private(phones, file):
    token = pair(phones)
    assert Pairing(file).role_of(token) == "gm"
    assert token not in file.read_text()
    stored = json.loads(file.read_text())
    assert stored["format"] == 1
    assert Pairing(file).role_of(next(iter(stored["phones"]))) is None
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_format_1_file_still_opens(file):
    sha256_of_abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    file.write_text(json.dumps({"format": 1, "phones": {sha256_of_abc: "viewer"}}))
    assert Pairing(file).role_of("abc") == "viewer"


@pytest.mark.parametrize("content", [b"", b"\xff\x00", b"[]", b'{"format": 2, "phones": {"x": "gm"}}'])
def test_a_file_that_cannot_be_used_lets_nobody_in_and_is_left_alone(file, content, caplog):
    file.write_bytes(content)
    assert Pairing(file).count == 0
    assert "pair again" in caplog.text
    assert file.read_bytes() == content


def test_forgetting_outlasts_a_restart(phones, file):
    token = pair(phones)
    phones.forget_all()
    assert phones.role_of(token) is None
    assert Pairing(file).role_of(token) is None


def test_a_disk_that_cannot_be_written_costs_only_the_memory_of_it(file, caplog):
    file.mkdir()
    phones = Pairing(file)
    token = pair(phones)
    assert phones.role_of(token) == "gm"
    assert "until the next restart" in caplog.text
    with pytest.raises(StakelightError, match="only until the next restart"):
        phones.forget_all()
    assert phones.role_of(token) is None


def test_when_full_the_oldest_viewer_makes_room_and_the_gm_stays(phones, monkeypatch):
    monkeypatch.setattr(pairing, "MAX_PHONES", 3)
    tokens = [pair(phones, role) for role in ("gm", "viewer", "viewer", "viewer")]
    assert [phones.role_of(token) for token in tokens] == ["gm", None, "viewer", "viewer"]


def test_the_longest_link_fits_a_qr_code_that_the_oled_can_show_at_two_pixels(box, monkeypatch):
    monkeypatch.setattr("stakelight.web.server.network_address", lambda: "192.168.178.200")
    assert segno.make_qr(box.server.pairing_url("123456"), error="l").symbol_size(scale=2, border=3) <= (64, 64)

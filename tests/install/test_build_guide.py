"""hardware.md against the code: a maker who wires what it says must need no config."""

import re
from xml.etree import ElementTree

import pytest
from msgspec.structs import asdict

from stakelight.config.file import Config
from tests.needs import ROOT
from tools import wiring

GUIDE = (ROOT / "hardware.md").read_text()


def test_the_pin_table_is_the_configs_defaults_on_the_real_header():
    table = GUIDE.partition("| Wire | Config key | BCM | Header pin |")[2].partition("\n\n")[0]
    rows = [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in table.splitlines()[2:]]
    buttons = Config().buttons

    labelled = {wiring.button_label(name): pin for name, pin in buttons.pins.items()}
    assert {wire: int(bcm) for wire, key, bcm, _ in rows if key} == labelled | {"Buzzer +": Config().buzzer.pin}
    assert all((asdict(buttons) | asdict(Config().buzzer))[key] == int(bcm) for _, key, bcm, _ in rows if key)
    header = wiring.header_names()
    for wire, _, bcm, positions in rows:
        assert {header[int(at)] for at in positions.split(",")} == {f"GPIO{bcm}" if bcm.isdigit() else bcm}, wire

    oled = {int(at): wire.removeprefix("OLED ") for wire, _, _, at in rows if wire.startswith("OLED")}
    assert oled == {at: label for at, (label, _) in wiring.OLED_WIRES.items()}
    assert (Config().oled.bus, header[3], header[5]) == (1, "GPIO2", "GPIO3")


@pytest.mark.parametrize("name", ["header.svg", "strip.svg"])
def test_the_diagram_is_up_to_date(name, tmp_path, monkeypatch):
    def words(path):
        # In drawing order, which pairs each label with its pin. Coordinates may move with schemdraw's version.
        return [text.strip() for text in ElementTree.parse(path).getroot().itertext() if text.strip()]

    committed = words(wiring.FOLDER / name)
    monkeypatch.setattr(wiring, "FOLDER", tmp_path)
    wiring.main()
    assert len(committed) > 20
    assert committed == words(tmp_path / name), "run `make wiring`"


@pytest.mark.parametrize("page", ["hardware.md", "enclosure/README.md", "docs/install.md", "docs/led-link.md"])
def test_links_lead_somewhere(page):
    path = ROOT / page
    targets = re.findall(r"\]\(([^)#]+)", path.read_text())
    assert targets
    assert [target for target in targets if not (path.parent / target).exists()] == []

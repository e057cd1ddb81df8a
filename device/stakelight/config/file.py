"""The config file: wiring and start-up choices. Whatever the box or a phone can change lives in the campaign."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import fields, replace
from platformdirs import user_config_path, user_data_path

from stakelight.base import tomlfile
from stakelight.base.addresses import address_mistake, origin_of
from stakelight.base.camera_names import PHONE, WEBCAM_PREFIX, is_address, without_password
from stakelight.hardware.keys import DEBOUNCE_SECONDS, HOLD_SECONDS, PINS

FORMAT = 1
SERVICE_CONFIG = Path("/etc/stakelight/config.toml")
PORT_FILE = "port"
"""In the data folder while a box runs, so that a command which finds the folder in use can reach that box."""
AUTO, NONE = "auto", "none"
_KEPT_IN_THE_CAMPAIGN = ("brightness", "tray", "area", "swap", "swapped", "seats", "game", "muted")
_I2C_PINS = {0: (0, 1), 1: (2, 3)}

Pin = Annotated[int, Meta(ge=0, le=27)]
Seconds = Annotated[int, Meta(ge=0, le=86400)]
"""A wait, where 0 means never."""


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of the file. Every key has a default."""


class ButtonsConfig(Section, frozen=True):
    """BCM pin numbers. Each button joins its pin to ground."""

    key1: Pin = PINS["1"]
    key2: Pin = PINS["2"]
    key3: Pin = PINS["3"]
    key4: Pin = PINS["4"]
    undo: Pin = PINS["undo"]
    minus: Pin = PINS["minus"]
    plus: Pin = PINS["plus"]
    go: Pin = PINS["go"]
    chip: Annotated[int, Meta(ge=-1, le=999)] = -1
    """The N of /dev/gpiochipN, or -1 to find the header by its label."""
    debounce_ms: Annotated[int, Meta(ge=1, le=100)] = round(DEBOUNCE_SECONDS * 1000)
    hold_ms: Annotated[int, Meta(ge=20, le=5000)] = round(HOLD_SECONDS * 1000)

    @property
    def pins(self) -> dict[str, int]:
        """Each button's pin, by the button's name."""
        keys = {"1": self.key1, "2": self.key2, "3": self.key3, "4": self.key4}
        return keys | {"undo": self.undo, "minus": self.minus, "plus": self.plus, "go": self.go}


class OledConfig(Section, frozen=True):
    driver: Literal["ssd1306", "sh1106", "ssd1309"] = "ssd1306"
    bus: Annotated[int, Meta(ge=0, le=99)] = 1
    address: Annotated[int, Meta(ge=0x03, le=0x77)] = 0x3C
    upside_down: bool = False
    contrast: Annotated[int, Meta(ge=1, le=255)] = 207
    dim_after_s: Seconds = 120
    sleep_after_s: Seconds = 600


class StripConfig(Section, frozen=True):
    port: str = AUTO
    """"auto", a serial device's path, or "none" for a box with no strip."""
    protocol: Literal["auto", "stakelight", "adalight"] = "auto"
    length: Annotated[int, Meta(ge=1, le=300)] = 30
    reverse: bool = False
    colour_order: Literal["rgb", "rbg", "grb", "gbr", "brg", "bgr"] = "rgb"


class BuzzerConfig(Section, frozen=True):
    fitted: bool | Literal["auto"] = "auto"
    """A piezo can't be sensed, so "auto" drives its pin unless a button or the OLED has that."""
    pin: Pin = 12


class CameraConfig(Section, frozen=True):
    source: str | Annotated[int, Meta(ge=0, le=999)] = AUTO
    """"auto", "pi", "usb", "phone", a webcam's number, name or path, an address, a video file, or "none"."""
    distance_cm: Annotated[int, Meta(ge=0, le=200)] = 42
    """From the lens to the table, for a Pi camera that can focus; 0 focuses once at start."""
    lens_position: Annotated[float, Meta(ge=0, le=40)] = 0
    """The focus that `stakelight doctor` measured, which overrules the distance; 0 for none."""
    mains_hz: Literal[0, 50, 60] = 0
    mirror: bool = False
    """For a webcam that gives a mirror image: swap left and right back."""


class WebConfig(Section, frozen=True):
    port: Annotated[int, Meta(ge=0, le=65535)] = 8420
    network: bool = False
    hosts: tuple[str, ...] = ()
    """Further host names that the page answers to."""
    origins: tuple[str, ...] = ()
    """The sites whose pages may call the API, with a token."""


class WebhookConfig(Section, frozen=True):
    url: str = ""
    """Where results are posted. It is a secret."""

    def __repr__(self) -> str:
        return "WebhookConfig(...)"


class Config(Section, frozen=True):
    format: Annotated[int, Meta(ge=1)] = FORMAT
    data_dir: str = ""
    buttons: ButtonsConfig = ButtonsConfig()
    oled: OledConfig = OledConfig()
    strip: StripConfig = StripConfig()
    buzzer: BuzzerConfig = BuzzerConfig()
    camera: CameraConfig = CameraConfig()
    web: WebConfig = WebConfig()
    webhook: WebhookConfig = WebhookConfig()

    @property
    def has_buzzer(self) -> bool:
        taken = (*self.buttons.pins.values(), *_I2C_PINS.get(self.oled.bus, ()))
        return self.buzzer.pin not in taken if self.buzzer.fitted == "auto" else self.buzzer.fitted

    @property
    def data_path(self) -> Path:
        """The folder that holds the campaigns."""
        return Path(self.data_dir) if self.data_dir else user_data_path("stakelight", appauthor=False)

    def overridden(self, *, port: int | None = None, data_dir: Path | None = None, camera: str | None = None) -> Self:
        """With the command line's choices in place of the file's."""
        return replace(
            self,
            web=self.web if port is None else replace(self.web, port=port),
            data_dir=self.data_dir if data_dir is None else str(_absolute(data_dir, Path())),
            camera=self.camera if camera is None else replace(self.camera, source=_word(camera)),
        )


def find_config(named: Path | None = None) -> Path | None:
    """The file in force: the one named, else the service's, else the user's. None when there is no file."""
    if named is not None:
        return named
    own = user_config_path("stakelight", appauthor=False) / "config.toml"
    # Path.exists would raise on a folder that this user may not enter.
    return next((path for path in (SERVICE_CONFIG, own) if os.path.exists(path)), None)  # noqa: PTH110


def load_config(named: Path | None = None) -> Config:
    """Read the file in force, or give the defaults when there is none. Paths in it are relative to the file."""
    path = find_config(named)
    if path is None:
        return Config()
    raw = tomlfile.read_toml(path)
    # First, because a newer format's keys would otherwise all be reported as mistakes.
    stated = next((value for key, value in raw.items() if tomlfile.plain(key) == "format"), FORMAT)
    if type(stated) is int and stated > FORMAT:
        advice = f"format: this release reads format {FORMAT}, not {stated}. Upgrade Stakelight to use this file."
        raise tomlfile.FileError(str(path), [advice])
    mistakes = _take_misplaced(raw)
    config, more = tomlfile.salvage(raw, Config)
    mistakes += more + (_button_mistakes(config) + _text_mistakes(config) + _address_mistakes(config) if config else [])
    if config is None or mistakes:
        raise tomlfile.FileError(str(path), mistakes)
    return replace(
        config,
        data_dir=config.data_dir and str(_absolute(config.data_dir, path.parent)),
        strip=replace(config.strip, port=_word(config.strip.port)),
        camera=replace(config.camera, source=_camera(str(config.camera.source), path.parent)),
    )


def _take_misplaced(raw: dict[str, Any]) -> list[str]:
    """Take out the keys that exist, but somewhere else, and say where. The nearest spelling would mislead."""
    sections = {field.name: field.default for field in fields(Config) if isinstance(field.default, Section)}
    known = {"": Config.__struct_fields__} | {name: section.__struct_fields__ for name, section in sections.items()}
    tables = {"": raw} | {tomlfile.plain(name): table for name, table in raw.items() if isinstance(table, dict)}
    mistakes = []
    for name in known:
        for key in list(tables.get(name, ())):
            word = tomlfile.plain(key)
            homes = [f"under [{home}]" if home else "above the first [table]" for home in known if word in known[home]]
            if word not in known[name] and (homes or word in _KEPT_IN_THE_CAMPAIGN):
                fix = f"It belongs {' or '.join(homes)}." if homes else "Set this on the box or the page."
                mistakes.append(f"{name}.{word}: unknown key. {fix}".removeprefix("."))
                del tables[name][key]
    return mistakes


def _button_mistakes(config: Config) -> list[str]:
    taken = dict.fromkeys(_I2C_PINS.get(config.oled.bus, ()), "the OLED's I2C bus")
    mistakes = []
    for name, pin in config.buttons.pins.items():
        key = f"buttons.key{name}" if name.isdecimal() else f"buttons.{name}"
        if pin in taken:
            mistakes.append(f"{key}: pin {pin} is taken by {taken[pin]}. Give each button a BCM pin of its own.")
        taken.setdefault(pin, key)
    if config.has_buzzer and (pin := config.buzzer.pin) in taken:
        mistakes.append(f"buzzer.pin: pin {pin} is taken by {taken[pin]}. Give the buzzer a BCM pin of its own.")
    if config.buttons.hold_ms <= config.buttons.debounce_ms:
        mistakes.append("buttons.hold_ms: every tap would be a hold. Make it longer than buttons.debounce_ms.")
    return mistakes


def _text_mistakes(config: Config) -> list[str]:
    paths = {"data_dir": config.data_dir, "strip.port": config.strip.port, "camera.source": str(config.camera.source)}
    return [
        f"{key}: {without_password(text)!r} holds a control character. "
        "Put text that has backslashes in 'single quotes'."
        for key, text in paths.items()
        if re.search(r"[\x00-\x1f]", text)
    ] + [
        f'web.hosts: {host!r} is not a host name. Give the name alone, as in "table.home.arpa".'
        for host in config.web.hosts
        if not re.fullmatch(r"[A-Za-z0-9_.-]+", host)
    ]


def _address_mistakes(config: Config) -> list[str]:
    url = config.webhook.url.strip()
    return [f"webhook.url: {mistake}" for mistake in [url and address_mistake(url)] if mistake] + [
        f'web.origins[{number}]: not an origin. Give a scheme and a host, with no path, as in "https://vtt.example".'
        for number, origin in enumerate(config.web.origins, 1)
        if not origin_of(origin)
    ]


def _word(setting: str) -> str:
    """`auto`, `none` and `phone` in any case. Anything else may be a path, where case matters."""
    word = setting.strip().lower()
    return (word or AUTO) if word in ("", AUTO, NONE, PHONE) else setting.strip()


def _camera(setting: str, base: Path) -> str:
    """Words, numbers, addresses and webcams' names stay as they are. What else has a dot or a slash is a file."""
    named = is_address(setting) or setting.strip().lower().startswith(WEBCAM_PREFIX)
    return str(_absolute(setting, base)) if re.search("[./]", setting) and not named else _word(setting)


def _absolute(path: str | Path, base: Path) -> Path:
    return (base / os.path.expanduser(path)).absolute()  # noqa: PTH111 - Path's own raises on an unknown ~name

"""From the config to the drivers. The daemon and the doctor both build theirs here; none is started yet."""

from collections.abc import Callable

from stakelight.config.file import NONE, Config
from stakelight.hardware.buttons import Buttons, Pins
from stakelight.hardware.buzzer import Buzzer
from stakelight.hardware.camera import Camera, Source
from stakelight.hardware.cameras.broken import BrokenSource
from stakelight.hardware.gpio import GpioHeader
from stakelight.hardware.oled import Oled
from stakelight.hardware.part import DEFAULT_TIMING, PartError, Timing
from stakelight.hardware.strip import Strip

Callback = Callable[[], object] | None


def make_buttons(
    config: Config,
    on_key: Callable[[str, bool], object],
    header: Pins | None = None,
    on_change: Callback = None,
    timing: Timing = DEFAULT_TIMING,
) -> Buttons:
    wiring = config.buttons
    return Buttons(
        on_key,
        wiring.pins,
        header=header or _header(config),
        debounce=wiring.debounce_ms / 1000,
        hold=wiring.hold_ms / 1000,
        on_change=on_change,
        timing=timing,
    )


def make_buzzer(
    config: Config, header: Pins | None = None, on_change: Callback = None, timing: Timing = DEFAULT_TIMING
) -> Buzzer | None:
    """None for a box that was built without one."""
    if not config.has_buzzer:
        return None
    return Buzzer(config.buzzer.pin, header or _header(config), on_change=on_change, timing=timing)


def _header(config: Config) -> GpioHeader:
    return GpioHeader(None if config.buttons.chip < 0 else config.buttons.chip)


def make_oled(config: Config, on_change: Callback = None, timing: Timing = DEFAULT_TIMING) -> Oled:
    wiring = config.oled
    return Oled(
        wiring.driver,
        bus=wiring.bus,
        address=wiring.address,
        rotation=180 if wiring.upside_down else 0,
        contrast=wiring.contrast,
        on_change=on_change,
        timing=timing,
    )


def make_strip(config: Config, on_change: Callback = None, timing: Timing = DEFAULT_TIMING) -> Strip | None:
    """None for a box that was built without one."""
    wiring = config.strip
    if wiring.port == NONE:
        return None
    return Strip(
        wiring.port,
        wiring.protocol,
        length=wiring.length,
        colour_order=wiring.colour_order,
        on_change=on_change,
        timing=timing,
    )


def make_source(config: Config, setting: str) -> Source:
    """The camera or video file that `setting` names, with the config's focus and mains frequency."""
    from stakelight.hardware.cameras.choose import choose_source  # imports OpenCV

    wiring = config.camera
    return choose_source(
        setting, distance_cm=wiring.distance_cm, lens_position=wiring.lens_position, mains_hz=wiring.mains_hz
    )


def make_camera(
    config: Config, source: Source | None = None, on_change: Callback = None, timing: Timing = DEFAULT_TIMING
) -> Camera | None:
    """None for a box that was built without one. A video file that cannot be played is refused at once."""
    wiring = config.camera
    mirror = wiring.mirror and source is None  # a drawn tray that stands in for the camera is the right way round
    if source is None:
        if wiring.source == NONE:
            return None
        try:
            source = make_source(config, str(wiring.source))
        except PartError:
            raise
        except Exception as error:  # a mismatched numpy raises more than ImportError
            source = BrokenSource(error)
    return Camera(source, on_change=on_change, timing=timing, mirror=mirror)

"""The box's parts, started, asked after and closed together."""

import threading
from collections.abc import Callable
from typing import cast

from stakelight.config.file import Config
from stakelight.config.wiring import make_buttons, make_buzzer, make_camera, make_oled, make_strip
from stakelight.daemon.environment import Environment
from stakelight.daemon.watcher import Watcher
from stakelight.hardware.part import Part
from stakelight.panel.status import Button
from stakelight.vision.readers import Sighting
from stakelight.vision.types import Tray


class Parts:
    """`strip`, `buzzer` and `watcher` are None in a box without them. The callbacks come on the parts' threads."""

    def __init__(
        self,
        config: Config,
        around: Environment,
        tray: Tray,
        on_key: Callable[[Button, bool], object],
        on_sighting: Callable[[Sighting], object],
        on_change: Callable[[], object],
    ) -> None:
        def make_watcher(config: Config) -> Watcher | None:
            camera = make_camera(config, around.source, on_change, around.timing)
            return Watcher(camera, tray, on_sighting, on_change) if camera else None

        self._make_watcher = make_watcher
        self.watcher = make_watcher(config)
        self.oled = make_oled(config, on_change, around.timing)
        self.strip = make_strip(config, on_change, around.timing)
        self.buttons = make_buttons(
            config, lambda name, hold: on_key(cast(Button, name), hold), around.header, on_change, around.timing
        )
        self.buzzer = make_buzzer(config, around.header, on_change, around.timing)
        every: dict[str, Part | Watcher | None]
        every = {"buttons": self.buttons, "oled": self.oled, "strip": self.strip, "camera": self.watcher}
        self._names = tuple(every)  # the parts that can be sensed
        every |= {"buzzer": self.buzzer}
        self._fitted = {name: part for name, part in every.items() if part}

    def change_camera(self, config: Config) -> Watcher | None:
        """Fit the camera that `config` names, not yet started, and give the old watcher, not yet closed."""
        old, self.watcher = self.watcher, self._make_watcher(config)
        self._fitted.pop("camera", None)
        if self.watcher:
            self._fitted["camera"] = self.watcher
        return old

    def working(self) -> dict[str, bool]:
        return {name: name in self._fitted and self._fitted[name].working for name in self._names}

    def problems(self) -> dict[str, str]:
        """What is wrong with each part that should be there. One that is still being tried has no problem yet."""
        tested = {"camera": "It is being tested, and counts nothing."} if self.watcher and self.watcher.testing else {}
        return tested | {name: problem for name, part in self._fitted.items() if (problem := part.problem)}

    def start(self) -> None:
        for part in self._fitted.values():
            part.start()

    def close(self) -> None:
        """Blank the screen and the strip and let go. All at once, so that a part that has hung delays no other."""
        closers = [threading.Thread(target=part.close, name=f"close {name}") for name, part in self._fitted.items()]
        for closer in closers:
            closer.start()
        for closer in closers:
            closer.join()

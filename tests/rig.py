"""The whole box in one process: the real daemon and drivers, over mock pins, I2C bus, serial port and camera.

    def test_a_chip(box):                 # the `box` fixture has no camera, and starts in a few milliseconds
        box.tap("plus")
        assert box.state.stakes == 1

    def test_a_card(make_box):
        box = make_box(camera=True)       # a drawn tray, really read by the recogniser
        box.lay("7S", "unsafe")

Every method is for ordinary code on any thread, and returns once the daemon has dealt with it.
"""

import asyncio
import concurrent.futures
import contextlib
import dataclasses
import json
import random
import threading
import time
import urllib.request

import msgspec

from stakelight.config.file import Config
from stakelight.daemon.environment import Environment
from stakelight.daemon.service import running
from stakelight.daemon.simulator import Mocks
from stakelight.hardware.camera import FRAME_RATE
from stakelight.hardware.cameras.drawn import DrawnSource
from stakelight.hardware.part import Timing
from stakelight.panel import api
from tests.flat import Flat
from tests.waiting import wait_until

QUICK = Timing(retry=0.02, check=0.1, patience=20)
PATIENCE = 60


class Film(DrawnSource):
    """The drawn tray in a time of its own, a tenth of a second a frame.

    No frame is made until the last has been read, so a busy machine skips none. In a hurry, none waits longer.
    """

    def __init__(self, tray):
        super().__init__(self._draw_next, rate=1000)
        self.tray = tray
        self.watcher = None
        self.count = 0
        self.hurry = threading.Event()

    def _draw_next(self, _):
        self.hurry.wait(1 / FRAME_RATE)
        while self.watcher and self.watcher.camera.latest not in (None, self.watcher.last_read):
            time.sleep(0.001)
        self.count += 1
        return self.tray.jpeg(self.count / FRAME_RATE)

    def frames(self, connection):
        for _, frame in super().frames(connection):
            yield self.count / FRAME_RATE, frame


class Rig:
    """`camera` is False for none, True for the drawn tray, or a video file. `config` is tables as in the file.

    With `simulator=False` the daemon is wired as under `run`. Other keywords go to `Environment`, such as `is_local`.
    """

    def __init__(self, folder, *, camera=False, config=None, seed=0, simulator=True, bus_hz=None, **around):
        tables = {
            "buttons": {"debounce_ms": 1, "hold_ms": 200},
            "camera": {"source": {False: "none", True: "auto"}.get(camera, str(camera))},
            "web": {"port": 0},
        }
        for name, table in (config or {}).items():
            tables[name] = tables.get(name, {}) | table
        self.folder = folder
        self.config = msgspec.convert(tables | {"data_dir": str(folder)}, Config)
        self.presses = 0
        self.power_offs = 0
        self.box = None
        self.mocks = Mocks(self.config, seed=seed, bus_hz=bus_hz)
        self.tray = self.mocks.tray
        self.film = self.mocks.source = self.tray and Film(self.tray)
        self._simulator = simulator
        self._ahead = 0.0
        self._thread = None
        defaults = {"timing": QUICK, "clock": self.now, "rng": random.Random(seed), "network_host": "127.0.0.1"}
        self._around = {"power_off": self._power_off, "farewell": 0} | defaults | around

    # Life

    def start(self):
        started = concurrent.futures.Future()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._live(started)), name="daemon", daemon=True)
        self._thread.start()
        started.result(PATIENCE)
        self.config = self.config.overridden(port=self.server.port or None)
        self._await_first_attempts()
        return self

    def stop(self):
        if self.box is not None:
            if self.film:
                self.film.watcher = None
            self._loop.call_soon_threadsafe(self._stop.set)
            self._thread.join(PATIENCE)
            assert not self._thread.is_alive(), "the daemon did not stop"
            self.box = None

    def restart(self):
        """Stop, and start again on the same data folder and port. What lies in the tray stays there."""
        self.stop()
        return self.start()

    def close(self):
        self.stop()
        self.mocks.close()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_):
        self.close()

    async def _live(self, started):
        config, around = self.mocks.wire(self.config, Environment())
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        try:
            around = dataclasses.replace(around, **self._around)
            async with running(config, around, self.mocks if self._simulator else None) as self.box:
                if self.film:
                    self.film.watcher = self.box.drivers.watcher
                started.set_result(None)
                await self._stop.wait()
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)

    def _await_first_attempts(self):
        drivers = self.box.drivers
        for part in (drivers.buttons, drivers.oled, drivers.strip, drivers.watcher):
            if part:
                wait_until(lambda part=part: part.working or part.problem, f"a first try of {part}", PATIENCE)
        if self.film and drivers.watcher.working:
            self.watch()
        self.call(self.box.publish)

    def _power_off(self):
        self.power_offs += 1

    # Doing

    def call(self, function, *arguments):
        """Run a function on the daemon's loop, after everything that is queued there, and give its result."""

        async def on_the_loop():
            result = function(*arguments)
            return await result if asyncio.iscoroutine(result) else result

        return asyncio.run_coroutine_threadsafe(on_the_loop(), self._loop).result(PATIENCE)

    def tap(self, *buttons):
        """Tap each button in turn, at its mock pin: tap(1, 2, "go")."""
        for button in buttons:
            self._press(button, False)

    def hold(self, button):
        self._press(button, True)

    def _press(self, button, hold):
        self.presses += 1
        self.mocks.pins.press(self.box.drivers.buttons, str(button), hold)
        self.call(lambda: None)

    def lay(self, card, half):
        """Lay a card, such as "QH" or "JOKER", in the drawn tray, and let the camera see it come to rest."""
        face = self.tray.deal(half, card)
        self.watch()
        return face

    def throw(self, *names, keep=False):
        """Throw dice, such as "d8:5" or "d6", and let the camera see them. With `keep`, the last ones stay."""
        dice = self.tray.dice.throw(*names, keep=keep)
        self.watch(0.3)
        return dice

    def throw_again(self, index, face=None):
        """Pick up one die, counted from 0 at the left, and throw it among the others."""
        die = self.tray.dice.throw_again(index, face)
        self.watch(0.3)
        return die

    def deal(self, lane, *cards, face_down=False):
        """With lanes: lay cards in the hand of a seat (from 1) or of the "dealer", and let the camera see them."""
        for card in cards:
            self.tray.deal_to_lane(0 if lane == "dealer" else lane, card, face_down=face_down)
        self.watch(1)

    def reveal(self):
        """Turn over the dealer's face-down card."""
        self.tray.reveal()
        self.watch(1)

    def lift(self, half):
        self.tray.lift(half)
        self.watch()

    def sweep(self):
        self.tray.sweep()
        self.watch()

    def watch(self, seconds=1.5):
        """Run the camera until nothing moves, and for this much of its own time more."""
        self.film.hurry.set()
        try:
            wait_until(lambda: self.tray.settled, "the tray to settle", PATIENCE)
            last = self.film.count + seconds * FRAME_RATE
            wait_until(lambda: self.film.count > last, "the camera", PATIENCE)
        finally:
            self.film.hurry.clear()
        self.call(lambda: None)

    def sight(self, sighting):
        """Hand the daemon a Draw, Ask or Present as if the tracker had seen it."""
        self.call(self.box.sight, sighting)

    def execute(self, *commands):
        """Send commands as a phone would."""
        for command in commands:
            self.call(self.box.execute, command)

    def now(self):
        return time.monotonic() + self._ahead

    def advance(self, seconds):
        """Move the daemon's clock on: past an animation, or until the screen dims or a pairing code runs out."""
        self._ahead += seconds
        self.call(self.box.publish)

    # Looking

    @property
    def table(self):
        return self.box.table

    @property
    def state(self):
        return Flat(self.call(lambda: self.box.table.state))

    @property
    def panel(self):
        return self.call(lambda: self.box.panel)

    @property
    def status(self):
        return self.call(lambda: self.box.status)

    @property
    def server(self):
        return self.box.pages.server

    @property
    def pairing(self):
        return self.box.pages.pairing

    @property
    def url(self):
        return self.server.url

    def pixels(self):
        """The OLED's picture, decoded from the I2C bytes. Black while it sleeps; see also mocks.oled.lit, .contrast."""
        self.call(lambda: None)
        assert self.box.drivers.oled.flush(PATIENCE), "the OLED did not take the frame"
        return self.mocks.oled.image()

    def leds(self):
        """The frame read from the serial port, once any movement of chips is over (the clock skips it)."""
        self.advance(3)
        length, reverse = self.config.strip.length, self.config.strip.reverse

        def arrived():
            wanted = self.call(lambda: api.lights(self.box.panel, self.table.state, self.now(), length, reverse))
            return wanted if self.mocks.strip.frame == wanted else None

        return wait_until(arrived, "the strip to take the frame", PATIENCE)

    def get(self, path):
        """The JSON at a route, as the machine itself gets it."""
        return fetch(self.url + path.lstrip("/"))

    def post(self, path, body):
        return fetch(self.url + path.lstrip("/"), body)


_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def fetch(url, body=None):
    """GET JSON, or POST it. A refusal raises urllib's HTTPError."""
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(url, data, {"Content-Type": "application/json"} if data else {})
    with contextlib.closing(_direct.open(request, timeout=PATIENCE)) as response:
        return json.loads(response.read() or "null")

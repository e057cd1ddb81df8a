"""A box's life, from taking the data folder to blanking the screen."""

import asyncio
import contextlib
import logging
import signal
import sys
from collections.abc import AsyncIterator, Callable

from stakelight.base.errors import StakelightError
from stakelight.config.file import Config
from stakelight.config.wiring import make_buttons, make_camera, make_oled, make_strip
from stakelight.daemon.box import Box
from stakelight.daemon.dates import Dates
from stakelight.daemon.environment import Environment
from stakelight.daemon.simulator import Mocks
from stakelight.daemon.systemd import Supervisor
from stakelight.hardware.probe import missing_parts, pi_model
from stakelight.storage.campaigns import Campaigns

log = logging.getLogger(__name__)

# After each system call, a press waits this long for any thread that is busy in Python. The default is ten times more.
_THREAD_SWITCH_SECONDS = 0.0005


@contextlib.asynccontextmanager
async def running(config: Config, around: Environment, mocks: Mocks | None = None) -> AsyncIterator[Box]:
    """A box at work. With `mocks` it is the simulator, which is of no use without its page and so needs its port."""
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    supervisor = Supervisor()
    dates = Dates(around.calendar, around.uptime, around.boot, around.synchronised)
    with Campaigns(
        config.data_path, clock=dates.now, stamp=dates.stamp, rng=around.rng, spare=around.spare
    ) as campaigns:
        box = Box(config, campaigns, dates, around, mocks.routes if mocks else None)
        try:
            await (box.pages.listen() if mocks else box.pages.try_to_listen())
            box.drivers.start()
            chores = [
                asyncio.create_task(box.pages.keep_listening()),
                asyncio.create_task(_keep_house(box, supervisor, min(around.timing.retry, supervisor.interval))),
            ]
            supervisor.ready()  # missing parts or not: the game goes on with the rest
            try:
                yield box
            finally:
                supervisor.stopping()
                for chore in chores:
                    chore.cancel()
                await asyncio.wait(chores)
        finally:
            await box.close()


async def _keep_house(box: Box, supervisor: Supervisor, period: float) -> None:
    """Feeds the watchdog from the loop that handles the buttons: when that sticks, systemd restarts the box."""
    told = None
    while True:
        supervisor.alive()
        try:
            box.tend()
        except Exception:
            log.exception("Housekeeping failed")
        if (summary := _summary(box)) != told:
            supervisor.status(told := summary)
        await asyncio.sleep(period)


def _summary(box: Box) -> str:
    missing = [*box.drivers.problems(), *(["page"] if box.pages.problem else [])]
    return "; ".join(
        [f"Playing {box.campaign}", *(["UNSAVED"] if box.table.unsaved else []), *(f"no {name}" for name in missing)]
    )


def serve(config: Config, around: Environment, mocks: Mocks | None, on_ready: Callable[[Box], object]) -> None:
    """Run a box until a signal stops it."""

    async def until_stopped() -> None:
        stop = asyncio.Event()
        _on_stop_signals(stop.set)
        async with running(config, around, mocks) as box:
            on_ready(box)
            await stop.wait()
        if mocks:
            mocks.pins.unplug()  # or a press in progress would wait for a driver that has gone

    asyncio.run(until_stopped())


def _on_stop_signals(stop: Callable[[], object]) -> None:
    loop = asyncio.get_running_loop()
    if sys.platform == "win32":  # whose loop takes no handlers
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGBREAK):
            signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop))
    else:
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup's choice is respected
                loop.add_signal_handler(number, stop)


def refuse_away_from_a_pi(config: Config) -> None:
    """A Pi starts whatever it lacks, since parts get plugged in later. On a laptop they never will be."""
    if pi_model():
        return
    every = make_buttons(config, lambda *_: None), make_oled(config), make_strip(config), make_camera(config)
    parts = [part for part in every if part]
    logging.disable(logging.WARNING)  # each driver would say it a second time
    try:
        missing = missing_parts(parts)
    finally:
        for part in parts:
            part.close()
        logging.disable(logging.NOTSET)
    if missing:
        lines = "".join(f"\n  {name}: {problem}" for name, problem in missing.items())
        raise StakelightError(
            f"This is not a Raspberry Pi, and these parts are missing:{lines}\n"
            "To try the box without them, run `stakelight sim`."
        )

"""A phone's camera for `stakelight watch`. A phone needs pages and pairing, so a box of its own serves them."""

import asyncio
import contextlib
import sys
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from pathlib import Path

import segno

from stakelight.base.camera_names import PHONE
from stakelight.config.file import Config
from stakelight.daemon.environment import Environment
from stakelight.daemon.service import running
from stakelight.daemon.simulator import Laptop
from stakelight.hardware.camera import Camera


@contextlib.contextmanager
def phone_camera(config: Config, dice: bool) -> Iterator[Camera]:
    """Print a QR code, and give the camera that the phone will feed. Nothing is kept afterwards."""
    ready: Future[tuple[Camera, str]] = Future()
    done: Future[None] = Future()

    async def serve(config: Config) -> None:
        try:
            with Laptop(config) as parts:
                async with running(*parts.wire(config, Environment()), parts) as box:
                    ready.set_result(
                        (box.cameras.lend("throw" if dice else "card"), await box.pages.server.camera.link())
                    )
                    await asyncio.wrap_future(done)
        except Exception as error:
            ready.set_exception(error)

    with tempfile.TemporaryDirectory() as folder:
        own = config.overridden(port=0, data_dir=Path(folder), camera=PHONE)
        thread = threading.Thread(target=lambda: asyncio.run(serve(own)), name="pages", daemon=True)
        thread.start()
        try:
            camera, link = ready.result()
            segno.make_qr(link).terminal(sys.stderr, compact=True)
            print(f"Scan this with the phone, or open {link}", file=sys.stderr)
            yield camera
        finally:
            done.set_result(None)
            thread.join()

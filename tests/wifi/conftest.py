import contextlib
import os
import subprocess

import pytest

from tests.needs import need_program
from tests.waiting import wait_until


@pytest.fixture
def spawn():
    """spawn(command, **environment) runs a program until the test ends."""
    with contextlib.ExitStack() as stack:

        def start(command, **environment):
            quiet = subprocess.DEVNULL
            child = stack.enter_context(subprocess.Popen(command, env=os.environ | environment, stdout=quiet))
            stack.callback(child.kill)
            return child

        yield start


@pytest.fixture
def bus(spawn, tmp_path_factory):
    """The address of a D-Bus of this test's own, which starts no service by itself."""
    folder = tmp_path_factory.mktemp("bus")
    address = f"unix:path={folder}/socket"
    allow = '<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>'
    config = f'<busconfig><listen>{address}</listen><policy context="default">{allow}</policy></busconfig>'
    (folder / "config").write_text(config)
    spawn([need_program("dbus-daemon"), "--nofork", f"--config-file={folder}/config"])
    wait_until((folder / "socket").exists, "the bus")
    return address

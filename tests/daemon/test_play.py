"""`stakelight play`, as a process."""

import contextlib
import os
import re
import subprocess
import sys
import urllib.request

from stakelight.sim.tray import DrawnTray
from tests.hardware.servers import LOGIN, MjpegCamera
from tests.rig import fetch
from tests.waiting import wait_until


@contextlib.contextmanager
def playing(*arguments, **environment):
    command = [sys.executable, "-m", "stakelight", "play", "--port", "0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | environment) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()
    assert process.returncode == 0


def test_the_first_run_opens_the_set_up_and_the_next_remembers_its_camera(tmp_path):
    opened = tmp_path / "opened"
    browser = f"sh -c 'echo $0 > {opened}' %s"
    with MjpegCamera(DrawnTray(1).jpeg(0)) as camera:
        with playing(BROWSER=browser) as url:
            wait_until(lambda: opened.exists() and opened.read_text() == f"{url}aim\n", "the browser")
            assert fetch(f"{url}api/camera")["source"] == "none"
            assert fetch(f"{url}api/sim/press", {"button": "plus"})["stakes"] == 1
            fetch(f"{url}api/camera", {"source": f"http://{LOGIN}@{camera.host}/video"})
        opened.unlink()
        with playing("--no-browser", BROWSER=browser) as url:
            state = wait_until(lambda: (state := fetch(f"{url}api/state"))["parts"]["camera"] and state, "the camera")
            page = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url).read()
            assert (state["stakes"], b"play.js" in page, opened.exists()) == (1, True, False)
            assert fetch(f"{url}api/folder")["folder"].endswith("/data/stakelight")

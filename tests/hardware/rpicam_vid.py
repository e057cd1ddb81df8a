"""The fake `rpicam-vid` that `MockRpicam` runs: FOLDER, then the real program's options. It has the same vices."""

import argparse
import itertools
import os
import shlex
import signal
import sys
import time
from pathlib import Path

# Sensor: its size, then each mode's size and the part of the sensor that the mode sees.
SENSORS = {
    "imx708": ("4608x2592", {"1536x864": "3072x1728", "2304x1296": "4608x2592", "4608x2592": "4608x2592"}),
    "imx219": ("3280x2464", {"640x480": "1280x960", "1640x1232": "3280x2464", "1920x1080": "1920x1080"}),
    "imx477": ("4056x3040", {"1332x990": "2664x1980", "2028x1520": "4056x3040", "4056x3040": "4056x3040"}),
}
CHATTER = "INFO RPI pipeline: nothing of note\n" * 600  # a few frames of this fill a pipe that nobody reads


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="rpicam-vid", allow_abbrev=False)
    for flag in ("--list-cameras", "--flush", "-n"):
        parser.add_argument(flag, action="store_true")
    for option in ("-o", "--mode", "--flicker-period"):
        parser.add_argument(option)
    for option, default in {"-t": 5000, "-q": 50, "--width": 640, "--height": 480, "--framerate": 30}.items():
        parser.add_argument(option, type=int, default=default)
    parser.add_argument("--codec", choices=["h264", "mjpeg", "yuv420", "libav"], default="h264")
    parser.add_argument("--autofocus-mode", choices=["default", "manual", "auto", "continuous"])
    parser.add_argument("--autofocus-range", choices=["normal", "macro", "full"])
    parser.add_argument("--lens-position", type=float)
    return parser.parse_args(arguments)


def list_cameras(sensor: str) -> None:
    size, modes = SENSORS[sensor.split("_")[0]]
    print(f"Available cameras\n-----------------\n0 : {sensor} [{size} 10-bit RGGB] (/base/soc/{sensor}@1a)")
    lines = [f"{mode} [30.00 fps - (0, 0)/{view} crop]" for mode, view in modes.items()]
    print("    Modes: 'SRGGB10_CSI2P' : " + f"\n{'':29}".join(lines))


def stream(folder: Path, options: argparse.Namespace) -> None:
    parent, held_back, lost = os.getppid(), b"", False
    focused = folder / f"frame-{options.lens_position or 0:.2f}"
    frame = focused if focused.exists() else folder / "frame"
    for count in itertools.count():
        if os.getppid() != parent or 0 < options.t <= count * 1000 / options.framerate:
            return
        if lost := lost or (folder / "state").read_text() != "working":
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            print("ERROR: Device timeout detected, attempting a restart!!!", file=sys.stderr, flush=True)
        elif options.o == "-":
            print(CHATTER, file=sys.stderr, flush=True)
            held_back += frame.read_bytes() if options.codec == "mjpeg" else b"\0\0\0\1"
            cut = len(held_back) if options.flush else len(held_back) // 4096 * 4096
            sys.stdout.buffer.write(held_back[:cut])
            sys.stdout.buffer.flush()
            held_back = held_back[cut:]
        time.sleep(1 / options.framerate)


def main() -> None:
    folder, options = Path(sys.argv[1]), parse(sys.argv[2:])
    with (folder / "calls").open("a") as calls:
        print(shlex.join(sys.argv[2:]), file=calls)
    state = (folder / "state").read_text()
    if state == "broken" or (state == "failing" and not options.list_cameras):
        sys.exit((folder / "complaint").read_text())
    if state == "forbidden":
        print("Could not open any dmaHeap device", file=sys.stderr)
    if state in ("unplugged", "forbidden"):
        if not options.list_cameras:
            sys.exit("ERROR: *** no cameras available ***")
        print("No cameras available!")
    elif options.list_cameras:
        list_cameras((folder / "sensor").read_text())
    elif state == "busy":
        sys.exit("ERROR: *** failed to acquire camera /base/soc/camera@1a ***")
    else:
        stream(folder, options)


if __name__ == "__main__":
    main()

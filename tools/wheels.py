"""Checks that a plain install on Windows or macOS compiles nothing. It needs the package index."""

import itertools
import os
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent / "pyproject.toml"
SYSTEMS = ("x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-apple-darwin")
PYTHONS = ("3.11", "3.13", "3.14")
OLDEST_MACOS = "12.0"


def resolve(system: str, python: str, source: str, *options: str, given: str = "") -> subprocess.CompletedProcess[str]:
    command = [
        sys.executable,
        "-m",
        "uv",
        "pip",
        "compile",
        source,
        "--quiet",
        "--no-header",
        "--no-annotate",
        *options,
    ]
    command += ["--python-platform", system, "--python-version", python]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    return subprocess.run(command, input=given, env=environment, capture_output=True, text=True)


def main() -> None:
    failed = False
    for system, python in itertools.product(SYSTEMS, PYTHONS):
        # pip and pipx take the newest version whether it has a wheel or not, so choose first and ask for wheels after.
        result = resolve(system, python, str(PROJECT))
        if not result.returncode:
            result = resolve(system, python, "-", "--only-binary", ":all:", given=result.stdout)
        print(f"{system}, Python {python}: {result.stderr if result.returncode else 'all wheels'}")
        failed |= bool(result.returncode)
    sys.exit(failed)


if __name__ == "__main__":
    main()

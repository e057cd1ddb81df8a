"""Skip a test that needs something this machine lacks. CI installs .ci/packages.txt, so there it fails instead."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"


def need(present, package):
    """Go on only if `present` is true; `package` is the Debian package that would make it so."""
    if present:
        return
    reason = f"needs a system package: sudo apt install {package}"
    if os.environ.get("CI"):
        pytest.fail(f"{reason} (CI allows no such skip; is it in .ci/packages.txt?)", pytrace=False)
    pytest.skip(reason, allow_module_level=True)


def need_program(name, package=None):
    """The path of a program on PATH."""
    path = shutil.which(name)
    need(path, package or name)
    return path


def need_shared(relative):
    """A file in the measuring material beside the checkout, which is no part of the project. Skips in CI too."""
    path = SHARED / relative
    if not path.exists():
        pytest.skip(f"needs ../shared/{relative}", allow_module_level=True)
    return path

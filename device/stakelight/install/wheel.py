"""This release as a wheel, packed again from the files that are running, since an install keeps no wheel or source."""

import base64
import hashlib
import io
import zipfile
from importlib.metadata import distribution
from pathlib import Path

import firmware_bridge
import stakelight

_PACKAGE = Path(stakelight.__file__).parent
_TAG = "py3-none-any"


def system_files() -> dict[str, bytes]:
    """The installer and what it installs, by name: from the package in a wheel, and from beside it in a clone."""
    folder = _PACKAGE / "systemd" if (_PACKAGE / "systemd").is_dir() else _PACKAGE.parent.parent / "systemd"
    # git on Windows gives them CRLF, which bash would not run.
    return {path.name: path.read_bytes().replace(b"\r\n", b"\n") for path in sorted(folder.iterdir()) if path.is_file()}


def own_wheel() -> tuple[str, bytes]:
    """Its file name and its bytes. The same files always give the same bytes."""
    installed = distribution("stakelight")
    stem = f"stakelight-{installed.version}"
    files = {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for package in (_PACKAGE, Path(firmware_bridge.__file__).parent)
        for path in sorted(package.rglob("*"))
        if path.is_file() and path.parent.name != "__pycache__"
    }
    files |= {f"stakelight/systemd/{name}": data for name, data in system_files().items()}
    for name in ("METADATA", "entry_points.txt"):
        files[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{stem}.dist-info/WHEEL"] = f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {_TAG}\n".encode()
    record = "".join(f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in sorted(files.items()))
    files[f"{stem}.dist-info/RECORD"] = f"{record}{stem}.dist-info/RECORD,,\n".encode()

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as wheel:
        for name, data in sorted(files.items(), key=lambda file: (".dist-info" in file[0], file[0])):
            wheel.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return f"{stem}-{_TAG}.whl", packed.getvalue()


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")

"""Keeps the daemon small, since a Zero 2 W shares 512 MB with the camera. `bench/memory.py` measures the effect."""

import contextlib
import ctypes
import os
import sys
from functools import cache

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
_OWN_MAPPING_BYTES = 256 * 1024
_CERTIFICATES = ("SSL_CERT_FILE", "SSL_CERT_DIR")


def keep_small() -> None:
    """Call it before any thread starts, and before numpy and aiohttp are imported."""
    # Left alone, glibc gives each thread a heap, and each heap keeps the largest frames that it has ever held.
    with contextlib.suppress(AttributeError, OSError):  # other C libraries have no mallopt
        _libc().mallopt(_M_ARENA_MAX, 1)
        _libc().mallopt(_M_MMAP_THRESHOLD, _OWN_MAPPING_BYTES)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    # Importing aiohttp parses every root certificate for its client, which the box never uses.
    before = {name: os.environ[name] for name in _CERTIFICATES if name in os.environ}
    os.environ.update(dict.fromkeys(_CERTIFICATES, os.devnull))
    try:
        import aiohttp  # noqa: F401
    finally:
        for name in _CERTIFICATES:
            del os.environ[name]
        os.environ.update(before)


def give_back() -> None:
    """Return the heap's unused pages to the system. Pictures of many sizes leave holes that glibc would keep."""
    with contextlib.suppress(AttributeError, OSError):
        _libc().malloc_trim(0)


@cache
def _libc() -> ctypes.CDLL:
    if sys.platform != "linux":
        raise OSError("Only glibc needs telling.")
    return ctypes.CDLL(None)

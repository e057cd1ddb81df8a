#!/usr/bin/env bash
# Rewrites requirements.txt from pyproject.toml: one set of wheels for 64-bit Bookworm (Python 3.11) and Trixie (3.13).
# Pins that still fit are kept; pass --upgrade to move them all. Run by `make pins`.
set -euo pipefail
cd "$(dirname "$0")/.."
pins=systemd/requirements.txt

resolve() {
    # hatchling builds the package itself on the Pi.
    echo hatchling | "${UV:-uv}" pip compile pyproject.toml - --quiet --no-header --no-annotate \
        --only-binary :all: --python-platform aarch64-manylinux_2_36 "$@"
}

resolve --python-version 3.11 --output-file "$pins" "$@" >/dev/null
bookworm=$(cat "$pins")
trixie=$(resolve --python-version 3.13 --constraint "$pins")
# Either Python may need a package that the other does not.
{
    echo "# What systemd/install.sh installs on the Pi. Written by 'make pins'; lgpio comes from apt."
    printf '%s\n' "$bookworm" "$trixie" | LC_ALL=C sort --unique
} >"$pins"

#!/usr/bin/env bash
# Runs `stakelight read` on the pinned aarch64 wheels, with Debian's own arm64 Python, on an emulated Cortex-A53
# (the Zero 2 W's core), and holds its answer to the cards that were drawn. Suites: bookworm, trixie; default both.
set -euo pipefail
cd "$(dirname "$0")/../.."
roots=${STAKELIGHT_ROOTS:-/tmp/stakelight-roots}
python=${PYTHON:-.venv/bin/python}
hash debootstrap qemu-aarch64-static ||
    { echo "Run: sudo apt install debootstrap qemu-user-static" >&2 && exit 2; }
(($#)) || set -- bookworm trixie

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$python" -m pip wheel --quiet --no-deps --wheel-dir "$work" .
"$python" -m tests.install.cards draw "$work"

for suite in "$@"; do
    case $suite in
    bookworm) version=3.11 ;;
    trixie) version=3.13 ;;
    *) echo "Name bookworm or trixie, not $suite." >&2 && exit 2 ;;
    esac
    root=$roots/$suite-arm64
    if [[ ! -e $root/complete ]]; then
        ((EUID == 0)) || { echo "The first run needs root for debootstrap: sudo make check-arm64" >&2 && exit 2; }
        rm -rf --one-file-system "$root" && mkdir -p "$root"
        debootstrap --foreign --arch=arm64 --variant=minbase --include=python3 "$suite" "$root" >"$root.log"
        # No arm64 program can run here to configure the packages, and Python needs only their files.
        for package in "$root"/var/cache/apt/archives/*.deb; do
            dpkg-deb --fsys-tarfile "$package" | tar --extract --keep-directory-symlink --directory "$root"
        done
        touch "$root/complete"
    fi

    # pip does not work out the older manylinux tags that glibc 2.36 accepts.
    platforms=(--platform manylinux2014_aarch64)
    for minor in {17..36}; do platforms+=(--platform "manylinux_2_${minor}_aarch64"); done
    "$python" -m pip install --quiet --no-compile --no-deps --only-binary :all: "${platforms[@]}" --python-version "$version" \
        --root-user-action ignore --target "$work/$suite" --requirement systemd/requirements.txt "$work"/*.whl

    arm=(env -i "PYTHONHOME=$root/usr" "PYTHONPATH=$work/$suite" "HOME=$work" "$(command -v qemu-aarch64-static)"
        -L "$root" -cpu cortex-a53 "$root/usr/bin/python$version" -P)
    echo "### $suite"
    "${arm[@]}" -c 'import platform, cv2, stakelight.daemon.service as daemon
print(platform.machine(), "Python", platform.python_version(), "OpenCV", cv2.__version__, daemon.__file__)'
    "${arm[@]}" "$work/$suite/bin/stakelight" read --json "$work"/*.jpg | "$python" -m tests.install.cards judge
done

#!/usr/bin/env bash
# Runs the real installer in a throwaway Debian root for each suite named (default: both). Needs root and debootstrap.
# The machine's own root is never touched: inside.sh runs in a chroot, with its own mounts and processes.
set -euo pipefail
cd "$(dirname "$0")/../.."
roots=${STAKELIGHT_ROOTS:-/tmp/stakelight-roots}
earlier=2f01d93  # the last release whose package was named `device`
((EUID == 0)) || { echo "This builds a chroot, so run: sudo make check-install" >&2 && exit 2; }
command -v debootstrap >/dev/null || { echo "Run: sudo apt install debootstrap" >&2 && exit 2; }
git cat-file -e "$earlier" || { echo "The upgrade starts from $earlier. Run: git fetch --unshallow" >&2 && exit 2; }
(($#)) || set -- bookworm trixie

for suite in "$@"; do
    [[ $suite =~ ^(bookworm|trixie)$ ]] || { echo "Name bookworm or trixie, not $suite." >&2 && exit 2; }
    base=$roots/$suite root=$roots/$suite-installed
    if [[ ! -e $base/complete ]]; then
        rm -rf --one-file-system "$base" && mkdir -p "$base"
        unshare --mount debootstrap --variant=minbase --include=systemd,git,sudo "$suite" "$base" >"$base.log"
        touch "$base/complete"
    fi
    rm -rf --one-file-system "$root" && cp -a "$base" "$root"
    cp /etc/hosts /etc/resolv.conf "$root/etc/"
    if [[ -n ${PIP_CERT:-} ]]; then
        cp "$PIP_CERT" "$root/etc/pip-ca.pem"
        printf '[global]\ncert = /etc/pip-ca.pem\n' >"$root/etc/pip.conf"
    fi

    # The working tree, so that uncommitted changes are checked too.
    mkdir -p "$root/srv/origin"
    git ls-files -z --cached --others --exclude-standard |
        tar --create --null --ignore-failed-read --files-from - | tar --extract --no-same-owner --directory "$root/srv/origin"
    git archive --output "$root/srv/earlier.tar" "$earlier"
    touch "$root/throwaway-root"

    echo "### $suite"
    env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin LANG=C.UTF-8 unshare --mount --pid --fork --kill-child --mount-proc="$root/proc" \
        chroot "$root" bash /srv/origin/tests/install/inside.sh
done

#!/usr/bin/env bash
# Runs the real installer in a Debian arm64 root, then boots that root twice as a Pi 3 in QEMU, with systemd live and
# the unit as it ships. booted.py makes the checks from inside. The machine that is emulated has no network.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tests/install/arm64_root.sh
source tests/install/arm64_root.sh
root=${STAKELIGHT_ROOTS:-/tmp/stakelight-roots}/trixie-boot
((EUID == 0)) || { echo "This builds a root file system, so run: sudo make check-boot" >&2 && exit 2; }
hash mmdebstrap qemu-aarch64-static qemu-system-aarch64 mke2fs ||
    { echo "Run: sudo apt install mmdebstrap qemu-user-static qemu-system-arm e2fsprogs" >&2 && exit 2; }

install_in_root() {
    rm -rf "$root/srv/stakelight" && mkdir -p "$root/srv/stakelight"
    git ls-files -z --cached --others --exclude-standard |
        tar --create --null --ignore-failed-read --files-from - | tar --extract --no-same-owner --directory "$root/srv/stakelight"
    cp --remove-destination /etc/hosts /etc/resolv.conf "$root/etc/"
    if [[ -n ${PIP_CERT:-} ]]; then
        cp "$PIP_CERT" "$root/etc/pip-ca.pem"
        printf '[global]\ncert = /etc/pip-ca.pem\n' >"$root/etc/pip.conf"
    fi
    # shellcheck disable=SC2016
    with_arm64 bash -ec 'mount --types proc none "$0/proc" && mount --rbind /dev "$0/dev"
        chroot "$0" /srv/stakelight/systemd/install.sh' "$root" >"$root.install.log" 2>&1 ||
        { echo "FAILED: the installer. See $root.install.log" && exit 1; }
    echo "ok: the installer works on arm64"
}

write_card() {
    echo mac80211_hwsim >"$root/etc/modules-load.d/radios.conf"
    echo "LABEL=root / ext4 defaults,noatime 0 1" >"$root/etc/fstab"
    echo box >"$root/etc/hostname"
    # As on Raspberry Pi OS, which the installer has to overrule.
    mkdir -p "$root/usr/lib/systemd/journald.conf.d"
    printf '[Journal]\nStorage=volatile\n' >"$root/usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf"
    printf '[Unit]\nAfter=stakelight.service\n[Service]\nExecStart=/usr/bin/python3 -I /srv/stakelight/tests/install/booted.py\n' \
        >"$root/etc/systemd/system/booted.service"
    rm -f "$root.img"
    mke2fs -q -t ext4 -L root -d "$root" "$root.img" 2G
}

# The machine's clock counts instructions, so its time limits and the watchdog mean the same however busy this one is.
boot() {
    local log=$root.$1.log machine
    : >"$log"
    # QEMU models neither the graphics nor the Bluetooth chip, whose driver would take the console's port.
    local kernel="root=LABEL=root console=ttyAMA0 printk.devkmsg=on panic=-1 modprobe.blacklist=hci_uart,vc4"
    timeout 1h qemu-system-aarch64 -machine raspi3b -icount shift=1,sleep=off -no-reboot -display none -monitor none -nic none \
        -kernel "$root/vmlinuz" -initrd "$root/initrd.img" -dtb "$(echo "$root"/usr/lib/linux-image-*/broadcom/bcm2837-rpi-3-b.dtb)" \
        -drive "file=$root.img,if=sd,format=raw" -serial "file:$log" \
        -append "$kernel systemd.wants=booted.service systemd.getty_auto=no visit=$1" &
    machine=$!
    while kill -0 "$machine" 2>/dev/null; do
        ! grep -qa "System halted" "$log" || kill "$machine"
        sleep 1
    done
    sed -n 's/.*booted: //p' "$log"
    grep -q "booted: $2" "$log" || { echo "FAILED: the $1 boot. See $log" && exit 1; }
}

[[ -e $root/complete ]] || make_root "$root"
install_in_root
write_card
boot first "cutting the power"
boot second "asking for power-off"
grep -q "reboot: Power down" "$root.second.log" || { echo "FAILED: it did not power off. See $root.second.log" && exit 1; }
echo "ok: the service's user, confined as the unit is, powers the machine off"
rm "$root.img"

# shellcheck shell=bash
# Sourced by check_boot.sh: a Debian arm64 root that stands in for Raspberry Pi OS Lite, and a way to run programs in it.

# Runs a command where arm64 programs work. The emulator is registered in a new user namespace (Linux 6.7 or later),
# which leaves the machine's own list of program formats alone. That namespace sees every user as itself.
# The emulator's own choice of processor signs every return address, which is slow, and which no Pi does.
with_arm64() (
    unshare --user sleep infinity &
    holder=$!
    trap 'kill $holder' EXIT
    while [[ /proc/$holder/ns/user -ef /proc/self/ns/user ]]; do sleep 0.1; done
    echo "0 0 65536" | tee "/proc/$holder/uid_map" >"/proc/$holder/gid_map"
    # shellcheck disable=SC2016
    nsenter --user --target "$holder" unshare --mount --pid --fork --kill-child --mount-proc bash -ec '
        mount --types binfmt_misc none /proc/sys/fs/binfmt_misc
        cat /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
        "$@"' - env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin LANG=C.UTF-8 QEMU_CPU=cortex-a53 "$@"
)

make_root() {
    local root=$1
    rm -rf --one-file-system "$root" && mkdir -p "$root"
    # A short list of modules, because packing the usual several hundred takes minutes under emulation.
    # shellcheck disable=SC2016
    with_arm64 mmdebstrap --mode=root --skip=check/qemu --architectures=arm64 --variant=apt \
        --include=linux-image-arm64,initramfs-tools,systemd-sysv,dbus,udev,kmod,python3 \
        --include=network-manager,wpasupplicant,dnsmasq-base,nftables \
        --essential-hook='mkdir -p "$1/etc/initramfs-tools/conf.d"' \
        --essential-hook='printf "MODULES=list\nCOMPRESS=gzip\nFSTYPE=ext4\n" >"$1/etc/initramfs-tools/conf.d/small"' \
        --essential-hook='printf "%s\n" bcm2835 bcm2835-dma mmc_block ext4 >"$1/etc/initramfs-tools/modules"' \
        --dpkgopt=force-confold --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
        trixie "$root"
    touch "$root/complete"
}

#!/usr/bin/env bash
# Installs Stakelight as a service on 64-bit Raspberry Pi OS. docs/install.md lists everything that it changes.
set -euo pipefail
umask 022
export PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin

readonly PREFIX=/opt/stakelight
readonly CONFIG=/etc/stakelight/config.toml
readonly CARDS_CONFIG=/etc/stakelight/config.from-card  # the card's config, as it was when last taken
readonly DATA=/var/lib/stakelight
readonly COMMAND=/usr/local/bin/stakelight
readonly UNIT=/etc/systemd/system/stakelight.service
readonly CARD_UNIT=/etc/systemd/system/stakelight-card.service
readonly UDEV_RULES=/etc/udev/rules.d/70-stakelight.rules
readonly POLKIT_RULES=/etc/polkit-1/rules.d/50-stakelight.rules
readonly JOURNAL_CONFIG=/etc/systemd/journald.conf.d/60-stakelight.conf
readonly MODULES=/etc/modules-load.d/stakelight.conf
readonly BOOT_CONFIG=/boot/firmware/config.txt
readonly NEEDS_REBOOT=/run/stakelight-needs-reboot
readonly BLOCK_START='# Stakelight: I2C for the OLED' BLOCK_END='# Stakelight: end'
readonly DEVICE_GROUPS=(gpio i2c video dialout)
# The service and the maker are in it already, so an upgrade needs no new login.
# The service's own group would open the campaigns to the maker too.
readonly CONFIG_GROUP=gpio
# lgpio comes from apt, built for the system's Python; pyenv or conda on PATH would not see it.
readonly PYTHON=/usr/bin/python3

HERE=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
CLONE=$(dirname "$HERE")
# In a clone there is none. On a card that `stakelight prepare-card` has made, it stands in for the clone.
WHEEL=$(find "$HERE" -maxdepth 1 -name 'stakelight-*.whl' -print -quit)
readonly HERE CLONE WHEEL
needs_reboot=false

usage() {
    cat <<EOF
usage: sudo $0 [install | upgrade | uninstall]

  install    Install this clone as the stakelight service. The default, and safe to repeat.
  upgrade    Pull the newest commits into this clone, then install them.
  uninstall  Remove the service and the program. Campaigns and the config are kept.
EOF
}

step() { printf '==> %s\n' "$*"; }
warn() { printf 'Warning: %s\n' "$*" >&2; }
fail() {
    printf 'Error: %s\n' "$*" >&2
    exit 2
}

on_a_pi() { grep -qsa 'Raspberry Pi' /proc/device-tree/model; }
systemd_is_running() { [[ -d /run/systemd/system ]]; }
installed() { [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }
available() { [[ -n $(apt-cache madison "$1" 2>/dev/null) ]]; }

check_machine() {
    command -v apt-get >/dev/null || fail "This installer is for Raspberry Pi OS and Debian. Elsewhere, use 'make run'."
    [[ $(dpkg --print-architecture) =~ ^(arm64|amd64)$ ]] ||
        fail "This system is 32-bit. Write 'Raspberry Pi OS Lite (64-bit)' to the card with Raspberry Pi Imager 2."
    [[ ! -x $PYTHON ]] || "$PYTHON" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        fail "This system's Python is older than 3.11. Use Raspberry Pi OS Bookworm or Trixie."
}

install_packages() {
    # The AVR tools are for `stakelight flash`. Nothing is compiled for the Pi itself.
    local wanted=(python3-venv ca-certificates dbus polkitd udev gcc-avr avr-libc avrdude) missing=() package
    # For the hotspot to give out addresses. NetworkManager itself is never added: it would take over the network.
    ! installed network-manager || wanted+=(dnsmasq-base)
    local pi_only=(python3-lgpio)
    command -v rpicam-vid >/dev/null || pi_only+=(rpicam-apps-lite)
    for package in "${pi_only[@]}"; do
        if installed "$package" || on_a_pi || available "$package"; then
            wanted+=("$package")
        else
            warn "apt has no $package here. The buttons and the Pi camera need Raspberry Pi OS."
        fi
    done
    for package in "${wanted[@]}"; do
        installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || [[ -n $(ls /var/lib/dpkg/updates) ]] || return 0

    step "Installing ${missing[*]}"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get --quiet --yes -o DPkg::Lock::Timeout=300)
    # apt refuses to go on from where a power cut stopped it.
    DEBIAN_FRONTEND=noninteractive dpkg --configure --pending || warn "dpkg could not finish an earlier install."
    "${apt[@]}" update || warn "apt could not refresh its lists; trying with the ones it has."
    "${apt[@]}" install --fix-broken --no-install-recommends "${missing[@]}" ||
        fail "apt could not install the packages. Check the network, the clock and that this is Raspberry Pi OS."
}

# Names a release by what goes into it, so that a repeat finds it built and a new Python or commit does not.
release_name() {
    {
        "$PYTHON" -c 'import sys; print(sys.version_info[:2])'
        if [[ $WHEEL ]]; then
            sha256sum <"$WHEEL"
        else
            cd "$CLONE"
            find pyproject.toml systemd device firmware_bridge -name __pycache__ -prune -o -type f -print0 |
                LC_ALL=C sort --zero-terminated | xargs --null sha256sum
        fi
    } | sha256sum | cut -c 1-12
}

loads() { "$1/bin/python" -I -c 'import stakelight.daemon.service, stakelight.vision.cards.recogniser'; }

# Built beside the running release, so that a failure or a power cut here leaves the box as it was.
build_release() {
    local release=$1
    [[ ! -e $release/complete ]] || return 0
    step "Building $release (a few minutes on a Pi)"
    # /tmp is in memory on Trixie, and too small for the wheels on a Zero 2 W.
    local pip=(env TMPDIR=/var/tmp "$release/bin/python" -I -m pip install --quiet --no-cache-dir --disable-pip-version-check)
    # --ignore-installed, so that apt's copies never stand in for the pinned versions.
    if ! { "$PYTHON" -m venv --clear --system-site-packages "$release" &&
        "${pip[@]}" --ignore-installed --no-deps --only-binary :all: --requirement "$HERE/requirements.txt" &&
        "${pip[@]}" --no-index --no-build-isolation --no-warn-conflicts "${WHEEL:-$CLONE}" &&
        loads "$release"; }; then
        rm -rf "$release"
        fail "The build failed, and any earlier release is untouched. Check the network and 'df -h /opt', then run this again."
    fi
    sync --file-system "$release"
    touch "$release/complete"
}

add_user() {
    local group
    id stakelight &>/dev/null ||
        useradd --system --user-group --home-dir "$DATA" --no-create-home --shell /usr/sbin/nologin stakelight
    for group in "${DEVICE_GROUPS[@]}"; do
        groupadd --system --force "$group"
        usermod --append --groups "$group" stakelight
        # So that `stakelight doctor` and `stakelight flash` need no sudo.
        [[ ${SUDO_USER:-root} == root ]] || usermod --append --groups "$group" "$SUDO_USER"
    done
    install --directory --mode 0750 "$DATA"
    chown --recursive --no-dereference stakelight:stakelight "$DATA"
}

# A config can hold a webhook's address or a camera's password, and so can each copy that lies beside it.
# The folder hands its group down, so that the service can still read a file that an editor has replaced.
protect_config() {
    local folder=${CONFIG%/*}
    install --directory --group "$CONFIG_GROUP" --mode 2755 "$folder"
    find "$folder" -maxdepth 1 -xtype f -exec chgrp "$CONFIG_GROUP" {} + -exec chmod g=r,o= {} +
}

# The config in force stays, unless there is none, or the one on the card has been edited since it was last taken.
check_config() {
    local config=$CONFIG
    if [[ ! -s $CONFIG ]] || { [[ $WHEEL && -e $CARDS_CONFIG ]] && ! cmp --silent "$HERE/config.toml" "$CARDS_CONFIG"; }; then
        config=$HERE/config.toml
    fi
    "$1/bin/python" -I - "$config" <<'EOF' || fail "Correct $config, then run this again. Any earlier release is untouched."
import pathlib, sys
from stakelight.config.file import load_config
from stakelight.base.errors import StakelightError
try:
    load_config(pathlib.Path(sys.argv[1]))
except StakelightError as error:
    sys.exit(str(error))
EOF
    [[ $config == "$CONFIG" ]] || install --mode 0640 --backup=simple --suffix .old "$config" "$CONFIG"
    [[ ! $WHEEL ]] || install --mode 0640 "$HERE/config.toml" "$CARDS_CONFIG"
}

enable_i2c() {
    install -D --mode 0644 /dev/null "$MODULES"
    echo i2c-dev >"$MODULES"
    if [[ ! -f $BOOT_CONFIG ]]; then
        warn "There is no $BOOT_CONFIG, so I2C was left as it is."
    elif ! grep -qF "$BLOCK_START" "$BOOT_CONFIG"; then
        step "Switching I2C on at 400 kHz"
        cp "$BOOT_CONFIG" "$BOOT_CONFIG.before-stakelight"
        if command -v raspi-config >/dev/null; then
            raspi-config nonint do_i2c 0 || warn "raspi-config failed; I2C will come on at the next boot all the same."
        fi
        [[ -z $(tail --bytes 1 "$BOOT_CONFIG") ]] || echo >>"$BOOT_CONFIG"
        # [all], because the file may end inside a section for another model.
        printf '%s\n' "$BLOCK_START" '[all]' dtparam=i2c_arm=on dtparam=i2c_arm_baudrate=400000 "$BLOCK_END" >>"$BOOT_CONFIG"
        sync "$BOOT_CONFIG"
        touch "$NEEDS_REBOOT"
        needs_reboot=true
    fi
}

start_release() {
    local release=$1
    step "Installing the service"
    install -D --mode 0644 "$HERE/stakelight.service" "$UNIT"
    install -D --mode 0644 "$HERE/70-stakelight.rules" "$UDEV_RULES"
    install -D --mode 0644 "$HERE/50-stakelight.polkit.rules" "$POLKIT_RULES"
    install -D --mode 0644 "$HERE/60-stakelight.journald.conf" "$JOURNAL_CONFIG"
    ln --symbolic --force --no-target-directory "$release" "$PREFIX/current"
    ln --symbolic --force --no-target-directory "$PREFIX/current/bin/stakelight" "$COMMAND"
    systemctl --quiet enable stakelight.service
    if systemd_is_running; then
        { udevadm control --reload && udevadm trigger --subsystem-match={gpio,i2c-dev,tty}; } ||
            warn "udev did not take the new rules; it will at the next boot."
        { systemctl restart systemd-journald.service && journalctl --flush; } ||
            warn "The log is still in memory; it will be kept from the next boot on."
        systemctl daemon-reload
        systemctl restart stakelight.service || fail "The service did not start. See why: journalctl -e -u stakelight"
    else
        needs_reboot=true
    fi
    find "$PREFIX/releases" -mindepth 1 -maxdepth 1 ! -path "$release" -exec rm -rf {} +
    sync --file-system "$PREFIX"
}

do_install() {
    check_machine
    install_packages
    local release
    release=$PREFIX/releases/$(release_name)
    # One that has been damaged since it was built may still run the box without its camera, so build beside that too.
    [[ ! -e $release/complete ]] || loads "$release" || release+=-repaired
    build_release "$release"
    add_user
    protect_config
    check_config "$release"
    enable_i2c
    start_release "$release"
    ! installed brltty || warn "brltty may seize the LED board's port. If you use no braille display: sudo apt remove brltty"

    step "$("$COMMAND" --version) is installed. Its settings are in $CONFIG."
    ! $needs_reboot || echo "Reboot now: sudo reboot"
    echo "To check the parts: sudo systemctl stop stakelight; stakelight doctor; sudo systemctl start stakelight"
}

do_upgrade() {
    [[ ! $WHEEL ]] || fail "This box came from a card. Put that in your computer, and run the newer 'stakelight prepare-card'."
    step "Pulling the newest commits"
    # As the clone's owner: git distrusts another user's repository, and root would leave files they can't change.
    runuser --user "$(stat --format %U "$CLONE")" -- git -C "$CLONE" pull --ff-only 9>&- ||
        fail "git could not update $CLONE. Update it yourself, then run: sudo $0"
    exec bash "$HERE/install.sh" install
}

do_uninstall() {
    if [[ -e $UNIT ]]; then
        ! systemd_is_running || systemctl stop stakelight.service
        systemctl --quiet disable stakelight.service
    fi
    [[ ! -e $CARD_UNIT ]] || systemctl --quiet disable stakelight-card.service
    rm -f /boot/firmware/stakelight/{armed,waiting}
    rm -f "$UNIT" "$CARD_UNIT" "$UDEV_RULES" "$POLKIT_RULES" "$JOURNAL_CONFIG" "$MODULES" "$COMMAND"
    rm -rf "$PREFIX"
    ! systemd_is_running || systemctl daemon-reload
    # Without its last line, sed would delete the rest of the file.
    if grep -qsF "$BLOCK_END" "$BOOT_CONFIG"; then
        sed --in-place "/^$BLOCK_START/,/^$BLOCK_END/d" "$BOOT_CONFIG"
    fi
    step "Stakelight is removed. Kept: the campaigns in $DATA, the user that owns them, and $CONFIG."
}

main() {
    local action=${1:-install}
    case $#:$action in
    [01]:install | 1:upgrade | 1:uninstall) ;;
    1:-h | 1:--help)
        usage
        return
        ;;
    *)
        usage >&2
        return 2
        ;;
    esac
    ((EUID == 0)) || fail "This changes the system, so run it as: sudo $0 $action"
    exec 9>/run/stakelight-install.lock
    flock --nonblock 9 || fail "Another run of this installer is under way. Wait for it to finish."
    cd /
    "do_$action"
}

main "$@"

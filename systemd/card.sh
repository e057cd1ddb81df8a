#!/usr/bin/env bash
# Installs the release that `stakelight prepare-card` has put on the boot drive, with nobody at a terminal.
#   arm [--now]  Enables stakelight-card.service. The Imager's first-boot settings run this.
#   install      What that unit runs, at every boot until it has worked.
set -euo pipefail
umask 022

readonly HERE=/boot/firmware/stakelight
readonly STATUS=/boot/firmware/stakelight-status.txt LOG=/boot/firmware/stakelight-log.txt
readonly PAGE=/run/stakelight-progress
readonly UNIT=stakelight-card.service
readonly TRIES=3

do_arm() {
    install --mode 0644 "$HERE/$UNIT" "/etc/systemd/system/$UNIT"
    systemctl --quiet enable "$UNIT"
    sync --file-system /etc/systemd/system
    touch "$HERE/armed"
    [[ ${1:-} != --now ]] || systemctl start --no-block "$UNIT"
}

# The first line goes on the page too, where anyone on the network can read it. Any others stay on the card.
tell() {
    printf '%s\r\n' "$@" >"$STATUS"
    sync --file-system "$STATUS"
    printf '<!doctype html><meta http-equiv="refresh" content="5"><title>Stakelight</title><h1>%s</h1>\n' "$1" >"$PAGE/index.html"
    echo "$1"
}

# The Pi's green light: heartbeat, mmc0 for its usual job, or timer for fast flashes.
light() {
    local led=/sys/class/leds/ACT
    echo "$1" >$led/trigger && [[ $1 == timer ]] && echo 100 >$led/delay_on && echo 100 >$led/delay_off
    return 0
} 2>/dev/null

serve_page() {
    systemd-run --quiet --collect --unit stakelight-progress --property DynamicUser=yes --property RuntimeMaxSec=1h \
        --property AmbientCapabilities=CAP_NET_BIND_SERVICE python3 -m http.server --directory "$PAGE" 80 || true
}

# A Pi has no clock, and certificates look wrong until the network has set it.
wait_for_network() {
    ! command -v cloud-init >/dev/null || timeout 600 cloud-init status --wait >/dev/null || true
    for _ in {1..60}; do
        [[ ! -e /run/systemd/timesync/synchronized ]] || return 0
        sleep 2
    done
    echo "Warning: No time server answers, so the Pi may not be on the internet. Check its Wi-Fi or cable." >>"$LOG"
}

run_installer() {
    local line
    if ! (cd "$HERE" && sha256sum --check --quiet waiting) &>>"$LOG"; then
        echo "Error: The files on the card are damaged. Run 'stakelight prepare-card' on it again." >>"$LOG"
        return 1
    fi
    SUDO_USER=$(id --user --name 1000 2>/dev/null || echo root) bash "$HERE/install.sh" 2>&1 | while IFS= read -r line; do
        echo "$line" >>"$LOG"
        [[ $line != '==> '* ]] || tell "${line#==> }"
    done
}

# On a new box only: later on, its owner may have flashed it with a higher current cap.
flash_led_board() {
    [[ ! -e $HERE/installed ]] || return 0
    tell "Flashing the LED board, if there is one"
    systemctl stop stakelight.service || true
    stakelight flash &>>"$LOG" || true
    systemctl start --no-block stakelight.service
    touch "$HERE/installed"
}

do_install() {
    local try reasons
    mkdir -p "$PAGE"
    serve_page
    for ((try = 1; try <= TRIES; try++)); do
        : >"$LOG"
        light heartbeat
        tell "Waiting for the network (try $try of $TRIES)"
        wait_for_network
        if run_installer; then
            flash_led_board
            sync --file-system /opt /etc
            rm "$HERE/waiting"
            tell "Stakelight is installed"
            light mmc0
            [[ ! -e /run/stakelight-needs-reboot ]] || systemctl reboot
            return 0
        fi
        mapfile -t reasons < <(tail --lines 15 "$LOG")
        tell "The install failed. See stakelight-status.txt on the card" "" "${reasons[@]}" "" \
            "It starts again when the Pi is next switched on. ${LOG##*/} has the whole log."
        light timer
        ((try == TRIES)) || sleep 120
    done
    return 1
}

case ${1:-} in
arm | install) "do_$1" "${@:2}" ;;
*) echo "usage: $0 arm [--now] | install" >&2 && exit 2 ;;
esac

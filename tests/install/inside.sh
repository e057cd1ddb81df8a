#!/usr/bin/env bash
# A maker's install, repeat, failed upgrade, upgrade and uninstall, the same from a card, and an upgrade from the
# earlier release, inside the root that check_install.sh made.
set -euo pipefail
[[ -e /throwaway-root ]] || { echo "Only check_install.sh may run this: it installs system-wide." >&2 && exit 2; }

clone="/home/maker/my projects/stakelight"
python=/opt/stakelight/current/bin/python
log=/var/log/installer.log

check() {
    local claim=$1
    shift
    "$@" || { echo "FAILED: $claim" && tail -n 30 "$log" && exit 1; }
    echo "ok: $claim"
}
not() { ! "$@"; }
as() { runuser --user "$1" -- "${@:2}"; }
# With the strict umask that some people set, which must not leave the service unable to read its own program.
installer() { (umask 077 && SUDO_USER=maker "$clone/systemd/install.sh" "$@") >"$log" 2>&1; }
commit() { as maker git -C /srv/origin add --all && as maker git -C /srv/origin -c user.name=maker -c user.email=maker@example.org commit -qm "$1"; }
fingerprint() { find "$@" -type f -exec sha256sum {} + -o -printf '%p %l %m %u\n' | sort | sha256sum; }
system() { fingerprint /etc/{stakelight,systemd,udev,polkit-1,modules-load.d,group,passwd} /boot /opt /usr/local/bin; }
campaigns() { fingerprint /var/lib/stakelight; }
in_groups() { [[ $(id --groups --name "$1" | tr ' ' '\n' | grep -cxE 'gpio|i2c|video|dialout') == 4 ]]; }
reads() { as "$1" test -r "$2"; }
# The config and every copy of it, of which there must be as many as named.
private() {
    local file files=(/etc/stakelight/*)
    for file in "${files[@]}"; do
        reads stakelight "$file" && reads maker "$file" && not reads guest "$file" || return 1
    done
    ((${#files[@]} == $1))
}
# With a network of its own, so that the box's port is free and nothing outside is reached.
play() { unshare --net --mount --propagation unchanged "$python" /srv/play.py "$@"; }
# Asks polkit what it would allow. Nothing is carried out.
may() {
    # shellcheck disable=SC2016
    as "$1" sh -c 'pkcheck --action-id "org.freedesktop.$0" --process $$; exit' "$2" &>/dev/null
}

printf '#!/bin/sh\nexit 101\n' >/usr/sbin/policy-rc.d && chmod +x /usr/sbin/policy-rc.d
cp /srv/origin/tests/install/play.py /srv  # the origin goes back to the earlier release
useradd --create-home maker
useradd --create-home guest
chown -R maker: /srv/origin
as maker git -C /srv/origin init -q --initial-branch main && commit "First release"
as maker git clone -q /srv/origin "$clone"
mkdir -p /boot/firmware
printf '#dtparam=i2c_arm=on\ncamera_auto_detect=1\n[cm5]\ndtoverlay=dwc2' >/boot/firmware/config.txt

check "the first install works" installer
check "it asks for a reboot" grep -q "Reboot now" "$log"
check "no compiler was installed" not command -v cc gcc
check "the service user has the device groups" in_groups stakelight
check "so has the maker" in_groups maker
check "only those two can read the config" private 1
check "anyone else is told to use sudo" grep -q sudo <(as guest /usr/local/bin/stakelight recap 2>&1)
check "I2C is at 400 kHz for every model" \
    grep -qzP 'dwc2\n#.*\n\[all\]\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000\n' /boot/firmware/config.txt
check "the unit verifies" systemd-analyze verify --recursive-errors=no /etc/systemd/system/stakelight.service
check "the unit is enabled" systemctl --quiet is-enabled stakelight
if udevadm verify --help &>/dev/null; then
    check "the udev rules verify" udevadm verify --no-summary /etc/udev/rules.d/70-stakelight.rules
fi
check "exactly the pinned versions are in the venv" diff <(grep '==' "$clone/systemd/requirements.txt" | sort) \
    <("$python" -m pip list --local --format freeze --disable-pip-version-check | grep -vE '^(pip|stakelight)==' |
        sed -E ':a; s/^([^=]*)[._]/\1-/; ta; s/.*/\L&/' | sort)
check "the installed package builds its firmware" as maker "$python" -c \
    'import pathlib, tempfile, firmware_bridge.flash as f; f.build(pathlib.Path(tempfile.mkdtemp()))'
check "the service gets ready with no parts, feeds its watchdog, is reached by tools and stops cleanly" play first

mkdir -p /run/dbus && dbus-daemon --system --fork
/usr/lib/polkit-1/polkitd --no-debug &>/dev/null &
for _ in {1..100}; do ! may stakelight login1.power-off || break; sleep 0.2; done
check "polkit lets the service power off" may stakelight login1.power-off
check "also with someone logged in" may stakelight login1.power-off-multiple-sessions
check "but not manage units" not may stakelight systemd1.manage-units
check "and gives other users nothing" not may maker login1.power-off

sed -i 's/^#length = 30/length = 60/' /etc/stakelight/config.toml
before=$(system) played=$(campaigns) first=$(readlink /opt/stakelight/current)
check "a second install works, with no network" unshare --net env SUDO_USER=maker sh -c "'$clone/systemd/install.sh' >$log 2>&1"
check "it changes nothing" test "$(system)" = "$before"

mv "$first"/lib/python3*/site-packages/numpy/__init__.py /tmp/numpy.py
check "an install over a damaged numpy works" installer
check "and mends it" "$python" -c 'from numpy import ndarray'
before=$(system) first=$(readlink /opt/stakelight/current)

echo "import a_module_that_is_missing" >>/srv/origin/device/stakelight/daemon/service.py && commit "Break the daemon"
check "a broken upgrade is refused" not installer upgrade
check "for that reason" grep -q a_module_that_is_missing "$log"
check "it leaves the old release as it was" test "$(system)" = "$before"

sed -i '$d' /srv/origin/device/stakelight/daemon/service.py
sed -i 's/^version = .*/version = "99.0"/' /srv/origin/pyproject.toml && commit "Next release"
cp /etc/stakelight/config.toml /tmp/config.toml && echo 'prot = 80' >>/etc/stakelight/config.toml
check "an upgrade stops at a mistake in the config" not installer upgrade
check "and names it" grep -q prot "$log"
check "with the old release still in use" test "$(readlink /opt/stakelight/current)" = "$first"
cp /tmp/config.toml /etc/stakelight/config.toml

check "an upgrade works" installer upgrade
check "the command is the new release" test "$(as maker /usr/local/bin/stakelight --version)" = "stakelight 99.0"
check "the old release is gone" test ! -e "$first"
check "the config is kept" grep -q '^length = 60' /etc/stakelight/config.toml
check "the campaigns are kept" test "$(campaigns)" = "$played"
check "root left nothing in the clone" test -z "$(find "$clone" ! -user maker)"
check "the new release resumes the campaign" play again

# Plain Debian has no python3-lgpio, so stand-ins show which side wins.
mkdir -p /usr/lib/python3/dist-packages
echo "SOURCE = 'apt'" | tee /usr/lib/python3/dist-packages/{lgpio,numpy}.py >/dev/null
check "the venv sees apt's lgpio but its own numpy" "$python" -c 'import lgpio, numpy; lgpio.SOURCE, numpy.ndarray'

# Nor is systemd running here, so stand-ins record what the installer would ask of a live Pi.
mkdir -p /run/systemd/system
for program in systemctl journalctl udevadm raspi-config; do
    # shellcheck disable=SC2016
    printf '#!/bin/sh\necho %s "$@" >>/tmp/asked\n! grep -qsx -e "$1" /tmp/refuse\n' "$program" >"/usr/local/sbin/$program"
    chmod +x "/usr/local/sbin/$program"
done
cp /boot/firmware/config.txt.before-stakelight /boot/firmware/config.txt
check "an install on a live system works" installer
check "it switches I2C on, reloads, then restarts" \
    grep -qzP '(?s)raspi-config nonint do_i2c 0.*udevadm trigger.*daemon-reload.*restart stakelight' /tmp/asked
echo restart >/tmp/refuse
check "a service that does not start fails the install" not installer
check "and points to the log" grep -q journalctl "$log"
rm -r /run/systemd/system /usr/local/sbin/{systemctl,journalctl,udevadm,raspi-config}

played=$(campaigns)
check "uninstall works" installer uninstall
check "and can be repeated" installer uninstall
check "only the config is left" test "$(find /etc /opt /usr/local -iname '*stakelight*')" = /etc/stakelight
check "config.txt is as it was" diff <(cat /boot/firmware/config.txt.before-stakelight && echo) /boot/firmware/config.txt
check "the campaigns are kept" test "$(campaigns)" = "$played"

# The same installer from a card, as its unit runs it. The card is prepared by a copy of the program that has no clone.
card=/boot/firmware/stakelight
from_card() { /srv/laptop/bin/stakelight prepare-card /boot/firmware >"$log" && bash $card/card.sh install &>>"$log"; }
python3 -m venv /srv/laptop && /srv/laptop/bin/pip install --quiet /srv/origin
rm -r /etc/stakelight
touch /boot/firmware/{cmdline.txt,user-data}
mkdir -p /run/systemd/timesync && touch /run/systemd/timesync/synchronized
printf '#!/bin/sh\n' | tee /usr/local/sbin/{systemctl,systemd-run} >/dev/null && chmod +x /usr/local/sbin/{systemctl,systemd-run}
export PATH=/usr/local/sbin:/usr/local/bin:$PATH
check "an install from a card works" from_card
check "and says so" grep -q "is installed" /boot/firmware/stakelight-status.txt
check "its release resumes the campaign" play again
echo "# mine" >>/etc/stakelight/config.toml
check "a second one works" from_card
check "and keeps the box's config" grep -q "# mine" /etc/stakelight/config.toml
sed -i 's/^#length = 30/length = 45/' $card/config.toml
check "a third one works" from_card
check "and takes the config that was edited on the card" grep -q '^length = 45' /etc/stakelight/config.toml
check "the config and both its copies are private" private 3

# A box from the earlier release, upgraded by that release's own `install.sh upgrade`.
rm /usr/local/sbin/{systemctl,systemd-run}
check "the box from a card uninstalls" installer uninstall
rm -r /etc/stakelight /var/lib/stakelight "$clone" && userdel stakelight
as maker git -C /srv/origin rm -qr . && as maker tar --extract --file /srv/earlier.tar --directory /srv/origin
commit "The earlier release" && as maker git clone -q /srv/origin "$clone"
check "the earlier release installs" installer
check "its package is named device" "$python" -I -c 'import device.daemon.service'
sed -i.bak 's/^#length = 30/length = 60/; s/^#port = 8420/port = 8431/' /etc/stakelight/config.toml
cp /etc/stakelight/config.toml /tmp/config.toml
check "anyone can read its config" reads guest /etc/stakelight/config.toml
check "it stores a campaign, on the port that was edited in" play first 8431
played=$(campaigns)

as maker git -C /srv/origin restore --source HEAD~ --staged --worktree . && commit "This release"
check "it upgrades to this release" installer upgrade
check "whose package is named stakelight" "$python" -I -c 'import stakelight.daemon.service'
check "the device package is gone" test -z "$(find /opt /usr/local -path '*-packages/device')"
check "the edited config is kept" cmp /tmp/config.toml /etc/stakelight/config.toml
check "it is private now, and so is the editor's copy" private 2
check "the installer left the campaigns alone" test "$(campaigns)" = "$played"
check "this release opens the campaign on that port, and undoes the earlier one's last step" play again 8431

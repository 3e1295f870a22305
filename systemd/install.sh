#!/usr/bin/env bash
# Makes a Raspberry Pi boot into the table, or into a room's floor. Run it again to upgrade or repair.
set -euo pipefail
umask 022
here=$(dirname "$(realpath "$0")")
project=$(dirname "$here")
# shellcheck source=systemd/common.sh
. "$here/common.sh"

USAGE="Usage: sudo systemd/install.sh [--build clock|starter|full | --floor] [--broker] [--open|--closed]
       [--mirror|--no-mirror] [--dry-run] [--root DIR]
  --build    The settings to begin with. Needed the first time; never replaces your own.
  --floor    Boot into a room's floor, with no table. An upgrade keeps it so; --build makes it a table.
  --broker   Install Mosquitto, so that this table can be a room's floor too.
  --open     Let phones on the room's network reach the web pages. --closed keeps them to this computer.
             With neither, a first install asks, and an upgrade keeps your choice.
  --mirror   Copy each night, as it is played, to a USB stick named TABLECTL. --no-mirror stops that.
             With neither, a first install asks, and an upgrade keeps your choice.
  --dry-run  Print each step, and change nothing.
  --root     Put the files under DIR, and only print the steps that would change this computer."

# lgpio comes from apt, as it has no wheel for Trixie's Python. alsa-utils brings in the ALSA library,
# whose own name differs between Bookworm and Trixie.
PACKAGES=(python3-venv python3-lgpio libusb-1.0-0 libudev1 alsa-utils sudo
    libdrm2 libgbm1 libegl1 libegl-mesa0 libgles2 libgl1 libgl1-mesa-dri)

check_computer() {
    [ "$(dpkg --print-architecture 2>/dev/null)" = arm64 ] ||
        fail "This is not 64-bit Raspberry Pi OS. Write Raspberry Pi OS Lite (64-bit) to the card."
    /usr/bin/python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        fail "This system's Python is older than 3.11. Use Raspberry Pi OS Bookworm or Trixie."
    [ "$unit" != tablectl ] || ! systemctl --quiet is-active display-manager.service ||
        fail "A desktop holds the screen. Run: sudo systemctl set-default multi-user.target, reboot, and try again."
}

install_packages() {
    local present
    present=$(dpkg-query -W -f '${db:Status-Status}\n' "${PACKAGES[@]}" 2>/dev/null | grep -cx installed || true)
    if ! for_real || [ "$present" != "${#PACKAGES[@]}" ]; then
        system apt-get update
        system env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${PACKAGES[@]}"
    fi
}

# The same source on the same Python has the same name, so a second run needs no network.
release_name() {
    cd "$project"
    {
        readlink -f /usr/bin/python3
        find src pyproject.toml constraints.txt -type f ! -name '*.pyc' -print0 | LC_ALL=C sort -z | xargs -0 sha256sum
    } | sha256sum | cut -c1-12
}

# Built beside the release in use, so that an upgrade which fails leaves a table that works.
install_program() {
    if [ ! -e "$root$release/complete" ]; then
        system /usr/bin/python3 -m venv --clear --system-site-packages "$release"
        system "$release/bin/pip" install --no-cache-dir --only-binary=:all: -c "$project/constraints.txt" "$project"
        system "$release/bin/tablectl" --version
        system sync
        system touch "$release/complete"
    fi
    system ln -sfn "$release" /opt/tablectl/venv
}

put() {
    cmp -s "$1" "$root$3" || change install -D -m "$2" "$1" "$root$3"
}

put_once() {
    if [ -e "$root$2" ] || [ -L "$root$2" ]; then
        echo "Keeping your $2"
    else
        put "$1" 644 "$2"
    fi
}

build=""
room=""
floor=""
broker=""
mirror=""
while [ $# -gt 0 ]; do
    case $1 in
        --build)
            build=${2-}
            [[ $build =~ ^(clock|starter|full)$ ]] || fail "--build must be clock, starter or full."
            shift
            ;;
        --root) set_root "${2-}" && shift ;;
        --floor) floor=yes ;;
        --broker) broker=yes ;;
        --mirror) mirror=yes ;;
        --no-mirror) mirror=no ;;
        --open) room=--open ;;
        --closed) room=--close ;;
        --dry-run) dry_run=yes ;;
        -h | --help) echo "$USAGE" && exit ;;
        *) fail "There is no option $1."$'\n'"$USAGE" ;;
    esac
    shift
done

[ -z "$floor" ] || [ -z "$build" ] || fail "A --floor has no table. For a table that is the floor too, use --broker."
if [ -z "$build" ] && [ -L "$root/etc/systemd/system/multi-user.target.wants/tablectl-floor.service" ]; then
    floor=yes
fi
unit=tablectl other=tablectl-floor
[ -z "$floor" ] || unit=tablectl-floor other=tablectl
[ -z "$floor$broker" ] || PACKAGES+=(mosquitto openssl)

settings=$project/hw/$build/table.toml
if [ -z "$floor" ] && [ ! -e "$root/etc/tablectl/table.toml" ]; then
    [ -n "$build" ] || fail "Say what this is: --build clock, --build starter, --build full or --floor."
    [ -f "$settings" ] || fail "$settings is missing. Run this from a whole copy of the project."
fi
need_root
if for_real; then check_computer; fi
release=/opt/tablectl/release-$(release_name)
if [ -z "$room" ] && for_real && [ -t 0 ] && [ ! -e /var/lib/tablectl/access.json ]; then
    echo "Phones on the same network can show the clock and seats, and run the desk with a PIN."
    read -r -p "Open the web pages to the room's network? MENU can change this later. [y/N] " answer
    [[ $answer != [Yy]* ]] || room=--open
fi
if [ -z "$mirror" ] && [ -e "$root/etc/tablectl/mirror.env" ]; then
    mirror=yes
elif [ -z "$mirror" ] && for_real && [ -t 0 ] && [ ! -e /opt/tablectl/venv ]; then
    echo "A USB stick named TABLECTL can keep a copy of each night, hidden cards and all, for a spare box."
    read -r -p "Keep that copy? The screen then warns while the stick is out. [y/N] " answer
    [[ $answer != [Yy]* ]] || mirror=yes
fi

install_packages
install_program
for file in "${FILES[@]}"; do
    read -r source mode place <<<"$file"
    put "$here/$source" "$mode" "$place"
done
[ -n "$floor" ] || put_once "$settings" /etc/tablectl/table.toml
put_once "$here/71-tablectl-ports.rules" /etc/udev/rules.d/71-tablectl-ports.rules
[ -d "$root/var/lib/tablectl/decks" ] || change install -d -m 700 "$root/var/lib/tablectl"{,/decks}
if [ "$mirror" = yes ]; then
    put_once "$here/mirror.env" /etc/tablectl/mirror.env
    # The units' sandbox opens this folder only if it is there when they start.
    [ -d "$root/media/tablectl" ] || change install -d -m 755 "$root/media/tablectl"
elif [ -e "$root/etc/tablectl/mirror.env" ]; then
    change rm "$root/etc/tablectl/mirror.env"
fi

system systemd-sysusers /etc/sysusers.d/tablectl.conf
system chown -hR tablectl:tablectl /var/lib/tablectl
[ -z "$room" ] || system /usr/local/bin/tablectl access "$room"
system udevadm control --reload
system udevadm trigger --subsystem-match=tty --subsystem-match=usb --subsystem-match=input
system systemctl daemon-reload
if [ "$mirror" = yes ]; then
    # It is mounted when it is next plugged in, or at the next boot.
    system systemctl enable media-tablectl-stick.mount
else
    system systemctl disable --now media-tablectl-stick.mount
fi
system systemctl disable --now "$other.service"
system systemctl enable "$unit.service"
# Starting the table would end a login on the first console, and this script with it, so only a table
# that is running already is restarted.
system systemctl "$([ -n "$floor" ] && echo restart || echo try-restart)" "$unit.service" ||
    fail "It did not come back. To see why, run: journalctl -u $unit -e"
system find /opt/tablectl -maxdepth 1 -name 'release-*' ! -path "$release" -exec rm -rf {} +
system sync

if for_real && [ -n "$floor" ]; then
    echo "Installed, and the desk is on port 8080. To choose its PIN, run: tablectl access --set-pin"
elif for_real; then
    echo "Installed. If the table is not on the TV yet, run: sudo reboot"
else
    echo "That was a rehearsal: this computer's packages, users and services are unchanged."
fi

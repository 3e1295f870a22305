# shellcheck shell=bash
# What install.sh and uninstall.sh share.

root=""
dry_run=""

# Each file that an install replaces and an uninstall removes: its source, its mode and its place.
# shellcheck disable=SC2034
FILES=(
    "tablectl.service 644 /etc/systemd/system/tablectl.service"
    "tablectl-floor.service 644 /etc/systemd/system/tablectl-floor.service"
    "tablectl-set-pin.service 644 /etc/systemd/system/tablectl-set-pin.service"
    "set-pin.sh 755 /usr/local/lib/tablectl-set-pin.sh"
    "media-tablectl-stick.mount 644 /etc/systemd/system/media-tablectl-stick.mount"
    "sysusers.conf 644 /etc/sysusers.d/tablectl.conf"
    "70-tablectl.rules 644 /etc/udev/rules.d/70-tablectl.rules"
    "72-tablectl-names.rules 644 /etc/udev/rules.d/72-tablectl-names.rules"
    "blacklist-nfc.conf 644 /etc/modprobe.d/tablectl-blacklist-nfc.conf"
    "tablectl 755 /usr/local/bin/tablectl"
)

fail() {
    echo "Error: $*" >&2
    exit 2
}

set_root() {
    # An empty name, as from an unset variable, must not turn a rehearsal into the real thing.
    [ -n "$1" ] || fail "--root needs a folder."
    root=$(realpath -m -- "$1")
    [ "$root" != / ] || fail "--root is for a staging folder. Leave it out to change this computer."
}

for_real() {
    [ -z "$root$dry_run" ]
}

need_root() {
    ! for_real || [ "$(id -u)" = 0 ] || fail "This changes the system. Run it with sudo, or try --dry-run."
}

# A change to files, which a staging root receives too.
change() {
    if [ -n "$dry_run" ]; then
        echo "would run: $*"
    else
        echo "+ $*"
        "$@"
    fi
}

# A change to the running system: its packages, users and services.
system() {
    if for_real; then
        change "$@"
    else
        echo "would run: $*"
    fi
}

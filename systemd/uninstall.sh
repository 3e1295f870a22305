#!/usr/bin/env bash
# Removes the program and its service. Nights, decks and settings stay.
set -euo pipefail
# shellcheck source=systemd/common.sh
. "$(dirname "$(realpath "$0")")/common.sh"

USAGE="Usage: sudo systemd/uninstall.sh [--dry-run] [--root DIR]"

while [ $# -gt 0 ]; do
    case $1 in
        --root) set_root "${2-}" && shift ;;
        --dry-run) dry_run=yes ;;
        -h | --help) echo "$USAGE" && exit ;;
        *) fail "There is no option $1."$'\n'"$USAGE" ;;
    esac
    shift
done
need_root

for unit in tablectl.service tablectl-floor.service media-tablectl-stick.mount; do
    if [ -e "$root/etc/systemd/system/$unit" ]; then
        system systemctl disable --now "$unit"
    fi
done
for file in "${FILES[@]}"; do
    change rm -f "$root${file##* }"
done
change rm -rf "$root/opt/tablectl"
system systemctl daemon-reload
system udevadm control --reload
system systemctl start getty@tty1.service

echo "Kept: the nights and decks in /var/lib/tablectl, the user tablectl that owns them, the settings in"
echo "/etc/tablectl, and your sockets in /etc/udev/rules.d/71-tablectl-ports.rules."

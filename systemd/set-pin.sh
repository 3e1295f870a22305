#!/bin/sh
# Takes the director's new PIN from a file in the given folder, the SD card's boot partition, and destroys
# that file. It runs as root, since only root can write there.
set -u
# Notepad may have saved it as tablectl-pin.txt.txt.
for file in "$1"/tablectl-pin*; do
    [ -f "$file" ] || continue
    # With no screen, this is the only place to say that a PIN was refused.
    tablectl access --set-pin <"$file" >"$1/tablectl-result.txt" 2>&1
    shred --iterations=1 --remove "$file"
done
sync "$1"

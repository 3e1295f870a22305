# shellcheck shell=bash
# What the build scripts share.
set -euo pipefail
umask 022
here=$(dirname "$(realpath "$0")")
PATH=$PATH:/usr/sbin:/sbin

fail() {
    echo "Error: $*" >&2
    exit 2
}

# Each argument is PROGRAM:PACKAGE.
need() {
    local tool missing=()
    for tool; do
        command -v "${tool%:*}" >/dev/null || missing+=("${tool#*:}")
    done
    [ ${#missing[@]} = 0 ] || fail "Some tools are missing. Run: sudo apt install ${missing[*]}"
}

# Sets $out to the folder given, and $work to a folder in it that lasts as long as the script.
work_in() {
    mkdir -p -- "$1" || fail "$1 cannot be made. Name a folder that you may write to."
    out=$(realpath -- "$1")
    work=$(mktemp -d "$out/work.XXXXXX")
    trap 'rm -rf "$work"' EXIT
}

# The names of the packages that tablectl depends on. Of alternatives, the first.
dependencies() {
    sed -n '/^Depends:/,/^Recommends:/p' "$here/package/control" | sed '$d; s/^Depends://; s/([^)]*)//g; s/|[^,]*//g' |
        tr -s ' ,' '\n' | sort -u | grep .
}

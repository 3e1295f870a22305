# shellcheck shell=bash disable=SC2154
# The base system: Debian for a Pi 4, with all that tablectl depends on.
# An x86 computer cannot run Arm programs, so packages are fetched here and installed in a virtual machine.

# Bookworm, since lgpio has a wheel for its Python and none for Trixie's.
SUITE=bookworm
PACKAGES=(
    '?essential' apt mawk usr-is-merged systemd-sysv e2fsprogs kmod procps iproute2 less nano
    linux-image-arm64 raspi-firmware firmware-brcm80211 initramfs-tools busybox-static zstd
    cloud-initramfs-growroot openssh-server
)
SECTOR=512 BOOT_START=8192 ROOT_START=532480 IMAGE_SIZE=3000M

# The archive with this label, at the address that this computer's apt uses.
archive() {
    # shellcheck disable=SC2016
    apt-get indextargets --format '$(REPO_URI)' "Label: $1" | head -n 1 | grep . ||
        fail "apt knows no archive labelled $1. Build on Debian, after: sudo apt update"
}

fetch_packages() {
    local debian security parts="main non-free-firmware"
    debian=$(archive Debian)
    security=$(archive Debian-Security)
    # shellcheck disable=SC2016
    mmdebstrap --variant=extract --architectures=arm64 --skip=essential/unlink --skip=cleanup/apt/cache \
        --include="$(dependencies | xargs) ${PACKAGES[*]:1}" --include="${PACKAGES[0]}" \
        --setup-hook='for d in bin sbin lib; do mkdir -p "$1/usr/$d"; ln -s "usr/$d" "$1/$d"; done' \
        --dpkgopt='path-exclude=/usr/share/man/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
        --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-include=/usr/share/doc/*/copyright' \
        "$SUITE" "$work/root" "deb $debian $SUITE $parts" "deb $debian $SUITE-updates $parts" \
        "deb $security $SUITE-security $parts"
    # Nothing about this computer's network belongs in the image.
    rm -f "$work"/root/etc/{apt/sources.list,resolv.conf,hostname}

    # Decompressing is many times quicker here than under emulation.
    local deb
    mkdir "$work/job" "$work/deb"
    for deb in "$work"/root/var/cache/apt/archives/*.deb; do
        echo 2.0 >"$work/deb/debian-binary"
        dpkg-deb --ctrl-tarfile "$deb" >"$work/deb/control.tar"
        dpkg-deb --fsys-tarfile "$deb" >"$work/deb/data.tar"
        ar rcS "$work/job/${deb##*/}" "$work"/deb/{debian-binary,control.tar,data.tar}
        rm "$deb"
    done
}

# A kernel, and just enough to mount the disks and run a job.
make_starter() {
    local version
    version=$(ls "$work/root/lib/modules")
    depmod --basedir "$work/root" "$version"
    mkdir "$work/starter"
    modprobe --dirname "$work/root" --set-version "$version" --show-depends --all \
        virtio_pci virtio_blk crc32c_generic ext4 vfat nls_cp437 nls_ascii |
        awk '$1 == "insmod" && !seen[$2]++ { print $2 }' | while read -r module; do
        cp "$module" "$work/starter"
        basename "$module"
    done >"$work/starter/modules"
    cp "$work/root/bin/busybox" "$here/guest/init" "$work/starter"
    (cd "$work/starter" && find . | cpio --quiet -o -H newc) >"$1/initrd"
    cp "$work/root/boot/vmlinuz-$version" "$1/kernel"
}

make_disk() {
    truncate -s $IMAGE_SIZE "$1"
    sfdisk --quiet "$1" <<<"$BOOT_START,$((ROOT_START - BOOT_START)),c"$'\n'"$ROOT_START,,83"
    mkfs.vfat -F 32 -s 4 -n bootfs --offset $BOOT_START "$1" $(((ROOT_START - BOOT_START) / 2)) >/dev/null 2>&1
    mkfs.ext4 -q -b 4096 -L tablectl-root -d "$work/root" -E offset=$((ROOT_START * SECTOR)),nodiscard \
        "$1" $((($(stat -c %s "$1") - ROOT_START * SECTOR) / 1024))k
}

# Runs a script as root in the system on a disk, with $work/job as its folder. The machine has no network.
# Its arguments are the starter's folder, the disk and the script.
run_job() {
    cp "$3" "$work/job/run"
    mkfs.ext4 -q -d "$work/job" "$work/job.img" 2G >/dev/null
    qemu-system-aarch64 -M virt -cpu cortex-a72 -m 2G -nodefaults -display none -serial stdio -no-reboot \
        -kernel "$1/kernel" -initrd "$1/initrd" -append "console=ttyAMA0 quiet panic=-1 mitigations=off" \
        -drive "if=virtio,format=raw,cache=unsafe,discard=unmap,file=${2//,/,,}" \
        -drive "if=virtio,format=raw,cache=unsafe,file=${work//,/,,}/job.img" </dev/null | tee "$out/build.log"
    grep -q '^The job succeeded' "$out/build.log" || fail "${3##*/} failed in the virtual machine. See $out/build.log"
    rm -r "$work/job" "$work/job.img"
}

make_base() {
    fetch_packages
    mkdir "$work/base"
    make_starter "$work/base"
    make_disk "$work/base/disk"
    rm -r "$work/root"
    run_job "$work/base" "$work/base/disk" "$here/guest/install-base"
    rm -rf "$out"/base-*
    mv "$work/base" "$1"
}

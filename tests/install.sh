#!/bin/sh
# Installs from the source archive and from a git URL, and runs the main job outside the checkout.
set -eu
project=$(pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
jobs=$(getconf _NPROCESSORS_ONLN)

check() {
    source=$1
    make -s -C "$source" -j"$jobs" install DESTDIR="$work/root" PREFIX=/opt/rollcheck
    mv "$source" "$work/away"
    mkdir "$work/job"
    (
        cd "$work/job"
        PATH=$work/root/opt/rollcheck/bin:$PATH
        rollcheck --version
        rollcheck report -n 1000000
        test -s REPORT.md
        test -s docs/pictures/name-length.svg
        test -s "$work/root/opt/rollcheck/share/man/man1/rollcheck.1"
    )
    make -s -C "$work/away" uninstall DESTDIR="$work/root" PREFIX=/opt/rollcheck
    test -z "$(find "$work/root" -type f)"
    rm -rf "$work/away" "$work/job"
}

make -s dist
archive=$(ls -t rollcheck-*.tar.gz | head -n 1)
tar -C "$work" -xzf "$archive"
rm "$archive"
check "$work/${archive%.tar.gz}"

if [ -e .git ]; then
    git clone -q "file://$project" "$work/clone"
    check "$work/clone"
fi
echo "Installing works."

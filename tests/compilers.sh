#!/bin/sh
# Builds with gcc and with clang, and requires the same report and the same store from both. C leaves
# the order of a call's arguments open, and the two compilers choose differently. That report must also be
# the project's own REPORT.md. Its pictures are not held to it, since they depend on gnuplot's version.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
jobs=$(getconf _NPROCESSORS_ONLN)

make -s -j"$jobs" CC=gcc BUILD=build/strict WERROR=-Werror all
make -s -j"$jobs" CC=clang BUILD=build/clang WERROR=-Werror all
make -s -j"$jobs" CC=clang BUILD=build/clang WERROR=-Werror build/clang/tests/released/test_released.run

report() {
    program=$(pwd)/$1/rollcheck
    mkdir "$work/$2"
    cd "$work/$2"
    "$program" report >/dev/null
    sqlite3 rollcheck.db 'SELECT id, generator, options, seed, n FROM runs' >runs.txt
    rm rollcheck.db
    test -s REPORT.md
}

(report build/strict gcc)
(report build/clang clang)
diff -r "$work/gcc" "$work/clang"
echo "gcc and clang give the same report."
diff REPORT.md "$work/gcc/REPORT.md" || { echo "REPORT.md is out of date; run 'make report'."; exit 1; }

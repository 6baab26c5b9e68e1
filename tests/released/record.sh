#!/bin/sh
# Usage, from the project's root: record.sh COMMIT FOLDER
# Prints the recorded.txt of a release, given the folder that holds the rollcheck built from its
# commit. Of a long table it keeps the number of rows and an even spread of them.
set -u
PROJECT=$(pwd)
commands=$PROJECT/tests/released/$1/commands.txt
PATH=$(cd "$2" && pwd):$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit
. "$PROJECT/tests/released/prelude.sh"

grep -v '^#' "$commands" | while IFS= read -r line; do
    (eval "$line") >.out 2>/dev/null </dev/null
    status=$?
    printf '$ %s\n' "$line"
    awk -v status=$status -v lines="$(wc -l <.out)" '
        BEGIN { print "= status " status ", lines " lines + 0; step = int(lines / 14) + 1 }
        (NR - 1) % step == 0 { print "|" $0 }' .out
done

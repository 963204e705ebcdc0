#!/bin/sh
# Shows on small trees that check.sh passes one in order, and fails each way of leaving it.
set -eu
check=$(realpath "$(dirname "$0")/check.sh")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

mkdir low high stray
printf 'low\nhigh\n' >layers
printf '#include <stdio.h>\n#include "low/a.h"\n' >low/a.c
printf '#include "low/a.h"\n' >high/b.c
printf '#include "high/b.h"\n' >low/upward.c
printf '#include "../high/b.h"\n' >low/relative.c
printf 'int x;\n' >stray/c.c

refuses() {
    if said=$("$check" layers high/b.c "$1" 2>&1); then
        echo "check.sh let $1 pass" >&2
        exit 1
    fi
    echo "$said" | grep -q "^$1:1: $2"
}

"$check" layers low/a.c high/b.c
refuses low/upward.c 'low may not include high/b.h'
refuses low/relative.c 'low may not include'
refuses stray/c.c 'its folder is not listed'
echo "4 passed, 0 failed"

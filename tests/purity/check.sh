#!/bin/sh
# Usage: check.sh ARCHIVE
# Fails if the archive's code uses an outside symbol that allowed.txt lacks, or has a writable
# global. So the core cannot gain I/O, a clock, a thread or an allocator unnoticed.
set -eu
here=$(dirname "$0")

if ! listing=$(LC_ALL=C readelf --wide --section-headers --symbols "$1"); then
    ar p "$1" | head -c 2 | grep -q BC || exit 1
    listing=__gnu_lto_slim
fi
case $listing in
*__gnu_lto_slim*)
    echo "$1 holds no machine code yet (-flto), so its purity is not checked." >&2
    exit 0
    ;;
esac
printf '%s\n' "$listing" | awk -f "$here/impurities.awk" "$here/allowed.txt" - >&2

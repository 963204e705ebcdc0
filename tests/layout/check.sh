#!/bin/sh
# Usage: check.sh LAYERS FILE...
# LAYERS lists every folder, the lowest first. A file may include only from its own folder and from
# those listed before it, so folders cannot include each other in a circle.
set -eu

awk '
function folder_of(path) {
    sub(/\/[^\/]*$/, "", path)
    return path
}
function complain(message) {
    print FILENAME ":" FNR ": " message
    failed = 1
}
NR == FNR {
    layers = FILENAME
    rank[$1] = FNR
    next
}
FNR == 1 {
    own = folder_of(FILENAME)
    if (!(own in rank))
        complain("its folder is not listed in " layers)
}
own in rank && /^[ \t]*#[ \t]*include[ \t]*"/ {
    split($0, parts, "\"")
    other = folder_of(parts[2])
    if (!(other in rank) || rank[other] > rank[own])
        complain(own " may not include " parts[2] ": see " layers)
}
END { exit failed }
' "$@" >&2

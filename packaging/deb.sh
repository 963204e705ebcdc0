#!/usr/bin/env bash
# Usage: deb.sh FOLDER VERSION
# Packs FOLDER/root, which holds what `make install` gave, and leaves the package beside FOLDER.
set -euo pipefail
folder=$1 version=$2

name=${DEBFULLNAME:-$(git config user.name 2>/dev/null || true)}
email=${DEBEMAIL:-$(git config user.email 2>/dev/null || true)}
if [ -z "$name" ] || [ -z "$email" ]; then
    echo "A package names its maintainer. Set DEBFULLNAME and DEBEMAIL, or git's user." >&2
    exit 1
fi
maintainer="$name <$email>"
time=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}

install -D -m 644 packaging/nginx.conf "$folder/root/etc/nginx/snippets/grove.conf"
install -D -m 644 -t "$folder/root/usr/share/doc/grove" README.md openapi.yaml
install -m 644 CHANGELOG.md "$folder/root/usr/share/doc/grove/NEWS"
install -D -m 644 -t "$folder/root/usr/share/doc/grove/docs" docs/*.md

cp -r packaging/debian "$folder/"
control=$(cat packaging/debian/control)
printf '%s\n' "${control/@MAINTAINER@/"$maintainer"}" >"$folder/debian/control"
printf 'grove (%s) unstable; urgency=medium\n\n  * NEWS.gz tells what has changed.\n\n -- %s  %s\n' \
    "$version" "$maintainer" "$(date -Ru -d "@$time")" >"$folder/debian/changelog"

# The libraries that the package depends on are read from the binary.
cd "$folder"
MAKEFLAGS='' DH_QUIET=1 DEB_BUILD_OPTIONS=noautodbgsym debian/rules -s binary

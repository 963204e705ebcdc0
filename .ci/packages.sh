#!/bin/sh
# Usage: packages.sh DEBIAN-PACKAGE...
# Installs those that are missing with apt. Where there is no apt, names them and fails.
set -eu

has_command() { command -v "$1" >/dev/null 2>&1; }

# CC may hold arguments, and CPPFLAGS several.
# shellcheck disable=SC2086
has_header() { echo "#include <$1>" | ${CC:-cc} ${CPPFLAGS:-} -E - >/dev/null 2>&1; }

# What a package gives is looked for first, so a copy from elsewhere counts on any system.
is_present() {
    case $1 in
    gcc) has_command cc ;;
    nodejs) has_command node ;;
    libc6-dev) has_header stdio.h ;;
    libmicrohttpd-dev) has_header microhttpd.h ;;
    libjansson-dev) has_header jansson.h ;;
    libpng-dev) has_header png.h ;;
    libgif-dev) has_header gif_lib.h ;;
    libtiff-dev) has_header tiffio.h ;;
    zlib1g-dev) has_header zlib.h ;;
    nettle-dev) has_header nettle/sha2.h ;;
    libisal-dev) has_header isa-l/igzip_lib.h ;;
    libcurl4-openssl-dev) has_header curl/curl.h ;;
    check) has_header check.h ;;
    *) has_command "$1" ;;
    esac || [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

missing=
for package; do
    is_present "$package" || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Missing packages:$missing" >&2
if ! has_command apt-get; then
    echo "These are Debian's names. Install your system's equivalents, and try again." >&2
    exit 1
fi
if [ "$(id -u)" != 0 ] && ! has_command sudo; then
    echo "There is no sudo. As root, run: apt-get install$missing" >&2
    exit 1
fi
echo "Installing them with apt." >&2
as_root apt-get -qq update
# shellcheck disable=SC2086
as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends $missing

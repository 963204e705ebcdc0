#!/bin/sh
# Usage: arm64-libraries.sh FOLDER DEBIAN-PACKAGE...
# Unpacks the packages' arm64 builds into the folder. apt keeps its lists there too, so this needs
# no root, and the system gains no foreign architecture.
set -eu
folder=$1
shift

private_apt() {
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User= \
        -o Dir::State::Lists="$PWD/apt/lists" -o Dir::Cache="$PWD/apt" \
        -o Dir::State::status=/dev/null "$@"
}

rm -rf "$folder" "$folder.part"
mkdir -p "$folder.part/apt/lists/partial"
(
    cd "$folder.part"
    private_apt update
    private_apt download "$@"
    for package in ./*.deb; do
        dpkg-deb -x "$package" .
    done
    rm -rf apt ./*.deb
)
mv "$folder.part" "$folder"

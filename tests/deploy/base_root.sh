#!/usr/bin/env bash
# Writes a minimal root file system of this system's release to standard output, as a tar archive.
set -euo pipefail

# shellcheck source=/dev/null
release=$(. /etc/os-release && echo "$VERSION_CODENAME")
sources=/etc/apt/sources.list
for file in /etc/apt/sources.list.d/{debian,ubuntu}.sources; do
    if [ -f "$file" ]; then sources=$file; fi
done
# A mirror may need this system's settings for fetching, inside the root too.
settings=$(apt-config dump | grep -iE '^Acquire::(Check-|https?::Proxy)' || true)

mmdebstrap --quiet --variant=apt --format=tar ${settings:+--aptopt="$settings"} "$release" - "$sources"

#!/usr/bin/env bash
# Usage: bare_root.sh BASE-ROOT.tar
# Does what a newcomer does, with a shallow clone of the last commit, on a system that has only make.
set -euo pipefail
# shellcheck source=tests/deploy/podman.sh
. tests/deploy/podman.sh

git clone --quiet --depth 1 --upload-pack "git -c 'safe.directory=*' upload-pack" \
    "file://$PWD" "$scratch/clone"
port=$(free_port)
url=http://127.0.0.1:$port

podman_run --detach --name newcomer --memory 4g --volume "$scratch/clone:/grove" --workdir /grove \
    --env "GROVE_PORT=$port" "$base" sleep 3600 >/dev/null
inside() { podman exec newcomer sh -c "$1"; }
inside 'apt-get -qq update && apt-get -qq install --no-install-recommends make' >/dev/null

podman exec --detach newcomer sh -c 'echo $$ > /run/make.pid && exec make run' >/dev/null
await_health "$url" 600
expect "make run serves" "$(curl -sS "$url/oranges" -d '[[2,1,1]]')" '"minutes":2,'
inside "kill $(inside 'cat /run/make.pid')"

inside 'env -u GROVE_PORT make test'
inside 'make install && rm -rf /grove/*'
podman exec --detach --workdir / newcomer grove >/dev/null
await_health "$url" 20
expect_simple_calls "$url"
expect "the man page is installed" "$(inside 'cat /usr/local/share/man/man1/grove.1')" '^\.TH GROVE 1'
expect "the installed binary has the playground" "$(curl -sS "$url/")" '<canvas'
expect "and the API's description" "$(curl -sS "$url/openapi.yaml")" 'openapi: 3\.1'
echo "$passed passed, 0 failed"

#!/usr/bin/env bash
# Usage: container.sh BASE-ROOT.tar
# Builds the shipped Dockerfile, and runs the image as locked down as the docs advise.
set -euo pipefail
# shellcheck source=tests/deploy/podman.sh
. tests/deploy/podman.sh

# Only the Docker format keeps the HEALTHCHECK.
buildah "${store[@]}" build --quiet --pull-never --isolation chroot --format docker \
    --build-arg "BASE=$base" -f docker/Dockerfile -t grove . >/dev/null

image() { podman image inspect --format "$1" grove; }
bytes=$(image '{{.Size}}')
expect "the image, $bytes bytes, is at most 20 MB" "$((bytes <= 20000000))" '^1$'
expect "it listens on all interfaces, in IPv6 too" "$(image '{{.Config.Env}}')" 'GROVE_HOST=::'

port=$(free_port)
url=http://127.0.0.1:$port
podman_run --detach --name grove --read-only --cap-drop=all --memory 256m --memory-swap 256m \
    --env GROVE_HOST=127.0.0.1 grove --port "$port" >/dev/null
await_health "$url" 20

status=$(cat "/proc/$(podman inspect --format '{{.State.Pid}}' grove)/status")
expect "it is not root" "$status" 'Uid:[[:space:]]+65532'
expect "it has no capabilities" "$status" 'CapEff:[[:space:]]+0{16}'
expect "its health check finds the port" "$(podman healthcheck run grove && echo healthy)" '^healthy$'
expect_simple_calls "$url"
expect "it serves the playground" "$(curl -sS "$url/")" '<canvas'

# The first asks for 200 MB at once. The second grows until the budget is spent.
expect "an oversized reply is refused" \
    "$(curl -sS "$url/life?output=board&window=0,0,10000,10000" -d '{"cells":[]}')" '"memory-limit"'
expect "an oversized job is refused" \
    "$(curl -sS "$url/life?rule=B1/S&generations=0&output=summary" \
        --data-binary @<(seq 0 999999 | awk 'BEGIN { print "#Life 1.06" } { print $1 * 4e12, $1 }' OFMT=%.0f))" \
    '"memory-limit"'
expect "it answers afterwards" "$(curl -sS "$url/oranges" -d '[[2,1]]')" '"minutes":1,'

podman stop grove >/dev/null
expect "it stops cleanly" "$(podman inspect --format '{{.State.ExitCode}} {{.State.OOMKilled}}' grove)" '^0 false$'

# The first process of a container gets no default action for a signal.
podman_run --detach --tty --name command --memory 256m grove \
    soups --seed a --count 1e9 --timeout 60 >/dev/null
for _ in $(seq 30); do
    if [[ $(podman logs command) == *' of '* ]]; then break; fi
    sleep 1
done
podman kill --signal INT command >/dev/null
expect "a command on a terminal ends at Ctrl-C" "$(podman wait command)" '^130$'
echo "$passed passed, 0 failed"

# shellcheck shell=bash
# Sourced by the container tests: an image store of their own, which goes when they end.

scratch=$(mktemp -d /var/tmp/grove-containers.XXXXXX)
store=(--root "$scratch/store" --runroot "$scratch/run")

# crun does not work under hybrid cgroups. The test runs the health check itself, so needs no timer.
podman() { DISABLE_HC_SYSTEMD=true command podman "${store[@]}" --runtime runc "$@"; }

clean_up() {
    podman rm --all --force --time 0 >/dev/null
    podman rmi --all --force >/dev/null
    if mountpoint -q "$scratch/store/overlay"; then umount "$scratch/store/overlay"; fi
    rm -rf "$scratch"
}
trap clean_up EXIT

# Each test starts from the root file system that is their first argument.
base=localhost/base
podman import --quiet "$1" "$base" >/dev/null

podman_run() {
    podman run --pull=never --network=host --ulimit nofile=4096:4096 --ulimit nproc=4096:4096 "$@"
}

passed=0
# expect WHAT ACTUAL PATTERN
expect() {
    if [[ ! $2 =~ $3 ]]; then
        printf 'FAILED: %s\n  got:    %s\n  wanted: %s\n' "$1" "$2" "$3" >&2
        exit 1
    fi
    echo "ok: $1"
    passed=$((passed + 1))
}

# expect_simple_calls URL
expect_simple_calls() {
    expect "/life answers" "$(curl -sS "$1/life" -d '[[1,1],[1,0]]')" '"board":\[\[1,1\],\[1,1\]\]'
    expect "/oranges answers" "$(curl -sS "$1/oranges" -d '[[2,1,1]]')" '"minutes":2,'
}

free_port() {
    node -e 'const server = net.createServer().listen(0, "127.0.0.1", () => {
        console.log(String(server.address().port));
        server.close();
    })'
}

# await_health URL SECONDS
await_health() {
    curl -fsS -o /dev/null --retry "$2" --retry-delay 1 --retry-all-errors "$1/healthz" 2>/dev/null
}

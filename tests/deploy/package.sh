#!/usr/bin/env bash
# Usage: package.sh BASE-ROOT.tar PACKAGE.deb
# Installs the package on a bare system, and follows the docs' recipe there as far as nginx.
set -euo pipefail
# shellcheck source=tests/deploy/podman.sh
. tests/deploy/podman.sh

# The project has no licence, and choosing one is up to its owner.
expect "lintian misses only the licence" \
    "$(lintian --allow-root "$2" 2>&1 || true)" '^E: grove: no-copyright-file$'

port=$(free_port)
url=http://127.0.0.1:$port
podman_run --detach --name server --memory 1g --volume "$(realpath "$2"):/grove.deb:ro" \
    "$base" sleep 3600 >/dev/null
inside() { podman exec server sh -ec "$1"; }
inside 'apt-get -qq update
    DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends /grove.deb \
        systemd openssl' >/dev/null

unit=/lib/systemd/system/grove.service
expect "systemd finds no fault in the unit" \
    "$(inside "systemd-analyze verify --man=no $unit 2>&1")" '^$'
expect "and rates its exposure below 2 of 10" \
    "$(inside "systemd-analyze security --offline=true $unit | tail -n 1")" ' [01]\.[0-9] OK'
expect "it is enabled" "$(inside 'systemctl is-enabled grove')" '^enabled$'
expect "it has a man page and completion" \
    "$(inside 'dpkg -L grove')" 'completions/grove.*man1/grove\.1\.gz'

# No systemd runs here, so this does what the unit says, without its sandbox.
setting() { inside "sed -n 's/^$1=-*//p' $unit"; }
start() {
    podman exec --detach --user "$(setting User)" --env "$(setting Environment)" \
        --env "GROVE_PORT=$port" server \
        sh -ac ". $(setting EnvironmentFile); exec $(setting ExecStart)" >/dev/null
    await_health "$url" 20
}
status_with() { curl -sS -o /dev/null -w '%{http_code}' "$url/life" -d '[[1]]' "$@"; }

start
expect_simple_calls "$url"
podman restart --time 0 server >/dev/null

inside "$(sed -n '/| sudo .* \/etc\//s/sudo //p' docs/deployment.md)" >/dev/null
start
expect "the recipe lets a guest in" "$(status_with)" 200
expect "and its token" "$(status_with --oauth2-bearer "$(inside 'cat /etc/grove/tokens')")" 200
expect "but no other" "$(status_with --oauth2-bearer second)" 401
inside "echo second >>/etc/grove/tokens; MAINPID=\$(pidof grove); $(setting ExecReload); sleep 1"
expect "a reload adds a token" "$(status_with --oauth2-bearer second)" 200
expect "others cannot read the tokens" "$(inside 'stat -c %a /etc/grove/tokens')" '^640$'

inside 'rm /etc/grove/tokens; apt-get -qq purge grove' >/dev/null
expect "a purge leaves no setting" "$(inside "find /etc -name 'grove*'")" '^$'
echo "$passed passed, 0 failed"

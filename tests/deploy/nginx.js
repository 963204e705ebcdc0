/** Runs real nginx, whose path is in $NGINX_BINARY, with the shipped configuration. */
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { chmod, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const SHIPPED = await readFile(new URL("../../docker/nginx.conf", import.meta.url), "utf8");

const [version] = /[\d.]+/.exec(String(spawnSync(process.env.NGINX_BINARY, ["-v"]).stderr));
export const CAN_RESOLVE = version.localeCompare("1.27.3", "en", { numeric: true }) >= 0;

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export function replaced(text, pattern, replacement) {
  assert.match(text, pattern);
  return text.replace(pattern, replacement);
}

/** The shipped file with replicas at these ports of 127.0.0.1, and so with no DNS. */
export function siteWithReplicas(ports) {
  const site = replaced(SHIPPED, /resolver .*/, "");
  return replaced(site, /server grove:8080(.*) resolve;/, (_, rest) =>
    ports.map((port) => `server 127.0.0.1:${port}${rest};`).join("\n"),
  );
}

/** The shipped file with other ports for the replicas and for DNS, which is on 127.0.0.1. */
export function siteWithDns(replicaPort, dnsPort) {
  const site = replaced(SHIPPED, /resolver 127\S+/, `resolver 127.0.0.1:${dnsPort}`);
  return replaced(site, /grove:8080/, `grove:${replicaPort}`);
}

/**
 * A DNS server that answers every question with one IPv4 address. Gives its port.
 * @param {import("node:test").TestContext} t
 * @param {() => string} address
 */
export async function startDns(t, address) {
  const socket = createSocket("udp4", (query, client) => {
    const [id, question] = [query.subarray(0, 2), query.subarray(12)];
    const oneQuestionOneAnswer = [0x81, 0x80, 0, 1, 0, 1, 0, 0, 0, 0];
    const recordForTenMinutes = [0xc0, 12, 0, 1, 0, 1, 0, 0, 2, 88, 0, 4];
    const octets = address().split(".").map(Number);
    const reply = [...id, ...oneQuestionOneAnswer, ...question, ...recordForTenMinutes, ...octets];
    socket.send(Buffer.from(reply), client.port, client.address);
  });
  await once(socket.bind(0, "127.0.0.1"), "listening");
  t.after(() => socket.close());
  return socket.address().port;
}

/**
 * Gives its URL, and a function that reads all of its logs. As in nginx's own image, the main
 * configuration logs everything that the site does not turn off.
 * @param {import("node:test").TestContext} t
 * @param {string} shipped
 */
export async function startNginx(t, shipped) {
  const site = shipped.replace("/var/log/nginx/", "");
  const folder = await mkdtemp(join(tmpdir(), "grove-nginx-"));
  const port = await freePort();
  const temporaries = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  await chmod(folder, 0o755);
  await writeFile(
    join(folder, "nginx.conf"),
    `daemon off; pid nginx.pid; worker_processes 2; user nobody nogroup; events {}
    error_log error.log info;
    http { access_log access.log; ${temporaries.map((name) => `${name}_temp_path ${name};`).join(" ")}
    ${replaced(site, /listen 8080;/, `listen 127.0.0.1:${port} reuseport;`)} }`,
  );
  const flags = ["-p", folder, "-c", "nginx.conf", "-e", "error.log"];
  const nginx = spawn(process.env.NGINX_BINARY, flags, { stdio: "inherit" });
  const closed = once(nginx, "close");
  t.after(async () => {
    nginx.kill();
    await closed;
    await rm(folder, { recursive: true });
  });
  const url = `http://127.0.0.1:${port}`;
  const read = (name) => readFile(join(folder, name), "utf8");
  const logs = async () => (await read("access.log")) + (await read("error.log"));
  for (let tries = 0; tries < 200; tries++) {
    if (await fetch(`${url}/metrics`).catch(() => null)) return { url, logs };
    await sleep(50);
  }
  assert.fail("nginx did not start");
}

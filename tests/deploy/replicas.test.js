/** Two replicas behind real nginx, with the shipped configuration. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { startGrove } from "../web/grove.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

function replaced(text, pattern, replacement) {
  assert.match(text, pattern);
  return text.replace(pattern, replacement);
}

/** Only the addresses differ from the shipped file. */
async function nginxConfig(port, replicaPorts) {
  let site = await readFile(new URL("../../docker/nginx.conf", import.meta.url), "utf8");
  site = replaced(site, /listen 8080;/, `listen 127.0.0.1:${port};`);
  site = replaced(site, /server grove:8080(.*)/, (_, rest) =>
    replicaPorts.map((replica) => `server 127.0.0.1:${replica}${rest}`).join("\n"),
  );
  const temporaries = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  return `daemon off; pid nginx.pid; events {}
    http { access_log off; ${temporaries.map((name) => `${name}_temp_path ${name};`).join(" ")}
    ${site} }`;
}

async function startNginx(t, replicaPorts) {
  const folder = await mkdtemp(join(tmpdir(), "grove-nginx-"));
  const port = await freePort();
  await chmod(folder, 0o755);
  await writeFile(join(folder, "nginx.conf"), await nginxConfig(port, replicaPorts));
  const nginx = spawn(
    process.env.NGINX_BINARY,
    ["-p", folder, "-c", "nginx.conf", "-e", "error.log"],
    {
      stdio: "inherit",
    },
  );
  const closed = once(nginx, "close");
  t.after(async () => {
    nginx.kill();
    await closed;
    await rm(folder, { recursive: true });
  });
  const url = `http://127.0.0.1:${port}`;
  for (let tries = 0; tries < 200; tries++) {
    if (await fetch(`${url}/healthz`).catch(() => null)) return url;
    await sleep(50);
  }
  assert.fail("nginx did not start");
}

const blocks = Array.from({ length: 300 }, (_, y) =>
  Array.from({ length: 300 }, (_, x) => Number(x % 3 < 2 && y % 3 < 2)),
);

/** One that is answered at once, one that goes to a worker, and a stream. */
const CALLS = [
  { path: "/oranges", body: "[[2,1,1],[1,1,0],[0,1,1]]", answer: /^{"minutes":4,/ },
  { path: "/life?generations=500", body: JSON.stringify(blocks), answer: /"population":40000,/ },
  { path: "/life/frames?generations=50", body: "[[1,1],[1,1]]", answer: /{"done":true}\n$/ },
];

test("no request fails while the replicas restart in turn", { timeout: 120_000 }, async (t) => {
  const replicas = [await startGrove(), await startGrove()];
  t.after(() => Promise.all(replicas.map((replica) => replica.stop())));
  const ports = replicas.map((replica) => new URL(replica.url).port);
  const url = await startNginx(t, ports);

  const failures = [];
  let answered = 0;
  let restarting = true;
  async function client({ path, body, answer }) {
    for (let sent = 0; restarting && sent < 100_000; sent++) {
      const text = await fetch(url + path, { method: "POST", body })
        .then((reply) => reply.text())
        .catch(String);
      if (answer.test(text)) answered++;
      else failures.push(`${path}: ${text.slice(-200)}`);
    }
  }
  async function someTraffic() {
    for (const goal = answered + 100; answered < goal && failures.length === 0;) await sleep(10);
  }

  const clients = [...CALLS, ...CALLS].map(client);
  try {
    for (const index of [0, 1, 0, 1]) {
      await someTraffic();
      assert.equal(await replicas[index].stop(), 0);
      await someTraffic();
      replicas[index] = await startGrove(["--port", ports[index]]);
    }
    await someTraffic();
  } finally {
    restarting = false;
    await Promise.all(clients);
  }
  assert.deepEqual(failures.slice(0, 5), []);
  t.diagnostic(`${answered} requests were answered`);
});

test("nginx's own refusals are problems too", { timeout: 60_000 }, async (t) => {
  const url = await startNginx(t, [await freePort()]);
  const oversized = Buffer.alloc(65 << 20, " ");
  for (const [body, status, code] of [
    ["[[1]]", 503, "busy"],
    [oversized, 413, "body-limit"],
  ]) {
    const reply = await fetch(`${url}/life`, { method: "POST", body });
    assert.equal(reply.status, status);
    assert.equal(reply.headers.get("access-control-allow-origin"), "*");
    assert.equal((await reply.json()).code, code);
  }
});

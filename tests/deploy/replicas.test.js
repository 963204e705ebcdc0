/** Replicas behind real nginx. Only the addresses differ from the shipped configuration. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer, get } from "node:http";
import { connect } from "node:net";
import { text as textOf } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { startGrove } from "../web/grove.js";
import {
  CAN_RESOLVE,
  SHIPPED,
  freePort,
  siteWithDns,
  siteWithReplicas,
  startDns,
  startNginx,
} from "./nginx.js";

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
  const { url } = await startNginx(t, siteWithReplicas(ports));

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

test(
  "nginx's own refusals are problems, with an id that a page can read",
  { timeout: 60_000 },
  async (t) => {
    const { url } = await startNginx(t, siteWithReplicas([await freePort()]));
    const long = "a".repeat(70_000);
    for (const [path, options, status, code] of [
      ["/life", { method: "POST", body: "[[1]]" }, 503, "busy"],
      ["/life/frames?rule=B3/S23", {}, 503, "busy"],
      ["/life", { method: "POST", body: Buffer.alloc(65 << 20, " ") }, 413, "body-limit"],
      [`/life?rule=${long}`, {}, 400, "malformed"],
      [`/life/frames?rule=${long}`, {}, 400, "malformed"],
      ["/life", { headers: { Cookie: long } }, 400, "malformed"],
      ["/metrics", {}, 404, "not-found"],
      ["/.refusal/no-replica", {}, 404, "not-found"],
    ]) {
      const reply = await fetch(url + path, options);
      const headers = Object.fromEntries(reply.headers);
      assert.deepEqual(
        [reply.status, headers["content-type"]],
        [status, "application/problem+json"],
      );
      const problem = await reply.json();
      assert.equal(problem.code, code);
      assert.equal(new URL(problem.type, reply.url).href, `${url}/openapi.yaml#${code}`);
      const behindPrefix = new URL(problem.type, `${url}/prefix${path}`);
      assert.equal(behindPrefix.pathname, "/prefix/openapi.yaml");
      assert.match(headers["x-request-id"], /^[0-9a-f]+$/);
      assert.equal(headers["retry-after"], status === 503 ? "1" : undefined);
      assert.equal(headers["access-control-allow-origin"], "*");
      assert.match(headers["access-control-expose-headers"], /X-Request-Id, Retry-After/);
    }

    async function idFor(offered) {
      const reply = await fetch(`${url}/healthz`, { headers: { "X-Request-Id": offered } });
      return reply.headers.get("x-request-id");
    }
    assert.equal(await idFor("mine-1"), "mine-1");
    assert.match(await idFor("<not fit>"), /^[0-9a-f]+$/);

    const socket = connect(Number(new URL(url).port), "127.0.0.1");
    socket.write("GET / HTTP/1.1\r\nContent-Length: some\r\nHost: a\r\n\r\n");
    assert.match(await textOf(socket), /^HTTP\/1.1 400 .*"code":"malformed"/s);
  },
);

test("nginx logs no query and no address, whatever goes wrong", { timeout: 60_000 }, async (t) => {
  const grove = await startGrove();
  t.after(grove.stop);
  const { url, logs } = await startNginx(t, siteWithReplicas([new URL(grove.url).port]));
  async function ask(body) {
    const options = { method: "POST", body, headers: { Referer: "http://a.example/?private" } };
    const reply = await fetch(`${url}/life/soups?count=1&seed=private`, options);
    await reply.text();
    return reply.status;
  }
  assert.equal(await ask(""), 200);
  assert.equal(await ask(" ".repeat(1 << 20)), 200); // nginx warns that it buffers this one.
  assert.equal(await ask(Buffer.alloc(65 << 20, " ")), 413);
  await grove.stop();
  assert.equal(await ask(""), 503);

  while (!(await logs()).includes('"path":"/life/soups","status":"503"')) await sleep(10);
  assert.match(await logs(), /"method":"POST","path":"\/life\/soups","status":"200"/);
  assert.doesNotMatch(await logs(), /private|127\.0\.0\.1/);
});

test("a long query reaches the service", { timeout: 60_000 }, async (t) => {
  const grove = await startGrove();
  t.after(grove.stop);
  const { url } = await startNginx(t, siteWithReplicas([new URL(grove.url).port]));
  const path = `/oranges?sources=${"0:0,".repeat(10_000)}0:0`;
  const reply = await fetch(url + path, { method: "POST", body: "[[1,1]]" });
  assert.match(await reply.text(), /^{"minutes":1,/);
});

test("a long head is answered or refused for good", { timeout: 60_000 }, async (t) => {
  const grove = await startGrove();
  t.after(grove.stop);
  const { url } = await startNginx(t, siteWithReplicas([new URL(grove.url).port]));
  const statuses = new Set();
  for (const sources of [900, 4900, 5050, 5150, 9000]) {
    for (const count of [0, 40, 900]) {
      const headers = Array.from({ length: count }, (_, i) => [`x-${i}`, "a"]);
      const target = `${url}/oranges?${"sources=0:0&".repeat(sources)}`;
      const reply = await fetch(target, { method: "POST", body: "[[1,1]]", headers });
      await reply.text();
      statuses.add(reply.status === 431 ? 400 : reply.status);
    }
  }
  assert.deepEqual([...statuses], [200, 400]);
});

test("all of nginx's workers avoid a replica that is at work", { timeout: 60_000 }, async (t) => {
  const ports = [];
  for (const name of ["first", "second"]) {
    const replica = createServer((request, response) => {
      if (request.url === "/hold") response.write(name);
      else response.end(name);
    });
    await once(replica.listen(0, "127.0.0.1"), "listening");
    t.after(() => replica.close());
    ports.push(replica.address().port);
  }
  const { url } = await startNginx(t, siteWithReplicas(ports));
  // A connection of its own for each, so that they are spread over the workers.
  const ask = async (path) => (await once(get(url + path, { agent: false }), "response"))[0];

  const held = await ask("/hold");
  const [busy] = await once(held, "data");
  let misplaced = 0;
  for (let i = 0; i < 200; i++) {
    if ((await textOf(await ask("/"))) === String(busy)) misplaced++;
    await sleep(2);
  }
  held.destroy();
  // Counting apart, they would send it a quarter. One may come before the last is counted as done.
  assert.ok(misplaced < 25, `${misplaced} of 200 went to the busy replica`);
});

test(
  "a replica is found again at a new address",
  { timeout: 60_000, skip: !CAN_RESOLVE && "it needs nginx 1.27.3" },
  async (t) => {
    const port = String(await freePort());
    let address = "127.0.0.2";
    const { url } = await startNginx(t, siteWithDns(port, await startDns(t, () => address)));
    for (address of ["127.0.0.2", "127.0.0.3"]) {
      const grove = await startGrove(["--host", address, "--port", port]);
      try {
        for (let tries = 0; (await fetch(`${url}/healthz`)).status !== 200; tries++) {
          assert.ok(tries < 200, `${address} was not found`);
          await sleep(100);
        }
      } finally {
        await grove.stop();
      }
    }
  },
);

test("nginx waits as long as the service's defaults may take", () => {
  const help = execFileSync(process.env.GROVE, ["--help"], { encoding: "utf8" });
  const defaultOf = (flag) => Number(new RegExp(`--${flag} .*\\n.*default: (\\d+)`).exec(help)[1]);
  const longest = (defaultOf("queue") + 1) * defaultOf("timeout");
  assert.ok(Number(/proxy_read_timeout (\d+)s;/.exec(SHIPPED)[1]) > longest);
});

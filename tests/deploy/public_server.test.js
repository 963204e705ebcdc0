/** The docs' recipe for a public server, with Debian's nginx. Only ports and paths are changed. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "yaml";
import { startGrove } from "../web/grove.js";
import { replaced, startNginx } from "./nginx.js";

const shipped = (path) => readFile(new URL(`../../${path}`, import.meta.url), "utf8");
const [recipe] = /## One public server\n.*?\n## /s.exec(await shipped("docs/deployment.md"));

/** Runs the lines that write the settings, with a folder in place of /etc. */
async function writeSettings(t) {
  const folder = await mkdtemp(join(tmpdir(), "grove-recipe-"));
  t.after(() => rm(folder, { recursive: true }));
  const lines = recipe.split("\n").filter((line) => /\| sudo .* \/etc\//.test(line));
  const script = replaced(lines.join("\n"), /sudo | -g grove/g, "");
  execFileSync("sh", ["-ec", `mkdir grove default\n${script.replaceAll("/etc/", `${folder}/`)}`], {
    cwd: folder,
  });
  const settings = (await readFile(join(folder, "default/grove"), "utf8")).trim().split("\n");
  return Object.fromEntries(settings.map((line) => line.split("=")));
}

async function followRecipe(t) {
  const env = await writeSettings(t);
  const grove = await startGrove([], env);
  t.after(grove.stop);
  const snippet = await shipped("packaging/nginx.conf");
  let [, site] = /```nginx\n(.*?)```/s.exec(recipe);
  site = replaced(site, /listen 80;/, "listen 8080;");
  site = replaced(site, /include snippets\/grove.conf;/, () =>
    replaced(snippet, /http:\/\/127.0.0.1:8080/, grove.url),
  );
  const { url } = await startNginx(t, site);
  const token = (await readFile(env.GROVE_TOKEN_FILE, "utf8")).trim();
  return { root: `${url}/grove/`, grove, headers: { Authorization: `Bearer ${token}` } };
}

async function assertProblem(reply, root, status, code) {
  const problem = await reply.json();
  assert.deepEqual([reply.status, problem.status, problem.code], [status, status, code]);
  assert.equal(reply.headers.get("content-type"), "application/problem+json");
  assert.equal(reply.headers.get("access-control-allow-origin"), "*");
  assert.equal(reply.headers.get("retry-after"), code === "busy" ? "1" : null);
  assert.equal(new URL(problem.type, reply.url).href, `${root}openapi.yaml#${code}`);
  return problem;
}

const post = (url, body, headers = {}) => fetch(url, { method: "POST", body, headers });

test("guests get the simple calls and links, and a token more", { timeout: 60_000 }, async (t) => {
  const { root, headers } = await followRecipe(t);
  assert.equal((await (await post(`${root}oranges`, "[[2,1,1]]")).json()).minutes, 2);
  assert.equal((await (await post(`${root}life`, "[[1,1],[1,0]]")).json()).population, 4);
  const picture = await fetch(`${root}life/frames?pattern=pulsar&output=gif&loop=true`);
  assert.equal(picture.headers.get("content-type"), "image/gif");

  const large = "[[1]]".padEnd(20 << 20);
  const refusal = await assertProblem(await post(`${root}life`, large), root, 413, "body-limit");
  assert.equal(refusal.cause, "guest-limit");
  assert.equal((await post(`${root}life`, large, headers)).status, 200);
  const wrong = await post(`${root}life/analyze`, "[[1]]", { Authorization: "Bearer wrong" });
  await assertProblem(wrong, root, 401, "unauthorized");
});

test("every link stays under the prefix", { timeout: 60_000 }, async (t) => {
  const { root } = await followRecipe(t);
  const redirect = await fetch(root.slice(0, -1), { redirect: "manual" });
  assert.equal(redirect.headers.get("location"), "/grove/");
  const contract = parse(await (await fetch(`${root}openapi.yaml`)).text());
  assert.equal(new URL(contract.servers[0].url, `${root}openapi.yaml`).href, root);

  const page = await (await fetch(root)).text();
  const links = [...page.matchAll(/(?:src|href)="([^"#]+)"/g)].map(([, to]) => new URL(to, root));
  const own = links.filter(({ origin }) => origin === new URL(root).origin);
  assert.ok(own.length > 0);
  for (const link of own) assert.equal((await fetch(link)).status, 200, link.href);
  await assertProblem(await fetch(`${root}a/b/c`), root, 404, "not-found");
});

test("nginx's refusals are problems, and hide the metrics", { timeout: 60_000 }, async (t) => {
  const { root, grove } = await followRecipe(t);
  for (const path of ["metrics", "metrics?a", "%6detrics", "/metrics"]) {
    const reply = await fetch(root + path);
    assert.deepEqual([reply.status, (await reply.json()).code], [404, "not-found"]);
  }
  await assertProblem(await fetch(`${root}metrics`), root, 404, "not-found");
  assert.equal((await fetch(`${root}life?rule=${"a".repeat(9000)}`)).status, 414);

  let reply;
  for (let sent = 0; sent < 1000 && reply?.status !== 429; sent++) {
    await reply?.text();
    reply = await post(`${root}life/analyze`, "[[1]]");
    assert.ok(reply.ok || sent > 40, "the burst is too small for a page of players");
  }
  await assertProblem(reply, root, 429, "busy");

  await grove.stop();
  await sleep(500); // For the rate limit.
  await assertProblem(await post(`${root}life`, "[[1]]"), root, 503, "busy");
});

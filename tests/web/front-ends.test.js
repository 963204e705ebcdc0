/** Each curl example of the docs gives the same bytes as a GET, as a POST and as a command. */
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { gunzipSync } from "node:zlib";
import { BINARY, startGrove } from "./grove.js";

const run = promisify(execFile);
const COMMANDS = {
  "/life": "life",
  "/life/frames": "frames",
  "/life/analyze": "analyze",
  "/life/soups": "soups",
  "/oranges": "oranges",
  "/oranges/routes": "routes",
};
const ROOT = new URL("../../", import.meta.url);

const grove = await startGrove();
after(() => grove.stop());

/** Runs a page's commands through a proxy, and gives the requests that were answered. */
async function recordRequests(page, cwd) {
  const answered = [];
  const proxy = createServer(async (request, response) => {
    const { method, url } = request;
    const body = await buffer(request);
    const { accept = "*/*", "content-type": type = "text/plain" } = request.headers;
    const reply = await fetch(grove.url + url, {
      method,
      headers: { accept, "content-type": type },
      body: method === "POST" ? body : undefined,
    });
    if (reply.status === 200) answered.push({ url: new URL(url, grove.url), body, type });
    response.writeHead(reply.status).end(Buffer.from(await reply.arrayBuffer()));
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");

  const blocks = [...page.matchAll(/```console\n(.*?)```/gs)].map((match) => match[1]).join("");
  const script = [
    `curl() { command curl -q -sS --noproxy '*' --connect-to ::127.0.0.1:${proxy.address().port} "$@"; }`,
    'grove() { "$GROVE" "$@"; }',
    ...[...blocks.matchAll(/^\$ ((?:.*\\\n)*.*)/gm)].map((match) => match[1]),
  ].join("\n");
  await run("sh", ["-c", script], { cwd, env: { ...process.env, GROVE: BINARY } }).finally(() =>
    proxy.close(),
  );
  return answered.filter(({ url }) => url.pathname in COMMANDS);
}

function parseObject(bytes) {
  try {
    const value = JSON.parse(bytes.toString());
    return Array.isArray(value) || typeof value !== "object" ? undefined : value;
  } catch {
    return undefined;
  }
}

/** Gives the request as options, each a name and bytes, and a file that may be empty. */
async function takeApart({ url, body, type }) {
  const options = [...url.searchParams];
  let file = body;
  if (type.startsWith("multipart/") || /^\w+=[^\n]*&\w+=[^\n]*$/.test(body.toString())) {
    file = Buffer.alloc(0);
    const form = await new Response(body, { headers: { "content-type": type } }).formData();
    for (const [name, value] of form) {
      const bytes = typeof value === "string" ? value : Buffer.from(await value.arrayBuffer());
      if (typeof value === "string" || name === "rule_file") options.push([name, bytes]);
      else file = bytes;
    }
  }
  if (file[0] === 0x1f) file = gunzipSync(file);
  const members = parseObject(file);
  const asSent = { options: options.map(([name, value]) => [name, Buffer.from(value)]), file };
  for (const [name, value] of Object.entries(members ?? {}))
    options.push([name, typeof value === "string" ? value : JSON.stringify(value)]);
  return {
    options: options.map(([name, value]) => [name, Buffer.from(value)]),
    file: members ? Buffer.alloc(0) : file,
    // The members of a reply that is posted back are no flags.
    forCommand: members?.generation === undefined ? undefined : asSent,
  };
}

async function ask(path, options, init = {}) {
  const escape = (bytes) => bytes.toString("hex").replace(/../g, "%$&");
  const query = options.map(([name, value]) => `${name}=${escape(value)}`).join("&");
  const reply = await fetch(`${grove.url}${path}?${query}`, {
    ...init,
    headers: { accept: "text/plain" },
  });
  return { status: reply.status, bytes: Buffer.from(await reply.arrayBuffer()) };
}

async function askByGet(path, { options, file }) {
  if (!file.length) return ask(path, options);
  if (path.startsWith("/oranges")) return ask(path, [...options, ["grid", file]]);
  const asPattern = await ask(path, [...options, ["pattern", file]]);
  return asPattern.status === 200 ? asPattern : ask(path, [...options, ["board", file]]);
}

async function askByCommand(path, { options, file }, cwd) {
  const words = [COMMANDS[path]];
  for (const [name, value] of options) {
    if (name === "rule_file") await writeFile(join(cwd, "sent.rule"), value);
    words.push(`--${name}=${name === "rule_file" ? "sent.rule" : value}`);
  }
  await writeFile(join(cwd, "sent"), file);
  if (file.length) words.push("sent");
  return (await run(BINARY, words, { cwd, encoding: "buffer", maxBuffer: 1 << 26 })).stdout;
}

const docs = (await readdir(new URL("docs", ROOT))).filter((name) => name.endsWith(".md"));
for (const name of ["README.md", ...docs.map((file) => `docs/${file}`)]) {
  const page = await readFile(new URL(name, ROOT), "utf8");
  if (!/^\$ curl/m.test(page)) continue;
  test(name, async (t) => {
    const cwd = await mkdtemp(join(tmpdir(), "grove-front-ends-"));
    t.after(() => rm(cwd, { recursive: true }));
    const requests = await recordRequests(page, cwd);
    assert.ok(requests.length > 0);
    for (const request of requests) {
      const { pathname, search } = request.url;
      const parts = await takeApart(request);
      const posted = await ask(pathname, parts.options, { method: "POST", body: parts.file });
      assert.equal(posted.status, 200, `${pathname}${search}: ${posted.bytes}`);
      const shown = (bytes) => `${pathname}${search} ${bytes.toString("latin1")}`;
      assert.equal(shown((await askByGet(pathname, parts)).bytes), shown(posted.bytes));
      assert.equal(
        shown(await askByCommand(pathname, parts.forCommand ?? parts, cwd)),
        shown(posted.bytes),
      );
    }
  });
}

/** Runs the code of docs/web.md: from a page on another origin, and as a generated client. */
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { copyFile, mkdtemp, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { launchBrowser, newPage } from "./browser.js";
import { startGrove } from "./grove.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const manual = await readFile(here("../../docs/web.md"), "utf8");

/** All the blocks of one language, aimed at this service. */
function codeOf(language, url) {
  const blocks = [...manual.matchAll(/^```(\w+)\n(.*?)^```$/gms)];
  const code = blocks.filter((block) => block[1] === language).map((block) => block[2]);
  return code.join("").replaceAll("http://localhost:8080", url);
}

function assertPrintsItsArrows(code, printed) {
  const arrows = [...code.matchAll(/\/\/ → (.*)/g)].map((match) => match[1]);
  assert.ok(arrows.length > 0);
  assert.deepEqual(printed, arrows);
}

describe("a page on another origin", () => {
  let browser, site;
  before(async () => {
    browser = await launchBrowser();
    site = createServer((_, response) => {
      response
        .setHeader("Content-Type", "text/html")
        .end("<!doctype html><title>Elsewhere</title>");
    });
    await once(site.listen(0, "127.0.0.1"), "listening");
  });
  after(async () => {
    await browser.close();
    site.close();
  });
  const origin = () => `http://127.0.0.1:${site.address().port}`;

  /** Gives what the code prints. */
  async function runInPage(code) {
    const { page } = await newPage(browser);
    await page.goto(origin());
    return page.evaluate(`(async () => {
      const printed = [];
      const console = { log: (...values) => printed.push(values.join(" ")) };
      ${code}
      return printed;
    })()`);
  }

  it("calls both routes, reads a problem and follows a stream", async (t) => {
    const grove = await startGrove();
    t.after(grove.stop);
    const code = codeOf("js", grove.url);
    assertPrintsItsArrows(code, await runInPage(code));
  });

  it("passes the preflight with a token, when its origin is listed", async (t) => {
    const grove = await startGrove(["--cors-origin", origin()], { GROVE_TOKEN: "secret" });
    t.after(grove.stop);
    const printed = await runInPage(`for (const token of ["wrong", "secret"]) {
      const headers = { Authorization: "Bearer " + token, "Content-Type": "application/json" };
      const response = await fetch("${grove.url}/oranges", { method: "POST", headers, body: "[[2,1]]" });
      const reply = await response.json();
      console.log(reply.code ?? reply.minutes);
    }`);
    assert.deepEqual(printed, ["unauthorized", "1"]);
  });

  it("is kept out when its origin is not listed", async (t) => {
    const grove = await startGrove(["--cors-origin", "https://example.com"]);
    t.after(grove.stop);
    await assert.rejects(runInPage(codeOf("js", grove.url)), /Failed to fetch/);
  });
});

describe("a typed client", () => {
  const TSC =
    "tsc --skipDefaultLibCheck --strict --noUncheckedIndexedAccess --module nodenext --types node *.ts";

  /** A running service, and an empty Node project in which to run commands. */
  async function newProject(t) {
    const grove = await startGrove();
    const cwd = await mkdtemp(join(tmpdir(), "grove-client-"));
    t.after(() => Promise.all([grove.stop(), rm(cwd, { recursive: true })]));
    const env = { ...process.env, PATH: `${here("../node_modules/.bin")}:${process.env.PATH}` };
    env.no_proxy = "127.0.0.1";
    const run = (command) =>
      promisify(execFile)("sh", ["-c", command], { cwd, env }).catch((error) =>
        assert.fail(`${command}\n${error.stdout}${error.stderr}`),
      );
    await symlink(here("../node_modules"), join(cwd, "node_modules")); // Stands for `npm install`.
    await writeFile(join(cwd, "package.json"), '{"type": "module"}');
    return { grove, cwd, run };
  }

  it("from @hey-api/openapi-ts sends a list and reads a problem", async (t) => {
    const { grove, cwd, run } = await newProject(t);
    await copyFile(here("hey-api.ts"), join(cwd, "client.ts"));
    // Its imports have no extensions, which only a bundler or CommonJS can follow.
    await writeFile(join(cwd, "package.json"), '{"type": "commonjs"}');
    await run(`openapi-ts --no-log-file --input ${grove.url}/openapi.yaml --output ./sdk`);
    await run(`${TSC} && node client.js ${grove.url}`);
  });

  it("passes a strict type check, refuses misuse, and calls the service", async (t) => {
    const { grove, cwd, run } = await newProject(t);
    const code = codeOf("ts", grove.url);
    await writeFile(join(cwd, "client.ts"), code);
    await copyFile(here("misuse.ts"), join(cwd, "misuse.ts"));
    await run(codeOf("sh", grove.url).replace(/^npm .*|^npx /gm, ""));
    await run(TSC);
    const { stdout } = await run("node client.js");
    assertPrintsItsArrows(
      code,
      stdout
        .replace(/\p{Cc}\[\d+m/gu, "")
        .trim()
        .split("\n"),
    );
  });
});

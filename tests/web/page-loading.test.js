/** The playground's own files, behind a proxy that serves them under a prefix. */
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { launchBrowser, newPage } from "./browser.js";
import { startGrove } from "./grove.js";
import { startProxy } from "./site.js";

describe("loading the playground", () => {
  let browser, grove;
  before(async () => ([browser, grove] = await Promise.all([launchBrowser(), startGrove()])));
  after(() => Promise.all([browser.close(), grove.stop()]));

  it("takes at most five files, and none of them a second time", async (t) => {
    const proxy = await startProxy(t, grove);
    const { page, errors } = await newPage(browser);
    const files = () => proxy.log.splice(0).filter(({ path }) => !path.startsWith("/life"));
    const isReady = () => page.locator("#life-population", { hasText: /\d/ }).waitFor();

    await page.goto(proxy.url);
    await isReady();
    assert.ok(new Set(files().map(({ path }) => path)).size <= 5);
    assert.equal(await page.getByText("has not loaded").count(), 0);

    await page.reload();
    await isReady();
    assert.deepEqual(new Set(files().map(({ status }) => status)), new Set([304]));
    assert.deepEqual(errors, []);
  });

  for (const file of ["/main.js", "/page.css"]) {
    it(`says so if ${file} fails`, async (t) => {
      const proxy = await startProxy(t, grove);
      proxy.refuses = (path) => path === file;
      const { page } = await newPage(browser);
      await page.goto(proxy.url);
      await page.getByText("one of its files failed to arrive").waitFor();
    });
  }
});

/** Opens someone's static page, whose elements call a public service behind a proxy. */
import assert from "node:assert/strict";
import { after, before, it } from "node:test";
import { launchBrowser, newPage } from "./browser.js";
import { startGrove } from "./grove.js";
import { startProxy, startSite } from "./site.js";

export const SCRIPT = '<script type="module" src="http://localhost:8080/grove.js"></script>';

/** One element, as its reader sees it. */
class Figure {
  constructor(host) {
    this.host = host;
    this.canvas = host.locator("canvas");
  }

  press(name) {
    return this.host.getByRole("button", { name, exact: true }).click();
  }

  says(text) {
    return this.host.locator(".status", { hasText: text }).waitFor();
  }

  async problem() {
    return this.host.getByRole("alert").locator("span").innerText();
  }

  async generation() {
    const status = await this.host.locator(".status").innerText();
    return Number(/Generation ([\d,]+)/.exec(status)?.[1].replaceAll(",", "") ?? -1);
  }

  async passes(generation) {
    while ((await this.generation()) <= generation) await this.host.page().waitForTimeout(50);
  }

  /** The count and the box of the pixels of one colour, which is #rrggbb or a name in the theme. */
  pixels(name) {
    return this.canvas.evaluate(async (canvas, colour) => {
      await new Promise(requestAnimationFrame);
      const hex = getComputedStyle(canvas).getPropertyValue(`--${colour}`).trim() || colour;
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const [view, wanted] = [new DataView(data.buffer), parseInt(`${hex.slice(1)}ff`, 16)];
      const found = { count: 0, left: Infinity, right: 0, top: Infinity, bottom: 0 };
      for (let at = 0; at < data.length / 4; at++) {
        if (view.getUint32(4 * at) !== wanted) continue;
        const [x, y] = [at % canvas.width, Math.floor(at / canvas.width)];
        found.count++;
        [found.left, found.right] = [Math.min(found.left, x), Math.max(found.right, x)];
        [found.top, found.bottom] = [Math.min(found.top, y), y];
      }
      return found;
    }, name);
  }
}

/**
 * Gives a suite one browser and one service, with a token and guests. Each test has its own page
 * and proxy. It fails on any error in the console, unless it `provokes` refusals.
 */
export function useElements() {
  let browser, grove;
  before(async () => {
    browser = await launchBrowser();
    grove = await startGrove(["--guest-timeout", "10"], { GROVE_TOKEN: "a-secret-token" });
  });
  after(() => Promise.all([browser.close(), grove.stop()]));

  return (name, html, body, { device, rate, provokes, service, refuses } = {}) =>
    it(name, { timeout: 180_000 }, async (t) => {
      const own = service && (await startGrove(...service));
      if (own) t.after(own.stop);
      const proxy = await startProxy(t, own ?? grove, rate);
      if (refuses) proxy.refuses = refuses;
      const head = '<!doctype html><meta name="viewport" content="width=device-width">';
      const whole = head + (html.includes("<script") ? "" : SCRIPT) + html;
      const site = await startSite(t, whole.replace("http://localhost:8080/", proxy.url));
      const { page, errors } = await newPage(browser, device);
      t.after(() => page.close());
      await page.goto(site);

      const figures = (await page.locator("grove-life, grove-spread").all()).map(
        (host) => new Figure(host),
      );
      const calls = () => proxy.log.filter(({ path }) => path !== "/grove.js").length;
      await body({ page, proxy, calls, figures, figure: figures[0] });
      const isRefusal = (error) => provokes && /Failed to load resource|CORS/.test(error);
      assert.deepEqual(
        errors.filter((error) => !isRefusal(error)),
        [],
      );
    });
}

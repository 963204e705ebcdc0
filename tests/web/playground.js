/** Drives the playground as a user does: by what the page says, not by how it is built. */
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { after, before, it } from "node:test";
import { promisify } from "node:util";
import { launchBrowser, newPage } from "./browser.js";
import { startGrove } from "./grove.js";

/** The page cuts longer lines of a reply. */
const SHOWN_FOR_SURE = 3900;

export const PHONE = {
  viewport: { width: 360, height: 740 },
  hasTouch: true,
  isMobile: true,
  colorScheme: "dark",
};

export const SMALL_PHONE = {
  ...PHONE,
  viewport: { width: 320, height: 568 },
  colorScheme: "light",
};

/** A Golly table under which a lone cell of state 1 becomes state 2, whose colour is #010203. */
export const RIPEN =
  "@RULE Ripen\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n" +
  "@COLORS\n2 1 2 3\n";

/** Text that does not compress, the same each time. */
export function noise(rows, cols, marks) {
  let state = 1;
  const next = () => marks[(state = (state * 48271) % 2147483647) % marks.length];
  return Array.from({ length: rows }, () => Array.from({ length: cols }, next).join("")).join("\n");
}

/** The side of a cell of the three by three grid, in pixels. */
export const SIDE = 88;

export const whole = (figure) => BigInt(figure.replaceAll(",", ""));

class Playground {
  #errors;

  constructor(page, errors) {
    this.page = page;
    this.tab = page.locator(".tab:visible");
    this.canvas = this.tab.locator("canvas");
    this.#errors = errors;
  }

  /** Waits until no request is running or due. */
  async settle() {
    await this.page.waitForSelector(".tab:not([hidden]):not(.working)");
  }

  button(name) {
    return this.tab.getByRole("button", { name, exact: true });
  }

  async press(name) {
    await this.button(name).click();
    await this.settle();
  }

  /** Types into a field key by key, and stays in it. */
  async type(label, text) {
    const field = this.tab.getByLabel(label);
    await field.clear();
    await field.pressSequentially(text);
  }

  /** Holds a button down for as long as a finger does, so that a reply can come in the meantime. */
  async pressSlowly(name) {
    await this.button(name).click({ delay: 150 });
    await this.settle();
  }

  async choose(name) {
    await this.tab.getByRole("radio", { name, exact: true }).check();
  }

  async select(name, label) {
    await this.tab.getByRole("combobox", { name }).selectOption({ label });
    await this.settle();
  }

  /** Types into a field, and presses Enter. */
  async enter(label, text) {
    await this.tab.getByLabel(label).fill(text);
    await this.page.keyboard.press("Enter");
    await this.settle();
  }

  async keys(...names) {
    await this.canvas.focus();
    for (const name of names) await this.page.keyboard.press(name);
    await this.settle();
  }

  async loadText(text) {
    await this.tab.locator("textarea").fill(text);
    await this.press("Load text");
  }

  drop(name, bytes) {
    return this.dropAll({ [name]: bytes });
  }

  async dropAll(files) {
    const dataTransfer = await this.page.evaluateHandle(
      (entries) => {
        const transfer = new DataTransfer();
        for (const [name, base64] of entries) {
          const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
          transfer.items.add(new File([bytes], name));
        }
        return transfer;
      },
      Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]),
    );
    await this.canvas.dispatchEvent("drop", { dataTransfer });
    await this.settle();
  }

  /** Presses at the first point and lets go at the last. Each is [x, y] from the canvas's centre. */
  async drag(...points) {
    await this.stroke(...points);
    await this.settle();
  }

  /** The same, without waiting for what it starts. */
  async stroke(...points) {
    await this.canvas.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await this.canvas.boundingBox();
    for (const [i, [dx, dy]] of points.entries()) {
      await this.page.mouse.move(x + width / 2 + dx, y + height / 2 + dy);
      if (i === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  /** Pastes from the real clipboard into whatever has the focus. */
  async paste(text) {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.page.keyboard.press("Control+v");
  }

  /** Unfolds a part of the side panel. */
  async unfold(summary) {
    await this.tab.locator("summary", { hasText: summary }).click();
  }

  /**
   * Plays a script of touches. Each step is [milliseconds, ...fingers], and a finger is [x, y] from
   * the canvas's centre. The times go into the events, so the machine's load does not matter.
   */
  async touch(...steps) {
    const { x, y, width, height } = await this.canvas.boundingBox();
    const session = await this.page.context().newCDPSession(this.page);
    const began = Date.now();
    let down = 0;
    for (const [ms, ...fingers] of [...steps, [steps.at(-1)[0] + 10]]) {
      const moves = fingers.length === down ? "touchMove" : "touchStart";
      await session.send("Input.dispatchTouchEvent", {
        type: fingers.length === 0 ? "touchEnd" : moves,
        timestamp: (began + ms) / 1000,
        touchPoints: fingers.map(([dx, dy]) => ({ x: x + width / 2 + dx, y: y + height / 2 + dy })),
      });
      down = fingers.length;
    }
    await this.painted();
    await this.settle();
  }

  /** Keeps requests to this route from the service, until the function that it gives is called. */
  async hold(route) {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    // The page may have given the request up in the meantime.
    await this.page.route(`**/${route}`, (call) =>
      held.then(() => call.continue()).catch(() => {}),
    );
    return release;
  }

  /** Answers the next request to this route as a proxy does whose service is down. */
  failOnce(route) {
    const answer = (call) => call.fulfill({ status: 502, body: "<h1>Bad Gateway</h1>" });
    return this.page.route(`**/${route}`, answer, { times: 1 });
  }

  /** Opens an address, given from the page's own, in this window. */
  async visit(address) {
    await this.page.goto(new URL(address, this.page.url()).href);
    await this.settle();
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async assertOnScreen(locator) {
    const [{ x, y, width, height }, screen] = [
      await locator.boundingBox(),
      this.page.viewportSize(),
    ];
    const isInside =
      x >= 0 && y >= -1 && x + width <= screen.width && y + height <= screen.height + 1;
    assert.ok(isInside, `${locator} is at ${[x, y, width, height]}`);
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  async share() {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.page.locator("#share").click();
    while (!(await this.clipboard())) await this.painted();
    return this.clipboard();
  }

  /** Opens an address as someone else would, in a browser that has stored nothing. */
  async visitAfresh(address, device) {
    const { page, errors } = await newPage(this.page.context().browser(), device);
    this.page.once("close", () => page.close().catch(() => {}));
    await page.goto(address);
    const other = new Playground(page, errors);
    await other.settle();
    return other;
  }

  /** What the fields with these labels hold. */
  values(...labels) {
    const field = (label) => this.tab.getByLabel(new RegExp(`^\\s*${label}`));
    return Promise.all(labels.map((label) => field(label).inputValue()));
  }

  async caption() {
    await this.painted();
    return this.text(".caption");
  }

  painted() {
    return this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** The figures above the canvas. */
  figures() {
    return this.tab.locator("dd").allTextContents();
  }

  text(selector) {
    return this.tab.locator(selector).innerText();
  }

  async problems() {
    await this.page.evaluate(() => new Promise(setTimeout)); // They wait for a press to end.
    return this.tab.getByRole("alert").locator("span").allTextContents();
  }

  /**
   * How many pixels have exactly this colour, which is #rrggbb or a name in the theme.
   * @param {number[]} [box] Only in this [x, y, width, height] from the canvas's centre.
   */
  pixels(name, box) {
    return this.canvas.evaluate(
      async (canvas, [colour, part]) => {
        await new Promise(requestAnimationFrame);
        const hex = getComputedStyle(canvas).getPropertyValue(`--${colour}`).trim() || colour;
        const { data } = canvas
          .getContext("2d")
          .getImageData(
            ...(part
              ? [canvas.width / 2 + part[0], canvas.height / 2 + part[1], part[2], part[3]]
              : [0, 0, canvas.width, canvas.height]),
          );
        const [view, wanted] = [new DataView(data.buffer), parseInt(`${hex.slice(1)}ff`, 16)];
        let count = 0;
        for (let at = 0; at < data.length; at += 4) count += view.getUint32(at) === wanted;
        return count;
      },
      [name, box],
    );
  }

  /** How many pixels are green, in any shade: live cells as they look from afar. */
  greenPixels() {
    return this.canvas.evaluate(async (canvas) => {
      await new Promise(requestAnimationFrame);
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      let count = 0;
      for (let at = 0; at < data.length; at += 4) count += data[at + 1] - data[at] > 20;
      return count;
    });
  }

  async download(format) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(format)]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  async copy(language) {
    await this.choose(language);
    await this.tab.locator(".copy").click();
    return this.clipboard();
  }

  /** Copies the curl command, and gives what it prints in a shell. */
  async runCurl(options) {
    return (await promisify(execFile)("sh", ["-c", await this.copy("curl")], options)).stdout;
  }

  /** The copied curl command and the copied `fetch` both get the reply that the page shows. */
  async assertCopiesAgree(options) {
    const printed = JSON.parse(await this.runCurl(options));
    const token = JSON.stringify(options?.env.GROVE_TOKEN);
    const script = `(async (token) => { ${await this.copy("fetch")}\nreturn reply; })(${token})`;
    assert.deepEqual(await this.page.evaluate(script), printed);

    const shown = await this.text(".reply pre");
    for (const [name, value] of Object.entries(printed)) {
      const line = `"${name}": ${JSON.stringify(value)}`.slice(0, SHOWN_FOR_SURE);
      assert.ok(shown.includes(line), `the page does not show ${line}`);
    }
  }

  /** The copied link, fetched, gets what the copied curl command does. */
  async assertLinkAgrees() {
    const linked = await (await fetch(await this.copy("link"))).json();
    assert.deepEqual(linked, JSON.parse(await this.runCurl()));
    assert.equal(linked.detail, undefined);
  }

  /** Presses Play, and leaves it playing. */
  async playUntilPast(generation) {
    await this.button("Play").click();
    while (whole((await this.figures())[0]) <= generation) await this.painted();
  }

  async pause() {
    await this.tab.locator(".play").click();
    await this.settle();
  }

  /** Accounts for the console's line about each refused request. */
  assertRefused(...statuses) {
    const logged = this.#errors
      .splice(0)
      .map((error) => Number(/status of (\d+)/.exec(error)?.[1]) || error);
    assert.deepEqual(logged, statuses);
  }
}

/**
 * Gives a suite one browser, and an `it` whose body takes a Playground. Each test has its own
 * service and page, and fails on any error in the console.
 */
export function usePlayground(tab) {
  let browser;
  before(async () => (browser = await launchBrowser()));
  after(() => browser.close());

  return (name, body, { flags, env, device, settles = true } = {}) =>
    it(name, { timeout: 180_000 }, async () => {
      const grove = await startGrove(flags, env);
      const { page, errors } = await newPage(browser, {
        permissions: ["clipboard-read", "clipboard-write"],
        ...device,
      });
      try {
        const playground = new Playground(page, errors);
        await page.goto(`${grove.url}/#${tab}`);
        if (settles) await playground.settle();
        await body(playground);
        assert.deepEqual(errors, []);
      } finally {
        await page.close();
        await grove.stop();
      }
    });
}

/** The main path of each tab in Firefox, driven over WebDriver BiDi. */
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { PATIENCE_MS, launchFirefox } from "./browser.js";
import { startGrove } from "./grove.js";

const TAB = ".tab:not([hidden])";

describe("the playground in Firefox", { timeout: 600_000 }, () => {
  let grove, browser, page;
  const errors = [];

  before(async () => {
    grove = await startGrove();
    browser = await launchFirefox();
    page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  });

  after(async () => {
    await browser?.close();
    await grove?.stop();
  });

  const settle = () => page.waitForSelector(`${TAB}:not(.working)`);
  const figures = () => page.$$eval(`${TAB} dd`, (all) => all.map((dd) => dd.textContent));
  const text = (selector) => page.$eval(`${TAB} ${selector}`, (found) => found.textContent);

  async function open(tab) {
    await page.goto("about:blank");
    await page.goto(`${grove.url}/#${tab}`);
    await settle();
  }

  /** A button or a tool, by what it says. */
  async function press(name) {
    const control = `*[self::button or self::label][normalize-space()="${name}" or @aria-label="${name}"]`;
    await page.click(`xpath///section[@class and not(@hidden)]//${control}`);
  }

  async function act(name) {
    await press(name);
    await settle();
  }

  /** At [x, y] from the canvas's centre. */
  async function clickBoard(dx, dy) {
    const { x, y, width, height } = await (await page.$(`${TAB} canvas`)).boundingBox();
    await page.mouse.click(Math.round(x + width / 2 + dx), Math.round(y + height / 2 + dy));
    await settle();
  }

  function pixels(name) {
    const count = async (canvas, colour) => {
      await new Promise(requestAnimationFrame);
      const hex = getComputedStyle(canvas).getPropertyValue(`--${colour}`).trim();
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const wanted = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
      return data.filter(
        (_, at) => at % 4 === 0 && wanted.every((part, i) => data[at + i] === part),
      ).length;
    };
    return page.$eval(`${TAB} canvas`, count, name);
  }

  it("plays, draws, undoes, jumps, analyses and reloads Life", async () => {
    await open("life");
    assert.deepEqual(await figures(), ["0", "36", "36 × 9"]);
    await press("Play");
    await page.waitForFunction(() => document.querySelector("dd").textContent > 5);
    await page.click("#life-play");
    await act("Restart");
    await clickBoard(0, 120);
    assert.equal((await figures())[1], "37");
    await act("Undo");
    await act("Analyse");
    assert.match(await text("#life-analysis"), /A gun of period 30/);

    await act("Go");
    const far = ["1,000,000,000", "166,666,713", "250,000,018 × 250,000,005"];
    assert.deepEqual(await figures(), far, "after Go");
    await page.reload();
    await settle();
    assert.deepEqual(await figures(), far);
    await act("Origin");
    assert.ok((await pixels("cell")) > 1000);
    assert.deepEqual(errors, []);
  });

  it("paints, traces, plays, undoes and reloads Oranges", async () => {
    await open("oranges");
    assert.deepEqual(await figures(), ["−1", "293", "22"]);
    assert.ok((await pixels("heat-0")) > 100);
    await act("Three by three");
    await clickBoard(0, 0);
    assert.deepEqual(await figures(), ["2", "5", "0"]);
    await act("Undo");
    await press("Path");
    await clickBoard(88, 88);
    await page.select(`${TAB} [name=topology]`, "torus");
    await settle();
    await page.reload();
    await settle();
    assert.match(await text(".finding"), /The path to row 2, column 2 takes 2 steps/);

    await page.focus("#oranges-minute");
    await page.keyboard.press("Home");
    assert.equal(await text("#oranges-clock"), "Minute 0 of 2");
    await press("Play");
    await page.waitForSelector("::-p-text(Minute 2 of 2)");
    assert.deepEqual(errors, []);
  });
});

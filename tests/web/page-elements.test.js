/** <grove-life> and <grove-spread>, on another origin than a service that has a prefix and a token. */
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe } from "node:test";
import { gzipSync } from "node:zlib";
import { useElements } from "./elements.js";

const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };
const TALL = '<div style="height: 3000px"></div>';
const readme = await readFile(new URL("../../README.md", import.meta.url), "utf8");
const SNIPPET = /```html\n(<script.*?)```/s.exec(readme)[1];

const widthOf = ({ left, right }) => right - left;

describe("the elements", () => {
  const test = useElements();

  for (const [name, device] of Object.entries({ desktop: {}, phone: PHONE })) {
    test(
      `play the README's snippet on a ${name}`,
      SNIPPET,
      async ({ page, proxy, figures: [life, spread] }) => {
        await life.passes(3);
        await life.press("Pause");
        await life.pixels("cell");
        const generation = await life.generation();
        await life.press("Step");
        await life.says(`Generation ${generation + 1} `);
        await life.press("Restart");
        await life.says("Generation 0 · 36 cells");
        assert.ok((await life.pixels("cell")).count > 36);

        await spread.says("Minute 6 of 6");
        await spread.press("Step");
        await spread.says("Minute 0 of 6");
        await spread.press("Play");
        await spread.says("Minute 6 of 6");
        assert.ok(await page.evaluate(() => document.body.scrollWidth <= innerWidth));

        const link = await life.host.getByRole("link").getAttribute("href");
        assert.equal(link, `${proxy.url}?pattern=Gosper+glider+gun`);
        const script = await (await fetch(`${proxy.url}grove.js`)).text();
        assert.ok(gzipSync(script).length < 40_000);

        await page.goto(await spread.host.getByRole("link").getAttribute("href"));
        await page.getByText("Minute 6 of 6").waitFor();
        assert.equal(await page.getByLabel("Neighbours").inputValue(), "8");
      },
      { device },
    );
  }

  test(
    "replay a period without asking again, and follow a spaceship",
    `<grove-life pattern="glider" every="50" delay="1" autoplay></grove-life>
     <grove-life pattern="Gosper glider gun" generations="3" delay="1" loop autoplay></grove-life>
     <grove-life pattern="block" every="1e17" autoplay></grove-life>`,
    async ({ calls, figures: [glider, gun, block] }) => {
      await block.says("4 cells");
      await glider.passes(0);
      await gun.passes(0);
      const before = await glider.pixels("cell");
      await glider.passes(3000);
      await glider.says("· 5 cells");
      const after = await glider.pixels("cell");
      assert.ok(Math.abs(after.left - before.left) < 30 && after.count > before.count * 0.9);
      assert.ok((await gun.generation()) <= 3);
      assert.equal(calls(), 6);
    },
  );

  test(
    "agree with the service after several batches, and take no glider in a box for a spaceship",
    `<grove-life pattern="R-pentomino" every="2" from="1000" generations="5" autoplay></grove-life>
     <grove-life pattern="acorn" from="5100" generations="70" delay="1" autoplay></grove-life>
     <grove-life rule="B3/S23:P12,12" delay="1" autoplay>bo$2bo$3o!</grove-life>`,
    async ({ proxy, figures: [uneven, acorn, boxed] }) => {
      const population = async (query) =>
        (await (await fetch(`${proxy.url}life?output=summary&${query}`)).json()).population;
      const few = await population("pattern=R-pentomino&generations=1005");
      await uneven.says(`Generation 1,005 · ${few} cells`);
      await acorn.says(`Generation 5,170 · ${await population("pattern=acorn&generations=5170")} `);
      await boxed.says("· 4 cells");
      await boxed.host.getByRole("button", { name: "Play" }).waitFor();
    },
    { device: { viewport: { width: 400, height: 1100 } } },
  );

  test(
    "neither fetch nor play while off screen, or once removed",
    `${TALL}<grove-life pattern="R-pentomino" delay="1" autoplay></grove-life>`,
    async ({ page, calls, figure }) => {
      async function assertRests(read) {
        await page.waitForTimeout(400);
        const before = [await read(), calls()];
        await page.waitForTimeout(400);
        assert.deepEqual([await read(), calls()], before);
        return before[0];
      }
      await assertRests(() => figure.generation());
      assert.equal(calls(), 0);
      await figure.host.scrollIntoViewIfNeeded();
      await figure.passes(2);
      await page.evaluate(() => scrollTo(0, 0));
      const generation = await assertRests(() => figure.generation());
      await figure.host.scrollIntoViewIfNeeded();
      await figure.passes(generation);

      const host = await figure.host.elementHandle();
      await host.evaluate((element) => element.remove());
      await assertRests(() => host.evaluate((element) => element.shadowRoot.textContent));
      await host.evaluate((element) => document.body.prepend(element) ?? scrollTo(0, 0));
      await figure.passes(await figure.generation());
    },
  );

  test(
    "pan and zoom by mouse and keyboard, and leave the wheel to the page",
    `<grove-life pattern="block"></grove-life>${TALL}`,
    async ({ page, figure }) => {
      await figure.says("4 cells");
      const start = await figure.pixels("cell");
      await page.mouse.move(300, 100);
      await page.mouse.down();
      await page.mouse.move(340, 110);
      await page.mouse.up();
      assert.equal((await figure.pixels("cell")).left, start.left + 40);
      await page.keyboard.press("ArrowRight");
      assert.equal((await figure.pixels("cell")).left, start.left + 16);
      await page.keyboard.press("+");
      assert.ok(widthOf(await figure.pixels("cell")) > widthOf(start));
      await page.keyboard.press("f");
      assert.deepEqual(await figure.pixels("cell"), start);

      await page.mouse.wheel(0, 30);
      await page.waitForFunction(() => scrollY === 30);
      assert.deepEqual(await figure.pixels("cell"), start);
      await page.keyboard.down("Control");
      await page.mouse.wheel(0, 100);
      while (widthOf(await figure.pixels("cell")) === widthOf(start));
      assert.equal(await page.evaluate(() => scrollY), 30);
    },
  );

  test(
    "pan and pinch by touch, and let one finger scroll the page",
    `<grove-life pattern="block"></grove-life>${TALL}`,
    async ({ page, figure }) => {
      const session = await page.context().newCDPSession(page);
      async function touch(fingersAt) {
        for (let i = 0; i <= 6; i++) {
          const type = ["touchStart", ...Array(5).fill("touchMove"), "touchEnd"][i];
          const touchPoints = i < 6 ? fingersAt(i).map(([x, y]) => ({ x, y })) : [];
          await session.send("Input.dispatchTouchEvent", { type, touchPoints });
        }
        return figure.pixels("cell");
      }
      await figure.says("4 cells");
      const start = await figure.pixels("cell");
      assert.ok((await touch((i) => [[100 + 10 * i, 100]])).left > start.left + 30);
      const pinched = await touch((i) => [-1, 1].map((way) => [200 + way * (30 + 8 * i), 130]));
      assert.ok(widthOf(pinched) > 1.5 * widthOf(start));
      await touch((i) => [[100, 220 - 30 * i]]);
      await page.waitForFunction(() => scrollY > 50);
    },
    { device: PHONE },
  );

  test(
    "fit their container, and follow the page's theme and reduced motion",
    '<grove-life pattern="pulsar" autoplay style="width: 500px; height: 400px"></grove-life>',
    async ({ page, figure }) => {
      await figure.says("48 cells");
      const large = await figure.pixels("#1b7350");
      assert.ok(large.count > 0 && large.bottom > 260);
      await figure.host.evaluate((host) => (host.style.height = "200px"));
      await page.evaluate(() => (document.body.style.color = "oklch(0.9 0 0)"));
      while ((await figure.pixels("#63d3a0")).count === 0);
      assert.ok(widthOf(await figure.pixels("cell")) < widthOf(large) / 2);
      assert.equal((await figure.host.boundingBox()).height, 200);
      assert.equal(await figure.generation(), 0);
      await figure.host.evaluate((host) => host.play());
      await figure.passes(0);
    },
    { device: { reducedMotion: "reduce" } },
  );

  test(
    "show a problem as text, and begin afresh when their input changes",
    `<grove-life pattern="<img src=x>" class="wide" data-n="1"></grove-life>
     <grove-spread neighbours="8">[[2,1]]</grove-spread>`,
    async ({ calls, figures: [life, spread] }) => {
      const set = ({ host }, name, value) =>
        host.evaluate((element, pair) => element.setAttribute(...pair), [name, value]);
      assert.match(await life.problem(), /<img src=x>/);
      assert.equal(await life.host.locator("img").count(), 0);
      await set(life, "pattern", "beehive");
      await life.says("6 cells");
      const before = calls();
      await set(life, "class", "narrow");
      await set(life, "every", "0");
      assert.equal(await life.problem(), "“every” must be a whole number from 1, not “0”.");
      assert.equal(calls(), before);

      assert.match(await spread.problem(), /“neighbors”/);
      await spread.host.evaluate((host) => {
        host.removeAttribute("neighbours");
        host.textContent = "[[2,1,1,0,1]]";
      });
      await spread.says("Minute 2 of 2 · 1 never reached");
    },
    { provokes: true },
  );

  test(
    "read text and attributes as a blog's editor writes them",
    `<grove-life>.O.<br>..O<br />\nOOO\n</grove-life>
     <grove-life><p>.O.</p><!-- O --><div>..O<br></div><p>OOO</p></grove-life>
     <grove-spread>${" "}
       S .
       ${"   "}
     </grove-spread>
     <grove-spread>S.\n..\n  </grove-spread>
     <grove-spread cell-size="30" data-n="1" aria-label="a" hx-get="b" x-on:c>[[2]]</grove-spread>
     <grove-life pattern="glider" grid-lines></grove-life>
     <grove-life pattern="glider" width="400"></grove-life>`,
    async ({ figures }) => {
      const [typo, sized] = figures.splice(-2);
      assert.match(await typo.problem(), /Did you mean “gridlines”/);
      assert.match(await sized.problem(), /size in CSS/);
      const inputs = [];
      for (const { host } of figures) {
        const link = new URL(await host.getByRole("link").getAttribute("href"));
        inputs.push(Object.fromEntries(link.searchParams));
      }
      assert.deepEqual(inputs, [
        { pattern: ".O.\n..O\nOOO\n" },
        { pattern: ".O.\n..O\nOOO\n" },
        { grid: "S .\n   \n" },
        { grid: "S.\n..\n" },
        { grid: "[[2]]", cell_size: "30" },
      ]);
    },
    { device: { viewport: { width: 400, height: 2600 } }, provokes: true },
  );

  test(
    "obey a script that changes their input and then says to play",
    '<grove-life pattern="block"></grove-life>',
    async ({ figure }) => {
      await figure.says("4 cells");
      await figure.host.evaluate((host) => {
        host.setAttribute("pattern", "glider");
        host.play();
      });
      await figure.says(/Generation [1-9]\d* · 5 cells/);
    },
  );

  test(
    "say that a service admits no guests",
    '<grove-life pattern="glider"></grove-life>',
    async ({ figure }) => assert.match(await figure.problem(), /admits no guests/),
    { service: [[], { GROVE_TOKEN: "a-secret-token" }], provokes: true },
  );

  test(
    "try a refused request again, and then offer to",
    "<grove-spread>[[2,1]]</grove-spread>",
    async ({ proxy, calls, figure }) => {
      assert.equal(await figure.problem(), "The connection to the service failed.");
      assert.equal(calls(), 4);
      proxy.refuses = () => false;
      await figure.press("Try again");
      await figure.says("Minute 1 of 1");
    },
    { refuses: (path) => path === "/oranges", provokes: true },
  );

  test(
    "go on from a batch that a guest's limit cuts short, and say so if none gets anywhere",
    '<grove-life generations="9" delay="1" autoplay></grove-life>',
    async ({ page, figure }) => {
      assert.match(await figure.problem(), /nothing to show/);
      let frames = 3;
      await page.route("**/life/frames", async (route) => {
        const response = await route.fetch();
        const lines = (await response.text()).split("\n").slice(0, frames);
        const error = { status: 422, code: "time-limit", cause: "guest-limit", detail: "Late." };
        await route.fulfill({
          response,
          body: `${[...lines, JSON.stringify({ error })].join("\n")}\n`,
        });
      });
      await figure.host.evaluate((host) => host.setAttribute("pattern", "R-pentomino"));
      await figure.says("Generation 9 · 11 cells");
      frames = 0;
      await figure.host.evaluate((host) => host.setAttribute("pattern", "acorn"));
      assert.equal(await figure.problem(), "This takes longer than the service allows.");
    },
    { provokes: true },
  );

  const TWENTY = ["Gosper glider gun", "pulsar", "glider", "R-pentomino"]
    .map((name) => `<grove-life pattern="${name}" autoplay></grove-life>`.repeat(5))
    .join("");
  test(
    "keep twenty playing, within 10 requests a second",
    `<body style="display: grid; grid: auto-flow 190px / repeat(5, 1fr)">${TWENTY}`,
    async ({ proxy, calls, figures }) => {
      for (const figure of figures) await figure.passes(5);
      assert.deepEqual(new Set(proxy.log.map(({ status }) => status)), new Set([200]));
      assert.ok(calls() <= 60, `${calls()} calls`);
    },
    { rate: 10, device: { viewport: { width: 1600, height: 800 } } },
  );

  test(
    "draw a rule's colours, or the page's own, and a window of a board",
    `<grove-life rule="/2/3" colors="102030,ff0000">x = 2, y = 1\nAB!</grove-life>
     <grove-life colors="fff,00f" window="0,0,1,1">
       1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0
       0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0
     </grove-life>`,
    async ({ proxy, figures: [brain, board] }) => {
      await brain.says("Generation 0");
      const query = "life?rule=/2/3&pattern=block&include=setup";
      const { setup } = await (await fetch(proxy.url + query)).json();
      for (const colour of ["#102030", "#ff0000", setup.colors[2]]) {
        assert.ok((await brain.pixels(colour)).count > 100, colour);
      }
      await board.says("1 cell");
      const [{ left, right }, { width }] = [
        await board.pixels("#0000ff"),
        await board.canvas.boundingBox(),
      ];
      assert.ok(left < width / 2 && width / 2 < right);
    },
  );

  test(
    "look at a large pattern as a picture from afar, and as cells up close",
    '<grove-life pattern="Gosper glider gun" from="300000" window="0,0,3000,3000"></grove-life>',
    async ({ proxy, figure }) => {
      await figure.says("Generation 300,000");
      await figure.press("Step");
      await figure.says("Generation 300,001");
      assert.ok(!proxy.log.some(({ path }) => path === "/life/frames"));
      await figure.canvas.focus();
      for (let i = 0; i < 11; i++) await figure.host.page().keyboard.press("+");
      while (!proxy.log.some(({ path }) => path === "/life/frames")) await figure.pixels("cell");
      while ((await figure.pixels("cell")).count < 50);
      await figure.press("Step");
      await figure.says("Generation 300,002");
    },
  );

  test(
    "draw B0's background, and step through the generations that Play leaves out",
    '<grove-life pattern="block" rule="B0/S" generations="6" delay="30"></grove-life>',
    async ({ figure }) => {
      await figure.says("Generation 0 · 4 cells");
      const few = (await figure.pixels("cell")).count;
      await figure.press("Step");
      await figure.says(/Generation 1 · 16 dead cells/);
      assert.ok((await figure.pixels("cell")).count > 20 * few);

      await figure.press("Restart");
      await figure.says("Generation 0");
      const shown = await figure.host.evaluateHandle((host) => {
        const [status, seen] = [host.shadowRoot.querySelector(".status"), []];
        const note = () => seen.push(status.textContent);
        new MutationObserver(note).observe(status, { childList: true });
        host.play();
        return seen;
      });
      await figure.says("Generation 6");
      assert.doesNotMatch(`${await shown.jsonValue()}`, /dead/);
    },
  );

  const HEXES = ["odd-r", "even-r", "odd-q", "even-q"];
  test(
    "shift the lines of hexagons that each layout names",
    HEXES.map(
      (hex) => `<grove-spread neighbors="6" hex="${hex}">[[2,0],[0,0]]</grove-spread>`,
    ).join(""),
    async ({ figures }) => {
      const boxes = [];
      for (const figure of figures) {
        await figure.says("Minute 0 of 0");
        boxes.push(await figure.pixels("source"));
      }
      const [oddRows, evenRows, oddColumns, evenColumns] = boxes;
      assert.deepEqual([evenRows.left - oddRows.left, evenRows.top - oddRows.top], [36, 0]);
      assert.deepEqual(
        [evenColumns.left - oddColumns.left, evenColumns.top - oddColumns.top],
        [0, 36],
      );
      assert.ok(widthOf(oddColumns) > widthOf(oddRows) + 5);
    },
    { device: { viewport: { width: 400, height: 1400 } } },
  );
});

/** The playground on a narrow, dark screen, under fingers. */
import assert from "node:assert/strict";
import { describe } from "node:test";
import { PHONE, SMALL_PHONE, usePlayground } from "./playground.js";

const SIDEWAYS = [
  [0, [60, 0]],
  [30, [30, 0]],
  [60, [0, 0]],
  [300, [0, 0]],
];
const UPWARD = [
  [0, [0, 60]],
  [30, [0, 30]],
  [60, [0, -20]],
  [90, [0, -60]],
  [400, [0, -61]],
];
const PINCH = [
  [0, [-100, 0]],
  [20, [-90, 0]],
  [40, [-90, 0], [100, 0]],
  [80, [-70, 0], [70, 0]],
  [120, [-45, 0], [45, 0]],
];
const HOLD_AND_DRAG = [
  [0, [-40, -55]],
  [800, [-10, -55]],
  [850, [40, -55]],
];

async function assertFits({ page }) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
}

for (const [tab, ink] of [
  ["life", "cell"],
  ["oranges", "heat-0"],
]) {
  describe(`${tab} on a phone`, () => {
    const it = usePlayground(tab);
    const onPhone = (name, body) => it(name, body, { device: PHONE });

    onPhone("moves under a swipe or a pinch, and never paints", async (phone) => {
      const [figures, before] = [await phone.figures(), await phone.pixels(ink)];
      await phone.touch(...PINCH);
      assert.ok((await phone.pixels(ink)) < before / 2);
      await phone.touch(...SIDEWAYS);
      await phone.touch(...UPWARD);
      await phone.page.waitForFunction(() => scrollY > 0);
      assert.deepEqual(await phone.figures(), figures);
      assert.ok(await phone.button("Undo").isDisabled());
    });

    onPhone("paints on a tap, and on a drag after a rest", async (phone) => {
      const figures = await phone.figures();
      await phone.touch([0, [0, 55]]);
      const tapped = await phone.figures();
      assert.equal(Math.abs(tapped[1] - figures[1]), 1);
      await phone.touch(...HOLD_AND_DRAG);
      assert.ok(Math.abs((await phone.figures())[1] - tapped[1]) > 5);
      await phone.press("Undo");
      await phone.press("Undo");
      assert.deepEqual(await phone.figures(), figures);
    });

    onPhone("shows long work and Cancel, however far down it was begun", async (phone) => {
      await phone.hold(tab);
      await phone.button("PNG").tap();
      await phone.button("Cancel").waitFor();
      const { y, height } = await phone.button("Cancel").boundingBox();
      assert.ok(y >= 0 && y + height <= PHONE.viewport.height, `Cancel is at ${y}`);
      await assertFits(phone);
      await phone.press("Cancel");
      assert.deepEqual(await phone.problems(), ["Writing the file was cancelled."]);
    });

    onPhone("has room for long figures", async (phone) => {
      if (tab === "life") await phone.enter("Go to generation", "1e18");
      else await phone.loadText(`2${"1".repeat(20_000)}\n`);
      await assertFits(phone);
      const widest = tab === "life" ? phone.canvas : phone.tab.getByRole("slider");
      assert.ok((await widest.boundingBox()).width > 280);
      assert.ok((await phone.canvas.boundingBox()).height > 180);
    });
  });
}

describe("Life at 320 pixels", () => {
  const it = usePlayground("life");

  it(
    "shows what was loaded, each message, and the speed",
    async (phone) => {
      await phone.loadText("[[0,1,0],[0,0,1],[1,1,1]]");
      await phone.assertOnScreen(phone.canvas);
      await phone.tab.locator("#life-copy").tap();
      await phone.tab.getByText("Copied 5 cells").waitFor();
      await phone.assertOnScreen(phone.tab.getByText("Copied 5 cells"));
      await phone.press("Pulsar");
      await phone.assertOnScreen(phone.tab.getByText("The grid went with its file"));

      const speed = phone.tab.getByLabel("Generations a second");
      const room = await speed.evaluate((menu) => {
        const { paddingLeft, paddingRight, font } = getComputedStyle(menu);
        const context = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font });
        const padding = parseFloat(paddingLeft) + parseFloat(paddingRight);
        return menu.clientWidth - padding - context.measureText("1920/s").width;
      });
      assert.ok(room >= -1, `the speed lacks ${-room} pixels`);
      await speed.scrollIntoViewIfNeeded();
      await phone.assertOnScreen(speed);
      assert.equal(await phone.page.evaluate(() => document.documentElement.scrollWidth), 320);
    },
    { device: SMALL_PHONE },
  );

  it("shows all of a link that was made on a desktop", async (desktop) => {
    const phone = await desktop.visitAfresh(await desktop.share(), SMALL_PHONE);
    const { width, height } = await phone.canvas.boundingBox();
    const strip = (x) => phone.pixels("cell", [x, -height / 2, 8, height]);
    assert.ok((await phone.pixels("cell")) > 36 * 9);
    assert.deepEqual([await strip(-width / 2), await strip(width / 2 - 8)], [0, 0]);
    assert.ok((await phone.pixels("cell", [-width / 2, -height / 2, width / 6, height])) > 0);
  });
});

/** Selecting, copying and pasting; the puzzles' arrays; and links that a person writes. */
import assert from "node:assert/strict";
import { describe } from "node:test";
import { PHONE, usePlayground } from "./playground.js";

/** The middle of a cell, in pixels from the canvas's centre, once Origin has been pressed. */
const at = (x, y) => [12 * x + 6, 12 * y + 6];

/** The whole board, as its corner and its rows. */
async function boardOf(life) {
  await life.tab.locator("#life-copy").click();
  await life.settle();
  const [, corner, rows] = /Pos=(\S+).*\n.*\n(.*)!/.exec(await life.clipboard());
  return `${corner} ${rows}`;
}

describe("a selection", () => {
  const it = usePlayground("life");

  it("is moved, turned, flipped and deleted, and erases nothing that it passes", async (life) => {
    await life.loadText("bo$2bo3b2o$3o3b2o!");
    await life.press("Origin");
    await life.choose("Select");
    await life.drag(at(0, 0), at(2, 2));
    await life.drag(at(1, 1), at(6, 1));
    assert.equal((await life.figures())[1], "6");
    await life.drag(at(6, 1), at(1, 5));
    assert.equal(await boardOf(life), "0,1 6b2o$6b2o2$bo$2bo$3o");

    await life.press("Turn");
    assert.equal(await boardOf(life), "0,1 6b2o$6b2o2$o$obo$2o");
    await life.press("Flip left to right");
    await life.press("Flip top to bottom");
    await life.keys("ArrowRight");
    assert.equal(await boardOf(life), "1,1 5b2o$5b2o2$b2o$obo$2bo");
    await life.keys("Delete");
    assert.equal(await boardOf(life), "6,1 2o$2o");
    await life.keys("Control+z", "r", "r", "r", "r");
    assert.equal(await boardOf(life), "1,1 5b2o$5b2o2$b2o$obo$2bo");
  });

  it("is marked by keyboard, cut as RLE, and pasted onto the board", async (life) => {
    await life.loadText("x = 7, y = 1, rule = WireWorld\nBAC3.C!");
    await life.press("Origin");
    await life.choose("Select");
    await life.keys("Enter", "ArrowRight", "ArrowRight", "Enter", "Control+x");
    assert.match(await life.clipboard(), /x = 3, y = 1, rule = WireWorld\nBAC!/);
    assert.equal(await boardOf(life), "6,0 C");

    await life.canvas.focus();
    await life.paste("BAC!");
    await life.tab.getByText("Pasted 3 cells").waitFor();
    await life.keys("ArrowDown");
    assert.equal(await boardOf(life), "1,0 5.C$BAC");
  });

  it("gives way to a paste that cannot share the board, and survives a failed one", async (life) => {
    await life.failOnce("life?*");
    await life.paste("3o!");
    await life.button("Try again").click();
    life.assertRefused(502);
    await life.press("Open it alone");
    assert.deepEqual(await life.figures(), ["0", "3", "3 × 1"]);

    await life.paste("x = 2, y = 1, rule = B2/S\n2o!");
    await life.tab.getByText("It is a pattern of B2/S. So it replaced the board").waitFor();
    assert.deepEqual(await life.figures(), ["0", "2", "2 × 1"]);
  });

  it("takes a pattern onto its rule's History, which a puzzle's board can leave", async (life) => {
    await life.loadText("x = 9, y = 1, rule = LifeHistory\nD7.C!");
    await life.canvas.focus();
    await life.paste("x = 3, y = 1, rule = B3/S23\n3o!");
    await life.tab.getByText("Pasted 3 cells").waitFor();
    assert.equal(await boardOf(life), "0,0 D2.3A2.C");

    await life.loadText("[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]");
    await life.press("Use B3/S23");
    await life.press("Step");
    assert.equal(await life.text(".array pre"), "[[0,0,0],\n [1,0,1],\n [0,1,1],\n [0,1,0]]");
  });

  it("stays on a finite grid", async (life) => {
    await life.loadText("[[1,1,1],[0,0,0]]");
    await life.keys("Control+a", "Shift+ArrowDown", "r");
    assert.deepEqual(await life.problems(), ["That would not fit on the grid."]);
    assert.equal(await life.text(".array pre"), "[[0,0,0],\n [1,1,1]]");
  });

  it(
    "works under fingers",
    async (life) => {
      await life.press("Glider");
      await life.press("Origin");
      await life.choose("Select");
      await life.touch([0, at(-1, -1)], [800, at(1, 1)], [850, at(3, 3)], [1200, at(3, 3)]);
      await life.tab.getByRole("group", { name: "Selection" }).getByText("Copy RLE").tap();
      await life.tab.getByText("Copied 5 cells as RLE.").waitFor();
      await life.touch([0, at(1, 1)], [800, at(3, 1)], [850, at(8, 1)], [1200, at(8, 1)]);
      await life.button("Paste").tap();
      await life.tab.getByText("Pasted 5 cells").waitFor();
      assert.deepEqual(await life.figures(), ["0", "10", "11 × 4"]);
    },
    { device: PHONE },
  );
});

describe("a link that a person wrote", () => {
  const it = usePlayground("life");

  it("opens a pattern under its options, over work that Undo brings back", async (life) => {
    await life.press("Acorn");
    await life.visit("/?pattern=pulsar&rule=B36/S23&generations=1&utm_source=mail");
    assert.deepEqual(
      [await life.figures(), await life.values("Rule")],
      [["1", "60", "15 × 15"], ["B36/S23"]],
    );
    await life.page.waitForURL(/\/#life=/);
    await life.keys("Control+z", "Control+z");
    assert.equal((await life.figures())[1], "7");

    await life.visit("/?pattern=glider&rool=B3");
    life.assertRefused(422);
    assert.match(`${await life.problems()}`, /^This link cannot be opened\. .*rool/);
    await life.page.goto(new URL("/?pattern=glider&autoplay", life.page.url()).href);
    await life.button("Pause").waitFor();
  });

  it("drops nothing in silence", async (page) => {
    await page.visit("/?grid=11111&sources=0:0&sources=0:4");
    assert.deepEqual(await page.figures(), ["2", "3", "0"]);
    await page.visit("/?pattern=glider&pattern=acorn");
    assert.match(`${await page.problems()}`, /“pattern” is given twice/);
    await page.visit("/?patern=glider&utm_source=mail");
    assert.match(`${await page.problems()}`, /so “patern” had no effect/);
    await page.press("Step");
    assert.deepEqual(await page.problems(), []);
    const fresh = await page.visitAfresh(new URL("/?gird=21#oranges", page.page.url()).href);
    assert.match(`${await fresh.problems()}`, /so “gird” had no effect/);
  });

  it("opens a board that fills the view, beside the puzzle's array", async (life) => {
    await life.visit("/?board=[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]");
    await life.press("Step");
    await life.press("Copy array");
    assert.equal(await life.clipboard(), "[[0,0,0],[1,0,1],[0,1,1],[0,1,0]]");
    const { height } = await life.canvas.boundingBox();
    assert.ok((await life.pixels("cell")) > 5 * (height / 5) ** 2);
  });

  it("opens a grid, whose array follows the minute", async (page) => {
    await page.visit("/?grid=211%0A110&targets=1:1");
    assert.match(await page.text(".finding"), /after 2 minutes.*takes 2 steps/s);
    assert.equal(await page.text(".array pre"), "[[2,2,2],\n [2,2,0]]");
    await page.tab.getByRole("slider").fill("1");
    assert.match(await page.text(".array"), /^Minute 1.*\[\[2,2,1\],\n \[2,1,0\]\]$/s);
    await page.press("Orchard");
    assert.ok(await page.tab.locator(".array").isHidden());
  });
});

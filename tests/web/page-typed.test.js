/** Nothing that was typed is dropped, and nothing left over is applied, without a word. */
import assert from "node:assert/strict";
import { describe } from "node:test";
import { gzipSync } from "node:zlib";
import { RIPEN, SMALL_PHONE, usePlayground } from "./playground.js";

const WIRE = "x = 5, y = 1, rule = WireWorld\nBA3C!";
const PUZZLE = "2,1,1\n1,1,0\n0,1,1";

for (const [screen, device] of Object.entries({ desktop: undefined, phone: SMALL_PHONE })) {
  describe(`what is typed in Life on a ${screen}`, () => {
    const define = usePlayground("life");
    const it = (name, body) => define(name, body, { device });

    it("opens the next pattern on a grid that the last one did not fit", async (life) => {
      await life.type("Rule", "HighLife");
      await life.select("Topology", "Torus");
      await life.type("Width", "10");
      await life.type("Height", "10");
      await life.pressSlowly("Glider");
      assert.deepEqual(await life.values("Rule", "Width", "Height"), ["B36/S23", "10", "10"]);
      assert.match(await life.text(".reply pre"), /"population": 5,.*"rule": "B36\/S23:T10,10"/s);
      assert.deepEqual(await life.problems(), [
        "This pattern of Conway’s Life runs here under B36/S23.",
      ]);
      await life.assertOnScreen(life.canvas);
    });

    it("keeps a misspelt rule's message in sight, and does not play", async (life) => {
      await life.type("Rule", "Hilife");
      await life.pressSlowly("Play");
      life.assertRefused(422);
      assert.match(`${await life.problems()}`, /'Hilife' is not a name .* Nothing runs until/);
      await life.assertOnScreen(life.tab.locator(".problem"));
      assert.equal((await life.figures())[0], "0");

      await life.type("Rule", "HighLife");
      await life.pressSlowly("Analyse"); // The message above it goes during the press.
      assert.match(await life.text("#life-analysis"), /\w/);
      assert.deepEqual([await life.values("Rule"), await life.problems()], [["B36/S23"], []]);
    });
  });
}

describe("what is left over in Life", () => {
  const it = usePlayground("life");

  it("does not run a named pattern under the last file's rule or grid", async (life) => {
    await life.drop("wire.rle", WIRE);
    await life.loadText("3C!");
    assert.match(`${await life.problems()}`, /like the last file it runs under WireWorld/);
    await life.reload();
    await life.press("Glider gun");
    assert.match(`${await life.problems()}`, /^The rule went with its file\. This runs under B3/);
    await life.enter("Go to generation", "30");
    assert.equal((await life.figures())[1], "41");

    await life.loadText("[[1,1],[1,0]]");
    await life.press("Pulsar");
    assert.deepEqual(await life.values("Topology"), ["infinite"]);
  });

  it("empties the board under a rule that its cells did not suit", async (life) => {
    await life.drop("wire.rle", WIRE);
    await life.type("Rule", "B3/S23");
    await life.pressSlowly("Empty");
    life.assertRefused(422);
    assert.deepEqual(
      [await life.values("Rule"), await life.figures(), await life.problems()],
      [["B3/S23"], ["0", "0", "–"], []],
    );
  });

  it("says where a run began, and quotes a number as it was typed", async (life) => {
    await life.enter("Go to generation", "100");
    await life.enter("Rule", "HighLife");
    await life.press("Restart");
    assert.match(`${await life.problems()}`, /^This run began at generation 100, when/);
    await life.enter("Go to generation", "1e19");
    assert.match(`${await life.problems()}`, /^1e19 is too far/);
  });

  it("opens a pattern and its table in either order, or together", async (life) => {
    const pattern = "x = 3, y = 1, rule = Ripen\nA.B!";
    const [rle, rule] = [{ "a.rle": pattern }, { "Ripen.rule": RIPEN }];
    const packed = { "a.rle.gz": gzipSync(pattern), "Ripen.rule.gz": gzipSync(RIPEN) };
    for (const drops of [[rle, rule], [rule, rle], [{ ...rule, ...rle }], [packed]]) {
      const fresh = await life.visitAfresh(life.page.url());
      for (const files of drops) await fresh.dropAll(files);
      assert.deepEqual(
        [await fresh.values("Rule"), await fresh.figures(), await fresh.problems()],
        [["Ripen"], ["0", "2", "3 × 1"], []],
      );
      await fresh.page.close();
    }
  });
});

describe("what is left over in Oranges", () => {
  const it = usePlayground("oranges");

  it("reads a new grid without the last file's legend, unless it needs it", async (oranges) => {
    await oranges.unfold("How to read a file");
    await oranges.type("Legend", "0..127:empty,200:rotten,other:fresh");
    await oranges.drop("a.pgm", "P2\n3 1\n255\n200 130 90\n");
    assert.deepEqual([await oranges.figures(), await oranges.problems()], [["1", "1", "0"], []]);
    await oranges.drop("b.pgm", "P2\n3 1\n255\n200 130 140\n");
    oranges.assertRefused(422);
    assert.deepEqual(
      [await oranges.figures(), await oranges.problems()],
      [["2", "2", "0"], ["It was read as the last file was, with its legend."]],
    );

    await oranges.loadText(PUZZLE);
    assert.deepEqual([(await oranges.figures())[0], await oranges.values("Legend")], ["4", [""]]);
    await oranges.press("Read it as that file");
    assert.deepEqual(await oranges.figures(), ["0", "0", "0"]);
  });

  it("offers costs for decimals, and does not keep them for a puzzle", async (oranges) => {
    const header = "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n";
    await oranges.drop("friction.asc", `${header}1.5 2.5\n`);
    oranges.assertRefused(422);
    assert.match(`${await oranges.problems()}`, /tick “Other numbers are costs”/);
    await oranges.press("Read as costs");
    await oranges.drag([-20, 0]);
    assert.deepEqual(await oranges.figures(), ["2.5", "1", "0"]);
    await oranges.loadText(PUZZLE);
    assert.deepEqual(
      [(await oranges.figures())[0], await oranges.problems()],
      ["4", ["It was read as it is, without the last file’s costs."]],
    );
  });

  it("says that options still apply, and what to do with a JPEG", async (oranges) => {
    await oranges.loadText('{"grid": [[2, 1]], "neighbors": 8, "until": 1}');
    await oranges.loadText(PUZZLE);
    assert.match(`${await oranges.problems()}`, /still apply\. The minute to stop at went/);
    await oranges.press("Reset the options");
    assert.deepEqual(await oranges.figures(), ["4", "6", "0"]);

    await oranges.drop("photo.jpg", [0xff, 0xd8, 0xff, 0xe0, 0, 16]);
    oranges.assertRefused(422);
    assert.match(`${await oranges.problems()}`, /is a JPEG image\. Save it as PNG\.$/);
  });
});

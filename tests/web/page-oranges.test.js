import assert from "node:assert/strict";
import { describe } from "node:test";
import { gzipSync } from "node:zlib";
import { usePlayground } from "./playground.js";

/** The side of a cell of the three by three grid, in pixels. */
const SIDE = 88;

describe("the oranges playground", () => {
  const it = usePlayground("oranges");

  it("shows the heat map, the regions that never rot, and a path", async (oranges) => {
    assert.deepEqual(await oranges.figures(), ["−1", "293", "22"]);
    assert.match(
      await oranges.text(".finding"),
      /22 oranges in 2 regions will never rot.*41 minutes.*takes 38 steps/s,
    );
    for (const colour of ["source", "heat-0", "spared"])
      assert.ok((await oranges.pixels(colour)) > 100, colour);
    await oranges.assertCopiesAgree();
  });

  it("paints, and follows each change", async (oranges) => {
    await oranges.press("Three by three");
    assert.deepEqual(await oranges.figures(), ["4", "6", "0"]);
    await oranges.choose("Path");
    await oranges.drag([SIDE, SIDE]);
    assert.match(await oranges.text(".finding"), /The path to row 2, column 2 takes 4 steps/);

    await oranges.choose("Empty");
    await oranges.drag([-SIDE, 0], [SIDE, 0]);
    assert.deepEqual(await oranges.figures(), ["−1", "2", "2"]);
    assert.match(await oranges.text(".finding"), /No path leads to row 2, column 2/);
    await oranges.select("Topology", "Torus");
    assert.deepEqual(await oranges.figures(), ["2", "4", "0"]);
    await oranges.select("Neighbours", "8, with corners");
    assert.deepEqual(await oranges.figures(), ["1", "4", "0"]);

    await oranges.choose("Rotten");
    await oranges.keys("ArrowRight", "Enter");
    assert.deepEqual(await oranges.figures(), ["1", "3", "0"]);
    await oranges.assertCopiesAgree();
  });

  it("scrubs and plays the minutes", async (oranges) => {
    await oranges.press("Three by three");
    const fresh = [];
    for (const minute of ["4", "2", "0"]) {
      await oranges.half.getByRole("slider").fill(minute);
      fresh.push(await oranges.pixels("fresh"));
    }
    assert.deepEqual(
      fresh.map((pixels) => Math.round((6 * pixels) / fresh[2])),
      [0, 2, 6],
    );
    await oranges.press("Play");
    await oranges.half.getByText("Minute 4 of 4").waitFor();
    await oranges.button("Play").waitFor();
  });

  it("takes text and files, large and empty too", async (oranges) => {
    await oranges.loadText("grid = [[2, 1, 1]]");
    assert.deepEqual(await oranges.figures(), ["2", "2", "0"]);
    await oranges.drop("export.txt", Buffer.from("\ufeff2\t1\r\n0\t1\r\n1\t0\r\n", "utf16le"));
    assert.deepEqual(await oranges.figures(), ["−1", "2", "1"]);
    const field = `2${"1".repeat(299)}\n${`${"1".repeat(300)}\n`.repeat(199)}`;
    await oranges.drop("field.txt.gz", gzipSync(field));
    assert.deepEqual(await oranges.figures(), ["498", "59,999", "0"]);
    assert.ok((await oranges.pixels("heat-0")) > 0);
    await oranges.loadText("[]");
    await oranges.keys("ArrowDown", "Enter", "Space");
    assert.deepEqual(await oranges.figures(), ["0", "0", "0"]);
  });

  it("downloads its pictures", async (oranges) => {
    await oranges.press("Maze");
    assert.equal((await oranges.figures())[2], "0");
    assert.match((await oranges.download("PNG")).bytes.toString("latin1"), /^\x89PNG/);
    assert.match((await oranges.download("GIF")).bytes.toString("latin1"), /^GIF89a/);
  });
});

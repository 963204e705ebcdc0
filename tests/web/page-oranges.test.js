import assert from "node:assert/strict";
import { describe } from "node:test";
import { gzipSync } from "node:zlib";
import { SIDE, usePlayground } from "./playground.js";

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
    await oranges.assertLinkAgrees();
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
      await oranges.tab.getByRole("slider").fill(minute);
      fresh.push(await oranges.pixels("fresh"));
    }
    assert.deepEqual(
      fresh.map((pixels) => Math.round((6 * pixels) / fresh[2])),
      [0, 2, 6],
    );
    await oranges.press("Play");
    await oranges.tab.getByText("Minute 4 of 4").waitFor();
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
    assert.ok((await oranges.pixels("heat-4")) > 0);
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

  it("paints costs", async (oranges) => {
    await oranges.press("Three by three");
    await oranges.choose("Cost");
    await oranges.tab.getByLabel("Minutes a step").fill("2.5");
    await oranges.drag([0, 0]);
    assert.deepEqual(await oranges.figures(), ["5.5", "6", "0"]);
    assert.equal(await oranges.caption(), "row 1 · column 1 · rots at minute 3.5 · cost 2.5");
    await oranges.assertLinkAgrees();
    await oranges.reload();
    assert.deepEqual(await oranges.figures(), ["5.5", "6", "0"]);
    assert.equal(`${(await oranges.download("CSV")).bytes}`, "0,1,2\n1,3.5,\n,4.5,5.5\n");
    await oranges.choose("Fresh");
    await oranges.drag([0, 0]);
    assert.deepEqual(await oranges.figures(), ["4", "6", "0"]);
  });

  it("paints hexagons, and keeps a radius from the walls", async (oranges) => {
    await oranges.loadText("2 1 1\n1 1 1\n1 1 1\n");
    await oranges.select("Neighbours", "6, as hexagons");
    assert.equal((await oranges.figures())[0], "3");
    await oranges.choose("Empty");
    await oranges.drag([-0.55 * SIDE, 0]);
    await oranges.drag([0.6 * SIDE, 0]); // The odd row is shifted right, so this is its middle.
    await oranges.reload();
    assert.equal(await oranges.text(".array pre"), "[[2,2,2],\n [0,0,2],\n [2,2,2]]");

    await oranges.select("Neighbours", "4 sides");
    await oranges.loadText("2 1 1 1 1\n1 1 1 1 1\n1 1 0 1 1\n");
    await oranges.unfold("More options");
    await oranges.enter("Radius", "0.6");
    assert.deepEqual(await oranges.figures(), ["6", "10", "0"]);
  });

  it("counts a radius in cells on a map that has no unit", async (oranges) => {
    const grid = ["21111", "11111", "11011"].map((row) => [...row].map(Number));
    await oranges.loadText(JSON.stringify({ cell_size: 30, grid }));
    await oranges.unfold("More options");
    await oranges.enter("Radius", "0.6");
    assert.deepEqual(await oranges.figures(), ["6", "10", "0"]);
  });

  it("opens a GeoTIFF in degrees, and spreads over it in metres", async (oranges) => {
    const ask = (query, body) =>
      fetch(new URL(`oranges?${query}`, oranges.page.url()), { method: "POST", body });
    const place = "cell_size=0.001&lower_left=10:60&degrees=true&unit=map&costs=true&sources=0:0";
    // The times of one spread serve as the costs of another.
    const written = await ask(`${place}&output=geotiff`, "[[0.01, 0.01, 0.01]]");
    const bytes = Buffer.from(await written.arrayBuffer());
    await oranges.drop("friction.tif", bytes);
    await oranges.press("Read as costs");
    assert.match(`${await oranges.problems()}`, /its row\. So its costs and lengths must count in/);
    await oranges.press("Count in metres");
    assert.equal(await oranges.pixels("spared"), 0, "it has no source yet");
    await oranges.drag([-SIDE, 0]);
    await oranges.reload();
    const { minutes } = await (
      await ask("costs=true&unit=map&degrees=true&sources=0:0", bytes)
    ).json();
    assert.deepEqual(await oranges.figures(), [`${minutes}`, "2", "0"]);
    oranges.assertRefused(422, 422);
  });

  it("opens a map of the whole earth once its edges may stay apart", async (oranges) => {
    const place = "cell_size=90&lower_left=-180:-45&degrees=true&topology=bounded&sources=0:0";
    const url = new URL(`oranges?${place}&output=geotiff&layer=nearest`, oranges.page.url());
    const written = await fetch(url, { method: "POST", body: "[[1, 1, 1, 1]]" });
    await oranges.drop("earth.tif", Buffer.from(await written.arrayBuffer()));
    assert.match(`${await oranges.problems()}`, /longitude -180 .* only if no way needs to cross/);
    await oranges.press("Open it with its edges apart");
    assert.deepEqual(await oranges.problems(), []);

    const earth = { cell_size: 90, lower_left: [-180, -45], degrees: true, grid: [[2, 1, 1, 1]] };
    await oranges.loadText(JSON.stringify(earth));
    await oranges.press("Open it with its edges apart");
    await oranges.reload();
    assert.deepEqual([await oranges.figures(), await oranges.problems()], [["3", "3", "0"], []]);
    oranges.assertRefused(422, 422);
  });

  it("offers metres for a radius in degrees, and never takes them for cells", async (oranges) => {
    const grid = ["21111", "11111", "11011"].map((row) => [...row].map(Number));
    const place = { cell_size: 0.001, lower_left: { x: 10, y: 0 }, degrees: true };
    await oranges.loadText(JSON.stringify({ ...place, grid }));
    await oranges.unfold("More options");
    await oranges.enter("Radius", "70");
    oranges.assertRefused(422);
    await oranges.press("Count in metres");
    assert.deepEqual((await oranges.figures()).slice(1), ["10", "0"]);

    await oranges.loadText(JSON.stringify(grid));
    assert.deepEqual(await oranges.figures(), ["6", "13", "0"]);
    await oranges.tab.getByText("The radius went with the last grid’s unit.").waitFor();
  });

  it("opens a maze, and an image once it has a legend", async (oranges) => {
    await oranges.loadText("S.#\n#.#\n#.E\n");
    assert.match(await oranges.text(".finding"), /The path to row 2, column 2 takes 4 steps/);

    await oranges.drop("map.pgm", Buffer.from("P2\n3 2\n255\n90 200 200\n0 0 255\n"));
    assert.match(`${await oranges.problems()}`, /greys between black and white/);
    oranges.assertRefused(422);
    await oranges.tab.getByLabel("Legend").fill("90:rotten,0:empty,other:fresh");
    await oranges.press("Try again");
    assert.deepEqual([await oranges.figures(), await oranges.problems()], [["3", "3", "0"], []]);
  });

  it("keeps a request's order of sources, its cells' shape and its small times", async (oranges) => {
    const request = { costs: true, cell_size: [1, 3], grid: [[1e-7], [1e-7], [1e-7]] };
    const places = { sources: [{ row: 2, col: 0 }, [0, 0]], targets: [[1, 0]] };
    await oranges.loadText(JSON.stringify({ ...request, ...places }));
    assert.deepEqual(await oranges.figures(), ["0.0000003", "1", "0"]);
    const answered = oranges.page.waitForResponse(/oranges$/);
    await oranges.select("Neighbours", "8, with corners");
    assert.deepEqual((await (await answered).json()).paths[0][0], { row: 2, col: 0 });
    await oranges.assertLinkAgrees();
  });

  it("lets a source be seen, aimed at and removed on a 512² map", async (oranges) => {
    await oranges.drop("map.txt", Buffer.from(`${"1".repeat(512)}\n`.repeat(512)));
    await oranges.drag([0, 0]);
    assert.equal((await oranges.figures())[1], "262,143");
    assert.match(await oranges.caption(), /^row 25\d · column 25\d · rotten at the start$/);
    assert.ok((await oranges.pixels("source")) > 50);
    await oranges.drag([3, 2]);
    assert.equal((await oranges.figures())[1], "0");

    await oranges.keys("+", "+", "+", "+", "+");
    await oranges.choose("Move");
    const side = (0.96 * 32 * (await oranges.canvas.boundingBox()).height) / 512;
    await oranges.drag([0, 0], [-10 * side, 0]);
    await oranges.choose("Rotten");
    await oranges.drag([side / 2, side / 2]);
    assert.equal(await oranges.caption(), "row 256 · column 266 · rotten at the start");
  });

  it(
    "tells fresh oranges from those that never rot, in the dark and from afar",
    async (oranges) => {
      const row = `${"1".repeat(100)}0${"1".repeat(100)}\n`;
      await oranges.loadText(`2${row.slice(1)}${row.repeat(99)}`);
      await oranges.tab.getByRole("slider").fill("0");
      assert.equal(await oranges.pixels("spared", [-120, -50, 100, 100]), 0);
      assert.ok((await oranges.pixels("spared", [20, -50, 100, 100])) > 4000);
    },
    { device: { colorScheme: "dark" } },
  );
});

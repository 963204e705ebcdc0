import assert from "node:assert/strict";
import { describe } from "node:test";
import { gzipSync } from "node:zlib";
import { RIPEN, usePlayground, whole } from "./playground.js";

const GLIDER = "x = 3, y = 3\nbo$2bo$3o!\n";

describe("the Life playground", () => {
  const it = usePlayground("life");

  it("steps, plays, pauses and restarts", async (life) => {
    assert.deepEqual(await life.figures(), ["0", "36", "36 × 9"]);
    await life.button("Step").click({ clickCount: 3 });
    await life.settle();
    assert.deepEqual((await life.figures()).slice(0, 2), ["3", "48"]);
    await life.assertCopiesAgree();
    assert.match(await life.text(".timing"), /parse \d+\.\d+ · compute \d+\.\d+ · encode .* ms/);

    await life.playUntilPast(10n);
    await life.pause();
    assert.match(await life.runCurl(), /^\{"cells".*"population":\d+,.*\n\{"done":true\}\n$/s);
    const paused = whole((await life.figures())[0]);
    await life.press("Step");
    const stepped = await life.figures();
    assert.equal(whole(stepped[0]), paused + 1n);

    await life.press("Restart");
    assert.equal((await life.figures())[0], "0");
    await life.enter("Go to generation", stepped[0]);
    assert.deepEqual(await life.figures(), stepped);
  });

  it("goes to generation 10^9, and still looks around and plays", async (life) => {
    await life.press("Go");
    assert.deepEqual(await life.figures(), [
      "1,000,000,000",
      "166,666,713",
      "250,000,018 × 250,000,005",
    ]);
    await life.assertCopiesAgree();
    const fromAfar = await life.greenPixels();
    assert.ok(fromAfar > 250 && fromAfar < 5000, `the stream of gliders has ${fromAfar} pixels`);
    await life.playUntilPast(10n ** 9n);
    await life.pause();

    // Halfway along the stream, and then at the gun.
    await life.keys(...Array(22).fill("+"));
    assert.ok((await life.pixels("cell")) > 500);
    await life.press("Origin");
    assert.ok((await life.pixels("cell")) > 36 * 80);
    assert.match(await life.text(".request pre"), /"window": \{"x":-\d\d,/);
    await life.playUntilPast(10n ** 9n + 20n);
    await life.pause();

    await life.drag([0, 0]);
    assert.match(`${await life.problems()}`, /Editing works on up to 30,000 cells/);
    await life.enter("Go to generation", "30");
    assert.deepEqual((await life.figures()).slice(0, 2), ["30", "41"]);
  });

  it("is exact past 2^53", async (life) => {
    await life.enter("Go to generation", "1e18");
    assert.deepEqual((await life.figures()).slice(0, 2), [
      "1,000,000,000,000,000,000",
      "166,666,666,666,666,713",
    ]);
    assert.ok((await life.greenPixels()) > 250);

    await life.loadText(GLIDER);
    await life.press("Fit");
    const nearOrigin = await life.pixels("cell");
    await life.enter("Go to generation", "999,999,999,999,999,996");
    await life.press("Fit");
    assert.equal(await life.pixels("cell"), nearOrigin);
    assert.equal(await life.caption(), "x 250,000,000,000,000,000 · y 250,000,000,000,000,000");
    await life.keys("Enter");
    assert.deepEqual(await life.figures(), ["0", "6", "3 × 3"]);
    await life.assertCopiesAgree();
  });

  it("draws, erases, pans and zooms", async (life) => {
    await life.press("Empty");
    await life.press("Origin");
    await life.drag([6, 6], [30, 6]);
    assert.deepEqual(await life.figures(), ["0", "3", "3 × 1"]);
    await life.press("Step");
    assert.deepEqual(await life.figures(), ["1", "3", "1 × 3"]);
    await life.drag([18, 6]);
    assert.deepEqual(await life.figures(), ["0", "2", "1 × 3"]);

    await life.choose("Move");
    await life.drag([0, 0], [-120, -24]);
    assert.equal(await life.caption(), "x 10 · y 2");
    const before = await life.pixels("cell");
    await life.page.mouse.wheel(0, -200);
    while ((await life.pixels("cell")) === before);
    assert.ok((await life.pixels("cell")) > 3 * before);
    assert.equal((await life.figures())[1], "2");
  });

  it("works by keyboard", async (life) => {
    await life.press("Empty");
    await life.keys("Enter", "ArrowDown", "Enter", "ArrowDown", "Enter", "n");
    assert.deepEqual(await life.figures(), ["1", "3", "3 × 1"]);
    await life.keys("Shift+ArrowLeft");
    assert.equal(await life.caption(), "x −10 · y 2");
    await life.page.keyboard.press("Space");
    await life.button("Pause").waitFor();
    await life.keys("Space");
    await life.button("Play").waitFor();
  });

  it("changes the rule and the topology, there and back", async (life) => {
    const glidersAt = async (generation) => {
      await life.enter("Go to generation", generation);
      const result = (await life.figures()).slice(1);
      await life.press("Restart");
      return result;
    };
    await life.press("Glider");
    await life.select("Topology", "Bounded");
    await life.enter("Width", "48");
    assert.deepEqual(await glidersAt("1000"), ["4", "2 × 2"]);
    await life.select("Topology", "Torus");
    assert.deepEqual(await glidersAt("1920"), ["5", "3 × 3"]);
    assert.equal(await life.caption(), "x 0 · y 0");

    await life.enter("Height", "4");
    assert.deepEqual(await life.values("Width", "Height"), ["48", "4"]);

    await life.select("Topology", "Infinite");
    await life.enter("Go to generation", "4000");
    assert.equal(await life.caption(), "x 1,000 · y 1,000");
    await life.enter("Rule", "seeds");
    assert.equal(await life.tab.getByLabel("Rule").inputValue(), "B2/S");
  });

  it("analyses the classics, and makes a soup", async (life) => {
    for (const [name, finding] of [
      ["Glider", /A spaceship of period 4, with 5 cells\. It moves by \(1, 1\)/],
      ["Glider gun", /A gun of period 30, gaining 5 cells in each\. .* makes:\s+1 glider/],
      ["Pulsar", /An oscillator of period 3, with 48 cells/],
      ["R-pentomino", /ash from generation 1,103, with 116 cells/],
      ["Acorn", /ash from generation 5,206, with 633 cells\.\s+41 blinker\s+34 block/],
    ]) {
      await life.press(name);
      await life.press("Analyse");
      assert.match(await life.text("#life-analysis"), finding);
    }
    await life.press("Random soup");
    assert.equal(await life.text("#life-analysis"), "");
    assert.ok(whole((await life.figures())[1]) > 1000n);
  });

  it("gives all of an oscillator's figures, and opens a symmetric soup", async (life) => {
    await life.press("Pulsar");
    await life.press("Analyse");
    const figures = (await life.text("#life-analysis")).replace(/\s+/g, " ");
    assert.match(figures, /Cells 48 to 72 Box 15 × 15 Heat 42.67 Mod 3 Volatility 0.73 Strict/);
    assert.match(figures, /Rotor 64 Stator 24 Symmetry D8 It runs the same from B3\S+ to B\S+\./);

    await life.unfold("Search soups");
    await life.select("Symmetry", "D4_+4");
    await life.enter("Soups", "1");
    await life.button("soup 0").last().click();
    await life.settle();
    assert.equal((await life.figures())[2], "32 × 32");
  });

  it("takes files gzipped, in UTF-16, as a board and from the clipboard", async (life) => {
    await life.drop("glider.rle.gz", gzipSync(GLIDER));
    assert.deepEqual(await life.figures(), ["0", "5", "3 × 3"]);
    await life.drop("block.cells", Buffer.from("\ufeff!Block\r\nOO\r\nOO\r\n", "utf16le"));
    assert.deepEqual(await life.figures(), ["0", "4", "2 × 2"]);

    const chooser = life.page.waitForEvent("filechooser");
    await life.press("Open a file…");
    await (
      await chooser
    ).setFiles({
      name: "board.csv",
      mimeType: "text/csv",
      buffer: Buffer.from("1,1,1\n0,0,0\n"),
    });
    await life.settle();
    await life.press("Step");
    assert.deepEqual(await life.figures(), ["1", "2", "1 × 2"]);

    await life.tab.locator("textarea").fill("xs6_696");
    await life.page.keyboard.press("Control+a");
    await life.page.keyboard.press("Control+x");
    await life.keys("Control+v");
    await life.tab.getByText("It does not fit the grid").waitFor();
    assert.equal((await life.figures())[1], "6");
  });

  it("downloads each format", async (life) => {
    await life.press("Glider");
    await life.press("Step");
    for (const [format, name, opening] of [
      ["RLE", "life-1.rle", /^#CXRLE Pos=0,1 Gen=1\n.*\nobo\$b2o\$bo!/],
      ["Macrocell", "life-1.mc", /^\[M2\]/],
      ["PNG", "life-1.png", /^\x89PNG/],
      ["GIF", "life-1.gif", /^GIF89a/],
    ]) {
      const file = await life.download(format);
      assert.equal(file.name, name);
      assert.match(file.bytes.toString("latin1"), opening);
      if (format !== "PNG") continue;
      const linked = await fetch(await life.copy("link"));
      assert.deepEqual(Buffer.from(await linked.arrayBuffer()), file.bytes);
    }
  });

  it("lists the named patterns, and searches them", async (life) => {
    await life.unfold("More patterns");
    await life.button("beehive").waitFor();
    await life.tab.getByLabel("Search patterns").fill("p30 gun");
    assert.match(await life.text("#life-names"), /^Gosper glider gun p30 gun · 36 cells$/);
    await life.enter("Search patterns", "penta-decathlon");
    assert.equal((await life.figures())[1], "12");
    await life.assertLinkAgrees();
    for (const [search, found] of [
      ["guns", /^Gosper glider gun/m],
      ["ships", /^glider p4 spaceship/m],
      ["still lifes", /^block/],
      ["lwss", /^lightweight spaceship/],
    ]) {
      await life.tab.getByLabel("Search patterns").fill(search);
      assert.match(await life.text("#life-names"), found);
    }
    await life.enter("Search patterns", "zzz");
    assert.equal(await life.text("#life-names"), "No pattern has that name.");
  });

  it("graphs every phase of an oscillator, however far it is run", async (life) => {
    await life.press("Pulsar");
    for (const generation of ["900", "3e9"]) {
      await life.enter("Go to generation", generation);
      await life.press("Graph");
      const points = (await life.tab.locator("polyline").getAttribute("points")).split(" ");
      assert.equal(new Set(points.slice(-10).map((point) => point.split(",")[1])).size, 3);
    }
  });

  it("graphs a run to where it settles, and keeps its peak in a long one", async (life) => {
    await life.press("R-pentomino");
    await life.press("Graph");
    await life.press("Analyse");
    assert.match(await life.text("figcaption"), /0 to 1,323\. The peak is 319, at generation 821/);
    await life.press("Go");
    await life.press("Graph");
    assert.match(await life.text("figcaption"), /logarithmic .* is 319, at generation 821/);
    assert.match(await life.tab.locator("polyline").getAttribute("points"), / 32\d,0 /);
    await life.press("Glider");
    assert.ok(await life.tab.locator("figure").isHidden());
    await life.press("Undo");
    assert.ok(await life.tab.locator("figure").isVisible());
  });

  it("searches soups, and opens a find under the rule that it was found in", async (life) => {
    await life.unfold("Search soups");
    await life.enter("Soups", "20");
    assert.match(await life.text("#life-finds"), /Longest lived\s+3,417 generations, soup 1\n/);
    await life.enter("Rule", "HighLife");
    await life.button("soup 1").last().click();
    await life.press("Analyse");
    assert.match(await life.text("#life-analysis"), /from generation 3,417, with 877 cells/);
    assert.deepEqual(await life.values("Rule"), ["B3/S23"]);
    await life.tab
      .locator("#life-finds")
      .getByRole("button", { name: "glider", exact: true })
      .click();
    await life.settle();
    assert.deepEqual(await life.figures(), ["0", "5", "3 × 3"]);
  });

  it("shows and draws many states in the rule's colours", async (life) => {
    const [head, tail, wire] = ["#0080ff", "#ffffff", "#ff8000"];
    await life.loadText("x = 5, y = 1, rule = WireWorld\nBA3C!");
    const cell = await life.pixels(head);
    const counts = async () => {
      const pixels = await Promise.all([head, tail, wire].map((colour) => life.pixels(colour)));
      return pixels.map((count) => Math.round(count / cell));
    };
    assert.deepEqual(await counts(), [1, 1, 3]);
    await life.select("State to draw", "State 3");
    await life.drag([0, 60]);
    assert.deepEqual(await counts(), [1, 1, 4]);
    await life.select("Topology", "Klein bottle");
    assert.deepEqual([(await life.figures())[1], await life.problems()], ["6", []]);
  });

  it("draws History's trail in its colour, and counts only the live cells", async (life) => {
    await life.press("Glider");
    await life.enter("Rule", "LifeHistory");
    await life.enter("Go to generation", "8");
    assert.ok((await life.pixels("#000080")) > 1000);
    await life.select("State to draw", "State 4");
    await life.drag([100, 100]);
    assert.ok((await life.pixels("#ff0000")) > 100);
    assert.equal((await life.figures())[1], "5");
  });

  it("runs B0, and is drawn on while the background lives", async (life) => {
    await life.loadText("x = 1, y = 1, rule = B0/S\no!");
    await life.press("Step");
    assert.match(await life.text(".figures"), /Generation\s+1\s+Dead cells\s+9/);
    assert.ok((await life.pixels("cell")) > 20 * (await life.pixels("well")));
    await life.drag([100, 0]);
    await life.reload();
    assert.match(await life.text(".figures"), /Generation\s+1\s+Dead cells\s+10/);

    await life.loadText("x = 1, y = 1, rule = B0/S:T4,4\no!");
    await life.press("Step");
    assert.match(await life.text(".figures"), /Population\s+7/);
    assert.ok((await life.pixels("cell")) < (await life.pixels("well")));
    await life.press("Empty");
    await life.playUntilPast(3n);
  });

  it("runs a rule table, and keeps it over a reload", async (life) => {
    await life.loadText("o!");
    await life.drop("Ripen.rule", RIPEN);
    life.assertRefused(422); // As a pattern, which is how the page learns that it is a table.
    await life.select("Topology", "Torus");
    await life.reload();
    assert.equal(await life.pixels("#010203"), 0);
    await life.press("Step");
    assert.ok((await life.pixels("#010203")) > 0);
    await life.press("Restart");
    await life.enter("Rule", "Life");
    assert.deepEqual([await life.values("Rule"), await life.problems()], [["B3/S23"], []]);
  });

  it("takes a revised table, and saves a file that brings it back", async (life) => {
    const table = "@RULE Ripen\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n";
    await life.loadText(`${table}1,0,0,0,0,2`);
    await life.loadText("A2.B!");
    await life.unfold("Search soups");
    await life.press("Search");
    assert.deepEqual(await life.problems(), ["A soup search cannot use a rule table."]);
    await life.press("Dismiss");
    await life.loadText(`${table}1,0,0,0,0,0`);
    life.assertRefused(422, 422);
    const { name, bytes } = await life.download("Macrocell");
    await life.loadText("x = 1, y = 1, rule = B3/S23\no!");
    await life.drop(name, bytes);
    await life.press("Step");
    assert.deepEqual(
      [await life.values("Rule"), await life.figures()],
      [["Ripen"], ["1", "1", "1 × 1"]],
    );
  });

  it("takes a grid from a typed suffix, and keeps its shift under another rule", async (life) => {
    await life.press("Glider");
    await life.enter("Rule", "highlife:t12+2,10");
    assert.deepEqual(await life.values("Rule", "Topology", "Width", "Height"), [
      "B36/S23",
      "torus",
      "12",
      "10",
    ]);
    await life.enter("Rule", "Life");
    assert.match(await life.text(".reply pre"), /"rule": "B3\/S23:T12\+2,10"/);
    await life.select("Topology", "Infinite");
    assert.match(await life.text(".reply pre"), /"topology": "infinite"/);
  });

  it("does not take the word rule in a remark for a rule", async (life) => {
    await life.enter("Rule", "HighLife");
    await life.loadText("#C It works under many a rule.\n3o!");
    assert.deepEqual([await life.values("Rule"), await life.problems()], [["B36/S23"], []]);
  });

  it("reads bare text in the states of the rule in force, and says which a rule lacks", async (life) => {
    await life.enter("Rule", "WireWorld");
    await life.select("Topology", "Torus");
    await life.loadText("ABC$3C!");
    assert.deepEqual(await life.figures(), ["0", "6", "3 × 2"]);
    assert.deepEqual(await life.values("Rule", "Topology"), ["WireWorld", "torus"]);
    await life.enter("Rule", "B3/S23");
    assert.match(
      `${await life.problems()}`,
      /^The board has cells in state 2, which B3\/S23 lacks/,
    );
    life.assertRefused(422);
    await life.press("Dismiss");

    await life.loadText("[[1,1],[1,0]]");
    assert.deepEqual(await life.problems(), [
      "It brings its own grid: WireWorld on a bounded grid of 2 × 2.",
    ]);
  });
});

import assert from "node:assert/strict";
import { describe } from "node:test";
import { gzipSync } from "node:zlib";
import { usePlayground } from "./playground.js";

const GLIDER = "x = 3, y = 3\nbo$2bo$3o!\n";

const whole = (figure) => BigInt(figure.replaceAll(",", ""));

async function playUntilPast(life, generation) {
  await life.button("Play").click();
  while (whole((await life.figures())[0]) <= generation) await life.page.waitForTimeout(20);
}

describe("the Life playground", () => {
  const it = usePlayground("life");

  it("steps, plays, pauses and restarts", async (life) => {
    assert.deepEqual(await life.figures(), ["0", "36", "36 × 9"]);
    await life.button("Step").click({ clickCount: 3 });
    await life.settle();
    assert.deepEqual((await life.figures()).slice(0, 2), ["3", "48"]);
    await life.assertCopiesAgree();
    assert.match(await life.text(".timing"), /parse \d+\.\d+ · compute \d+\.\d+ · encode .* ms/);

    await playUntilPast(life, 10n);
    await life.press("Pause");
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
    const fromAfar = await life.pixels("cell");
    assert.ok(fromAfar > 300 && fromAfar < 5000, `the stream of gliders has ${fromAfar} pixels`);
    await playUntilPast(life, 10n ** 9n);
    await life.press("Pause");

    // Halfway along the stream, and then at the gun.
    await life.keys(...Array(22).fill("+"));
    assert.ok((await life.pixels("cell")) > 500);
    await life.press("Origin");
    assert.ok((await life.pixels("cell")) > 36 * 80);
    assert.match(await life.text(".request pre"), /"window": \{"x":-\d\d,/);
    await playUntilPast(life, 10n ** 9n + 20n);
    await life.press("Pause");

    await life.drag([0, 0]);
    assert.match(`${await life.problems()}`, /Drawing works on up to 30,000 cells/);
    await life.enter("Go to generation", "30");
    assert.deepEqual((await life.figures()).slice(0, 2), ["30", "41"]);
  });

  it("is exact past 2^53", async (life) => {
    await life.enter("Go to generation", "1e18");
    assert.deepEqual((await life.figures()).slice(0, 2), [
      "1,000,000,000,000,000,000",
      "166,666,666,666,666,713",
    ]);
    assert.ok((await life.pixels("cell")) > 300);

    await life.loadText(GLIDER);
    const nearOrigin = await life.pixels("cell");
    await life.enter("Go to generation", "999,999,999,999,999,996");
    assert.equal(await life.pixels("cell"), nearOrigin);
    assert.equal(
      await life.text(".caption"),
      "x 250,000,000,000,000,000 · y 250,000,000,000,000,000",
    );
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
    assert.equal(await life.text(".caption"), "x 10 · y 2");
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
    assert.equal(await life.text(".caption"), "x −10 · y 2");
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
    assert.equal(await life.text(".caption"), "x 0 · y 0");

    await life.enter("Height", "4");
    assert.match(`${await life.problems()}`, /5 .*outside/);
    life.assertRefused(422);

    await life.select("Topology", "Infinite");
    await life.enter("Go to generation", "4000");
    assert.equal(await life.text(".caption"), "x 995 · y 995");
    await life.enter("Rule", "seeds");
    assert.equal(await life.half.getByLabel("Rule").inputValue(), "B2/S");
  });

  it("analyses the classics, and makes a soup", async (life) => {
    for (const [name, finding] of [
      ["Glider", /A spaceship of period 4, with 5 cells\. It moves by \(1, 1\)/],
      ["Pulsar", /An oscillator of period 3, with 48 cells/],
      ["R-pentomino", /ash from generation 1,103, with 116 cells/],
      ["Acorn", /ash from generation 5,206, with 633 cells\.\s+41 blinker\s+34 block/],
    ]) {
      await life.press(name);
      await life.press("Analyse");
      assert.match(await life.text(".finding"), finding);
    }
    await life.press("Random soup");
    assert.equal(await life.text(".finding"), "");
    assert.ok(whole((await life.figures())[1]) > 1000n);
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

    await life.half.locator("textarea").fill("xs6_696");
    await life.page.keyboard.press("Control+a");
    await life.page.keyboard.press("Control+x");
    await life.keys("Control+v");
    assert.equal((await life.figures())[1], "6");
  });

  it("downloads each format", async (life) => {
    await life.press("Glider");
    await life.press("Step");
    for (const [format, name, opening] of [
      ["RLE", "life-1.rle", /^#CXRLE Pos=-6,-5 Gen=1\n.*\nobo\$b2o\$bo!/],
      ["Macrocell", "life-1.mc", /^\[M2\]/],
      ["PNG", "life-1.png", /^\x89PNG/],
      ["GIF", "life-1.gif", /^GIF89a/],
    ]) {
      const file = await life.download(format);
      assert.equal(file.name, name);
      assert.match(file.bytes.toString("latin1"), opening);
    }
  });
});

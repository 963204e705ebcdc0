/** The forms, the figures and the board show what is in force, whatever fails or is slow. */
import assert from "node:assert/strict";
import { describe } from "node:test";
import { SIDE, usePlayground } from "./playground.js";

describe("what Life shows", () => {
  const it = usePlayground("life");

  it("keeps the rule and the grid for a new pattern, or says why not", async (life) => {
    await life.select("Topology", "Torus");
    const release = await life.hold("life");
    await life.tab.getByLabel("Rule").fill("HighLife");
    await life.button("Glider").click(); // While the rule is still on its way.
    release();
    await life.settle();
    assert.deepEqual(await life.values("Rule", "Topology"), ["B36/S23", "torus"]);
    assert.match(await life.text(".reply pre"), /"population": 5,.*"rule": "B36\/S23:T80,48"/s);

    await life.loadText("3o!");
    assert.deepEqual(await life.values("Rule", "Topology"), ["B36/S23", "torus"]);
    await life.loadText("x = 3, y = 1, rule = B2/S\n3o!");
    assert.deepEqual(await life.values("Rule", "Topology"), ["B2/S", "infinite"]);
    assert.deepEqual(await life.problems(), [
      "It brings its own rule: B2/S on the infinite plane.",
    ]);
  });

  it("centres a pattern on a grid that it fits, and wraps it", async (life) => {
    await life.press("Glider");
    await life.enter("Go to generation", "4000");
    await life.select("Topology", "Torus");
    await life.enter("Width", "10");
    await life.enter("Height", "10");
    assert.match(await life.text(".reply pre"), /"bounds": \{"x":-1,"y":-1,"width":3,"height":3\}/);
    await life.enter("Go to generation", "4040");
    assert.match(await life.text(".reply pre"), /"bounds": \{"x":-1,"y":-1,"width":3,"height":3\}/);
    await life.enter("Width", "2");
    assert.match(`${await life.problems()}`, /is 3 × 3, so it needs a grid at least that large/);
    await life.enter("Width", "1e10");
    assert.match(`${await life.problems()}`, /^A side must be a whole number from 1 to 2,000,/);
    await life.enter("Width", "0");
    await life.enter("Go to generation", "4080");
    assert.match(await life.text(".reply pre"), /"bounds": \{"x":9,"y":-1,.*:T0,10"/s);
  });

  it("runs nothing until a rule that was not applied is corrected or dismissed", async (life) => {
    const setbacks = {
      async refused() {
        await life.enter("Rule", "B9");
        life.assertRefused(422);
      },
      async failed() {
        await life.failOnce("life");
        await life.enter("Rule", "B9");
        life.assertRefused(502);
      },
      async cancelled() {
        const release = await life.hold("life");
        await life.tab.getByLabel("Rule").fill("B9");
        await life.page.keyboard.press("Enter");
        await life.press("Cancel");
        release();
      },
    };
    const nextActions = { refused: "Play", failed: "Step", cancelled: "Analyse" };
    for (const [name, setback] of Object.entries(setbacks)) {
      await setback();
      await life.press(nextActions[name]);
      assert.match(`${await life.problems()}`, /Nothing runs until you correct this/, name);
      assert.deepEqual(
        [await life.values("Rule"), (await life.figures())[0], await life.text("#life-analysis")],
        [["B9"], "0", ""],
      );
      await life.press("Dismiss");
      assert.deepEqual([await life.values("Rule"), await life.problems()], [["B3/S23"], []], name);
    }
  });

  it("tries a failed rule again on Enter", async (life) => {
    await life.failOnce("life");
    await life.enter("Rule", "HighLife");
    life.assertRefused(502);
    await life.page.keyboard.press("Enter");
    await life.settle();
    assert.deepEqual([await life.values("Rule"), await life.problems()], [["B36/S23"], []]);
  });

  it("draws a new view during long work, and owns up to one that it lacks", async (life) => {
    await life.enter("Go to generation", "1e7");
    const all = await life.greenPixels();
    await life.press("Origin");
    await life.hold("life/analyze");
    await life.button("Analyse").click();
    await life.button("Fit").click();
    await life.press("Cancel");
    assert.equal(await life.greenPixels(), all);
    await life.press("Dismiss");

    await life.failOnce("life");
    await life.press("Origin");
    life.assertRefused(502);
    await life.press("Try again");
    await life.failOnce("life");
    await life.press("Fit");
    life.assertRefused(502);
    assert.ok((await life.pixels("well")) < 100, "what was not fetched looks empty");
    await life.press("Try again");
    assert.equal(await life.greenPixels(), all);
  });

  it("says that Play waits, behind other work and for a frame", async (life) => {
    const [finishAnalysis, sendFrames] = [
      await life.hold("life/analyze"),
      await life.hold("life/frames"),
    ];
    await life.button("Analyse").click();
    await life.button("Play").click();
    await life.button("Waiting").waitFor();
    finishAnalysis();
    await life.tab.getByText("Waiting for the next frame…").waitFor();
    assert.ok(await life.button("Waiting").isVisible());
    sendFrames();
    await life.button("Pause").waitFor();
  });

  it("takes its own request back", async (life) => {
    await life.enter("Go to generation", "100");
    const [figures, command] = [await life.figures(), await life.copy("curl")];
    await life.press("Empty");
    await life.loadText(command);
    assert.deepEqual(await life.figures(), figures);
    await life.loadText('{"pattern": "glider", "generations": 9007199254740993, "output": "png"}');
    assert.equal((await life.figures())[0], "9,007,199,254,740,993");
  });
});

describe("what Oranges shows", () => {
  const it = usePlayground("oranges");

  it("draws a path out through one edge of a torus and in through the other", async (oranges) => {
    await oranges.press("Three by three");
    await oranges.choose("Path");
    await oranges.drag([SIDE, SIDE]);
    await oranges.select("Topology", "Torus");
    assert.match(await oranges.text(".finding"), /takes 2 steps/);
    const edge = 1.5 * SIDE;
    for (const [x, y, width, height] of [
      [-edge - 5, -edge, 4, 2 * edge],
      [edge + 1, -edge, 4, 2 * edge],
      [-edge, -edge - 5, 2 * edge, 4],
      [-edge, edge + 1, 2 * edge, 4],
    ]) {
      assert.ok((await oranges.pixels("path", [x, y, width, height])) > 0, `${[x, y]}`);
    }
    // The top right cell is on the path, and still has its number.
    assert.ok((await oranges.pixels("#10261f", [SIDE - 12, -SIDE - 12, 24, 24])) > 0);
  });

  it("has the colours of its downloads", async (oranges) => {
    await oranges.page.setViewportSize({ width: 1500, height: 860 });
    await oranges.loadText("2 1 1 1 1 1 0 1\n");
    for (const format of ["PNG", "GIF"]) {
      const { bytes } = await oranges.download(format);
      const colours = await oranges.page.evaluate(
        async ([data, type]) => {
          const decoder = new ImageDecoder({ data: new Uint8Array(data), type });
          await decoder.tracks.ready;
          await decoder.completed;
          const frameIndex = decoder.tracks.selectedTrack.frameCount - 1;
          const { image } = await decoder.decode({ frameIndex });
          const [width, height] = [image.displayWidth, image.displayHeight];
          const context = new OffscreenCanvas(width, height).getContext("2d");
          context.drawImage(image, 0, 0);
          const hexAt = (col) =>
            [...context.getImageData(((col + 0.5) * width) / 8, height / 2, 1, 1).data.slice(0, 3)]
              .map((part) => part.toString(16).padStart(2, "0"))
              .join("");
          return [0, 1, 5, 7].map((col) => `#${hexAt(col)}`);
        },
        [[...bytes], `image/${format.toLowerCase()}`],
      );
      for (const [i, col] of [0, 1, 5, 7].entries()) {
        const cell = [(col - 4) * SIDE, -SIDE / 2, SIDE, SIDE];
        assert.ok((await oranges.pixels(colours[i], cell)) > 2000, `${format}, column ${col}`);
      }
    }
  });

  it("answers a pasted request as the service does", async (oranges) => {
    const [figures, command] = [await oranges.figures(), await oranges.copy("curl")];
    await oranges.loadText('{"grid":[[2,0],[0,1]],"neighbors":8}');
    assert.deepEqual(await oranges.figures(), ["1", "1", "0"]);
    assert.deepEqual(await oranges.values("Neighbours"), ["8"]);
    for (const own of [command, command.slice(command.indexOf("{"), -1)]) {
      await oranges.press("Maze");
      await oranges.loadText(own);
      assert.deepEqual(
        [await oranges.figures(), await oranges.values("Neighbours")],
        [figures, ["4"]],
      );
      assert.match(await oranges.text(".finding"), /takes 38 steps/);
    }

    const request = {
      grid: "1 1 1\n1 1 1\n1 1 1",
      sources: [
        [0, 0],
        [-1, 0, 0.5],
      ],
      neighbors: 8,
      diagonal: "sqrt2",
      until: 2,
    };
    await oranges.loadText(JSON.stringify(request));
    const url = new URL("oranges", oranges.page.url());
    const reply = await (
      await fetch(url, { method: "POST", body: JSON.stringify(request) })
    ).json();
    assert.deepEqual(await oranges.figures(), ["−1", `${reply.rotted}`, `${reply.fresh}`]);
    assert.deepEqual(await oranges.values("A diagonal", "Stop at"), ["sqrt2", "2"]);
  });

  it("does not call a cell out of reach because the spread was stopped", async (oranges) => {
    await oranges.unfold("More options");
    await oranges.enter("Stop at", "5");
    assert.match(await oranges.text(".finding"), /has not reached row 1, column 27 by then/);
    assert.match(await oranges.text(".figures"), /Still fresh/);
    await oranges.enter("Stop at", "soon");
    assert.match(`${await oranges.problems()}`, /^The minute to stop at must be .*, not “soon”/);
    oranges.assertRefused(422);
  });

  it("shows no old answer while a new one is slow", async (oranges) => {
    await oranges.press("Three by three");
    await oranges.choose("Path");
    await oranges.drag([SIDE, SIDE]);
    const release = await oranges.hold("oranges");
    await oranges.stroke([0, -SIDE]);
    await oranges.tab.getByText("Spreading the rot…").waitFor();
    assert.deepEqual(
      [await oranges.figures(), await oranges.text(".finding")],
      [["–", "–", "–"], ""],
    );
    await oranges.button("Play").click();
    await oranges.button("Waiting").waitFor();
    release();
    await oranges.tab.getByText("The path to row 0, column 1 takes 1 step.").waitFor();
  });
});

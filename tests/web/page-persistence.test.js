/** No work is lost: not to a slip of the hand, a failure, a reload or a link. */
import assert from "node:assert/strict";
import { describe } from "node:test";
import { deflateSync } from "node:zlib";
import { SIDE, noise, usePlayground } from "./playground.js";

const RELEASED_LINKS = {
  life: "#life=eJzNT01LAzEQ_SthvKjksJuCSE5-UDy4WljryRWJdtgNuDMliVtL6X83Hz15EL3JEPLemzcP3g484gr0DtYmBHQEGp7u1LM47h1PeNLRUStau0bSt-en8izypbhoH5t5UQtfXl418wzpxQcT0OtZoWj74ZXdwLzSE9M9foyGypXfjiMGZ6OZmDBrtawOo0ry9aJZtA8ZK1HHF3NrUeWpO1LfYdx1NEu-RDuCvQTizZ8K3qS4_1NT_aamhB4JnQmWyceKVSo-8Iip-WcWJGwPv38z73GhquiZLG5-9uy_ADjWnsE",
  oranges:
    "#oranges=eJwVyjsKwCAQBcC7vHoLkyp4lcVGXIwQXOOnCOLdk5QDM1HlHtI67ESsKcAy72QcsaHNuUXQ0pPm9ocsKZ5e64eD0LXopfGBhdeRgwSs9QJSAht8",
};

describe("work in Life", () => {
  const it = usePlayground("life");
  const stateOf = async (life) => [
    await life.figures(),
    await life.values("Rule", "Topology"),
    await life.caption(),
    await life.pixels("cell"),
  ];

  it("is undone and redone, one action at a time", async (life) => {
    assert.ok(await life.button("Undo").isDisabled());
    const states = [await stateOf(life)];
    for (const act of [
      () => life.playUntilPast(5n).then(() => life.pause()),
      () => life.enter("Rule", "HighLife"),
      () => life.select("Topology", "Torus"),
      () => life.drag([0, 100], [40, 100]),
      () => life.press("Pulsar"),
    ]) {
      await act();
      states.push(await stateOf(life));
    }
    for (const state of states.slice(0, -1).reverse()) {
      await life.press("Undo");
      assert.deepEqual(await stateOf(life), state);
    }
    await life.button("Redo").focus();
    for (const state of states.slice(1)) {
      await life.page.keyboard.press("Control+Shift+z");
      await life.settle();
      assert.deepEqual(await stateOf(life), state);
    }
    assert.ok(await life.button("Redo").isDisabled());
  });

  it("survives a reload and travels in a link, with the start of its run", async (life) => {
    await life.press("Acorn");
    await life.select("Topology", "Torus");
    await life.playUntilPast(5n);
    await life.pause();
    await life.press("Zoom in");
    const state = await stateOf(life);
    await life.reload();
    assert.deepEqual(await stateOf(life), state);

    const other = await life.visitAfresh(await life.share());
    assert.deepEqual(await stateOf(other), state);
    await other.press("Restart");
    assert.deepEqual(await other.figures(), ["0", "7", "7 × 3"]);
  });

  it("survives a reload that sets out while the address is being written", async (life) => {
    const gun = await life.share();
    await life.press("Glider");
    await life.share();
    await life.page.evaluate((older) => history.replaceState(null, "", older), gun);
    await life.reload();
    assert.equal((await life.figures())[1], "5");
  });

  it("follows in the address, and a link opened over it can be undone", async (life) => {
    const gun = await life.share();
    await life.press("Glider");
    await life.page.waitForURL((url) => url.href !== gun);
    await life.page.goto(gun);
    await life.tab.getByText("36 × 9").waitFor();
    await life.press("Undo");
    assert.equal((await life.figures())[1], "5");

    const other = await life.visitAfresh(gun.slice(0, -9));
    assert.match(`${await other.problems()}`, /This link is damaged/);
    await other.press("Start afresh");
    assert.equal((await other.figures())[1], "36");
  });

  it("opens the links that version 1.1.0 wrote", async (life) => {
    const address = (link) => new URL(link, life.page.url()).href;
    const table = await life.visitAfresh(address(RELEASED_LINKS.life));
    assert.deepEqual(
      [await table.figures(), await table.values("Rule", "Topology", "Width", "Height")],
      [
        ["1", "2", "3 × 1"],
        ["Ripen", "klein", "8", "6"],
      ],
    );
    assert.ok((await table.pixels("#010203")) > 0);
    const oranges = await life.visitAfresh(address(RELEASED_LINKS.oranges));
    assert.deepEqual(
      [await oranges.figures(), await oranges.values("Neighbours")],
      [["1", "1", "0"], ["8"]],
    );
  });

  it("outlasts a link that cannot be opened", async (life) => {
    await life.press("Acorn");
    const own = await life.share();
    const linkTo = (state) =>
      own.replace(/=.*/, `=${deflateSync(JSON.stringify(state)).toString("base64url")}`);
    for (const [address, message] of [
      [own.slice(0, -9), "This link is damaged."],
      [
        linkTo({ seed: { pattern: "<img src=x>" } }),
        /^This link cannot be opened\. .*'<img src=x>'/,
      ],
      [linkTo({ seed: { pattern: "o!" }, view: { x: { toString: 1 } } }), "This link is damaged."],
      [linkTo({ padding: " ".repeat(40e6) }), "It unpacks to more than 33,554,432 bytes."],
    ]) {
      await life.page.goto(address);
      await life.tab.getByText(message).waitFor();
      await life.page.waitForURL(own);
      await life.reload();
      assert.deepEqual(await life.figures(), ["0", "7", "7 × 3"]);
    }
    life.assertRefused(400);

    await life.page.goto(own.replace("#", "?again#").slice(0, -9));
    await life.tab.getByText("This link is damaged.").waitFor();
    assert.deepEqual(await life.figures(), ["0", "7", "7 × 3"]);
  });

  it("comes back on Undo after a link that loaded the page anew", async (life) => {
    const gun = await life.share();
    await life.press("Acorn");
    await life.share();
    const release = await life.hold("life");
    await life.page.goto(gun.replace("#", "?again#"));
    await life.page.keyboard.press("Control+z"); // With nothing to undo, it must not stop the link.
    release();
    await life.tab.getByText("36 × 9").waitFor();
    await life.press("Undo");
    assert.deepEqual(await life.figures(), ["0", "7", "7 × 3"]);
  });

  it("is not changed by a click off the grid, or by a drag from afar", async (life) => {
    await life.select("Topology", "Bounded");
    await life.press("Step");
    const state = await stateOf(life);
    await life.drag([-400, 0]);
    assert.deepEqual(await stateOf(life), state);

    await life.keys("-", "-", "-");
    const fromAfar = await stateOf(life);
    await life.drag([0, 0], [20, 10]);
    assert.deepEqual(await stateOf(life), fromAfar);
    assert.match(`${await life.problems()}`, /Zoom in to draw/);
  });

  it("is saved only in a form that opens again", async (life) => {
    await life.enter("Go to generation", "1e8");
    const figures = await life.figures();
    await life.press("RLE");
    assert.match(`${await life.problems()}`, /too large to open again/);
    const { name, bytes } = await life.download("Save as Macrocell");
    await life.press("Empty");
    await life.drop(name, bytes);
    assert.deepEqual(await life.figures(), figures);
  });
});

describe("work in Oranges", () => {
  const it = usePlayground("oranges");

  it("is undone, redone, reloaded and shared, beside the other tab's", async (oranges) => {
    await oranges.press("Three by three");
    await oranges.choose("Empty");
    await oranges.drag([-SIDE, 0], [SIDE, 0]);
    await oranges.select("Topology", "Torus");
    const stateOf = async (tab) => [...(await tab.figures()), ...(await tab.values("Topology"))];
    await oranges.keys("Control+z");
    assert.deepEqual(await stateOf(oranges), ["−1", "2", "2", "bounded"]);
    await oranges.keys("Control+z");
    assert.deepEqual(await stateOf(oranges), ["4", "6", "0", "bounded"]);
    await oranges.keys("Control+y", "Control+y");
    const state = ["2", "4", "0", "torus"];
    assert.deepEqual(await stateOf(await oranges.visitAfresh(await oranges.share())), state);

    const { page } = oranges;
    await page.getByRole("link", { name: "Life" }).click();
    await oranges.press("Glider");
    await oranges.reload();
    assert.equal((await oranges.figures())[1], "5");
    await page.getByRole("link", { name: "Oranges" }).click();
    await page.getByText("Every orange has rotted").waitFor();
    assert.deepEqual(await stateOf(oranges), state);
  });

  it("survives a reload when it is too large for a link, and is shared as a file", async (oranges) => {
    await oranges.drop("noise.txt", noise(400, 400, "012"));
    await oranges.select("Topology", "Torus");
    await oranges.choose("Empty");
    await oranges.drag([-50, 0], [50, 0]);
    const figures = await oranges.figures();
    await oranges.page.getByRole("button", { name: "Share" }).click();
    const { name, bytes } = await oranges.download("Save it as a file");
    assert.equal(new URL(oranges.page.url()).hash, "#oranges");
    await oranges.reload();
    assert.deepEqual(await oranges.figures(), figures);
    await oranges.press("Maze");
    await oranges.press("Reset the options");
    await oranges.drop(name, bytes);
    assert.deepEqual(await oranges.figures(), figures);
  });

  it("survives a reload with an option that the service refuses", async (oranges) => {
    await oranges.press("Three by three");
    await oranges.unfold("More options");
    await oranges.enter("A diagonal’s length", "long");
    await oranges.keys();
    await oranges.reload();
    oranges.assertRefused(422, 422);
    assert.match(`${await oranges.problems()}`, /^The diagonal’s length must be/);
    await oranges.enter("A diagonal’s length", "2");
    await oranges.keys();
    assert.deepEqual(await oranges.figures(), ["4", "6", "0"]);
  });

  it("can be tried again after a failure, and after Cancel", async (oranges) => {
    await oranges.failOnce("oranges");
    await oranges.press("Three by three");
    oranges.assertRefused(502);
    assert.deepEqual(await oranges.figures(), ["–", "–", "–"]);
    assert.ok(await oranges.button("Play").isDisabled());
    await oranges.press("Try again");
    assert.deepEqual([await oranges.figures(), await oranges.problems()], [["4", "6", "0"], []]);

    const release = await oranges.hold("oranges");
    await oranges.stroke([SIDE, SIDE]);
    await oranges.press("Cancel");
    release();
    await oranges.press("Try again");
    assert.deepEqual(await oranges.figures(), ["2", "5", "0"]);
  });

  it("is pasted after a click on a tool", async (oranges) => {
    await oranges.choose("Empty");
    await oranges.paste("2 1 1\n");
    await oranges.tab.getByText("after 2 minutes").waitFor();
  });
});

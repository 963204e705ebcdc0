/** An edit is state, and a side job ends in its result or a word, whatever else is going on. */
import assert from "node:assert/strict";
import { describe } from "node:test";
import { PHONE, SIDE, usePlayground } from "./playground.js";

const OFFLINE = "Failed to load resource: net::ERR_INTERNET_DISCONNECTED";

for (const [screen, device] of Object.entries({ desktop: undefined, phone: PHONE })) {
  describe(`an edit of Life on a ${screen}`, () => {
    const define = usePlayground("life");
    const it = (name, body) => define(name, body, { device });
    const population = async (life) => (await life.figures())[1];

    it("stays when a search or a jump is cancelled", async (life) => {
      await life.hold("life/soups");
      await life.unfold("Search soups");
      await life.button("Search").click();
      await life.stroke([0, 80]);
      assert.equal(await population(life), "37");
      await life.press("Cancel");
      assert.deepEqual(await life.problems(), ["Searching soups was cancelled."]);

      await life.page.route("**/life", (call) =>
        call.request().postDataJSON().generations > 0 ? undefined : call.continue(),
      );
      await life.button("Go").click();
      await life.stroke([40, 80]);
      await life.press("Cancel");
      assert.deepEqual((await life.figures()).slice(0, 2), ["0", "38"]);
      await life.press("Undo");
      await life.press("Redo");
      assert.equal(await population(life), "38");
    });

    it("is made, undone and redone while the service is down", async (life) => {
      await life.press("Empty");
      await life.press("Origin");
      await life.page.context().setOffline(true);
      for (const x of [6, 18, 30]) await life.drag([x, 66]);
      await life.press("Undo");
      assert.equal(await population(life), "2");
      await life.press("Redo");
      assert.match(`${await life.problems()}`, /connection to the service failed/);
      life.assertRefused(...Array(5).fill(OFFLINE));
      await life.page.context().setOffline(false);

      const other = await life.visitAfresh(await life.share());
      assert.deepEqual(await other.figures(), ["0", "3", "3 × 1"]);
      await life.press("Try again");
      assert.deepEqual(await life.problems(), []);
      await life.press("Step");
      assert.deepEqual([await life.figures(), await life.problems()], [["1", "3", "1 × 3"], []]);
    });
  });
}

describe("work beside other work in Life", () => {
  const it = usePlayground("life");

  it("takes a slow step and a slow rule from the board as it was edited", async (life) => {
    await life.press("Empty");
    await life.press("Origin");
    const release = await life.hold("life");
    await life.button("Step").click();
    await life.type("Rule", "HighLife");
    await life.stroke([6, 6], [30, 6]);
    release();
    await life.settle();
    assert.deepEqual(
      [await life.figures(), await life.values("Rule")],
      [["1", "3", "1 × 3"], ["B36/S23"]],
    );
  });

  it("delivers a download past Cancel and past a new pattern", async (life) => {
    for (const interrupt of ["Cancel", "Glider"]) {
      await life.press("Glider gun");
      await life.page.route("**/life", () => {}, { times: 1 });
      await life.button("Go").click();
      await life.tab.getByText("Going to generation").waitFor();
      await life.button("RLE").click();
      const [saved] = await Promise.all([
        life.page.waitForEvent("download"),
        life.button(interrupt).first().click(),
      ]);
      await life.settle();
      assert.equal(saved.suggestedFilename(), "life-0.rle");
      assert.match(`${await (await saved.createReadStream()).toArray()}`, /x = 36, y = 9/);
    }
  });

  it("keeps a side job's failure until it is dealt with", async (life) => {
    await life.failOnce("life/frames");
    await life.press("GIF");
    life.assertRefused(502);
    await life.press("Pulsar");
    assert.deepEqual(await life.problems(), ["The service answered with status 502."]);
    assert.equal((await life.download("Try again")).name, "life-0.gif");
    assert.deepEqual(await life.problems(), []);
  });

  it("lists the patterns during long work", async (life) => {
    await life.hold("life");
    await life.button("Go").click();
    await life.unfold("More patterns");
    await life.button("beehive").waitFor();
    await life.press("Cancel");
    assert.ok(await life.button("beehive").isVisible());
  });
});

describe("work beside other work in Oranges", () => {
  const it = usePlayground("oranges");

  it("shows a request only beside its own reply", async (oranges) => {
    await oranges.press("Three by three");
    let held;
    await oranges.page.route("**/oranges", (call) => (held = call), { times: 1 });
    await oranges.button("GIF").click();
    await oranges.stroke([SIDE, SIDE]);
    await oranges.tab.getByText("after 2 minutes").waitFor();
    await Promise.all([oranges.page.waitForEvent("download"), held.continue()]);
    assert.match(await oranges.text(".request pre"), /"include": \["times"/);
    assert.match(await oranges.text(".reply pre"), /"minutes": 2/);
  });

  it("keeps both an option that is typed and the click that leaves its field", async (oranges) => {
    await oranges.press("Three by three");
    await oranges.unfold("More options");
    await oranges.type("Stop at", "1");
    await oranges.drag([SIDE, SIDE]);
    assert.deepEqual(await oranges.figures(), ["−1", "3", "2"]);
  });
});

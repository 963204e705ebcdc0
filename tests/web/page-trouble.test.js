/** The playground when things are slow, refused, hostile or gone. */
import assert from "node:assert/strict";
import { describe } from "node:test";
import { usePlayground } from "./playground.js";

const MARKUP = `<img src=x onerror=alert(1)>'"$(exit 7)`;

describe("the playground in trouble", () => {
  const it = usePlayground("life");

  it(
    "shows long work, and cancelling frees the service",

    async (life) => {
      await life.press("Random soup");
      await life.enter("Rule", "B2/S"); // Chaos that grows for ever.
      const before = await life.figures();
      await life.button("Go").click();
      await life.tab.getByText("Going to generation 1,000,000,000…").waitFor();
      await life.press("Cancel");
      assert.deepEqual(
        [await life.figures(), await life.problems()],
        [before, ["Going to generation 1,000,000,000 was cancelled."]],
      );
      assert.ok(await life.button("Cancel").isHidden());

      await life.enter("Go to generation", "300"); // Needs the only worker.
      assert.equal((await life.figures())[0], "300");
    },
    { flags: ["--workers", "1", "--timeout", "600"] },
  );

  it(
    "asks for the token until it is right, and never shows it",

    async (life) => {
      const dialog = life.page.getByRole("dialog");
      await dialog.getByRole("button", { name: "Not now" }).click();
      await life.settle();
      assert.match(`${await life.problems()}`, /does nothing without its token/);

      await life.button("Try again").click();
      await dialog.getByLabel("Token").fill("wrong");
      await life.page.keyboard.press("Enter");
      await dialog.getByText("That token was refused").waitFor();
      await dialog.getByLabel("Token").fill("s3cret");
      await life.page.keyboard.press("Enter");
      await life.settle();
      life.assertRefused(401, 401);
      assert.deepEqual(await life.figures(), ["0", "36", "36 × 9"]);

      await life.press("Step");
      assert.equal((await life.figures())[0], "1");
      assert.doesNotMatch((await life.copy("curl")) + (await life.copy("fetch")), /s3cret/);
      assert.doesNotMatch((await life.copy("link")) + (await life.share()), /s3cret/);
      assert.deepEqual(await life.page.evaluate(() => [localStorage.length, document.cookie]), [
        0,
        "",
      ]);
      await life.press("Glider");
      await life.assertCopiesAgree({ env: { ...process.env, GROVE_TOKEN: "s3cret" } });
    },
    { env: { GROVE_TOKEN: "s3cret" }, settles: false },
  );

  it(
    "offers a guest the token's field at a guest's limit",
    async (life) => {
      await life.drop("long.rle", `${"#C filler\n".repeat(1000)}3o!`);
      life.assertRefused(413);
      await life.button("Enter a token").click();
      await life.page.getByLabel("Token", { exact: true }).fill("s3cret");
      await life.page.keyboard.press("Enter");
      await life.press("Try again");
      assert.deepEqual(await life.figures(), ["0", "3", "3 × 1"]);
    },
    { env: { GROVE_TOKEN: "s3cret" }, flags: ["--guest-timeout", "5", "--max-body", "64K"] },
  );

  it("puts a problem beside its input, and keeps hostile text as text", async (life) => {
    const beside = (heading) =>
      life.tab
        .locator(".side section", { hasText: heading })
        .getByRole("alert")
        .locator("span")
        .textContent();
    const images = () => life.page.locator("img").count();
    const imagesBefore = await images();

    await life.enter("Rule", MARKUP);
    assert.match(await beside("Topology"), /<img src=x/);
    assert.match(JSON.parse(await life.runCurl()).detail, /<img src=x/);
    await life.loadText(`x = 3, y = 3\nbo$\n${MARKUP}`);
    assert.match(await beside("Load text"), /^Line 3, column 1/);
    life.assertRefused(422, 422, 400);
    await life.button("Dismiss").last().click();

    await life.enter("Go to generation", MARKUP);
    assert.match(`${await life.problems()}`, /Type a whole number/);
    assert.deepEqual(await life.figures(), ["0", "36", "36 × 9"]);

    await life.drop(MARKUP, Buffer.from("3o!"));
    assert.match(await life.text(".request pre"), /<img src=x/);
    await life.loadText(`#C ${MARKUP}\t\\n\n3o!`);
    await life.assertCopiesAgree();
    assert.equal(await images(), imagesBefore);
  });

  it("keeps what is typed while the last change is under way", async (life) => {
    const release = await life.hold("life");
    await life.tab.getByLabel("Topology").selectOption("torus");
    await life.tab.getByLabel("Width").fill("100");
    release();
    await life.settle();
    await life.page.keyboard.press("Enter");
    await life.settle();
    assert.match(await life.text(".reply pre"), /"rule": "B3\/S23:T100,48"/);
  });

  it("says so when the service is gone", async (life) => {
    await life.page.context().setOffline(true);
    await life.press("Step");
    assert.match(`${await life.problems()}`, /connection to the service failed/);
    life.assertRefused("Failed to load resource: net::ERR_INTERNET_DISCONNECTED");
    await life.page.context().setOffline(false);
    await life.press("Step");
    assert.deepEqual([(await life.figures())[0], await life.problems()], ["1", []]);
  });

  it("copies without the clipboard API, as on plain HTTP", async (life) => {
    await life.page.evaluate(() => delete Clipboard.prototype.writeText);
    await life.assertCopiesAgree();
  });

  it(
    "never sends or shows a token that is pasted in the wrong place",
    async (life) => {
      const sent = [];
      life.page.on("request", (request) => sent.push(request.url() + request.postData()));
      const dialog = life.page.getByRole("dialog");
      await dialog.getByRole("heading").click(); // The field loses the focus.
      await life.paste("s3cret");
      assert.equal(await dialog.getByLabel("Token").inputValue(), "s3cret");
      await dialog.getByRole("button", { name: "Not now" }).click();
      await life.settle();

      await life.canvas.focus();
      await life.paste("s3cret");
      await dialog.getByLabel("Token").fill("s3cret");
      await life.page.keyboard.press("Enter");
      await life.settle();
      assert.match(`${await life.problems()}`, /holds the service’s token, so it was not sent/);
      await life.press("Glider");
      await life.enter("Rule", "Bearer s3cret");
      assert.match(`${await life.problems()}`, /holds the service’s token/);
      assert.doesNotMatch(sent + (await life.page.locator("body").textContent()), /s3cret/);
      life.assertRefused(401);
    },
    { env: { GROVE_TOKEN: "s3cret" }, settles: false },
  );

  it(
    "keeps a token that is typed as an option out of the address",
    async (playground) => {
      await playground.page.getByLabel("Token", { exact: true }).fill("s3cret");
      await playground.page.keyboard.press("Enter");
      await playground.settle();
      await playground.page.getByRole("link", { name: "Oranges" }).click();
      await playground.press("Three by three");
      const address = await playground.share();
      await playground.unfold("More options");
      await playground.enter("Stop at", "s3cret");
      assert.match(`${await playground.problems()}`, /holds the service’s token/);
      assert.deepEqual(
        [await playground.values("Stop at"), await playground.share()],
        [[""], address],
      );
      playground.assertRefused(401);
    },
    { env: { GROVE_TOKEN: "s3cret" }, settles: false },
  );

  it(
    "words each refusal for the page, and drops it at the next action",
    async (life) => {
      const said = [];
      const note = async () => said.push(...(await life.problems()));
      await life.enter("Rule", "NoSuchRule").then(note);
      await life.press("Dismiss");
      await life.drop("photo.jpg", [0xff, 0xd8, 0xff, 0xe0, 0, 16]).then(note);
      await life.loadText("x = 9, y = 1, rule = B3/S23:P4,4\n9o!").then(note);
      await life.loadText("glidder").then(note);
      await life.loadText('{"cells": 7}').then(note);
      await life.drop("cut.gz", Buffer.from([0x1f, 0x8b, 8, 0])).then(note);
      await life.drop("long.rle", Buffer.alloc(70_000, "o")).then(note);
      await life.enter("Go to generation", "1e5").then(note);
      assert.equal(said.length, 8);
      for (const text of said) assert.doesNotMatch(text, /`|--|curl|window|:P\d|\/life|output/);
      assert.match(said[1], /JPEG image\. Open a pattern file/);
      life.assertRefused(422, 422, 422, 400, 422, 400, 413, 422);
      await life.press("Step");
      assert.deepEqual(await life.problems(), []);
    },
    { flags: ["--max-body", "64K", "--max-reply", "64K"] },
  );

  it("keeps Play where it is while messages and findings come and go", async (life) => {
    const place = () => life.button("Play").boundingBox();
    const before = await place();
    await life.enter("Go to generation", "soon");
    assert.deepEqual(await place(), before);
    await life.enter("Go to generation", "1e18");
    await life.select("Topology", "Torus");
    await life.unfold("More patterns");
    await life.button("beehive").waitFor();
    await life.page.evaluate(() => scrollTo(0, 0));
    assert.deepEqual(await place(), before);
  });
});

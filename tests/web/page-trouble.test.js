/** The playground when things are slow, refused, hostile, gone or cramped. */
import assert from "node:assert/strict";
import { describe } from "node:test";
import { usePlayground } from "./playground.js";

const MARKUP = `<img src=x onerror=alert(1)>'"$(exit 7)`;
const PHONE = {
  viewport: { width: 360, height: 740 },
  hasTouch: true,
  isMobile: true,
  colorScheme: "dark",
};

describe("the playground in trouble", () => {
  const it = usePlayground("life");

  it(
    "shows long work, and cancelling frees the service",

    async (life) => {
      await life.press("Random soup");
      await life.enter("Rule", "B2/S"); // Chaos that grows for ever.
      const before = await life.figures();
      await life.button("Go").click();
      await life.half.getByText("Going to generation 1,000,000,000…").waitFor();
      await life.press("Cancel");
      assert.deepEqual([await life.figures(), await life.problems()], [before, []]);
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
      assert.match(`${await life.problems()}`, /token is missing/);

      await life.button("Random soup").click();
      await dialog.getByLabel("Token").fill("wrong");
      await life.page.keyboard.press("Enter");
      await dialog.getByText("That token was refused").waitFor();
      await dialog.getByLabel("Token").fill("s3cret");
      await life.page.keyboard.press("Enter");
      await life.settle();
      life.assertRefused(401, 401, 401);

      await life.press("Step");
      assert.equal((await life.figures())[0], "1");
      assert.doesNotMatch((await life.copy("curl")) + (await life.copy("fetch")), /s3cret/);
      await life.press("Glider");
      await life.assertCopiesAgree({ env: { ...process.env, GROVE_TOKEN: "s3cret" } });
    },
    { env: { GROVE_TOKEN: "s3cret" }, settles: false },
  );

  it("puts a problem beside its input, and keeps hostile text as text", async (life) => {
    const beside = (heading) =>
      life.half.locator(".side section", { hasText: heading }).getByRole("alert").textContent();
    const images = () => life.page.locator("img").count();
    const imagesBefore = await images();

    await life.enter("Rule", MARKUP);
    assert.match(await beside("Topology"), /<img src=x/);
    assert.equal(JSON.parse(await life.runCurl()).detail, await beside("Topology"));
    await life.loadText(`x = 3, y = 3\nbo$\n${MARKUP}`);
    assert.match(await beside("Load text"), /^Line 3, column 1/);
    assert.equal((await life.problems()).length, 1);
    life.assertRefused(422, 400);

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
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await life.page.route("**/life", (route) => held.then(() => route.continue()));
    await life.half.getByLabel("Topology").selectOption("torus");
    await life.half.getByLabel("Width").fill("100");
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
    "fits a dark phone, and takes a tap and a pinch",

    async (phone) => {
      const { page } = phone;
      const assertFits = async () =>
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
      assert.equal(
        await page.evaluate(() => getComputedStyle(document.body).backgroundColor),
        "rgb(16, 20, 18)",
      );
      await phone.canvas.tap();
      await phone.settle();
      assert.equal((await phone.figures())[1], "37");

      const { x, y, width, height } = await phone.canvas.boundingBox();
      const touch = await page.context().newCDPSession(page);
      const before = await phone.pixels("cell");
      for (const [type, gap] of [["touchStart", 100], ["touchMove", 50], ["touchEnd"]]) {
        const touchPoints = gap
          ? [-gap, gap].map((dx) => ({ x: x + width / 2 + dx, y: y + height / 2 }))
          : [];
        await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
      await phone.settle();
      assert.ok((await phone.pixels("cell")) < before / 2);
      assert.equal((await phone.figures())[1], "37");

      await phone.enter("Go to generation", "1e18");
      await assertFits();
      await page.getByRole("link", { name: "Oranges" }).tap();
      await page.getByText("will never rot").waitFor();
      await assertFits();
      assert.equal(
        await page.getByRole("link", { name: "openapi.yaml" }).getAttribute("href"),
        "openapi.yaml",
      );
    },
    { device: PHONE },
  );
});

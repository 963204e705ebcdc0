/** <grove-life>: plays a run from a reel, which it fills a batch at a time. */
import { paintScene } from "../life/paint.js";
import { gridOf, ruleOf } from "../life/rule.js";
import { batchOfScenes, suits, wouldFlash } from "../life/scene.js";
import { cellCount, summaryOf } from "../life/world.js";
import { button, showPlaying } from "../shared/dom.js";
import { counted, grouped } from "../shared/numbers.js";
import { centred, clamp, grown, moved } from "../shared/rect.js";
import { Reel, weightOf } from "./reel.js";
import { Viewer, part } from "./viewer.js";

/** @import { Scene } from "../life/scene.js" */
/** @import { World } from "../life/world.js" */
/** @import { Client, Schemas } from "../shared/client.js" */
/** @import { Input } from "./input.js" */
/** @typedef {ReturnType<typeof settingsOf>} Settings */

const LENS = { least: 2 ** -56, most: 64, mostWhenFitting: 24, fill: 0.88 };
const LEAST_ROOM = 9n;
const USUAL_DELAY_MS = 80n;
/** A batch has as many scenes as come to this weight, within these bounds. */
const [BATCH_WEIGHT, LEAST_SCENES, MOST_SCENES] = [50_000, 8, 240];
/** The service runs no more in one call. */
const MOST_GENERATIONS = 10n ** 18n;
/** Fit makes room for this many scenes of a run that does not repeat. */
const SCENES_FITTED = 60;
/** Beyond this many cells, only those near the view are fetched. */
const MOST_UNSEEN = 500n;

/**
 * Takes the options of /life/frames that are about showing a run. The rest are the service's.
 * @param {Input} input
 */
function settingsOf(input) {
  input.refuse(["output", "include", "scale", "pixels", "margin", "comments"]);
  const colours = input.take("colors", /^(#?([\da-f]{3}){1,2}\s*(,\s*|$))+$/i, "hex colours");
  const window = input.take("window", /^(-?\d+ *, *){2}[1-9]\d* *, *[1-9]\d*$/, "x,y,width,height");
  const [x, y, width, height] = window?.split(",").map(BigInt) ?? [];
  return {
    from: input.takeWhole("from", 0n) ?? 0n,
    every: input.takeWhole("every", 1n) ?? 1n,
    generations: input.takeWhole("generations", 0n),
    delay: Number(input.takeWhole("delay", 1n) ?? USUAL_DELAY_MS),
    loop: input.takeSwitch("loop"),
    gridlines: input.takeSwitch("gridlines"),
    colours: colours?.match(/[\da-f]+/gi)?.map((digits) => `#${digits}`),
    window: window ? { x, y, width, height } : undefined,
  };
}

/**
 * Has the service read the input.
 * @param {Client} client
 * @param {Input} input
 * @param {Settings} settings
 */
async function open(client, input, { from, colours, window }) {
  const body = input.asForm({ generations: from, output: "macrocell", include: "setup" });
  /** @type {Required<Schemas["LifeReply"]>} */
  const reply = await client.json({ path: "life", body });
  const [rule, summary, { extent, pattern }] = [ruleOf(reply), summaryOf(reply), reply];
  rule.colours &&= rule.colours.map((usual, state) => colours?.[state] ?? usual);
  // A board counts from its corner, but the file that it has become counts from its middle.
  const grid = gridOf(rule);
  const [dx, dy] = extent ? [grid.x - BigInt(extent.x), grid.y - BigInt(extent.y)] : [0n, 0n];
  const bounds = summary.bounds && moved(summary.bounds, [dx, dy]);
  /** @type {World} */
  const seed = { ...summary, bounds, rule, pattern, ahead: 0n, fileNamesRule: true };
  return { seed, window: window && moved(window, [dx, dy]) };
}

export class LifeViewer extends Viewer {
  /** @type {{ input: Input, settings: Settings } | undefined} */
  #asked;
  /** @type {Awaited<ReturnType<typeof open>> | undefined} */
  #opened;
  #reel = new Reel(true);
  /** @type {Scene | undefined} */
  #scene;
  /** The next batch is fetched when no more scenes than this are ready. */
  #reserve = 0;
  #isPlaying = false;
  /** Presses of Step whose scenes have not been shown yet. */
  #stepsOwed = 0;
  #due = 0;
  #frame = 0;

  /** @param {HTMLElement} host */
  constructor(host) {
    super(host, { name: "life", label: "Life board", lens: LENS });
    this.playButton.onclick = () => this.setPlaying(!this.#isPlaying);
    const restart = button("Restart", () => {
      this.#rewind();
      this.fit();
    });
    this.addControls(restart, part("span", "gap"));
  }

  clear() {
    this.#asked = this.#opened = this.#scene = undefined;
    this.#reel = new Reel(true);
    this.#stepsOwed = 0;
    this.setPlaying(false);
  }

  /** @param {Input} input */
  load(input) {
    const settings = settingsOf(input);
    this.#asked = { input, settings };
    this.#reel = this.#newReel();
    this.linkTo(input.asLink("pattern", settings.from ? { generations: `${settings.from}` } : {}));
  }

  /** A last step that is shorter than `every` is no part of any cycle. */
  #newReel() {
    const { generations = 0n, every = 1n } = this.#asked?.settings ?? {};
    return new Reel(generations % every === 0n);
  }

  /**
   * @param {World} world
   * @returns {bigint | undefined} The generations that follow it, if the run has an end.
   */
  #leftAfter({ generation }) {
    const [length, seed] = [this.#asked?.settings.generations, this.#opened?.seed];
    return length === undefined || !seed ? undefined : seed.generation + length - generation;
  }

  get #isOver() {
    return Boolean(
      this.#scene && (this.#reel.isStill || this.#leftAfter(this.#scene.world) === 0n),
    );
  }

  // Fetching

  isLacking() {
    const { last, ahead } = this.#reel;
    if (!last || !this.#scene) return Boolean(this.#asked);
    if (!suits(this.#scene, this.camera)) return true;
    const wanted = this.#isPlaying ? this.#reserve + 2 : this.#stepsOwed;
    return ahead < wanted && this.#leftAfter(last.world) !== 0n;
  }

  /** @param {Client} client */
  async fetch(client) {
    if (!this.#asked) return;
    const { input, settings } = this.#asked;
    if (!this.#opened) {
      const opened = await open(client, input, settings);
      client.throwIfCancelled();
      this.#opened = opened;
      this.camera.limits = gridOf(opened.seed.rule);
      this.fit();
    }
    await this.#fetchBatch(client, this.#opened.seed, settings.every);
    client.throwIfCancelled();
    if (this.#scene) return;
    this.#show();
    if (!this.#reel.last?.window) this.fit(); // Only now is it known where the pattern will go.
  }

  /**
   * @param {Client} client
   * @param {World} seed
   * @param {bigint} every
   */
  async #fetchBatch(client, seed, every) {
    const [reel, shown] = [this.#reel, this.#scene];
    const isStale = shown && reel.last && !suits(shown, this.camera);
    const from = isStale ? shown : reel.last;
    const world = from?.world ?? seed;
    const weight = from ? weightOf(from) : Number(cellCount(seed));
    const affordable = isStale && !this.#isPlaying ? 0 : Math.floor(BATCH_WEIGHT / weight);
    const count = Math.min(Math.max(affordable, LEAST_SCENES), MOST_SCENES);
    const steps = clamp(MOST_GENERATIONS / every, 1n, BigInt(count));
    const generations = clamp(this.#leftAfter(world) ?? steps * every, 0n, steps * every);
    const batch = { every, generations, withStart: isStale || !from, mostUnseen: MOST_UNSEEN };

    let [scenes, fetched] = [0, 0];
    try {
      for await (const scene of batchOfScenes(client, world, this.camera, batch)) {
        client.throwIfCancelled();
        if (!isStale || scenes > 0) reel.add(scene);
        else if (shown === this.#scene) reel.replace(scene);
        else return; // The camera came back, and the run went on.
        if (scenes++ === 0 && batch.withStart && shown) this.#show();
        fetched += weightOf(scene);
        if (reel.cycle || (scenes >= LEAST_SCENES && fetched > 2 * BATCH_WEIGHT)) break;
      }
    } catch (error) {
      // A guest's limits may cut a batch short. The next one goes on from there.
      if (scenes <= (batch.withStart ? 1 : 0)) throw error;
    }
    this.#reserve = Math.floor(scenes / 2);
  }

  // Playing

  /** @param {boolean} isPlaying */
  setPlaying(isPlaying) {
    if (isPlaying && this.#isOver) this.#rewind();
    this.#isPlaying = isPlaying;
    showPlaying(this.playButton, isPlaying ? "playing" : "paused");
    this.proceed();
    this.attend();
  }

  step() {
    this.#stepsOwed++;
    this.setPlaying(false);
  }

  proceed() {
    cancelAnimationFrame(this.#frame);
    if (!this.isVisible || !this.#scene || !(this.#isPlaying || this.#stepsOwed)) return;
    this.#frame = requestAnimationFrame((now) => {
      this.#tick(now);
      this.proceed();
    });
  }

  /** @param {number} now */
  #tick(now) {
    const [reel, scene, settings] = [this.#reel, this.#scene, this.#asked?.settings];
    if (!scene || !settings || !reel.last || !suits(scene, this.camera)) return;
    if (this.#stepsOwed > 0) {
      if (this.#leftAfter(scene.world) === 0n) this.#stepsOwed = 0;
      else if (this.#advance(1)) this.#stepsOwed--;
      return;
    }
    if (now < this.#due) return;
    this.#due = Math.max(this.#due, now - settings.delay / 2) + settings.delay;
    if (this.#isOver) {
      if (settings.loop && reel.position > 0) this.#rewind();
      else this.setPlaying(false);
      return;
    }
    const next = reel.at(reel.position + 1)?.world;
    const skips = next && wouldFlash(scene.world, next) && this.#leftAfter(next) !== 0n;
    this.#advance(skips ? 2 : 1);
  }

  /**
   * The camera goes along with a spaceship.
   * @param {number} count
   * @returns {boolean} Whether the scenes were ready.
   */
  #advance(count) {
    const [reel, { cycle }, { isFitted }] = [this.#reel, this.#reel, this];
    if (reel.ahead < count) return false;
    for (const end = reel.position + count; reel.position < end; reel.position++) {
      if (!cycle || reel.position < cycle.start) continue;
      this.camera.stepAlong(cycle.shift, reel.position - cycle.start, cycle.length);
    }
    this.isFitted = isFitted;
    this.#show();
    return true;
  }

  #rewind() {
    const hasFollowed = this.#reel.cycle?.shift.some(Boolean);
    this.#stepsOwed = 0;
    this.cancel();
    if (this.#reel.isWhole) this.#reel.position = 0;
    else this.#reel = this.#newReel();
    this.#show();
    if (hasFollowed) this.fit();
    this.recover();
  }

  #show() {
    const scene = this.#reel.at(this.#reel.position);
    if (!scene) return void this.attend();
    const isFirst = !this.#scene;
    this.#scene = scene;
    this.surface.repaint();
    if (isFirst) this.proceed();
    this.attend();
  }

  // The view

  subject() {
    if (!this.#opened) return undefined;
    const { seed, window } = this.#opened;
    const { shape } = seed.rule;
    if (window || (shape?.width && shape.height)) return window ?? gridOf(seed.rule);
    return grown(this.#reel.room(SCENES_FITTED) ?? seed.bounds ?? centred(0n, 0n), LEAST_ROOM);
  }

  paint() {
    const scene = this.#scene;
    if (!scene) return;
    paintScene(this.surface, this.camera, scene, this.#asked?.settings);
    const { generation, population, background } = scene.world;
    const cells = counted(population, background ? "dead cell" : "cell");
    this.status.textContent = `Generation ${grouped(generation)} · ${cells}`;
  }
}

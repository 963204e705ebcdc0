/**
 * The state of the Life tab. A new state becomes the present one only once its scene has arrived,
 * and the two change together, so the board, the figures and the forms cannot disagree.
 */
import { readView, writeView } from "../shared/camera.js";
import { History } from "../shared/history.js";
import { Problem } from "../shared/problem.js";
import { CONWAY } from "./rule.js";
import { fileOf, fromFile } from "./world.js";

/** @import { View } from "../shared/camera.js" */
/** @import { Client } from "../shared/client.js" */
/** @import { Scene } from "./scene.js" */
/** @import { World } from "./world.js" */

/**
 * @typedef {object} Run
 * @property {World} seed The run's first world. Restart, Analyse and the graph refer to it.
 * @property {View} home The view in which the seed was first shown.
 * @property {World} world The run's present world.
 * @property {string} [example] The name of the button that gave the seed.
 */

export class Model {
  /** @type {History<Run>} */
  history = new History();
  /** @type {WeakMap<Run, View>} Where the camera was when each state was left. */
  #views = new WeakMap();
  #stage;

  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  get run() {
    const { present } = this.history;
    if (!present) throw new Problem("There is no pattern yet. Choose one first.");
    return present;
  }

  get rule() {
    return this.history.present?.world.rule ?? CONWAY;
  }

  /**
   * Begins another run.
   * @param {Client} client
   * @param {World} seed
   * @param {{ view?: View, example?: string }} [options] Without a view the camera stays.
   */
  begin(client, seed, { view, example } = {}) {
    const run = { seed, world: seed, home: view ?? this.#stage.camera.view, example };
    return this.#enter(client, run, view, () => this.history.commit(run));
  }

  /**
   * Goes to another generation of this run.
   * @param {Client} client
   * @param {World} world
   * @param {View} [view]
   */
  visit(client, world, view) {
    const run = { ...this.run, world };
    return this.#enter(client, run, view, () => this.history.commit(run));
  }

  /**
   * @param {Scene} scene
   * @param {boolean} isFirst Only the first frame adds to the history, so one Undo undoes a play.
   */
  showFrame(scene, isFirst) {
    const run = { ...this.run, world: scene.world };
    this.#swap(scene, undefined, () => this.history[isFirst ? "commit" : "amend"](run));
  }

  /**
   * @param {Client} client
   * @param {number} steps −1 to undo, and 1 to redo.
   */
  async travel(client, steps) {
    const run = this.history.peek(steps);
    if (run) await this.#enter(client, run, this.#views.get(run), () => this.history.go(steps));
  }

  snapshot() {
    if (!this.history.present) return undefined;
    const { seed, world, home, example } = this.history.present;
    const file = world.pattern === seed.pattern ? {} : { pattern: world.pattern };
    const now = world === seed ? undefined : { ...file, generations: `${world.ahead}` };
    const views = { home: writeView(home), view: writeView(this.#stage.camera.view) };
    return { seed: fileOf(seed), now, example, ...views };
  }

  /**
   * @param {Client} client
   * @param {any} saved A snapshot from a link, which may have been edited.
   */
  async restore(client, saved) {
    const seed = await fromFile(client, { ...saved.seed });
    const world = saved.now ? await fromFile(client, { ...saved.seed, ...saved.now }) : seed;
    const home = readView(saved.home) ?? this.#stage.viewOf(seed);
    const run = { seed, world, home, example: saved.example };
    await this.#enter(client, run, readView(saved.view) ?? home, () => this.history.commit(run));
  }

  /**
   * @param {Client} client
   * @param {Run} run
   * @param {View | undefined} view
   * @param {() => void} record Makes the run the present one.
   */
  async #enter(client, run, view, record) {
    const scene = await this.#stage.fetch(client, run.world, view);
    client.throwIfCancelled();
    this.#swap(scene, view, record);
  }

  /**
   * @param {Scene} scene
   * @param {View | undefined} view
   * @param {() => void} record
   */
  #swap(scene, view, record) {
    if (this.history.present) this.#views.set(this.history.present, this.#stage.camera.view);
    record();
    this.#stage.show(scene, view);
  }
}

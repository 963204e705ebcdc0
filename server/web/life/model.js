/**
 * The state of the Life tab. A state and its scene change together, so the board, the figures and
 * the forms cannot disagree. What the service computes becomes the present state once its scene has
 * arrived. An edit, Undo and Redo need no request, so they take effect at once and cannot fail.
 */
import { toJson } from "../shared/call.js";
import { writeView } from "../shared/camera.js";
import { History } from "../shared/history.js";
import { Problem } from "../shared/problem.js";
import { linkedView } from "../shared/tab.js";
import { CONWAY, gridOf } from "./rule.js";
import { advance, edited, fileOf, fromFile } from "./world.js";

/** @import { View } from "../shared/camera.js" */
/** @import { Client } from "../shared/client.js" */
/** @import { Cell } from "../shared/rect.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Selection } from "./selection.js" */
/** @import { World } from "./world.js" */

/**
 * @typedef {object} Run
 * @property {World} seed The run's first world. Restart, Analyse and the graph refer to it.
 * @property {View} home The view in which the seed was first shown.
 * @property {World} world The run's present world.
 * @property {Brought} brought
 * @property {Findings} findings
 * @property {Selection} [selection]
 * @property {string} [example] The name of the button that gave the seed.
 *
 * @typedef {{ rule?: boolean, grid?: boolean }} Brought Which of the two came with a file, and so
 *   were not chosen by the user.
 *
 * @typedef {object} Findings What is known about a seed. All the states of a run share this.
 * @property {Node[]} [analysis]
 * @property {bigint} [settled] After how many generations it has shown all that it does.
 * @property {import("./graph.js").Graph} [graph]
 */

/** @param {any} saved */
function broughtOf(saved) {
  return { rule: saved?.rule === true, grid: saved?.grid === true };
}

export class Model {
  /** @type {History<Run>} */
  history = new History();
  /** @type {WeakMap<Run, { scene: Scene, view: View }>} The board when each state was left. */
  #left = new WeakMap();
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

  /** @returns {Brought} */
  get brought() {
    return this.history.present?.brought ?? {};
  }

  /**
   * Begins another run.
   * @param {Client} client
   * @param {World} seed
   * @param {{ brought: Brought, view?: View, example?: string }} options Without a view the camera
   *   stays.
   */
  begin(client, seed, { brought, view, example }) {
    const home = view ?? this.#stage.camera.view;
    return this.#enter(client, { seed, world: seed, home, brought, findings: {}, example }, view);
  }

  /**
   * Goes to another generation of this run.
   * @param {Client} client
   * @param {World} world
   * @param {View} [view]
   */
  visit(client, world, view) {
    return this.#enter(client, { ...this.run, world, selection: undefined }, view);
  }

  /**
   * @param {Scene} scene
   * @param {boolean} isFirst Only the first frame adds to the history, so one Undo undoes a play.
   */
  showFrame(scene, isFirst) {
    const run = { ...this.run, world: scene.world, selection: undefined };
    this.#swap(scene, undefined, () => this.history[isFirst ? "commit" : "amend"](run));
  }

  /**
   * Begins a run from these cells.
   * @param {Cell[]} cells
   * @param {Selection} [selection]
   */
  edit(cells, selection) {
    const [world, home] = [edited(this.run.world, cells), this.#stage.camera.view];
    const run = { seed: world, world, home, brought: this.brought, findings: {}, selection };
    this.#swap({ world, cells }, undefined, () => this.history.commit(run));
  }

  /** @param {Selection | undefined} selection */
  select(selection) {
    if (selection !== this.run.selection) this.history.amend({ ...this.run, selection });
  }

  /**
   * Has the service write an edited seed as a file, which is shorter in requests and in links.
   * @param {Client} client
   */
  async fileSeed(client) {
    const { seed } = this.run;
    const filed = await advance(client, seed, 0n);
    const [run, { scene }] = [this.run, this.#stage];
    if (run.seed !== seed || !scene) return;
    const world = run.world === seed ? filed : run.world;
    this.#swap({ ...scene, world }, undefined, () =>
      this.history.amend({ ...run, seed: filed, world }),
    );
  }

  /** @param {number} steps −1 to undo, and 1 to redo. */
  travel(steps) {
    const run = this.history.peek(steps);
    const left = run && this.#left.get(run);
    if (left) this.#swap(left.scene, left.view, () => this.history.go(steps));
  }

  snapshot() {
    if (!this.history.present) return undefined;
    const { seed, world, home, brought, example } = this.history.present;
    const { camera, surface } = this.#stage;
    const saved = (/** @type {World} */ each) => JSON.parse(toJson(fileOf(each)));
    const file = world.pattern === seed.pattern && !world.cells ? {} : saved(world);
    const now = world === seed ? undefined : { ...file, generations: `${world.ahead}` };
    const screen = { width: surface.width, height: surface.height };
    const views = { home: writeView(home), view: writeView(camera.view), screen };
    return { seed: saved(seed), now, brought: broughtOf(brought), example, ...views };
  }

  /**
   * @param {Client} client
   * @param {any} saved A snapshot from a link, which may have been edited.
   */
  async restore(client, saved) {
    const { now, example } = saved;
    const seed = await fromFile(client, { ...saved.seed });
    const shared = now?.pattern || now?.cells ? { rule_file: saved.seed.rule_file } : saved.seed;
    const world = now ? await fromFile(client, { ...shared, ...now }) : seed;
    const viewOn = (/** @type {World} */ { rule, bounds }, /** @type {unknown} */ linked) =>
      linkedView(
        linked,
        saved.screen,
        this.#stage.surface,
        (!rule.shape && bounds) || gridOf(rule),
      );
    const home = viewOn(seed, saved.home) ?? this.#stage.viewOf(seed);
    const view = viewOn(world, saved.view) ?? home;
    const brought = broughtOf(saved.brought);
    await this.#enter(client, { seed, world, home, brought, findings: {}, example }, view);
  }

  /**
   * @param {Client} client
   * @param {Run} run
   * @param {View | undefined} view
   */
  async #enter(client, run, view) {
    const scene = await this.#stage.fetch(client, run.world, view);
    client.throwIfCancelled();
    this.#swap(scene, view, () => this.history.commit(run));
  }

  /**
   * @param {Scene} scene
   * @param {View | undefined} view
   * @param {() => void} record Makes the scene's state the present one.
   */
  #swap(scene, view, record) {
    const [{ present }, { scene: shown, camera }] = [this.history, this.#stage];
    if (present && shown) this.#left.set(present, { scene: shown, view: camera.view });
    this.#stage.show(scene, view);
    record();
  }
}

/**
 * The scenes of a run that have been fetched: some that were shown, and those still to come.
 *
 * A scene that holds the whole world is compared with the earlier ones, cell by cell. Once one
 * comes again, perhaps in another place, the run is periodic, and the reel plays on for ever
 * without the service. A scene of only a window proves nothing, since more may come from outside.
 */
import { moved, union } from "../shared/rect.js";

/** @import { Scene } from "../life/scene.js" */
/** @import { Cell, Rect } from "../shared/rect.js" */

/**
 * @typedef {object} Cycle
 * @property {number} start The number of its first scene.
 * @property {number} length In scenes.
 * @property {Cell} shift How far the pattern moves in a lap.
 * @property {bigint} generations Those of a lap.
 */

/** Scenes that were shown are kept up to this weight, which bounds the periods that are found. */
const MOST_KEPT = 150_000;

/** @param {Scene} scene About as many cells as would take its memory. */
export function weightOf({ cells, picture }) {
  return 20 + cells.length + (picture ? (picture.canvas.width * picture.canvas.height) / 25 : 0);
}

/**
 * @param {Scene} before
 * @param {Scene} after
 * @returns {Cell | undefined} How far the world has moved, if it is otherwise the same.
 */
function shiftBetween(before, after) {
  if (before.window || after.window || before.cells.length !== after.cells.length) return undefined;
  if (before.world.background !== after.world.background) return undefined;
  const [[x0, y0] = [0n, 0n], [x1, y1] = [0n, 0n]] = [before.cells[0], after.cells[0]];
  const [dx, dy] = [x1 - x0, y1 - y0];
  if (after.world.rule.shape && (dx || dy)) return undefined; // It will meet an edge.
  const isSame = before.cells.every(([x, y, state], i) => {
    const cell = after.cells[i];
    return cell[0] === x + dx && cell[1] === y + dy && cell[2] === state;
  });
  return isSame ? [dx, dy] : undefined;
}

export class Reel {
  /** @type {Scene[]} */
  #scenes = [];
  /** The number of the first scene that is still kept. */
  #first = 0;
  #weight = 0;
  #mayRepeat;
  /** The number of the scene on show. */
  position = 0;
  /** @type {Cycle | undefined} */
  cycle;

  /** @param {boolean} mayRepeat False if the scenes are not evenly spaced. */
  constructor(mayRepeat) {
    this.#mayRepeat = mayRepeat;
  }

  /** How many scenes are ready after the one on show. */
  get ahead() {
    return this.cycle ? Infinity : this.#first + this.#scenes.length - 1 - this.position;
  }

  get last() {
    return this.#scenes.at(-1);
  }

  /** Whether it can go back to the start. */
  get isWhole() {
    return this.#first === 0;
  }

  /** Whether nothing changes from the scene on show. */
  get isStill() {
    const { cycle } = this;
    return cycle?.length === 1 && this.position >= cycle.start && !cycle.shift.some(Boolean);
  }

  /** @param {Scene} scene */
  add(scene) {
    const index = this.#scenes.findLastIndex((earlier) => shiftBetween(earlier, scene));
    if (index >= 0 && this.#mayRepeat) {
      const earlier = this.#scenes[index];
      this.cycle = {
        start: this.#first + index,
        length: this.#scenes.length - index,
        shift: /** @type {Cell} */ (shiftBetween(earlier, scene)),
        generations: scene.world.generation - earlier.world.generation,
      };
      return;
    }
    this.#scenes.push(scene);
    this.#weight += weightOf(scene);
    for (; this.#weight > MOST_KEPT && this.#first < this.position; this.#first++) {
      this.#weight -= weightOf(/** @type {Scene} */ (this.#scenes.shift()));
    }
  }

  /** @param {Scene} scene Another view of the scene on show. Those that follow it are dropped. */
  replace(scene) {
    const dropped = this.#scenes.splice(this.position - this.#first);
    this.#weight -= dropped.reduce((sum, each) => sum + weightOf(each), 0);
    this.cycle = undefined;
    this.add(scene);
  }

  /**
   * @param {number} number
   * @returns {Scene | undefined}
   */
  at(number) {
    const { cycle } = this;
    if (!cycle || number < cycle.start + cycle.length) return this.#scenes[number - this.#first];
    const laps = Math.floor((number - cycle.start) / cycle.length);
    const { world, cells } = this.#scenes[number - laps * cycle.length - this.#first];
    const [dx, dy] = [cycle.shift[0] * BigInt(laps), cycle.shift[1] * BigInt(laps)];
    const generation = world.generation + cycle.generations * BigInt(laps);
    return {
      world: { ...world, generation, bounds: world.bounds && moved(world.bounds, [dx, dy]) },
      cells: dx || dy ? cells.map(([x, y, state]) => [x + dx, y + dy, state]) : cells,
    };
  }

  /**
   * The room that the next scenes need, for a camera that follows a spaceship.
   * @param {number} most How many to look at. A cycle is looked at whole.
   * @returns {Rect | undefined}
   */
  room(most) {
    const { cycle, position } = this;
    const end = cycle ? Math.max(position, cycle.start) + cycle.length : position + most;
    let room;
    for (let number = position; number < end; number++) {
      let bounds = this.at(number)?.world.bounds;
      if (bounds && cycle && number > cycle.start) {
        const steps = BigInt(number - Math.max(position, cycle.start));
        const back = (/** @type {bigint} */ way) => (-way * steps) / BigInt(cycle.length);
        bounds = moved(bounds, [back(cycle.shift[0]), back(cycle.shift[1])]);
      }
      if (bounds) room = room ? union(room, bounds) : bounds;
    }
    return room;
  }
}

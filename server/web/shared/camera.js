/**
 * Which part of the plane the canvas shows. The centre is a fixed-point bigint, and only distances
 * from it become floating point, so a cell at 10^18 is drawn as exactly as one at 0.
 */
import { PLANE, clamp, clip } from "./rect.js";
import { SQUARES } from "./tiling.js";

/** @import { Cell, Rect } from "./rect.js" */

const FRACTION_BITS = 10n;
const PARTS = 2 ** Number(FRACTION_BITS);
const USUAL_SCALE = 12;
const [X, Y] = [0, 1];
const AROUND = [0n, -1n, 1n];

/**
 * @typedef {{ x: bigint, y: bigint, scale: number }} View A camera's position and zoom.
 *
 * @typedef {object} Lens Scales are in pixels a cell.
 * @property {number} least
 * @property {number} most
 * @property {number} mostWhenFitting
 * @property {number} fill How much of the canvas a fitted rectangle takes.
 */

/** @param {View} view */
export function writeView({ x, y, scale }) {
  return { x: `${x}`, y: `${y}`, scale };
}

/**
 * @param {any} saved From a link.
 * @returns {View | undefined}
 */
export function readView(saved) {
  const isWhole = (/** @type {unknown} */ value) => /^-?\d+$/.test(`${value}`);
  if (!isWhole(saved?.x) || !isWhole(saved.y) || !(saved.scale > 0)) return undefined;
  return { x: BigInt(saved.x), y: BigInt(saved.y), scale: Number(saved.scale) };
}

export class Camera {
  #x = 0n;
  #y = 0n;
  #screen;
  #lens;
  #onMove;
  /** Pixels a cell. */
  scale = USUAL_SCALE;
  /** The camera's centre is kept inside this rectangle. */
  limits = PLANE;
  /** The cells' shape. Positions count columns and rows, whatever it is. */
  tiling = SQUARES;

  /**
   * @param {{ width: number, height: number }} screen
   * @param {Lens} lens
   * @param {() => void} [onMove]
   */
  constructor(screen, lens, onMove) {
    this.#lens = lens;
    this.#screen = screen;
    this.#onMove = onMove;
  }

  /** @returns {View} */
  get view() {
    return { x: this.#x, y: this.#y, scale: this.scale };
  }

  set view({ x, y, scale }) {
    this.scale = this.#allowed(scale);
    this.#moveTo(x, y);
  }

  /** @param {bigint} x */
  left(x) {
    return this.#toPixels((x << FRACTION_BITS) - this.#x, X) + this.#screen.width / 2;
  }

  /** @param {bigint} y */
  top(y) {
    return this.#toPixels((y << FRACTION_BITS) - this.#y, Y) + this.#screen.height / 2;
  }

  /**
   * @param {Cell} cell
   * @returns {[number, number]} In pixels.
   */
  centreOf([x, y]) {
    const [{ pitch }, shift] = [this.tiling, this.tiling.shift(Number(x & 1n), Number(y & 1n))];
    return [
      this.left(x) + (pitch[X] / 2 + shift[X]) * this.scale,
      this.top(y) + (pitch[Y] / 2 + shift[Y]) * this.scale,
    ];
  }

  /**
   * @param {{ x: number, y: number }} point
   * @returns {Cell}
   */
  cellAt(point) {
    const [x, y] = this.#columnAndRowAt(point);
    if (this.tiling === SQUARES) return [x, y];
    // A hexagon is the points that are nearest to its centre.
    const distance = (/** @type {Cell} */ cell) => {
      const [left, top] = this.centreOf(cell);
      return Math.hypot(left - point.x, top - point.y);
    };
    const near = AROUND.flatMap((dy) => AROUND.map((dx) => /** @type {Cell} */ ([x + dx, y + dy])));
    return near.reduce((best, cell) => (distance(cell) < distance(best) ? cell : best));
  }

  /** @returns {Cell} */
  get centre() {
    return [this.#x >> FRACTION_BITS, this.#y >> FRACTION_BITS];
  }

  /**
   * The cells in sight.
   * @param {number} [margin] Extra room on each side, as a share of the screen.
   */
  window(margin = 0) {
    const { width, height } = this.#screen;
    const [dx, dy] = [width, height].map(
      (side, axis) => margin * side + this.tiling.spill[axis] * this.scale,
    );
    const [x, y] = this.#columnAndRowAt({ x: -dx, y: -dy });
    const [right, bottom] = this.#columnAndRowAt({ x: width + dx, y: height + dy });
    return clip({ x, y, width: right - x + 1n, height: bottom - y + 1n }, this.limits);
  }

  /**
   * @param {number} dx In pixels.
   * @param {number} dy
   */
  pan(dx, dy) {
    this.#moveTo(this.#x + this.#toParts(dx, X), this.#y + this.#toParts(dy, Y));
  }

  /**
   * Takes one of the equal steps that together go a whole number of cells, with no drift.
   * @param {Cell} way
   * @param {number} step Which one, from 0.
   * @param {number} steps
   */
  stepAlong([dx, dy], step, steps) {
    const gone = (/** @type {bigint} */ cells, /** @type {number} */ taken) =>
      ((cells << FRACTION_BITS) * BigInt(taken)) / BigInt(steps);
    const stride = (/** @type {bigint} */ cells) => gone(cells, step + 1) - gone(cells, step);
    this.#moveTo(this.#x + stride(dx), this.#y + stride(dy));
  }

  /**
   * @param {number} factor
   * @param {{ x: number, y: number }} [point] The pixel that stays fixed; by default the centre.
   */
  zoom(factor, point) {
    const before = this.scale;
    this.scale = this.#allowed(before * factor);
    const growth = this.scale / before - 1;
    const { width, height } = this.#screen;
    const { x, y } = point ?? { x: width / 2, y: height / 2 };
    this.pan((x - width / 2) * growth, (y - height / 2) * growth);
  }

  /**
   * @param {Rect} rect
   * @returns {View} One that shows all of it.
   */
  viewOf({ x, y, width, height }) {
    const { pitch, spill } = this.tiling;
    const room = Math.min(
      this.#screen.width / (Number(width) * pitch[X] + spill[X]),
      this.#screen.height / (Number(height) * pitch[Y] + spill[Y]),
    );
    const scale = Math.min(room * this.#lens.fill, this.#lens.mostWhenFitting);
    const half = FRACTION_BITS - 1n;
    return {
      x: (2n * x + width) << half,
      y: (2n * y + height) << half,
      scale: scale > 3 ? Math.floor(scale) : scale, // Whole pixels make even cells.
    };
  }

  goToOrigin() {
    this.view = { x: 0n, y: 0n, scale: USUAL_SCALE };
  }

  /** @param {number} scale */
  #allowed(scale) {
    return Math.min(Math.max(scale, this.#lens.least), this.#lens.most);
  }

  /**
   * @param {bigint} x
   * @param {bigint} y
   */
  #moveTo(x, y) {
    const { x: left, y: top, width, height } = this.limits;
    this.#x = clamp(x, left << FRACTION_BITS, ((left + width) << FRACTION_BITS) - 1n);
    this.#y = clamp(y, top << FRACTION_BITS, ((top + height) << FRACTION_BITS) - 1n);
    this.#onMove?.();
  }

  /** @param {{ x: number, y: number }} point */
  #columnAndRowAt({ x, y }) {
    return [
      (this.#x + this.#toParts(x - this.#screen.width / 2, X)) >> FRACTION_BITS,
      (this.#y + this.#toParts(y - this.#screen.height / 2, Y)) >> FRACTION_BITS,
    ];
  }

  /**
   * @param {bigint} parts
   * @param {number} axis
   */
  #toPixels(parts, axis) {
    return (Number(parts) / PARTS) * this.scale * this.tiling.pitch[axis];
  }

  /**
   * @param {number} pixels
   * @param {number} axis
   */
  #toParts(pixels, axis) {
    return BigInt(Math.round((pixels / this.scale / this.tiling.pitch[axis]) * PARTS));
  }
}

/**
 * Which part of the plane the canvas shows. The centre is a fixed-point bigint, and only distances
 * from it become floating point, so a cell at 10^18 is drawn as exactly as one at 0.
 */
import { PLANE, clamp, clip } from "./rect.js";

/** @import { Cell, Rect } from "./rect.js" */

const FRACTION_BITS = 10n;
const PARTS = 2 ** Number(FRACTION_BITS);
const USUAL_SCALE = 12;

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
    return this.#toPixels((x << FRACTION_BITS) - this.#x) + this.#screen.width / 2;
  }

  /** @param {bigint} y */
  top(y) {
    return this.#toPixels((y << FRACTION_BITS) - this.#y) + this.#screen.height / 2;
  }

  /**
   * @param {{ x: number, y: number }} point
   * @returns {Cell}
   */
  cellAt({ x, y }) {
    return [
      (this.#x + this.#toParts(x - this.#screen.width / 2)) >> FRACTION_BITS,
      (this.#y + this.#toParts(y - this.#screen.height / 2)) >> FRACTION_BITS,
    ];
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
    const [x, y] = this.cellAt({ x: -margin * width, y: -margin * height });
    const [right, bottom] = this.cellAt({ x: (1 + margin) * width, y: (1 + margin) * height });
    return clip({ x, y, width: right - x + 1n, height: bottom - y + 1n }, this.limits);
  }

  /**
   * @param {number} dx In pixels.
   * @param {number} dy
   */
  pan(dx, dy) {
    this.#moveTo(this.#x + this.#toParts(dx), this.#y + this.#toParts(dy));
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
    const room = Math.min(this.#screen.width / Number(width), this.#screen.height / Number(height));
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

  /** @param {bigint} parts */
  #toPixels(parts) {
    return (Number(parts) / PARTS) * this.scale;
  }

  /** @param {number} pixels */
  #toParts(pixels) {
    return BigInt(Math.round((pixels / this.scale) * PARTS));
  }
}

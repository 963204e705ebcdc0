/** Places on a board. They are bigints, because a Life pattern can reach far past 2^53. */

/** @typedef {{ x: bigint, y: bigint, width: bigint, height: bigint }} Rect */
/** @typedef {[x: bigint, y: bigint, state?: number]} Cell */

const COORDINATE_MAX = 2n ** 62n - 1n;

/** Every cell that the service can name. */
export const PLANE = centred(2n * COORDINATE_MAX + 1n, 2n * COORDINATE_MAX + 1n);

/**
 * Where a finite grid of this size lies.
 * @param {bigint} width
 * @param {bigint} height
 * @returns {Rect}
 */
export function centred(width, height) {
  return { x: -(width / 2n), y: -(height / 2n), width, height };
}

/**
 * @param {bigint} value
 * @param {bigint} least
 * @param {bigint} most
 */
export function clamp(value, least, most) {
  if (value < least) return least;
  return value > most ? most : value;
}

/**
 * The part of `rect` that is in `limits`.
 * @param {Rect} rect
 * @param {Rect} limits
 * @returns {Rect}
 */
export function clip(rect, limits) {
  const clipX = (/** @type {bigint} */ x) => clamp(x, limits.x, limits.x + limits.width);
  const clipY = (/** @type {bigint} */ y) => clamp(y, limits.y, limits.y + limits.height);
  const [x, y] = [clipX(rect.x), clipY(rect.y)];
  return { x, y, width: clipX(rect.x + rect.width) - x, height: clipY(rect.y + rect.height) - y };
}

/**
 * @param {Rect} outer
 * @param {Rect} inner
 */
export function contains(outer, { x, y, width, height }) {
  return (
    x >= outer.x &&
    y >= outer.y &&
    x + width <= outer.x + outer.width &&
    y + height <= outer.y + outer.height
  );
}

/**
 * @param {Rect} rect
 * @param {Cell} cell
 */
export function holds(rect, [x, y]) {
  return contains(rect, { x, y, width: 1n, height: 1n });
}

/**
 * @param {Cell[]} cells
 * @returns {Rect | null} The least rectangle that holds them all.
 */
export function boundsOf(cells) {
  if (cells.length === 0) return null;
  let [[left, top], [right, bottom]] = [cells[0], cells[0]];
  for (const [x, y] of cells) {
    if (x < left) left = x;
    if (y < top) top = y;
    [right, bottom] = [larger(right, x), larger(bottom, y)];
  }
  return { x: left, y: top, width: right - left + 1n, height: bottom - top + 1n };
}

/**
 * The rectangle, grown about its centre until each side is about this long or longer.
 * @param {Rect} rect
 * @param {bigint} least
 * @returns {Rect}
 */
export function grown({ x, y, width, height }, least) {
  const [dx, dy] = [width, height].map((side) => larger(least - side, 0n) / 2n);
  return { x: x - dx, y: y - dy, width: width + 2n * dx, height: height + 2n * dy };
}

/**
 * The least rectangle around both.
 * @param {Rect} a
 * @param {Rect} b
 * @returns {Rect}
 */
export function union(a, b) {
  const [x, y] = [-larger(-a.x, -b.x), -larger(-a.y, -b.y)];
  const width = larger(a.x + a.width, b.x + b.width) - x;
  return { x, y, width, height: larger(a.y + a.height, b.y + b.height) - y };
}

/**
 * @param {Rect} rect
 * @param {Cell} way
 * @returns {Rect}
 */
export function moved(rect, [dx, dy]) {
  return { ...rect, x: rect.x + dx, y: rect.y + dy };
}

/**
 * @param {bigint} a
 * @param {bigint} b
 */
export function larger(a, b) {
  return a > b ? a : b;
}

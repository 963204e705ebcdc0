/**
 * A selection is a rectangle of cells that floats over the rest of the board. It keeps that rest
 * whole, so it erases nothing that it passes over. It is immutable.
 */
import { clamp, holds } from "../shared/rect.js";

/** @import { Cell, Rect } from "../shared/rect.js" */

/**
 * @typedef {object} Selection
 * @property {Rect} rect
 * @property {Cell[]} cells Counted from the rectangle's top left corner.
 * @property {Cell[]} rest
 */

/**
 * @param {Cell[]} cells
 * @param {(x: bigint, y: bigint) => [bigint, bigint]} move
 * @returns {Cell[]}
 */
function mapped(cells, move) {
  return cells.map(([x, y, state]) => (state ? [...move(x, y), state] : move(x, y)));
}

/**
 * @param {Cell[]} board
 * @param {Rect} rect
 * @returns {Selection}
 */
export function lifted(board, rect) {
  const inside = board.filter((cell) => holds(rect, cell));
  const cells = mapped(inside, (x, y) => [x - rect.x, y - rect.y]);
  return { rect, cells, rest: board.filter((cell) => !holds(rect, cell)) };
}

/**
 * Its cells, at their places on the board.
 * @param {Selection} selection
 */
export function placed({ rect, cells }) {
  return mapped(cells, (x, y) => [x + rect.x, y + rect.y]);
}

/**
 * @param {Selection} selection
 * @param {bigint} dx
 * @param {bigint} dy
 * @returns {Selection}
 */
export function moved(selection, dx, dy) {
  const { rect } = selection;
  return { ...selection, rect: { ...rect, x: rect.x + dx, y: rect.y + dy } };
}

/**
 * A quarter turn clockwise about its centre. Four of them bring it back to its place.
 * @param {Selection} selection
 * @returns {Selection}
 */
export function turned({ rect: { x, y, width, height }, cells, rest }) {
  const shift = (width - height) / 2n;
  const rect = { x: x + shift, y: y - shift, width: height, height: width };
  return { rect, cells: mapped(cells, (across, down) => [height - 1n - down, across]), rest };
}

/**
 * @param {Selection} selection
 * @param {"x" | "y"} axis As in the API, `x` is left to right.
 * @returns {Selection}
 */
export function flipped(selection, axis) {
  const { width, height } = selection.rect;
  const cells = mapped(selection.cells, (x, y) =>
    axis === "x" ? [width - 1n - x, y] : [x, height - 1n - y],
  );
  return { ...selection, cells };
}

/**
 * @param {Selection} selection
 * @param {Rect} grid
 * @returns {Selection | undefined} Pushed back onto the grid, or nothing if it is too large.
 */
export function keptOn(selection, grid) {
  const { rect } = selection;
  if (rect.width > grid.width || rect.height > grid.height) return undefined;
  const x = clamp(rect.x, grid.x, grid.x + grid.width - rect.width);
  const y = clamp(rect.y, grid.y, grid.y + grid.height - rect.height);
  return moved(selection, x - rect.x, y - rect.y);
}

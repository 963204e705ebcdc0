/** What is drawn over the cells: paths, targets, and sources too small to see. */
import { lateSourcesOf, rottenCellsOf, sizeOf } from "./field.js";

/** @import { Place } from "./field.js" */
/** @import { Layout } from "./paint.js" */
/** @import { Scene } from "./stage.js" */

/** In pixels, however far away the grid is. */
export const LEAST_MARK = 12;
/** More would hide the map. */
export const MOST_MARKS = 300;

/** @type {(layout: Layout, place: Place) => [number, number]} */
export const centreOf = ({ left, top, side }, { row, col }) => [
  left + (col + 0.5) * side,
  top + (row + 0.5) * side,
];

/**
 * In a colour between white edges, which shows on every colour of the map.
 * @param {CanvasRenderingContext2D} context
 * @param {string} colour
 * @param {number} width
 */
function strokeWithHalo(context, colour, width) {
  context.strokeStyle = "#ffffff";
  context.lineWidth = width + 2;
  context.stroke();
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke();
}

/**
 * A step that wraps around a torus is drawn out through one edge and in through the other.
 * @param {CanvasRenderingContext2D} context
 * @param {Layout} layout
 * @param {Place} from
 * @param {Place} to
 */
function traceStep(context, layout, from, to) {
  const unwrapped = (/** @type {number} */ step) => (Math.abs(step) > 1 ? -Math.sign(step) : step);
  const [down, right] = [unwrapped(to.row - from.row), unwrapped(to.col - from.col)];
  const leaves = { row: from.row + down, col: from.col + right };
  context.moveTo(...centreOf(layout, from));
  context.lineTo(...centreOf(layout, leaves));
  if (leaves.row === to.row && leaves.col === to.col) return;
  context.moveTo(...centreOf(layout, { row: to.row - down, col: to.col - right }));
  context.lineTo(...centreOf(layout, to));
}

/**
 * As far as the rot has come along each.
 * @param {Scene} scene
 */
export function pathsSoFar({ reply, minute }) {
  const hasRotted = (/** @type {Place} */ { row, col }) =>
    (reply?.times?.[row][col] ?? 0) <= minute;
  return (reply?.paths ?? []).map((path) => path?.filter(hasRotted) ?? []);
}

/**
 * @param {import("../shared/surface.js").Surface} surface
 * @param {Scene} scene
 * @param {Layout} layout
 */
export function paintPaths(surface, scene, layout) {
  const [{ context }, { left, top, side }] = [surface, layout];
  const { rows, cols } = sizeOf(scene.field);
  const spill = 6;
  context.save();
  context.beginPath();
  context.rect(left - spill, top - spill, cols * side + 2 * spill, rows * side + 2 * spill);
  context.clip();
  context.beginPath();
  for (const path of pathsSoFar(scene)) {
    for (let i = 1; i < path.length; i++) traceStep(context, layout, path[i - 1], path[i]);
  }
  context.lineCap = "round";
  context.strokeStyle = surface.colour("path");
  context.lineWidth = Math.min(Math.max(side / 6, 2.5), 6);
  context.stroke();
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Layout} layout
 * @param {Place} place
 * @param {{ colour: string, roundness: number }} look From 0 for a square to 0.5 for a circle.
 */
export function paintRing(context, layout, place, { colour, roundness }) {
  const [[x, y], size] = [centreOf(layout, place), Math.max(layout.side * 0.88, LEAST_MARK)];
  context.beginPath();
  context.roundRect(x - size / 2, y - size / 2, size, size, size * roundness);
  strokeWithHalo(context, colour, 2);
}

/**
 * @param {import("../shared/surface.js").Surface} surface
 * @param {Scene} scene
 * @param {Layout} layout
 */
export function paintMarks(surface, { field }, layout) {
  const { context } = surface;
  const [colour, sources] = [surface.colour("source"), rottenCellsOf(field)];
  if (layout.side < LEAST_MARK && sources.length <= MOST_MARKS) {
    for (const place of sources) {
      context.beginPath();
      context.arc(...centreOf(layout, place), LEAST_MARK / 2 - 1, 0, 2 * Math.PI);
      strokeWithHalo(context, colour, 1);
      context.fillStyle = colour;
      context.fill();
    }
  }
  for (const place of lateSourcesOf(field))
    paintRing(context, layout, place, { colour, roundness: 0.2 });
  const target = { colour: surface.colour("path"), roundness: 0.5 };
  for (const place of field.targets) paintRing(context, layout, place, target);
}

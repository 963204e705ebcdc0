/** Draws a Life scene on the canvas. */
import { clip } from "../shared/rect.js";

/** @import { Camera } from "../shared/camera.js" */
/** @import { Cell, Rect } from "../shared/rect.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Surface } from "../shared/surface.js" */

/** @typedef {{ colours: string[], gridlines: boolean }} Style The colours are indexed by state. */

/** From this many pixels a cell, there are grid lines and rounded cells. */
const DETAILED_SCALE = 6;
/** A cell is drawn at least this many pixels wide, at any zoom. */
const LEAST_DOT = 2;

/**
 * @param {Surface} surface
 * @param {Camera} camera
 * @param {Rect} rect
 * @returns {[number, number, number, number]} Its left, top, width and height on the canvas.
 */
export function onCanvas(surface, camera, { x, y, width, height }) {
  const [left, top] = [surface.snap(camera.left(x)), surface.snap(camera.top(y))];
  const [right, bottom] = [camera.left(x + width), camera.top(y + height)];
  return [left, top, surface.snap(right) - left, surface.snap(bottom) - top];
}

/**
 * Shades what lies off the grid or has not been fetched yet, so that it does not look like dead
 * cells.
 * @param {Surface} surface
 * @param {Camera} camera
 * @param {Scene} scene
 * @param {Style} style
 */
function paintGround(surface, camera, { window: fetched }, { colours, gridlines }) {
  const { context } = surface;
  const window = clip(camera.window(), fetched ?? camera.limits);
  const [left, top, width, height] = onCanvas(surface, camera, window);
  context.fillStyle = surface.colour("sunken");
  context.fillRect(0, 0, surface.width, surface.height);
  context.fillStyle = surface.colour("line");
  context.fillRect(left - 1, top - 1, width + 2, height + 2);
  context.fillStyle = colours[0];
  context.fillRect(left, top, width, height);
  if (camera.scale < DETAILED_SCALE || !gridlines) return;

  context.fillStyle = colours[0] === surface.colour("well") ? surface.colour("grid") : "#8883";
  for (let x = window.x + 1n; x < window.x + window.width; x++) {
    context.fillRect(surface.snap(camera.left(x)), top, 1, height);
  }
  for (let y = window.y + 1n; y < window.y + window.height; y++) {
    context.fillRect(left, surface.snap(camera.top(y)), width, 1);
  }
}

/**
 * @param {Surface} surface
 * @param {Camera} camera
 * @param {Cell[]} cells
 * @param {string[]} colours Indexed by state.
 */
function paintCells(surface, camera, cells, colours) {
  const { context } = surface;
  const { scale } = camera;
  const detailed = scale >= DETAILED_SCALE;
  const side = detailed ? scale - 1 : Math.max(scale, LEAST_DOT);
  let inked = -1;
  for (const [x, y, state = 1] of cells) {
    const [left, top] = [surface.snap(camera.left(x)), surface.snap(camera.top(y))];
    if (left < -side || top < -side || left > surface.width || top > surface.height) continue;
    if (state !== inked) context.fillStyle = colours[(inked = state)];
    if (detailed) {
      context.beginPath();
      context.roundRect(left + 1, top + 1, side, side, side / 5);
      context.fill();
    } else {
      context.fillRect(left, top, side, side);
    }
  }
}

/**
 * @param {Surface} surface
 * @param {Camera} camera
 * @param {Scene} scene
 * @param {string} ink For a picture of two states.
 */
function paintPicture(surface, camera, { world, window, picture }, ink) {
  if (!picture || !window) return;
  const { canvas } = picture;
  if (!world.rule.colours) {
    const tint = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
    tint.globalCompositeOperation = "source-in";
    tint.fillStyle = ink;
    tint.fillRect(0, 0, canvas.width, canvas.height);
  }
  const place = onCanvas(surface, camera, window);
  // Shrinking without smoothing would drop thin lines.
  surface.context.imageSmoothingEnabled = place[2] * devicePixelRatio < canvas.width;
  surface.context.drawImage(canvas, ...place);
}

/**
 * @param {Surface} surface
 * @param {Camera} camera
 */
function paintCursor(surface, camera) {
  const [x, y] = camera.centre;
  const side = Math.max(camera.scale, DETAILED_SCALE);
  surface.context.strokeStyle = surface.colour("fresh");
  surface.context.lineWidth = 2;
  surface.context.strokeRect(camera.left(x), camera.top(y), side + 1, side + 1);
}

/**
 * @param {Surface} surface
 * @param {Camera} camera
 * @param {Scene} scene
 * @param {Partial<Style>} [chosen] The states that it gives no colour keep the rule's or the theme's.
 */
export function paintScene(surface, camera, scene, chosen) {
  const { rule, background } = scene.world;
  const usual = rule.colours ?? [surface.colour("well"), surface.colour("cell")];
  const colours = usual.map((colour, state) => chosen?.colours?.[state] ?? colour);
  // Where B0 has filled the plane, the cells that are listed are the dead ones.
  if (background) colours.reverse();
  paintGround(surface, camera, scene, { colours, gridlines: chosen?.gridlines ?? true });
  paintPicture(surface, camera, scene, colours[1]);
  paintCells(surface, camera, scene.cells, colours);
  return colours;
}

/**
 * The scene, on a board that can be drawn on.
 * @param {Surface} surface
 * @param {Camera} camera
 * @param {Scene} scene
 * @param {Iterable<Cell[]>} strokes Strokes that are drawn but not yet in the scene.
 */
export function paintLife(surface, camera, scene, strokes) {
  const colours = paintScene(surface, camera, scene);
  for (const cells of strokes) paintCells(surface, camera, cells, colours);
  if (surface.hasKeyboard) paintCursor(surface, camera);
}

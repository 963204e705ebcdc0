/** Draws a Life scene on the canvas. */
import { clip } from "../shared/rect.js";

/** @import { Camera } from "../shared/camera.js" */
/** @import { Cell, Rect } from "../shared/rect.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Surface } from "../shared/surface.js" */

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
function onCanvas(surface, camera, { x, y, width, height }) {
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
 */
function paintGround(surface, camera, { world, window: fetched }) {
  const { context } = surface;
  const window = clip(camera.window(), fetched ?? camera.limits);
  const [left, top, width, height] = onCanvas(surface, camera, window);
  context.fillStyle = surface.colour("sunken");
  context.fillRect(0, 0, surface.width, surface.height);
  context.fillStyle = surface.colour("line");
  context.fillRect(left - 1, top - 1, width + 2, height + 2);
  context.fillStyle = world.rule.colours?.[0] ?? surface.colour("well");
  context.fillRect(left, top, width, height);
  if (camera.scale < DETAILED_SCALE) return;

  context.fillStyle = world.rule.colours ? "#8883" : surface.colour("grid");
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
 */
function paintPicture(surface, camera, { world, window, picture }) {
  if (!picture || !window) return;
  const { canvas } = picture;
  if (!world.rule.colours) {
    const tint = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
    tint.globalCompositeOperation = "source-in";
    tint.fillStyle = surface.colour("cell");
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
 * @param {Iterable<Cell[]>} strokes Strokes that are drawn but not yet in the scene.
 */
export function paintLife(surface, camera, scene, strokes) {
  const colours = scene.world.rule.colours ?? [surface.colour("well"), surface.colour("cell")];
  paintGround(surface, camera, scene);
  paintPicture(surface, camera, scene);
  for (const cells of [scene.cells, ...strokes]) paintCells(surface, camera, cells, colours);
  if (surface.hasKeyboard) paintCursor(surface, camera);
}

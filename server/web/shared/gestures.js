/**
 * Turns the mouse, fingers and the wheel on a board into strokes, pans and zooms.
 *
 * A mouse does what the chosen tool says, at every zoom. A finger also scrolls and pinches, so it
 * draws only by a tap, or by resting before it drags.
 *
 * A board without a pen is a figure in an article, whose reader must be able to scroll past it. So
 * the wheel zooms it only with Ctrl or ⌘, which is also how a trackpad reports a pinch.
 */
import { pointOf, pointsAlong } from "./surface.js";

/** @import { Camera } from "./camera.js" */
/** @import { Cell } from "./rect.js" */
/** @import { Surface } from "./surface.js" */

/**
 * @typedef {object} Stroke Nothing changes until it is finished.
 * @property {(cell: Cell) => void} extend
 * @property {() => void} finish
 * @property {() => void} discard
 *
 * @typedef {object} Pen
 * @property {() => boolean} isChosen False while the tool is Move.
 * @property {(cell: Cell) => Stroke | undefined} begin Returns undefined where it cannot draw.
 */

const TAP_PIXELS = 8;
const REST_MS = 500;
const WHEEL_PIXELS_A_DOUBLING = 200;
const WHEEL_PIXELS_A_LINE = 33;

/**
 * @param {DOMPoint} a
 * @param {DOMPoint} b
 */
function distance(a, b) {
  return Math.max(Math.hypot(a.x - b.x, a.y - b.y), 1);
}

/**
 * @param {Surface} surface
 * @param {Camera} camera
 * @param {Pen} [pen]
 */
export function followGestures(surface, camera, pen) {
  const { canvas } = surface;
  /** @type {Map<number, DOMPoint>} */
  const pointers = new Map();
  /** @type {"undecided" | "drawing" | "moving"} */
  let mode = "moving";
  let pressedAt = 0;
  /** @type {Stroke | undefined} */
  let stroke;

  /** @param {DOMPoint} point */
  function beginStroke(point) {
    mode = "drawing";
    stroke = pen?.begin(camera.cellAt(point));
    surface.repaint();
  }

  /** @param {"finish" | "discard"} how */
  function endStroke(how) {
    stroke?.[how]();
    [mode, stroke] = ["moving", undefined];
    surface.repaint();
  }

  canvas.onpointerdown = (event) => {
    if (!pen && event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    pressedAt = event.timeStamp;
    endStroke("discard"); // A second finger shows that the first was the start of a pinch.
    if (!pen?.isChosen() || event.button !== 0 || event.shiftKey || pointers.size > 1) return;
    if (event.pointerType === "touch") mode = "undecided";
    else beginStroke(pointOf(event));
  };

  canvas.onpointermove = (event) => {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    if (!from) return;
    if (mode === "undecided") {
      if (distance(from, to) < TAP_PIXELS) return;
      if (event.timeStamp - pressedAt >= REST_MS) beginStroke(from);
      else mode = "moving";
    }
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((point) => point !== to);
    if (mode === "drawing") {
      if (!stroke) return;
      for (const point of pointsAlong(from, to, camera.scale)) stroke.extend(camera.cellAt(point));
      surface.repaint();
    } else if (other) {
      camera.pan((from.x - to.x) / 2, (from.y - to.y) / 2);
      const middle = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
      camera.zoom(distance(to, other) / distance(from, other), middle);
    } else if (event.pointerType !== "touch" || (pen && !pen.isChosen())) {
      camera.pan(from.x - to.x, from.y - to.y);
    } else if (Math.abs(from.x - to.x) > Math.abs(from.y - to.y)) {
      camera.pan(from.x - to.x, 0); // Up and down, the finger scrolls the page.
    }
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    const [point, isLifted] = [pointers.get(event.pointerId), event.type === "pointerup"];
    pointers.delete(event.pointerId);
    if (mode === "undecided" && isLifted && point) beginStroke(point);
    endStroke(isLifted ? "finish" : "discard");
  };

  const keepFromScrolling = (/** @type {TouchEvent} */ event) => {
    if (event.cancelable && (mode === "drawing" || pointers.size > 1)) event.preventDefault();
  };
  canvas.addEventListener("touchmove", keepFromScrolling, { passive: false });

  if (pen) canvas.oncontextmenu = (event) => event.preventDefault();

  canvas.onwheel = (event) => {
    if (!pen && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const pixels =
      event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : WHEEL_PIXELS_A_LINE);
    camera.zoom(2 ** (-pixels / WHEEL_PIXELS_A_DOUBLING), pointOf(event));
  };
}

/** Drawing on the Life board. A stroke that begins on a cell of the pen's own state erases. */
import { byId, element } from "../shared/dom.js";
import { counted } from "../shared/numbers.js";
import { holds } from "../shared/rect.js";
import { MOST_LISTED } from "./scene.js";

/** @import { Stroke } from "../shared/gestures.js" */
/** @import { Cell } from "../shared/rect.js" */
/** @import { Life } from "./life.js" */

/** Drawing is refused when a cell is smaller than this many pixels, as it is too small to hit. */
const LEAST_DRAWING_SCALE = 2;
export const TOO_MANY = `Editing works on up to ${counted(MOST_LISTED, "cell")}.`;

/**
 * @param {Cell[]} under
 * @param {Cell[]} over These cover the others, and state 0 erases.
 * @returns {Cell[]}
 */
export function overlaid(under, over) {
  const shown = new Map([...under, ...over].map((cell) => [`${cell[0]},${cell[1]}`, cell]));
  return [...shown.values()].filter(([, , state]) => state !== 0);
}

/**
 * @param {Life} life
 * @param {string} why Why the pointer does nothing.
 */
export function offerMove({ tasks }, why) {
  const act = () => {
    byId("life-move").click();
    tasks.clearMessages();
  };
  tasks.say({ text: `${why} Choose Move to look around.`, offers: [{ label: "Move", act }] });
}

/**
 * @param {Life} life
 * @param {Cell[]} stroke
 */
function draw(life, stroke) {
  const { tasks, model, stage } = life;
  // Another pattern or rule may have arrived during the stroke.
  if (!stage.scene || stage.scene.window) return offerMove(life, TOO_MANY);
  const states = model.rule.colours?.length ?? 2;
  const fitting = stroke.filter(
    (cell) => holds(stage.camera.limits, cell) && (cell[2] ?? 1) < states,
  );
  model.edit(overlaid(stage.scene.cells, fitting));
  tasks.restartActions();
}

/**
 * Shows the menu of states to draw, if the rule has more than two.
 * @param {string[] | undefined} colours
 */
export function showPenStates(colours) {
  const picker = byId("life-state", HTMLSelectElement);
  const count = (colours?.length ?? 2) - 1;
  picker.hidden = !colours;
  if (picker.length !== count) {
    picker.replaceChildren(
      ...Array.from({ length: count }, (_, i) => element("option", `State ${i + 1}`)),
    );
  }
  picker.onchange = () => showPenStates(colours);
  picker.style.setProperty("--swatch", colours?.[picker.selectedIndex + 1] ?? "");
}

/**
 * @param {Life} life
 * @param {Cell} first
 * @returns {Stroke | undefined}
 */
export function beginDrawing(life, first) {
  const { scene, camera, strokes } = life.stage;
  if (!scene || !holds(camera.limits, first)) return undefined;
  if (scene.window) return void offerMove(life, TOO_MANY);
  if (camera.scale < LEAST_DRAWING_SCALE) return void offerMove(life, "Zoom in to draw.");
  life.tasks.pause();
  const ink = byId("life-state", HTMLSelectElement).selectedIndex + 1;
  const under = scene.cells.find(([x, y]) => x === first[0] && y === first[1]);
  const state = under && (under[2] ?? 1) === ink ? 0 : ink;
  /** @type {Cell[]} */
  const cells = [[first[0], first[1], state]];
  strokes.add(cells);
  return {
    extend: ([x, y]) => holds(camera.limits, [x, y]) && cells.push([x, y, state]),
    finish: () => strokes.delete(cells) && draw(life, cells),
    discard: () => strokes.delete(cells),
  };
}

/** Drawing on the Life board. A stroke that begins on a cell of the pen's own state erases. */
import { byId, element } from "../shared/dom.js";
import { counted } from "../shared/numbers.js";
import { Problem } from "../shared/problem.js";
import { holds } from "../shared/rect.js";
import { MOST_LISTED } from "./scene.js";
import { fromInput } from "./world.js";

/** @import { Client } from "../shared/client.js" */
/** @import { Cell } from "../shared/rect.js" */
/** @import { Life } from "./life.js" */

/** Drawing is refused when a cell is smaller than this many pixels, as it is too small to hit. */
const LEAST_DRAWING_SCALE = 2;
const TOO_MANY = `Drawing works on up to ${counted(MOST_LISTED, "cell")}. Choose Move to look around.`;
const TOO_FAR = "Zoom in to draw, or choose Move to look around.";

/**
 * @param {Cell[][]} layers Later ones cover earlier ones, and state 0 erases.
 * @returns {Map<string, Cell>}
 */
function flatten(layers) {
  const live = new Map();
  for (const [x, y, state = 1] of layers.flat()) {
    if (state === 0) live.delete(`${x},${y}`);
    else live.set(`${x},${y}`, state === 1 ? [x, y] : [x, y, state]);
  }
  return live;
}

/**
 * @param {Life} life
 * @param {Cell[]} stroke
 */
async function draw({ tasks, model, stage }, stroke) {
  const work = async (/** @type {Client} */ client) => {
    if (!stage.scene || stage.scene.window) throw new Problem(TOO_MANY);
    const onGrid = stroke.filter((cell) => holds(stage.camera.limits, cell));
    const cells = [...flatten([stage.scene.cells, onGrid]).values()];
    await model.begin(client, await fromInput(client, { cells }, model.rule));
  };
  await tasks.run({ label: "Drawing", isEdit: true, work });
  stage.strokes.delete(stroke);
  stage.surface.repaint();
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
 * @returns {import("../shared/gestures.js").Pen}
 */
export function makePen(life) {
  const { tasks, stage } = life;
  return {
    isChosen: () => byId("life-draw", HTMLInputElement).checked,
    begin(first) {
      const { scene, camera, strokes } = stage;
      if (!scene || !holds(camera.limits, first)) return undefined;
      if (scene.window || camera.scale < LEAST_DRAWING_SCALE) {
        const offer = {
          label: "Move",
          act: () => (byId("life-move").click(), tasks.say(undefined)),
        };
        return void tasks.say({ text: scene.window ? TOO_MANY : TOO_FAR, offer });
      }
      tasks.pause();
      const ink = byId("life-state", HTMLSelectElement).selectedIndex + 1;
      const under = flatten([scene.cells, ...strokes]).get(`${first[0]},${first[1]}`);
      const state = under && (under[2] ?? 1) === ink ? 0 : ink;
      /** @type {Cell[]} */
      const cells = [[first[0], first[1], state]];
      strokes.add(cells);
      return {
        extend: ([x, y]) => holds(camera.limits, [x, y]) && cells.push([x, y, state]),
        finish: () => draw(life, cells),
        discard: () => strokes.delete(cells),
      };
    },
  };
}

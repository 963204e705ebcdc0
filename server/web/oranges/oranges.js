/** Puts the oranges tab together: its controls edit the model, and the rest is drawn from it. */
import { ArrayPanel, LONGEST_ARRAY_SIDE } from "../shared/array-panel.js";
import { layOut } from "../shared/call.js";
import { button, byId, markCurrent } from "../shared/dom.js";
import { acceptFiles, save } from "../shared/files.js";
import { followGestures } from "../shared/gestures.js";
import { grouped } from "../shared/numbers.js";
import { Problem } from "../shared/problem.js";
import { pointOf } from "../shared/surface.js";
import { Tab, connectHistory, connectZoom } from "../shared/tab.js";
import { Tasks } from "../shared/tasks.js";
import { makeBrush, placeOf } from "./brush.js";
import { EXAMPLES } from "./examples.js";
import { ROTTEN, USUAL_OPTIONS, requestOf, sizeOf } from "./field.js";
import { Model, readField } from "./model.js";
import { Opener, show, showUnderOptions } from "./open.js";
import { connectOptions } from "./options-form.js";
import { Stage } from "./stage.js";

/** @import { Client } from "../shared/client.js" */
/** @typedef {{ tasks: Tasks, model: Model, stage: Stage }} Oranges */

/**
 * @param {HTMLElement} root
 * @param {Oranges} oranges
 */
function connectStage(root, oranges) {
  const { tasks, stage } = oranges;
  const { surface, camera, player } = stage;
  const brush = makeBrush(oranges);
  followGestures(surface, camera, brush);
  for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
    surface.canvas.addEventListener(type, (event) =>
      stage.pointAt(placeOf(camera.cellAt(pointOf(event)))),
    );
  }
  surface.onKeys((dx, dy) => stage.moveCursor(dx, dy), {
    ...connectZoom(root, camera, () => stage.fit()),
    enter: () => brush.begin([BigInt(stage.cursor.col), BigInt(stage.cursor.row)])?.finish(),
    " ": () => player.toggle(),
  });
  tasks.onChange(() => player.expect(tasks.isFollowing));
}

/**
 * @param {import("./stage.js").Scene} scene
 * @returns {number[][] | undefined} The grid at the scene's minute, if it is small.
 */
function arrayOf({ field, reply, minute }) {
  const { rows, cols } = sizeOf(field);
  if (cols === 0 || Math.max(rows, cols) > LONGEST_ARRAY_SIDE) return undefined;
  const hasRotted = (/** @type {number} */ time) => time >= 0 && time <= minute;
  return field.grid.map((cells, row) =>
    cells.map((kind, col) => (hasRotted(reply?.times?.[row][col] ?? -1) ? ROTTEN : kind)),
  );
}

/** @param {Oranges} oranges */
function connectExamples(oranges) {
  const { tasks, model } = oranges;
  const chips = Object.entries(EXAMPLES).map(([example, make]) =>
    button(example, () => {
      const bare = { sources: [], targets: [], options: USUAL_OPTIONS, example };
      const work = async () => showUnderOptions(oranges, { ...bare, ...make() });
      tasks.replace({ label: "Opening the example", work });
    }),
  );
  byId("oranges-examples").append(...chips);
  model.history.onChange(() => {
    const current = chips.find((chip) => chip.textContent === model.history.present?.example);
    markCurrent(byId("oranges-examples"), current);
  });
  return chips;
}

/**
 * @param {Oranges} oranges
 * @param {string} output
 */
function download({ tasks, model }, output) {
  const work = async (/** @type {Client} */ client) => {
    const field = model.history.present;
    if (!field) throw new Problem("There is no grid yet. Choose one first.");
    if (output === "json") return save(new Blob([layOut(requestOf(field))]), "oranges.json");
    const isPicture = output === "png" || output === "gif";
    const body = { output, ...requestOf(isPicture ? field : { ...field, targets: [] }) };
    const content = await client.blob({ path: "oranges", body }, isPicture ? output : "file");
    save(content, `oranges.${output}`);
  };
  tasks.startInTurn({ label: "Writing the file", beside: "download", work });
}

/** @param {HTMLElement} root */
export function startOranges(root) {
  const tasks = new Tasks(root);
  const array = new ArrayPanel(root);
  const stage = new Stage(
    () => tab.persistence.noteMove(),
    (scene) => array.show(`Minute ${grouped(scene.minute)}`, arrayOf(scene)),
  );
  const model = new Model(tasks, stage);
  const oranges = { tasks, model, stage };
  const { history } = model;

  connectStage(root, oranges);
  connectOptions(oranges);
  connectHistory(root, history, {
    travel: (steps) => history.go(steps),
    cancel: () => tasks.cancel(),
  });
  const opener = new Opener(oranges);
  acceptFiles(root, (contents) => opener.open(contents));
  for (const format of byId("oranges-downloads").querySelectorAll("button")) {
    format.onclick = () => download(oranges, format.value);
  }

  const [first] = connectExamples(oranges);
  /** @type {Tab} */
  const tab = new Tab("oranges", tasks, {
    history,
    snapshot: () => model.snapshot(),
    restore: (client, saved) => model.restore(client, saved),
    async openQuery(client, { options, autoplay }) {
      show(oranges, await readField(client, {}, options));
      if (autoplay) stage.player.toggle();
    },
    showFirstExample: () => first.click(),
    saveFile: () => download(oranges, "json"),
  });
  return tab;
}

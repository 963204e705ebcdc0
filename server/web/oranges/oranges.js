/** Puts the oranges tab together: its controls edit the model, and the rest is drawn from it. */
import { button, byId, markCurrent } from "../shared/dom.js";
import { acceptFiles, requestIn, save } from "../shared/files.js";
import { followGestures } from "../shared/gestures.js";
import { Problem } from "../shared/problem.js";
import { pointOf } from "../shared/surface.js";
import { Tab, connectHistory, connectZoom } from "../shared/tab.js";
import { Tasks } from "../shared/tasks.js";
import { makeBrush, placeOf } from "./brush.js";
import { EXAMPLES } from "./examples.js";
import { USUAL_OPTIONS, requestOf } from "./field.js";
import { Model, readField } from "./model.js";
import { connectOptions } from "./options-form.js";
import { Stage } from "./stage.js";

/** @import { Client } from "../shared/client.js" */
/** @import { Field } from "./field.js" */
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
 * The options in force carry over to a new grid, except `until`, which suited only the old one.
 * @param {Model} model
 */
function lastingOptions({ history }) {
  const entries = Object.entries(history.present?.options ?? USUAL_OPTIONS);
  return Object.fromEntries(entries.filter(([name]) => name !== "until"));
}

/**
 * @param {Oranges} oranges
 * @param {Field} field
 */
function begin({ model, stage }, field) {
  model.history.commit(field);
  stage.fit();
  if (model.history.peek(-1)) stage.surface.reveal();
}

/** The options of the form "How to read a file". */
function reading() {
  const legend = byId("oranges-legend", HTMLInputElement).value.trim();
  const costs = byId("oranges-costs", HTMLInputElement).checked;
  // Unfold the form if it is filled in, so that it cannot apply unseen.
  if (legend || costs) byId("oranges-reading", HTMLDetailsElement).open = true;
  return { ...(legend && { legend }), ...(costs && { costs: "true" }) };
}

/**
 * Unfolds the legend's field if the problem is one that a legend would solve.
 * @param {Error} error
 * @returns {never}
 */
function offerLegend(error) {
  if (["needs-legend", "not-in-legend", "no-cost"].includes(`${error.cause}`)) {
    byId("oranges-reading", HTMLDetailsElement).open = true;
  }
  throw error;
}

/**
 * A request keeps its own options. A bare grid takes those of the form.
 * @param {Oranges} oranges
 * @param {string | File} content
 */
function openFile(oranges, content) {
  const work = async (/** @type {Client} */ client) => {
    const request = await requestIn(content);
    const field = await readField(client, request ?? content, request ? {} : reading()).catch(
      offerLegend,
    );
    const hasOwn = request || JSON.stringify(field.options) !== JSON.stringify(USUAL_OPTIONS);
    begin(oranges, hasOwn ? field : { ...field, options: lastingOptions(oranges.model) });
  };
  oranges.tasks.replace({ label: "Reading the grid", beside: "grid", rereadsForm: true, work });
}

/** @param {Oranges} oranges */
function connectExamples(oranges) {
  const { tasks, model } = oranges;
  const chips = Object.entries(EXAMPLES).map(([example, make]) =>
    button(example, () => {
      const field = () => ({ sources: [], targets: [], options: lastingOptions(model), example });
      const work = async () => begin(oranges, { ...field(), ...make() });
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
    const isPicture = output === "png" || output === "gif";
    const body = { output, ...requestOf(isPicture ? field : { ...field, targets: [] }) };
    const content = await client.blob({ path: "oranges", body }, isPicture ? output : "file");
    save(content, `oranges.${output}`);
  };
  tasks.run({ label: "Writing the file", beside: "download", work });
}

/** @param {HTMLElement} root */
export function startOranges(root) {
  const tasks = new Tasks(root);
  const stage = new Stage(() => tab.persistence.noteMove());
  const model = new Model(tasks, stage);
  const oranges = { tasks, model, stage };
  const { history } = model;

  connectStage(root, oranges);
  connectOptions(oranges);
  connectHistory(root, history, {
    travel: (steps) => history.go(steps),
    cancel: () => tasks.cancel(),
  });
  acceptFiles(root, (content) => openFile(oranges, content));
  for (const format of byId("oranges-downloads").querySelectorAll("button")) {
    format.onclick = () => download(oranges, format.value);
  }

  const [first] = connectExamples(oranges);
  /** @type {Tab} */
  const tab = new Tab("oranges", tasks, {
    history,
    snapshot: () => model.snapshot(),
    restore: (client, saved) => model.restore(client, saved),
    showFirstExample: () => first.click(),
  });
  return tab;
}

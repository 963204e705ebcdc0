/** Puts the Life tab together: its controls edit the model or start tasks, and the rest is drawn from it. */
import { ArrayPanel, LONGEST_ARRAY_SIDE } from "../shared/array-panel.js";
import { byId, chosen, onSubmit, showPlaying } from "../shared/dom.js";
import { acceptFiles } from "../shared/files.js";
import { followGestures } from "../shared/gestures.js";
import { grouped } from "../shared/numbers.js";
import { Tab, connectHistory, connectZoom } from "../shared/tab.js";
import { Tasks } from "../shared/tasks.js";
import { connectAnalysis } from "./analysis.js";
import { copyRle, download } from "./downloads.js";
import { connectGraph } from "./graph.js";
import { Model } from "./model.js";
import { changeRule, openFiles, openQuery } from "./open.js";
import { connectCatalog, connectExamples } from "./patterns.js";
import { beginDrawing, showPenStates } from "./pen.js";
import { gridOf } from "./rule.js";
import { RuleForm } from "./rule-form.js";
import { jump, play, restart, step, travel } from "./running.js";
import { beginSelecting, changeSelection, connectSelection, paste } from "./selecting.js";
import { moved } from "./selection.js";
import { connectSoups } from "./soups.js";
import { Stage } from "./stage.js";

/** @import { Stroke } from "../shared/gestures.js" */

/**
 * @typedef {object} Life
 * @property {Tasks} tasks
 * @property {Model} model
 * @property {Stage} stage
 * @property {RuleForm} form
 * @property {Shelf} shelf
 * @property {string} [copied] The last RLE that was copied.
 *
 * @typedef {object} Shelf What lets a pattern and its rule table be opened in either order.
 * @property {Map<string, string>} tables Those opened so far, by name.
 * @property {string | File} [waiting] A pattern that lacks its table.
 */

const LEAST_ARROW_PIXELS = 4;

/** @param {Life} life */
function connectTime(life) {
  const { tasks } = life;
  const toggle = () => (tasks.playState === "paused" ? play(life) : tasks.pause());
  byId("life-play").onclick = toggle;
  byId("life-step").onclick = () => step(life);
  byId("life-restart").onclick = () => restart(life);
  byId("life-speed").onchange = () => tasks.playState !== "paused" && play(life);
  onSubmit(byId("life-jump"), () => jump(life, byId("life-target", HTMLInputElement).value));
  tasks.onChange(() => showPlaying(byId("life-play"), tasks.playState));
  addEventListener("hashchange", () => tasks.pause());
  return { " ": toggle, n: () => step(life) };
}

/**
 * @param {HTMLElement} root
 * @param {Life} life
 */
function connectStage(root, life) {
  const { stage } = life;
  const { camera, surface } = stage;
  const tool = () => chosen(byId("life-tools"));
  followGestures(surface, camera, {
    isChosen: () => tool() !== "move",
    begin: (cell) => (tool() === "select" ? beginSelecting : beginDrawing)(life, cell),
  });
  byId("life-origin").onclick = () => camera.goToOrigin();

  /** @type {Stroke | undefined} With the keyboard, Enter marks one corner and then the other. */
  let marking;
  const enter = () => {
    if (tool() !== "select") return beginDrawing(life, camera.centre)?.finish();
    marking?.finish();
    marking = marking ? undefined : beginSelecting(life, camera.centre);
    marking?.extend(camera.centre);
  };
  const move = (/** @type {number} */ dx, /** @type {number} */ dy) => {
    if (stage.selection && tool() === "select" && !marking) {
      return changeSelection(life, (selection) => moved(selection, BigInt(dx), BigInt(dy)));
    }
    const pixels = Math.max(camera.scale, LEAST_ARROW_PIXELS);
    camera.pan(dx * pixels, dy * pixels);
    marking?.extend(camera.centre);
  };
  surface.onKeys(move, {
    ...connectZoom(root, camera, () => stage.fit()),
    ...connectTime(life),
    ...connectSelection(root, life),
    enter,
  });
}

/** @param {Life} life */
function connectRule({ tasks, model, form }) {
  const show = () => tasks.concerns("rule") || form.show(model.history.present?.world);
  tasks.onChange(show);
  model.history.onChange(show);
}

/**
 * Has each edit written as a file. The edit is already in force, whatever becomes of that.
 * @param {Life} life
 */
function connectFiling({ tasks, model }) {
  /** @type {import("../shared/tasks.js").Task} */
  const filing = { label: "Sending the edit", work: (client) => model.fileSeed(client) };
  /** @type {import("./world.js").World | undefined} */
  let last;
  model.history.onChange(() => {
    const { seed } = model.run;
    if (seed.cells && seed !== last) tasks.start(filing);
    else if (!seed.cells) tasks.stop(filing);
    last = seed;
  });
}

/** @param {import("./world.js").World} world */
function showFigures({ generation, population, states, background, bounds, rule }) {
  byId("life-population-label").textContent = background ? "Dead cells" : "Population";
  byId("life-generation").textContent = grouped(generation);
  byId("life-population").textContent = rule.colours && !states ? "–" : grouped(population);
  byId("life-size").textContent = bounds
    ? `${grouped(bounds.width)} × ${grouped(bounds.height)}`
    : "–";
  showPenStates(rule.colours);
}

/**
 * @param {import("./scene.js").Scene} scene
 * @returns {number[][] | undefined} Its rows, if it is on a small grid.
 */
function arrayOf({ world, cells }) {
  const { x, y, width, height } = gridOf(world.rule);
  if (width > LONGEST_ARRAY_SIDE || height > LONGEST_ARRAY_SIDE) return undefined;
  const rows = Array.from({ length: Number(height) }, () => Array(Number(width)).fill(0));
  for (const [col, row, state = 1] of cells) rows[Number(row - y)][Number(col - x)] = state;
  return rows;
}

/** @param {HTMLElement} root */
export function startLife(root) {
  const tasks = new Tasks(root);
  const stage = new Stage(tasks, () => tab.persistence.noteMove());
  const model = new Model(stage);
  const form = new RuleForm((draft) => changeRule(life, draft));
  /** @type {Life} */
  const life = { tasks, model, stage, form, shelf: { tables: new Map() } };
  const { history } = model;

  connectStage(root, life);
  connectHistory(root, history, {
    travel: (steps) => travel(life, steps),
    cancel: () => tasks.cancel(),
  });
  for (const connect of [connectRule, connectFiling, connectCatalog, connectSoups]) connect(life);
  connectAnalysis(life, connectGraph(life));
  acceptFiles(
    root,
    (contents) => openFiles(life, contents),
    (text) => paste(life, text),
  );
  for (const format of byId("life-downloads").querySelectorAll("button")) {
    format.onclick = () => download(life, format.value);
  }
  byId("life-copy").onclick = () => copyRle(life);
  const array = new ArrayPanel(root);
  history.onChange(() => {
    const { world } = model.run;
    showFigures(world);
    array.show(`Generation ${grouped(world.generation)}`, stage.scene && arrayOf(stage.scene));
  });

  const [first] = connectExamples(life);
  /** @type {Tab} */
  const tab = new Tab("life", tasks, {
    history,
    snapshot: () => model.snapshot(),
    restore: (client, saved) => model.restore(client, saved),
    openQuery: (client, query) => openQuery(life, client, query),
    showFirstExample: () => first.click(),
    saveFile: () => download(life, "macrocell"),
  });
  return tab;
}

/** Puts the Life tab together: its controls start tasks, and the rest is drawn from the model. */
import { byId, onSubmit, showPlaying } from "../shared/dom.js";
import { acceptFiles } from "../shared/files.js";
import { followGestures } from "../shared/gestures.js";
import { grouped } from "../shared/numbers.js";
import { Tab, connectHistory, connectZoom } from "../shared/tab.js";
import { Tasks } from "../shared/tasks.js";
import { connectAnalysis } from "./analysis.js";
import { download } from "./downloads.js";
import { connectGraph } from "./graph.js";
import { Model } from "./model.js";
import { changeRule, openFile } from "./open.js";
import { connectCatalog, connectExamples } from "./patterns.js";
import { makePen, showPenStates } from "./pen.js";
import { RuleForm } from "./rule-form.js";
import { jump, play, restart, step, travel } from "./running.js";
import { connectSoups } from "./soups.js";
import { Stage } from "./stage.js";

/** @typedef {{ tasks: Tasks, model: Model, stage: Stage }} Life */

const LEAST_ARROW_PIXELS = 4;

/**
 * @param {HTMLElement} root
 * @param {Life} life
 */
function connectStage(root, life) {
  const { tasks, stage } = life;
  const { camera, surface } = stage;
  const pen = makePen(life);
  followGestures(surface, camera, pen);

  const toggle = () => (tasks.playState === "paused" ? play(life) : tasks.pause());
  byId("life-play").onclick = toggle;
  byId("life-step").onclick = () => step(life);
  byId("life-restart").onclick = () => restart(life);
  byId("life-origin").onclick = () => camera.goToOrigin();
  byId("life-speed").onchange = () => tasks.playState !== "paused" && play(life);
  onSubmit(byId("life-jump"), () => jump(life, byId("life-target", HTMLInputElement).value));
  tasks.onChange(() => showPlaying(byId("life-play"), tasks.playState));
  addEventListener("hashchange", () => tasks.pause());

  const move = (/** @type {number} */ dx, /** @type {number} */ dy) => {
    const pixels = Math.max(camera.scale, LEAST_ARROW_PIXELS);
    camera.pan(dx * pixels, dy * pixels);
  };
  surface.onKeys(move, {
    ...connectZoom(root, camera, () => stage.fit()),
    enter: () => pen.begin(camera.centre)?.finish(),
    " ": toggle,
    n: () => step(life),
  });
}

/** @param {Life} life */
function connectRule(life) {
  const { tasks, model } = life;
  const form = new RuleForm((typed) => changeRule(life, typed));
  const show = () => tasks.concerns("rule") || form.show(model.history.present?.world);
  tasks.onChange(show);
  model.history.onChange(show);
}

/** @param {import("./world.js").World} world */
function showFigures({ generation, population, bounds, rule }) {
  byId("life-generation").textContent = grouped(generation);
  byId("life-population").textContent = grouped(population);
  byId("life-size").textContent = bounds
    ? `${grouped(bounds.width)} × ${grouped(bounds.height)}`
    : "–";
  showPenStates(rule.colours);
}

/** @param {HTMLElement} root */
export function startLife(root) {
  const tasks = new Tasks(root);
  const stage = new Stage(tasks, () => tab.persistence.noteMove());
  const model = new Model(stage);
  const life = { tasks, model, stage };
  const { history } = model;

  connectStage(root, life);
  connectHistory(root, history, {
    travel: (steps) => travel(life, steps),
    cancel: () => tasks.cancel(),
  });
  for (const connect of [
    connectRule,
    connectCatalog,
    connectAnalysis,
    connectGraph,
    connectSoups,
  ]) {
    connect(life);
  }
  acceptFiles(root, (content) => openFile(life, content));
  for (const format of byId("life-downloads").querySelectorAll("button")) {
    format.onclick = () => download(life, format.value);
  }
  history.onChange(() => showFigures(model.run.world));

  const [first] = connectExamples(life);
  /** @type {Tab} */
  const tab = new Tab("life", tasks, {
    history,
    snapshot: () => model.snapshot(),
    restore: (client, saved) => model.restore(client, saved),
    showFirstExample: () => first.click(),
  });
  return tab;
}

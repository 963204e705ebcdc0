/** The Select tool and its commands: move, turn, flip, delete, copy and paste. */
import { byId, find, takesText } from "../shared/dom.js";
import { counted } from "../shared/numbers.js";
import { boundsOf, clip, holds } from "../shared/rect.js";
import { copyRle } from "./downloads.js";
import { READING, lacksTable, openContents, openFiles, read } from "./open.js";
import { TOO_MANY, offerMove, overlaid } from "./pen.js";
import { onGrid, runsUnder } from "./rule.js";
import { MOST_LISTED } from "./scene.js";
import { flipped, keptOn, lifted, moved, placed, turned } from "./selection.js";
import { cellCount, edited } from "./world.js";

/** @import { Client } from "../shared/client.js" */
/** @import { Stroke } from "../shared/gestures.js" */
/** @import { Cell, Rect } from "../shared/rect.js" */
/** @import { Life } from "./life.js" */
/** @import { Selection } from "./selection.js" */

const TOO_LARGE = "That would not fit on the grid.";

/**
 * @param {Life} life
 * @param {(selection: Selection) => Selection | undefined} change Gives nothing to delete it.
 */
export function changeSelection({ tasks, model, stage }, change) {
  const before = model.history.present?.selection;
  if (!before) return;
  if (stage.scene?.window) return tasks.say({ text: `${TOO_MANY} Copy RLE still works.` });
  const changed = change(before);
  const after = changed && keptOn(changed, stage.camera.limits);
  if (changed && !after) return tasks.say({ text: TOO_LARGE, isProblem: true });
  const isStill = after?.rect.x === before.rect.x && after.rect.y === before.rect.y;
  if (isStill && after.cells === before.cells) return;
  model.edit(overlaid(before.rest, after ? placed(after) : []), after);
  tasks.restartActions();
}

/**
 * @param {Life} life
 * @param {Selection} selection
 * @param {Cell} first
 * @returns {Stroke}
 */
function beginMoving(life, selection, first) {
  const { model, stage } = life;
  let sketch = selection;
  const discard = () => (stage.sketch = undefined);
  return {
    extend([x, y]) {
      const { limits } = stage.camera;
      sketch = keptOn(moved(selection, x - first[0], y - first[1]), limits) ?? selection;
      stage.sketch = sketch;
    },
    finish() {
      discard();
      if (model.run.selection === selection) changeSelection(life, () => sketch);
    },
    discard,
  };
}

/**
 * A drag from inside the selection moves it. Any other drag selects, and a click deselects.
 * @param {Life} life
 * @param {Cell} first
 * @returns {Stroke | undefined}
 */
export function beginSelecting(life, first) {
  const { tasks, model, stage } = life;
  if (!stage.scene) return undefined;
  if (stage.scene.picture) return void offerMove(life, "Zoom in to select.");
  tasks.pause();
  const { selection } = model.run;
  if (selection && holds(selection.rect, first)) return beginMoving(life, selection, first);

  const discard = () => (stage.sketch = undefined);
  return {
    extend(cell) {
      const dragged = /** @type {Rect} */ (boundsOf([first, cell]));
      const rect = clip(dragged, stage.scene?.window ?? stage.camera.limits);
      stage.sketch = { rect, cells: [], rest: stage.scene?.cells ?? [] };
    },
    finish() {
      const rect = stage.sketch?.rect;
      const isDrag = rect && rect.width * rect.height > 1n;
      discard();
      model.select(isDrag ? lifted(stage.scene?.cells ?? [], rect) : undefined);
    },
    discard,
  };
}

/** @param {Life} life */
function selectAll({ tasks, model, stage: { scene } }) {
  if (scene?.window) return tasks.say({ text: TOO_MANY });
  if (!scene?.world.bounds) return;
  tasks.pause();
  byId("life-select").click();
  model.select(lifted(scene.cells, scene.world.bounds));
}

/** @param {Life} life */
function copySelection(life) {
  const { world, selection } = life.model.run;
  if (selection) copyRle(life, edited({ ...world, rule: onGrid(world.rule) }, selection.cells));
}

/**
 * @param {Life} life
 * @param {Client} client
 * @param {string} text
 * @returns {Promise<string | undefined>} Why it cannot go onto this board, if it cannot. That is
 *   empty where opening it says enough.
 */
async function pasteOnto(life, client, text) {
  const { tasks, model, stage } = life;
  if (!stage.scene || life.form.draft) return "";
  const found = await read(life, client, text, model.rule).catch((error) => {
    if (error.cause !== "table-as-pattern" && !lacksTable(error)) throw error;
  });
  if (!found?.isText || !found.world.bounds || found.world.rule.shape) return "";
  const { world } = found;
  const { bounds } = found.world;
  if (!runsUnder(world.rule, model.rule)) return `It is a pattern of ${world.rule.name}.`;
  if (cellCount(world) + cellCount(model.run.world) > MOST_LISTED) return TOO_MANY;

  const { cells } = await stage.fetch(client, world);
  client.throwIfCancelled();
  const [[x, y], { width, height }] = [stage.camera.centre, bounds];
  const rect = { x: x - width / 2n, y: y - height / 2n, width, height };
  const rest = stage.scene.cells;
  const selection = keptOn({ ...lifted(cells, bounds), rect, rest }, stage.camera.limits);
  if (!selection) return "";
  model.edit(overlaid(rest, placed(selection)), selection);
  byId("life-select").click();
  stage.bringIntoView(selection.rect);
  const offers = [{ label: "Open it alone", act: () => openFiles(life, [text]) }];
  tasks.say({ text: `Pasted ${counted(cells.length, "cell")}.`, offers });
  return undefined;
}

/**
 * Puts a pattern onto the board, selected. One that cannot share this board is opened instead.
 * @param {Life} life
 * @param {string} text
 */
export function paste(life, text) {
  const work = async (/** @type {Client} */ client) => {
    const why = await pasteOnto(life, client, text);
    if (why === undefined) return;
    await openContents(life, client, [text]);
    if (why) life.tasks.say({ text: `${why} So it replaced the board, which Undo brings back.` });
  };
  life.tasks.run({ ...READING, work });
}

/** @param {Life} life */
async function pasteClipboard(life) {
  // Over plain HTTP, or without the user's consent, the page cannot read the clipboard.
  const text = (await navigator.clipboard?.readText().catch(() => "")) || life.copied;
  if (text) paste(life, text);
  else life.tasks.say({ text: "Press Ctrl+V, or paste into the box under Pattern." });
}

/**
 * @param {HTMLElement} root
 * @param {Life} life
 * @returns {Record<string, () => void>} The commands, by their keys.
 */
export function connectSelection(root, life) {
  const { model, stage } = life;
  const remove = () => changeSelection(life, () => undefined);
  /** @type {Record<string, () => void>} */
  const commands = {
    all: () => selectAll(life),
    turn: () => changeSelection(life, turned),
    x: () => changeSelection(life, (selection) => flipped(selection, "x")),
    y: () => changeSelection(life, (selection) => flipped(selection, "y")),
    remove,
    copy: () => copySelection(life),
    paste: () => pasteClipboard(life),
  };
  const buttons = [...byId("life-commands").querySelectorAll("button")];
  for (const each of buttons) each.onclick = commands[each.value];
  model.history.onChange(() => {
    stage.selection = model.run.selection;
    stage.surface.repaint();
    for (const each of buttons) {
      each.disabled = !stage.selection && !["all", "paste"].includes(each.value);
    }
  });
  const deselect = () => model.history.present && model.select(undefined);
  byId("life-draw").onchange = deselect;
  const typed = find(root, "textarea", HTMLTextAreaElement);
  byId("life-add").onclick = () => paste(life, typed.value);

  const cut = () => [commands.copy, remove].forEach((command) => command());
  addEventListener("keydown", (event) => {
    if (root.hidden || takesText(event.target) || !(event.ctrlKey || event.metaKey)) return;
    const mayCopy = stage.selection && getSelection()?.isCollapsed;
    const command = {
      a: event.target === stage.surface.canvas && commands.all,
      c: mayCopy && commands.copy,
      x: mayCopy && cut,
    }[event.key];
    if (!command) return;
    event.preventDefault();
    command();
  });
  const { turn, x, y } = commands;
  return { r: turn, x, y, delete: remove, backspace: remove, escape: deselect };
}

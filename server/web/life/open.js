/**
 * The actions that begin a run: opening a pattern, a file or a link, and changing the rule.
 *
 * A rule or a grid that the user chose stays for the next pattern. One that came with a file does
 * not stay for a named pattern. Wherever the outcome could surprise, a message states it.
 */
import { requestIn, textOf } from "../shared/files.js";
import { Problem } from "../shared/problem.js";
import { CONWAY, gridOf, isSameRule, onGrid, readRule, ruleInWords } from "./rule.js";
import { ruleFrom } from "./rule-form.js";
import { jump, play } from "./running.js";
import { fits, fromFile, fromInput, fromText, withRule } from "./world.js";

/** @import { Client } from "../shared/client.js" */
/** @import { Content } from "../shared/files.js" */
/** @import { Cell, Rect } from "../shared/rect.js" */
/** @import { Life } from "./life.js" */
/** @import { Brought } from "./model.js" */
/** @import { Rule } from "./rule.js" */
/** @import { World } from "./world.js" */
/** @typedef {{ rule: Rule, brought: Brought }} Setting */

export const READING = { label: "Reading the pattern", beside: "pattern" };

/** @type {Brought} */
const BOTH = { rule: true, grid: true };

/**
 * @param {Life} life
 * @param {Client} client
 * @param {World} world
 * @param {{ brought: Brought, example?: string, room?: bigint }} options
 */
async function show({ tasks, model, stage, shelf }, client, world, { room, ...options }) {
  await model.begin(client, world, { ...options, view: stage.viewOf(world, room) });
  shelf.waiting = undefined;
  tasks.dismiss("rule");
  if (model.history.peek(-1)) stage.surface.reveal();
}

// The rule

/**
 * @param {Life} life
 * @param {Client} client
 * @param {import("./rule-form.js").Draft} draft
 * @returns {Promise<Setting>}
 */
async function settingOf({ model, shelf }, client, draft) {
  const [before, brought] = [model.rule, model.brought];
  const rule = await ruleFrom(client, draft, before, shelf.tables);
  return {
    rule,
    brought: {
      rule: draft.table !== undefined || (brought.rule && rule.name === before.name),
      grid: brought.grid && rule.suffix === before.suffix,
    },
  };
}

/**
 * @param {Life} life
 * @param {import("./rule-form.js").Draft} draft
 */
export function changeRule(life, draft) {
  const { tasks, model, stage } = life;
  const work = async (/** @type {Client} */ client) => {
    const { rule, brought } = await settingOf(life, client, draft);
    const before = model.history.present?.world;
    if (before && isSameRule(before.rule, rule)) return;
    const world = await (before
      ? withRule(client, before, rule)
      : fromInput(client, { cells: [] }, rule));
    const hasNewGrid = rule.shape && world.rule.suffix !== before?.rule.suffix;
    const view = hasNewGrid ? stage.viewOf(world) : undefined;
    await model.begin(client, world, { brought, view });
  };
  tasks.run({ label: "Applying the rule", beside: "rule", isTyped: true, work });
}

/**
 * What the form holds, for new cells. It may be a draft that the old cells did not suit.
 * @param {Life} life
 * @param {Client} client
 * @returns {Promise<Setting | undefined>} Nothing if the draft is itself at fault.
 */
async function settingInForm(life, client) {
  const { tasks, model, form } = life;
  if (!form.draft) return { rule: model.rule, brought: model.brought };
  return settingOf(life, client, form.draft).catch((error) => {
    client.throwIfCancelled();
    if (error.isTransient || !tasks.holdAt("rule")) throw error;
    return undefined;
  });
}

/** @param {Life} life */
function offerConway({ form }) {
  return { label: `Use ${CONWAY.name}`, act: () => form.enter(CONWAY) };
}

// Patterns of the page's own

/**
 * Opens one of the patterns that the service names, all of which are Conway's.
 * @param {Life} life
 * @param {string} pattern
 * @param {{ example?: string, room?: bigint }} [options]
 */
export function openNamed(life, pattern, options) {
  const { tasks } = life;
  const work = async (/** @type {Client} */ client) => {
    const setting = await settingInForm(life, client);
    if (!setting) return;
    const { rule: before, brought } = setting;
    const rule = onGrid(brought.rule ? CONWAY : before, brought.grid ? CONWAY : before);
    const world = await fromInput(client, { pattern }, rule);
    await show(life, client, world, { ...options, brought: {} });

    if (!isSameRule(rule, before)) {
      const what = rule.name === before.name ? "grid" : "rule";
      tasks.say({ text: `The ${what} went with its file. This runs under ${ruleInWords(rule)}.` });
    } else if (rule.name !== CONWAY.name) {
      const offers = [offerConway(life)];
      tasks.say({ text: `This pattern of Conway’s Life runs here under ${rule.name}.`, offers });
    }
  };
  tasks.replace({ ...READING, work });
}

/**
 * @param {Life} life
 * @param {string} example
 * @param {(grid: Rect) => Cell[]} cellsFor
 */
export function openCells(life, example, cellsFor) {
  const work = async (/** @type {Client} */ client) => {
    const setting = await settingInForm(life, client);
    if (!setting) return;
    const { rule, brought } = setting;
    const world = await fromInput(client, { cells: cellsFor(gridOf(rule)) }, rule);
    await show(life, client, world, { example, brought });
  };
  life.tasks.replace({ ...READING, work });
}

/**
 * Opens what a search or an analysis found, under the rule that it was found in.
 * @param {Life} life
 * @param {string} pattern
 * @param {Rule} rule
 * @param {bigint} [room]
 */
export function openFind(life, pattern, rule, room) {
  const { tasks, model, form } = life;
  const work = async (/** @type {Client} */ client) => {
    const isSame = isSameRule(rule, model.rule) && !form.draft;
    const world = await fromInput(client, { pattern }, rule);
    await show(life, client, world, { room, brought: isSame ? model.brought : BOTH });
    if (!isSame) tasks.say({ text: `It was found under ${ruleInWords(rule)}, and runs so.` });
  };
  tasks.replace({ label: READING.label, work });
}

// Files, text and links

/** @param {unknown} error */
export function lacksTable(error) {
  return error instanceof Problem && error.cause === "unknown-rule";
}

/**
 * Reads a pattern or a request, with the table that it names if that has been opened.
 * @param {Life} life
 * @param {Client} client
 * @param {Content} content
 * @param {Rule} rule For text that names none.
 */
export async function read({ shelf }, client, content, rule) {
  const request = await requestIn(content);
  const withTable = async (/** @type {string} */ table) => {
    const input = request ?? { pattern: await textOf(content), file_rule: "prefer" };
    return fromFile(client, { ...input, rule_file: table });
  };
  try {
    const isText = !request && typeof content === "string";
    const world = await (isText
      ? fromText(client, content, rule)
      : fromFile(client, request ?? content));
    // A table that was opened wins over the service's own rule of that name.
    const table = world.fileNamesRule && !world.rule.table && shelf.tables.get(world.rule.name);
    return { world: table ? await withTable(table) : world, isText };
  } catch (error) {
    if (!lacksTable(error)) throw error;
    // Only the service knows which rule the file names, so it is offered each table in turn.
    for (const table of [...shelf.tables.values()].reverse()) {
      const world = await withTable(table).catch((again) => {
        if (!lacksTable(again)) throw again;
      });
      if (world) return { world, isText: false };
    }
    throw error;
  }
}

/**
 * Text that names no rule takes the form's rule. It takes the form's grid too, unless it is a
 * board, which is its own grid, or does not fit. A file or a request brings its own rule and grid.
 * @param {Life} life
 * @param {Client} client
 * @param {Content} content
 */
async function openPattern(life, client, content) {
  const { tasks, model, form } = life;
  const drafted = form.draft && (await settingOf(life, client, form.draft).catch(() => undefined));
  const { rule: before, brought } = drafted ?? model;
  const found = await read(life, client, content, before);
  const takesRule = found.isText && !found.world.fileNamesRule;
  const dropsDraft = form.draft && !drafted;
  if (dropsDraft && takesRule && tasks.holdAt("rule")) return;
  const wantsGrid = takesRule && before.shape && !found.world.rule.shape;
  const takesGrid = wantsGrid && fits(found.world, before);
  const world = takesGrid ? await withRule(client, found.world, before) : found.world;
  await show(life, client, world, {
    brought: { rule: !takesRule || brought.rule, grid: !takesGrid || brought.grid },
  });

  const offers = takesRule && before.name !== CONWAY.name ? [offerConway(life)] : [];
  const say = (/** @type {string} */ why) =>
    tasks.say({ text: `${why} ${ruleInWords(world.rule)}.`, offers });
  const isLeftOver = (brought.rule && before.name !== CONWAY.name) || (takesGrid && brought.grid);
  if (wantsGrid && !takesGrid) say("It does not fit the grid, so it runs under");
  else if (takesRule && isLeftOver) say("It names no rule, so like the last file it runs under");
  else if (dropsDraft) say("It brings its own rule:");
  else if (!isSameRule(world.rule, before) && (drafted || !isSameRule(before, CONWAY))) {
    say(`It brings its own ${world.rule.name === before.name ? "grid" : "rule"}:`);
  }
}

/**
 * @param {Life} life
 * @param {Client} client
 * @param {Content} content A rule table.
 */
async function shelve({ shelf }, client, content) {
  const text = await textOf(content);
  const rule = await readRule(client, { rule_file: text });
  shelf.tables.set(rule.name, text);
  return rule;
}

/**
 * Opens a pattern, a request or a rule table, or a pattern and its table in either order. The
 * service tells a table from a pattern.
 * @param {Life} life
 * @param {Client} client
 * @param {Content[]} contents
 */
export async function openContents(life, client, contents) {
  const { tasks, form, shelf } = life;
  /** @type {Rule | undefined} The last table among the contents. */
  let table;
  /** @type {unknown} Why the last pattern among them waits for a table. */
  let missing;
  let opened = 0;
  const open = async (/** @type {Content} */ content) => {
    try {
      await openPattern(life, client, content);
      [opened, missing] = [opened + 1, undefined];
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (error.cause === "foreign-image") error.message += " Open a pattern file, such as RLE.";
      if (lacksTable(error)) [shelf.waiting, missing] = [content, error];
      else if (error.cause === "table-as-pattern") table = await shelve(life, client, content);
      else throw error;
    }
  };
  for (const content of contents) await open(content);
  const isWaitingNew = shelf.waiting !== undefined && contents.includes(shelf.waiting);
  if (table && shelf.waiting) await open(shelf.waiting);
  if (missing && isWaitingNew) throw missing;
  if (table && !isSameRule(onGrid(life.model.rule), table)) form.enter(table);
  if (opened > 1) tasks.say({ text: "The board shows the last file. Undo leads to the others." });
}

/**
 * @param {Life} life
 * @param {Content[]} contents
 */
export function openFiles(life, contents) {
  life.tasks.replace({ ...READING, work: (client) => openContents(life, client, contents) });
}

/**
 * @param {Life} life
 * @param {Client} client
 * @param {import("../shared/address.js").Query} query
 */
export async function openQuery(life, client, { options: written, autoplay }) {
  const twice = [...written.keys()].find((name) => written.getAll(name).length > 1);
  if (twice) throw new Problem(`“${twice}” is given twice. Give it once.`);
  const { pattern, generations, ...options } = Object.fromEntries(written);
  const hasCells = ["board", "cells", "parts"].some((name) => name in options);
  // As a body, `pattern` may be any text that could be pasted, a board too.
  const world = await fromFile(client, pattern ?? (hasCells ? {} : { cells: [] }), options);
  await show(life, client, world, { brought: BOTH });
  if (generations !== undefined) jump(life, generations, world.generation);
  if (autoplay) play(life);
}

/** The actions that begin a run: opening a pattern or a file, and changing the rule. */
import { requestIn, textOf } from "../shared/files.js";
import { Problem } from "../shared/problem.js";
import { CONWAY, isSameRule, onGrid, readRule, ruleInWords } from "./rule.js";
import { ruleFrom } from "./rule-form.js";
import { fits, fromFile, fromInput, fromText, withRule } from "./world.js";

/** @import { Client } from "../shared/client.js" */
/** @import { Life } from "./life.js" */
/** @import { Rule } from "./rule.js" */

const READING = { label: "Reading the pattern", beside: "pattern" };

/**
 * Opens a named pattern or a list of cells, under `options.rule` or else the rule in force.
 * @param {Life} life
 * @param {(rule: Rule) => Parameters<typeof fromInput>[1]} inputFor
 * @param {{ example?: string, room?: bigint, rule?: Rule, beside?: string }} [options]
 */
export function openPattern(
  { tasks, model, stage },
  inputFor,
  { example, room, rule, beside } = {},
) {
  const work = async (/** @type {Client} */ client) => {
    const world = await fromInput(client, inputFor(rule ?? model.rule), rule ?? model.rule);
    await model.begin(client, world, { view: stage.viewOf(world, room), example });
    if (model.history.peek(-1)) stage.surface.reveal();
  };
  tasks.replace({ ...READING, beside: beside ?? READING.beside, work });
}

/**
 * @param {Life} life
 * @param {Client} client
 * @param {Rule} rule
 */
async function applyRule({ model, stage }, client, rule) {
  const before = model.history.present?.world;
  if (before && isSameRule(before.rule, rule)) return;
  const world = await (before
    ? withRule(client, before, rule)
    : fromInput(client, { cells: [] }, rule));
  const hasNewGrid = rule.shape && world.rule.suffix !== before?.rule.suffix;
  await model.begin(client, world, { view: hasNewGrid ? stage.viewOf(world) : undefined });
}

/**
 * @param {Life} life
 * @param {import("./rule-form.js").Typed} typed
 */
export function changeRule(life, typed) {
  const work = async (/** @type {Client} */ client) =>
    applyRule(life, client, await ruleFrom(client, typed, life.model.rule));
  return life.tasks.run({ label: "Applying the rule", beside: "rule", isEdit: true, work });
}

/**
 * Text that names no rule takes the rule in force. It takes the grid in force too, unless it is a
 * board, which is its own grid, or does not fit. A file or a request brings its own rule and grid.
 * @param {Life} life
 * @param {Client} client
 * @param {import("../shared/call.js").Call["body"]} content
 */
async function openCells({ tasks, model, stage }, client, content) {
  const before = model.rule;
  const isText = typeof content === "string";
  let world = await (isText ? fromText(client, content, before) : fromFile(client, content));
  const wantsGrid = isText && !world.fileNamesRule && before.shape && !world.rule.shape;
  if (wantsGrid && fits(world, before)) world = await withRule(client, world, before);
  await model.begin(client, world, { view: stage.viewOf(world) });

  if (isSameRule(world.rule, before) || isSameRule(before, CONWAY)) return;
  const own = world.rule.name === before.name ? "grid" : "rule";
  const why = wantsGrid
    ? "It does not fit the grid, so it runs under"
    : `It brings its own ${own}:`;
  tasks.say({ beside: "pattern", text: `${why} ${ruleInWords(world.rule)}.` });
}

/**
 * Opens a pattern, a request or a rule table. The service tells a table from a pattern.
 * @param {Life} life
 * @param {string | File} content
 */
export function openFile(life, content) {
  const work = async (/** @type {Client} */ client) => {
    const request = await requestIn(content);
    try {
      await openCells(life, client, request ?? content);
    } catch (error) {
      const isTable = !request && error instanceof Problem && error.cause === "table-as-pattern";
      const table = isTable && (await textOf(content));
      if (!table) throw error;
      const rule = await readRule(client, { rule_file: table });
      await applyRule(life, client, onGrid(rule, life.model.rule));
    }
  };
  life.tasks.replace({ ...READING, work });
}

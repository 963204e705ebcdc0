/**
 * A world is one generation of a run. The service keeps nothing, so the page holds a world as a
 * pattern file that the service wrote: RLE while that is short enough to read, else macrocell,
 * which stays small however large the pattern grows. Playing does not fetch a file for each frame,
 * so a world may be some generations `ahead` of its file, and every request adds those to its own
 * count. A world that the user has just edited has no file yet, and is its list of cells. A world
 * is immutable.
 */
import { grouped } from "../shared/numbers.js";
import { Problem } from "../shared/problem.js";
import { boundsOf, contains } from "../shared/rect.js";
import { gridOf, hasFiniteGrid, onGrid, ruleAsOptions, ruleOf } from "./rule.js";

/** @import { Call } from "../shared/call.js" */
/** @import { Client, Schemas } from "../shared/client.js" */
/** @import { Cell, Rect } from "../shared/rect.js" */
/** @import { Rule } from "./rule.js" */

/**
 * @typedef {object} Summary
 * @property {bigint} generation
 * @property {bigint} population
 * @property {bigint[]} [states] How many cells have each state from 1 up, if there are more than
 *   two.
 * @property {Rect | null} bounds
 * @property {number} background 1 where B0 has filled the plane, and the listed cells are dead.
 *
 * @typedef {object} Origin Where a world's cells come from. It has a `pattern` or else `cells`.
 * @property {Rule} rule
 * @property {string} [pattern]
 * @property {Cell[]} [cells]
 * @property {bigint} ahead
 * @property {boolean} [fileNamesRule] Whether the input that it was opened from named a rule.
 *
 * @typedef {Summary & Origin} World
 */

const RLE_POPULATION = 3000n;
const RLE_GENERATIONS = 100n;
const WITH_SETUP = { include: ["setup"] };

/**
 * @param {Schemas["LifeReply"] & { background?: number }} reply
 * @returns {Summary}
 */
export function summaryOf({ generation, population, states, bounds, background = 0 }) {
  return {
    background,
    generation: BigInt(generation),
    population: BigInt(population),
    states: states?.map(BigInt),
    bounds: bounds && {
      x: BigInt(bounds.x),
      y: BigInt(bounds.y),
      width: BigInt(bounds.width),
      height: BigInt(bounds.height),
    },
  };
}

/**
 * How many cells a list of them holds. History's marks are not in the population.
 * @param {Summary} summary
 */
export function cellCount({ population, states }) {
  return states?.reduce((sum, count) => sum + count, 0n) ?? population;
}

/**
 * The first world of a new run, made without the service. Under a rule of more states, its
 * population is not known until it has a file. On a live background it keeps its generation, since
 * that is what decides the background.
 * @param {World} before
 * @param {Cell[]} cells
 * @returns {World}
 */
export function edited({ rule, background, generation }, cells) {
  const summary = { population: BigInt(cells.length), bounds: boundsOf(cells), background };
  // A rule of two states takes only pairs.
  /** @type {Cell[]} */
  const listed = cells.map((cell) => (cell[2] === 1 ? [cell[0], cell[1]] : cell));
  return { ...summary, generation: background ? generation : 0n, rule, cells: listed, ahead: 0n };
}

/**
 * The world whose file a reply holds.
 * @param {Schemas["LifeReply"]} reply
 * @param {Rule} rule
 * @returns {World}
 */
function worldOf(reply, rule) {
  const world = { ...summaryOf(reply), rule, pattern: reply.pattern, ahead: 0n };
  // On a finite grid only the file has a background. Its lists and pictures hold the live cells.
  return hasFiniteGrid(rule) ? { ...world, background: 0 } : world;
}

/**
 * @param {Client} client
 * @param {Call} call It must ask for a pattern file, and include the setup.
 * @returns {Promise<World>}
 */
async function fetchWorld(client, call) {
  /** @type {Required<Schemas["LifeReply"]>} */
  const reply = await client.json(call);
  return { ...worldOf(reply, ruleOf(reply)), fileNamesRule: reply.setup.file_names_rule };
}

/**
 * The members of a request that give the world's file, or its cells.
 * @param {World} world
 */
export function fileOf({ pattern, cells, rule, background, generation, population }) {
  if (!cells) return { pattern };
  return { ...ruleAsOptions(rule), ...(background && { generation, population }), cells };
}

/**
 * A /life call whose result is the world's present generation.
 * @param {World} world
 * @param {Record<string, unknown>} options
 * @returns {Call}
 */
export function callOn(world, options) {
  return { path: "life", body: { generations: world.ahead, ...options, ...fileOf(world) } };
}

/**
 * @param {Client} client
 * @param {{ pattern: string } | { cells: Cell[] }} input
 * @param {Rule} rule
 */
export function fromInput(client, input, rule) {
  const body = { generations: 0, ...ruleAsOptions(rule), output: "rle", ...WITH_SETUP, ...input };
  return fetchWorld(client, { path: "life", body });
}

/**
 * Reads a file or a request.
 * @param {Client} client
 * @param {Call["body"]} body
 * @param {Record<string, string>} [options] More options, as a query spells them.
 */
export async function fromFile(client, body, options) {
  const output = "macrocell";
  const query = new URLSearchParams({ generations: "0", output, include: "setup", ...options });
  const call =
    options || typeof body === "string" || body instanceof File
      ? { path: `life?${query}`, body }
      : { path: "life", body: { generations: 0, ...body, output, ...WITH_SETUP } };
  // A board's file is in Golly's coordinates, but the first reply's bounds are in the board's own.
  // So the file is sent back once, to get bounds that match it.
  return advance(client.unseen, await fetchWorld(client, call), 0n);
}

/**
 * Reads pasted text. If it names no rule, it runs under `rule`, though not on that rule's grid.
 * @param {Client} client
 * @param {string} text
 * @param {Rule} rule
 */
export function fromText(client, text, rule) {
  // A table is too long for a query, so it goes with the text in JSON.
  return rule.table
    ? fromFile(client, { pattern: text, ...ruleAsOptions(onGrid(rule)), file_rule: "prefer" })
    : fromFile(client, text, { rule: rule.name, file_rule: "prefer" });
}

/**
 * @param {Client} client
 * @param {World} world
 * @param {bigint} count
 * @returns {Promise<World>}
 */
export async function advance(client, world, count) {
  const output = fileFormat(world, count);
  const reply = await client.json(callOn(world, { generations: world.ahead + count, output }));
  return { ...worldOf(reply, world.rule), fileNamesRule: world.fileNamesRule };
}

/**
 * The same world, with a file of its present generation.
 * @param {Client} client
 * @param {World} world
 */
export async function caughtUp(client, world) {
  return world.ahead === 0n && !world.cells ? world : advance(client.unseen, world, 0n);
}

/**
 * Whether the rule's grid is large enough for the world's cells.
 * @param {World} world
 * @param {Rule} rule
 */
export function fits({ bounds }, rule) {
  const grid = gridOf(rule);
  return !bounds || (bounds.width <= grid.width && bounds.height <= grid.height);
}

/**
 * The same cells under another rule or grid. They are centred when they go from the plane to a
 * finite grid, and when they would otherwise overhang the new grid.
 * @param {Client} client
 * @param {World} world
 * @param {Rule} rule
 */
export async function withRule(client, world, rule) {
  const { bounds } = world;
  if (bounds && !fits(world, rule)) {
    const size = `${grouped(bounds.width)} × ${grouped(bounds.height)}`;
    throw new Problem(`The pattern is ${size}, so it needs a grid at least that large.`);
  }
  const mustMove = bounds && rule.shape && (!world.rule.shape || !contains(gridOf(rule), bounds));
  const body = {
    generations: 0,
    ...ruleAsOptions(rule),
    file_rule: "ignore",
    ...(mustMove && { center: true }),
    output: fileFormat(world, 0n),
    ...WITH_SETUP,
    ...fileOf(await caughtUp(client, world)),
  };
  return fetchWorld(client, { path: "life", body }).catch((/** @type {Error} */ error) => {
    // The service's message points at a line of a file that the user never saw.
    throw error.cause === "state-not-in-rule" ? missingStateProblem(world, rule) : error;
  });
}

/**
 * @param {World} world It has cells in a state that the rule lacks.
 * @param {Rule} rule
 */
function missingStateProblem({ states = [] }, { name, colours }) {
  const lastState = (colours?.length ?? 2) - 1;
  const state = 1 + states.findIndex((count, i) => i >= lastState && count > 0n);
  return new Problem(
    `The board has cells in state ${state}, which ${name} lacks. Erase them, or press Empty.`,
  );
}

/**
 * @param {World} world
 * @param {bigint} count How many generations it will run, and so may grow, before it is written.
 */
function fileFormat(world, count) {
  return cellCount(world) <= RLE_POPULATION && count <= RLE_GENERATIONS ? "rle" : "macrocell";
}

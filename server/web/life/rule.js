/** The rule that a pattern runs under, with its grid. The service describes both in `setup`. */
import { PLANE, centred } from "../shared/rect.js";

/** @import { Client, Schemas } from "../shared/client.js" */
/** @import { Rect } from "../shared/rect.js" */

/**
 * @typedef {object} Rule
 * @property {string} name Such as `B3/S23`.
 * @property {string} suffix The grid as the service spells it, such as `:T80,48`. It is empty on
 *   the infinite plane.
 * @property {Shape} [shape] The same grid as numbers. The infinite plane has none.
 * @property {string} [table] The .rule file, for a rule that the service does not know by name.
 * @property {string[]} [colours] Each state's colour, if there are more than two states.
 *
 * @typedef {{ topology: string, width: bigint, height: bigint }} Shape A side of 0 has no end.
 */

/** @type {Rule} */
export const CONWAY = { name: "B3/S23", suffix: "" };

/** @type {Record<string, string>} */
const LETTERS = { bounded: "P", torus: "T", klein: "K", "cross-surface": "C", sphere: "S" };

/**
 * @param {Schemas["LifeReply"]} reply The reply to a request with `include=setup`.
 * @returns {Rule}
 */
export function ruleOf({ setup, topology }) {
  const { rule, suffix, width, height, colors, rule_file } = /** @type {Schemas["Setup"]} */ (
    setup
  );
  return {
    name: rule,
    suffix,
    shape: suffix
      ? { topology, width: BigInt(width ?? 0), height: BigInt(height ?? 0) }
      : undefined,
    table: rule_file,
    colours: colors.length > 2 ? colors : undefined,
  };
}

/**
 * Has the service read a rule as the user spelled it, or a rule table.
 * @param {Client} client
 * @param {{ rule?: string, rule_file?: string }} options
 */
export async function readRule(client, options) {
  const body = { generations: 0, output: "summary", include: ["setup"], board: [[]], ...options };
  return ruleOf(await client.json({ path: "life", body }));
}

/** @param {Shape} shape */
export function suffixOf({ topology, width, height }) {
  if (topology === "sphere") return `:S${width}`;
  return `:${LETTERS[topology]}${width}${topology === "klein" ? "*" : ""},${height}`;
}

/**
 * @param {Rule} rule
 * @param {Pick<Rule, "suffix" | "shape">} [grid] By default, the infinite plane.
 * @returns {Rule} The same rule on that grid.
 */
export function onGrid(rule, { suffix, shape } = CONWAY) {
  return { ...rule, suffix, shape };
}

/**
 * @param {Rule} rule
 * @returns {Rect} The rectangle that holds every cell of the grid.
 */
export function gridOf({ shape }) {
  return centred(shape?.width || PLANE.width, shape?.height || PLANE.height);
}

/** @param {Rule} rule */
export function hasFiniteGrid({ shape }) {
  return Boolean(shape?.width && shape.height);
}

/**
 * The members of a request that set this rule and its grid.
 * @param {Rule} rule
 */
export function ruleAsOptions({ name, suffix, table }) {
  return { rule: name + suffix, rule_file: table };
}

/**
 * @param {Rule} a
 * @param {Rule} b
 */
export function isSameRule(a, b) {
  return a.name === b.name && a.suffix === b.suffix && a.table === b.table;
}

/**
 * Whether a pattern of one rule runs the same under another. History and Super only add marks.
 * @param {Rule} own
 * @param {Rule} other
 */
export function runsUnder(own, other) {
  const unmarked = other.name.replace(/(History|Super)$/, "").replace(/^Life$/, CONWAY.name);
  return own.name === other.name || (!other.table && own.name === unmarked);
}

/** @param {Rule} rule */
export function ruleInWords({ name, shape }) {
  if (!shape) return `${name} on the infinite plane`;
  return `${name} on a ${shape.topology} grid of ${shape.width || "∞"} × ${shape.height || "∞"}`;
}

/**
 * The form for the rule and the grid. What the user enters is a draft until it is in force. A draft
 * that does not suit the board stays in the form, beside a message that says why, and the next
 * pattern opens under it. Dismissing that message brings back what is in force.
 */
import { byId } from "../shared/dom.js";
import { grouped, parseWhole } from "../shared/numbers.js";
import { Problem } from "../shared/problem.js";
import { larger } from "../shared/rect.js";
import { CONWAY, onGrid, readRule, suffixOf } from "./rule.js";

/** @import { Client } from "../shared/client.js" */
/** @import { Rule } from "./rule.js" */
/** @import { World } from "./world.js" */

/**
 * @typedef {{ rule: string, topology: string, width: string, height: string }} Typed
 * @typedef {Typed & { table?: string }} Draft With the text of a .rule file that was just opened.
 */

const LONGEST_SIDE = 2_000_000_000n;
const USUAL_GRID = { width: 80n, height: 48n };
/** Cells to spare on a grid that is suggested for a larger pattern. */
const SPARE = 16n;

/**
 * @param {World | undefined} world
 * @returns {Typed} On the plane the size fields are hidden, and hold a size that fits the pattern.
 */
function typedFor(world) {
  const { name: rule, shape } = world?.rule ?? CONWAY;
  const side = (/** @type {"width" | "height"} */ name) =>
    `${shape?.[name] ?? larger((world?.bounds?.[name] ?? 0n) + SPARE, USUAL_GRID[name])}`;
  const topology = shape?.topology ?? "infinite";
  return { rule, topology, width: side("width"), height: side("height") };
}

/**
 * Checks a side here, because the service's message would quote a suffix that the user never typed.
 * @param {string} text
 * @param {string} topology
 */
function sideFrom(text, topology) {
  const [side, mayBeEndless] = [parseWhole(text), topology === "bounded" || topology === "torus"];
  if (side !== null && side <= LONGEST_SIDE && (side > 0n || mayBeEndless)) return side;
  const range = `from 1 to ${grouped(LONGEST_SIDE)}${mayBeEndless ? ", or 0 for no end" : ""}`;
  throw new Problem(`A side must be a whole number ${range}.`);
}

/**
 * A suffix that is typed after the rule wins over the grid's fields.
 * @param {Client} client
 * @param {Draft} typed
 * @param {Rule} before The form has no field for a table, a twist or a shift, so they come from
 *   here.
 * @param {Map<string, string>} tables Those opened so far, by name.
 * @returns {Promise<Rule>}
 */
export async function ruleFrom(client, typed, before, tables) {
  const [text, { topology }] = [typed.rule.trim(), typed];
  if (!text) throw new Problem("Type a rule, such as B3/S23 or HighLife.");
  const [name] = text.split(":");
  const table = typed.table ?? (name === before.name ? before.table : tables.get(name));
  const rule =
    text === before.name && table === before.table
      ? onGrid(before)
      : await readRule(client, { rule: text, rule_file: table });
  if (rule.shape || topology === "infinite") return rule;

  const width = sideFrom(typed.width, topology);
  const height = topology === "sphere" ? width : sideFrom(typed.height, topology);
  if (width + height === 0n)
    throw new Problem("For a grid with no end either way, choose Infinite.");
  const shape = { topology, width, height };
  const suffix = suffixOf(shape);
  return onGrid(
    rule,
    before.shape && suffixOf(before.shape) === suffix ? before : { suffix, shape },
  );
}

export class RuleForm {
  #fields = {
    rule: byId("life-rule", HTMLInputElement),
    topology: byId("life-topology", HTMLSelectElement),
    width: byId("life-width", HTMLInputElement),
    height: byId("life-height", HTMLInputElement),
  };
  #isTyping = false;
  #apply;
  /** @type {Draft | undefined} */
  draft;

  /** @param {(draft: Draft) => void} apply */
  constructor(apply) {
    const form = byId("life-rule-form");
    const leave = () => void (this.#isTyping && this.#submit());
    this.#apply = apply;
    form.oninput = () => (this.#isTyping = true);
    form.onchange = leave;
    form.addEventListener("focusout", leave);
    form.onkeydown = ({ key, target }) =>
      void (key === "Enter" && target instanceof HTMLInputElement && this.#submit());
    // On iOS, a tap on a button leaves the focus in the field.
    addEventListener("pointerdown", (event) => event.composedPath().includes(form) || leave());
  }

  /** @param {Pick<Rule, "name" | "table">} rule Entered as if it were typed. */
  enter({ name, table }) {
    this.#fields.rule.value = name;
    this.#submit(table);
  }

  /** @param {string} [table] */
  #submit(table) {
    const entries = Object.entries(this.#fields).map(([name, { value }]) => [name, value]);
    /** @type {Typed} */
    const typed = Object.fromEntries(entries);
    const kept = typed.rule === this.draft?.rule ? this.draft.table : undefined;
    this.#isTyping = false;
    this.#showSizeFields();
    this.#apply((this.draft = { ...typed, table: table ?? kept }));
  }

  /** @param {World | undefined} world Its rule takes the draft's place. */
  show(world) {
    this.draft = undefined;
    if (this.#isTyping) return;
    for (const [name, value] of Object.entries(typedFor(world))) {
      const field = this.#fields[/** @type {keyof Typed} */ (name)];
      if (field.value !== value) field.value = value;
    }
    this.#showSizeFields();
  }

  #showSizeFields() {
    const { topology, width, height } = this.#fields;
    width.parentElement?.toggleAttribute("hidden", topology.value === "infinite");
    height.parentElement?.toggleAttribute(
      "hidden",
      ["infinite", "sphere"].includes(topology.value),
    );
  }
}

/**
 * The form for the rule and the grid. It shows what is in force, except while the user types in it,
 * while a change is under way, and while a message beside it says why that change was not made.
 */
import { byId } from "../shared/dom.js";
import { grouped, parseWhole } from "../shared/numbers.js";
import { Problem } from "../shared/problem.js";
import { larger } from "../shared/rect.js";
import { CONWAY, onGrid, readRule, suffixOf } from "./rule.js";

/** @import { Client } from "../shared/client.js" */
/** @import { Rule } from "./rule.js" */
/** @import { World } from "./world.js" */
/** @typedef {{ rule: string, topology: string, width: string, height: string }} Typed */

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
 * @param {Typed} typed
 * @param {Rule} before The form has no field for a table, a twist or a shift, so they come from
 *   here.
 * @returns {Promise<Rule>}
 */
export async function ruleFrom(client, typed, before) {
  const [text, { topology }] = [typed.rule.trim(), typed];
  if (!text) throw new Problem("Type a rule, such as B3/S23 or HighLife.");
  const table = text.startsWith(`${before.name}:`) ? before.table : undefined;
  const rule =
    text === before.name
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
  /** The values being applied. Enter also fires `change`, which must not apply them again. */
  #pending = "";

  /** @param {(typed: Typed) => Promise<void>} apply */
  constructor(apply) {
    const form = byId("life-rule-form");
    const submit = async () => {
      const entries = Object.entries(this.#fields).map(([name, { value }]) => [name, value]);
      const key = JSON.stringify(entries);
      this.#isTyping = false;
      this.#showSizeFields();
      if (key === this.#pending) return;
      this.#pending = key;
      await apply(Object.fromEntries(entries));
      if (key === this.#pending) this.#pending = "";
    };
    form.oninput = () => (this.#isTyping = true);
    form.onchange = submit;
    form.onkeydown = ({ key, target }) =>
      void (key === "Enter" && target instanceof HTMLInputElement && submit());
    form.addEventListener("focusout", () => this.#isTyping && submit());
  }

  /** @param {World | undefined} world */
  show(world) {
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

/**
 * Opens a grid, a file or a link in the Oranges tab.
 *
 * How the rot spreads stays for the next grid. How a file is read belongs to that file, and is used
 * for another only if that cannot be read without it. A message states either.
 */
import { byId } from "../shared/dom.js";
import { requestIn } from "../shared/files.js";
import { Problem } from "../shared/problem.js";
import { USUAL_OPTIONS } from "./field.js";
import { offerMetres, readField } from "./model.js";

/** @import { Client } from "../shared/client.js" */
/** @import { Content } from "../shared/files.js" */
/** @import { Field, Options } from "./field.js" */
/** @import { Oranges } from "./oranges.js" */
/** @typedef {{ legend?: string, costs?: string, unit?: string }} Reading As a query spells it. */

/** The causes of the problems that the form "How to read a file" can solve. */
const ABOUT_READING = ["needs-legend", "not-in-legend", "no-cost"];
/** These suit only the grid that they were set for. */
const OF_ONE_GRID = ["until", "unit"];
/** These count in `unit`, so they would mean something else under another. */
const LENGTHS = ["radius", "snap"];

/** @param {Options} options */
function isUsual(options) {
  return Object.entries(options).every(([name, value]) => USUAL_OPTIONS[name] === value);
}

/**
 * @param {Oranges} oranges
 * @param {Field} field
 */
export function show({ model, stage }, field) {
  model.history.commit(field);
  stage.fit();
  if (model.history.peek(-1)) stage.surface.reveal();
}

/**
 * Shows a grid under the options in force, and under those of its own.
 * @param {Oranges} oranges
 * @param {Field} field
 * @param {{ text: string, offer?: import("../shared/problem.js").Offer }} [note] More to say.
 */
export function showUnderOptions(oranges, field, note) {
  const { tasks, model } = oranges;
  const before = model.history.present?.options ?? USUAL_OPTIONS;
  const lost = before.unit === field.options.unit ? [] : LENGTHS.filter((name) => name in before);
  const kept = Object.entries(before).filter(([name]) => ![...OF_ONE_GRID, ...lost].includes(name));
  const own = Object.entries(field.options).filter(
    ([name, value]) => value !== USUAL_OPTIONS[name],
  );
  show(oranges, { ...field, options: Object.fromEntries([...kept, ...own]) });

  const reset = () => model.edit((shown) => ({ ...shown, options: field.options }));
  const isKept = !isUsual(Object.fromEntries(kept));
  const text = [
    note?.text,
    isKept && "The options under “How it spreads” still apply.",
    "until" in before && "The minute to stop at went with the last grid.",
    "unit" in before && !field.options.unit && "Costs and lengths count in cells again.",
    lost.length > 0 && `The ${lost.join(" and the ")} went with the last grid’s unit.`,
  ].filter(Boolean);
  const offers = [note?.offer, isKept ? { label: "Reset the options", act: reset } : undefined];
  if (text.length > 0) tasks.say({ text: text.join(" "), offers });
}

/** The form "How to read a file". It shows how the last file was read, until it is edited. */
class ReadingForm {
  #details = byId("oranges-reading", HTMLDetailsElement);
  #legend = byId("oranges-legend", HTMLInputElement);
  #costs = byId("oranges-costs", HTMLInputElement);
  #unit = byId("oranges-unit", HTMLSelectElement);
  /** Whether it has been used, and not edited since. */
  isSpent = false;

  constructor() {
    this.#details.oninput = () => (this.isSpent = false);
  }

  /** @returns {Reading} */
  get reading() {
    const [legend, costs] = [this.#legend.value.trim(), this.#costs.checked];
    const unit = costs && this.#unit.value === "map" && { unit: "map" };
    return { ...(legend && { legend }), ...(costs && { costs: "true" }), ...unit };
  }

  set reading({ legend = "", costs, unit = "cell" }) {
    [this.#legend.value, this.#costs.checked, this.#unit.value] = [legend, Boolean(costs), unit];
    if (legend || costs) this.unfold();
  }

  unfold() {
    this.#details.open = true;
  }
}

export class Opener {
  #oranges;
  #form = new ReadingForm();
  /** @type {Content | undefined} */
  #last;
  /** @type {Content | undefined} A map of the whole earth that may be read with its edges apart. */
  #bounded;

  /** @param {Oranges} oranges */
  constructor(oranges) {
    this.#oranges = oranges;
    byId("oranges-reread").onclick = () => this.#last !== undefined && this.open([this.#last]);
  }

  /**
   * @param {Content[]} contents
   * @param {Reading} [reading] Put into the form first.
   */
  open(contents, reading) {
    const { tasks } = this.#oranges;
    if (contents.length > 1) {
      return tasks.say({ beside: "grid", text: "Open one file at a time.", isProblem: true });
    }
    if (reading) [this.#form.reading, this.#form.isSpent] = [reading, false];
    const work = (/** @type {Client} */ client) => this.#open(client, contents[0]);
    tasks.replace({ label: "Reading the grid", beside: "grid", rereadsForm: true, work });
  }

  /**
   * @param {Client} client
   * @param {Content} content
   */
  async #open(client, content) {
    const request = await requestIn(content);
    if (request) return show(this.#oranges, await this.#read(client, content, {}, request));

    const { reading, isSpent } = this.#form;
    const isLeftOver = isSpent && content !== this.#last && Object.keys(reading).length > 0;
    const plain = isLeftOver && (await this.#read(client, content).catch(unlessAboutReading));
    this.#form.isSpent = true;
    this.#last = content;
    byId("oranges-reread").hidden = false;
    const field =
      plain || (await this.#read(client, content, reading).catch((error) => this.#refuse(error)));
    this.#form.reading = plain ? {} : reading;

    const what = reading.legend ? "legend" : "costs";
    const offer = { label: "Read it as that file", act: () => this.open([content], reading) };
    const note = plain
      ? { text: `It was read as it is, without the last file’s ${what}.`, offer }
      : { text: `It was read as the last file was, with its ${what}.` };
    showUnderOptions(this.#oranges, field, isLeftOver ? note : undefined);
  }

  /**
   * @param {Client} client
   * @param {Content} content
   * @param {Reading} [reading]
   * @param {Parameters<typeof readField>[1]} [body] The request that the content holds, if any.
   */
  async #read(client, content, reading, body = content) {
    const edges = content === this.#bounded && { topology: "bounded" };
    try {
      return await readField(client, body, { ...reading, ...edges });
    } catch (error) {
      if (error instanceof Problem && error.cause === "map-circles-earth") {
        const act = () => this.open([(this.#bounded = content)]);
        error.offer = { label: "Open it with its edges apart", act };
      }
      throw error;
    }
  }

  /**
   * @param {Problem} error
   * @returns {never}
   */
  #refuse(error) {
    const [content, { reading }] = [/** @type {Content} */ (this.#last), this.#form];
    if (error.cause === "foreign-image") error.message += " Save it as PNG.";
    if (ABOUT_READING.includes(`${error.cause}`) || reading.costs) this.#form.unfold();
    if (error.cause === "needs-legend" && !reading.costs) {
      const act = () => this.open([content], { ...this.#form.reading, costs: "true" });
      error.offer = { label: "Read as costs", act };
    }
    offerMetres(error, () => this.open([content], { ...this.#form.reading, unit: "map" }));
    throw error;
  }
}

/** @param {Error} error */
function unlessAboutReading(error) {
  if (!(error instanceof Problem && ABOUT_READING.includes(`${error.cause}`))) throw error;
}

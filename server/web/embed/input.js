/** What the author of a page wrote in an element: its attributes, and its text. */
import { parseWhole } from "../shared/numbers.js";
import { SERVICE, formOf } from "./api.js";

/** The attributes that HTML gives every element, and any name that no option could have. */
const NOT_OPTIONS = new RegExp(
  "[^a-z_]|^(_.*|on.*|item.*|accesskey|autocapitalize|autocorrect|autofocus|class|" +
    "contenteditable|dir|draggable|enterkeyhint|exportparts|hidden|id|inert|inputmode|is|lang|" +
    "nonce|part|popover|role|slot|spellcheck|style|tabindex|title|translate)$",
);

/** An ordinary proxy refuses a longer address. */
const LONGEST_LINK = 8000;

/**
 * Text that starts on a line of its own is taken to be indented with the HTML around it.
 * @param {string} text
 */
function unindented(text) {
  if (!text.trim()) return "";
  if (!text.startsWith("\n")) return text;
  const lines = text.trimEnd().split("\n").slice(1);
  const indents = lines.map((line) => line.search(/\S/)).filter((indent) => indent >= 0);
  const least = indents.reduce((a, b) => Math.min(a, b));
  const whole = text.split("\n").slice(1, 1 + lines.length); // With the last line's spaces.
  return whole.map((line) => `${line.slice(least)}\n`).join("");
}

export class Input {
  /** @param {HTMLElement} host */
  constructor(host) {
    const attributes = [...host.attributes].filter(({ name }) => !NOT_OPTIONS.test(name));
    /** @type {Record<string, string>} Those that the element has not taken for itself. */
    this.options = Object.fromEntries(attributes.map(({ name, value }) => [name, value || "true"]));
    for (const name of ["pattern", "board", "cells", "grid"]) {
      if (host.getAttribute(name) === "") delete this.options[name];
    }
    this.text = unindented(host.textContent ?? "");
    /** It differs between any two inputs. */
    this.key = JSON.stringify([this.options, this.text]);
  }

  /**
   * Takes an option that the element carries out itself.
   * @param {string} name
   * @param {RegExp} form
   * @param {string} inWords
   * @returns {string | undefined}
   */
  take(name, form, inWords) {
    const value = this.options[name]?.trim();
    delete this.options[name];
    if (value === undefined || form.test(value)) return value;
    throw new Error(`\`${name}\` must be ${inWords}, not “${value}”.`);
  }

  /** @param {string} name */
  takeSwitch(name) {
    const value = this.take(name, new RegExp(`^(true|false|${name})$`, "i"), "true or false");
    return value === undefined ? undefined : value.toLowerCase() !== "false";
  }

  /**
   * @param {string} name
   * @param {bigint} least
   */
  takeWhole(name, least) {
    const text = this.take(name, /^/, "");
    const value = text === undefined ? undefined : parseWhole(text);
    if (value === undefined || (value !== null && value >= least)) return value;
    throw new Error(`\`${name}\` must be a whole number from ${least}, not “${text}”.`);
  }

  /** @param {string[]} names Options that shape a reply, which the element must choose itself. */
  refuse(names) {
    const name = names.find((option) => option in this.options);
    if (name) throw new Error(`\`${name}\` has no meaning on this element. Take it out.`);
  }

  /** @param {object} more Options of the element's own. */
  asForm(more) {
    return formOf({ ...this.options, ...more }, this.text ? new Blob([this.text]) : undefined);
  }

  /**
   * @param {string} textName The option that holds the text.
   * @param {Record<string, string>} [more]
   * @returns {string | undefined} The same input in the playground, if a link can hold it.
   */
  asLink(textName, more) {
    const text = this.text ? { [textName]: this.text } : {};
    const query = `${new URLSearchParams({ ...text, ...this.options, ...more })}`;
    const link = `${SERVICE}?${query.replaceAll("%2C", ",")}`;
    return link.length <= LONGEST_LINK ? link : undefined;
  }
}

/** What the author of a page wrote in an element: its attributes, and its text. */
import { parseWhole } from "../shared/numbers.js";
import { SERVICE, formOf } from "./api.js";

/** The attributes that HTML gives every element, and those of frameworks, such as `hx-get`. */
const NOT_OPTIONS = new RegExp(
  "[^\\w-]|^(data|aria|.|..)-|^(_.*|on.*|item.*|accesskey|autocapitalize|autocorrect|autofocus|" +
    "class|contenteditable|dir|draggable|enterkeyhint|exportparts|hidden|id|inert|inputmode|is|" +
    "lang|nonce|part|popover|role|slot|spellcheck|style|tabindex|title|translate)$",
);

/** An ordinary proxy refuses a longer address. */
const LONGEST_LINK = 8000;

/**
 * A blog's editor ends lines with tags, which `textContent` would leave out.
 * @param {Node} node
 * @returns {string}
 */
function textOf(node) {
  if (node instanceof Text) return node.data;
  const text = [...node.childNodes].map(textOf).join("");
  const next = node.nextSibling;
  const hasLineEnd = text.endsWith("\n") || (next instanceof Text && /^[ \t]*\n/.test(next.data));
  return /^(br|p|div)$/i.test(node.nodeName) && !hasLineEnd ? `${text}\n` : text;
}

/**
 * The closing tag's indent is no row. Text that starts on a line of its own is taken to be indented
 * with the HTML around it.
 * @param {string} written
 */
function unindented(written) {
  if (!written.trim()) return "";
  const text = written.replace(/\n[ \t]+$/, "\n");
  const [first, ...lines] = text.replace(/\n$/, "").split("\n");
  if (first.trim()) return text;
  const indents = lines.map((line) => line.search(/\S/)).filter((indent) => indent >= 0);
  const least = indents.reduce((a, b) => Math.min(a, b));
  return lines.map((line) => `${line.slice(least)}\n`).join("");
}

export class Input {
  /** @param {HTMLElement} host */
  constructor(host) {
    const options = [...host.attributes]
      .filter(({ name }) => !NOT_OPTIONS.test(name))
      .map(({ name, value }) => [name.replaceAll("-", "_"), value || "true"]);
    /** @type {Record<string, string>} Those that the element has not taken for itself. */
    this.options = Object.fromEntries(options);
    for (const name of ["pattern", "board", "cells", "grid"]) {
      if (host.getAttribute(name) === "") delete this.options[name];
    }
    this.text = unindented(textOf(host));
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
  refuse(names, advice = "Take it out.") {
    const name = names.find((option) => option in this.options);
    if (name) throw new Error(`\`${name}\` has no meaning on this element. ${advice}`);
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

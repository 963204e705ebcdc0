/** Shows the current action's request, ready to copy, beside its reply and the server's timing. */
import { layOut } from "./call.js";
import { copyOnClick } from "./clipboard.js";
import { byId, chosen, find } from "./dom.js";
import { counted } from "./numbers.js";
import { asCurl, asFetch, asLink } from "./snippets.js";
import { hasToken, withoutToken } from "./token.js";

/** @import { Snippet } from "./snippets.js" */

/**
 * @typedef {object} ExchangeView
 * @property {(call: import("./call.js").Call, reply: Snippet["reply"]) => void} showRequest
 * @property {(response: Response, reply: object) => void} showReply
 * @property {(why: string) => void} showNoReply
 */

const LONGEST_LINE = 4000;
const MOST_LINES = 200;
const WRITERS = { curl: asCurl, fetch: asFetch, link: asLink };
const NO_LINK = "A link cannot hold a file, or this much. Choose curl or fetch.";
const LINK_NEEDS_TOKEN = "\n\nThe token is not in the link. It must be sent as a header.";

/**
 * Cuts text that would be slow to lay out, and says so where it does.
 * @param {string} text
 */
function abridge(text) {
  const lines = text.split("\n");
  const left = lines.length - MOST_LINES;
  if (left > 0) lines.splice(MOST_LINES / 2, left, `… ${counted(left, "line")} not shown …`);
  const cut = (/** @type {string} */ line) =>
    `${line.slice(0, LONGEST_LINE)} … ${counted(line.length - LONGEST_LINE, "character")} not shown`;
  return lines.map((line) => (line.length > LONGEST_LINE ? cut(line) : line)).join("\n");
}

/**
 * Lays a reply out with its short members first, so that they are in sight.
 * @param {object} reply
 */
function describe(reply) {
  if (reply instanceof Blob) return `${reply.type}, ${counted(reply.size, "byte")}`;
  const isBulky = (/** @type {unknown} */ value) => Array.isArray(value) || /\n/.test(`${value}`);
  const members = Object.entries(reply).sort(([, a], [, b]) => +isBulky(a) - +isBulky(b));
  return layOut(Object.fromEntries(members));
}

/** @param {Response} response */
function phasesOf(response) {
  const phases = (response.headers.get("Server-Timing") ?? "").matchAll(/(\w+);dur=([\d.]+)/g);
  return [...phases].map(([, name, ms]) => ({ name, ms: Number(ms) }));
}

export class ExchangePanel {
  #root;
  /** @type {Snippet | undefined} */
  #snippet;

  /** @param {HTMLElement} tab */
  constructor(tab) {
    tab.append(byId("exchange", HTMLTemplateElement).content.cloneNode(true));
    this.#root = find(tab, ".exchange");
    for (const radio of this.#root.querySelectorAll("input")) radio.name = `${tab.id}-language`;
    this.#root.onchange = () => this.#showCode();
    copyOnClick(find(this.#root, ".copy"), () => this.#code());
  }

  /**
   * What one task's client reports to. Tasks run side by side, so a reply is shown only while its
   * own request still is.
   * @param {AbortSignal} signal
   * @returns {ExchangeView}
   */
  viewFor(signal) {
    /** @type {Snippet | undefined} */
    let awaited;
    const conclude = (/** @type {() => void} */ show) => {
      if (awaited && awaited === this.#snippet) show();
      awaited = undefined;
    };
    const showNoReply = (/** @type {string} */ why) => conclude(() => this.#write(".status", why));
    signal.addEventListener("abort", () => showNoReply("Cancelled"));
    return {
      showRequest: ({ path, body }, reply) => {
        awaited = { url: new URL(path, location.href).href, body, reply, needsToken: hasToken() };
        this.#showRequest(awaited);
      },
      showReply: (response, reply) => conclude(() => this.#showReply(response, reply)),
      showNoReply,
    };
  }

  /** @param {Snippet} snippet */
  #showRequest(snippet) {
    this.#snippet = snippet;
    this.#showCode();
    this.#write(".status", "No reply yet");
    this.#write(".reply pre", "");
    this.#write(".timing", "");
  }

  /**
   * @param {Response} response
   * @param {object} reply
   */
  #showReply(response, reply) {
    const phases = phasesOf(response);
    const total = phases.reduce((sum, { ms }) => sum + ms, 0).toFixed(2);
    const what = this.#snippet?.reply === "lines" && response.ok ? " · first line" : "";
    const time = phases.length > 0 ? ` · ${total} ms in the service` : "";
    this.#write(".status", `${response.status} ${response.statusText}${what}${time}`);
    this.#write(".reply pre", describe(reply));
    const parts = phases.map(({ name, ms }) => `${name} ${ms.toFixed(2)}`);
    this.#write(".timing", time && `${parts.join(" · ")} ms`);
  }

  #code() {
    const language = /** @type {keyof WRITERS} */ (chosen(this.#root));
    const code = this.#snippet && WRITERS[language](this.#snippet);
    return code && withoutToken(code);
  }

  #showCode() {
    if (!this.#snippet) return;
    const code = this.#code();
    const remark = chosen(this.#root) === "link" && hasToken() ? LINK_NEEDS_TOKEN : "";
    this.#write(".request pre", code ? code + remark : NO_LINK);
    find(this.#root, ".copy", HTMLButtonElement).disabled = !code;
  }

  /**
   * @param {string} selector
   * @param {string} text
   */
  #write(selector, text) {
    find(this.#root, selector).textContent = abridge(withoutToken(text));
  }
}

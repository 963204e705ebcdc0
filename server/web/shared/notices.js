/** Draws a tab's messages beside their inputs, and a sign for each piece of slow work. */
import { button, element, find } from "./dom.js";
import { withoutToken } from "./token.js";

/**
 * @typedef {object} Message
 * @property {string} beside The `data-slot` of the element that shows it.
 * @property {string} text
 * @property {boolean} [isProblem]
 * @property {boolean} [isLasting] Other actions do not clear it.
 * @property {boolean} [isHolding] An action was not run because of it.
 * @property {(import("./problem.js").Offer | undefined)[]} [offers]
 * @property {() => void} [dismiss]
 *
 * @typedef {{ label: string, cancel: () => void }} Sign
 */

const HOLDING = " Nothing runs until you correct this or dismiss it.";

/** @param {Message} message */
function partsOf({ text, isHolding, offers = [], dismiss }) {
  /** @type {HTMLElement[]} */
  const parts = [element("span", withoutToken(text), isHolding ? HOLDING : "")];
  for (const offer of offers) if (offer) parts.push(button(offer.label, offer.act));
  if (dismiss) {
    parts.push(Object.assign(button("×", dismiss), { className: "close", ariaLabel: "Dismiss" }));
  }
  return parts;
}

/** @param {Sign} sign */
function signFor({ label, cancel }) {
  const made = element("p", element("span", `${label}…`), button("Cancel", cancel));
  return Object.assign(made, { className: "busy" });
}

export class Notices {
  #tab;
  /** @type {Message[]} */
  #messages = [];
  /** @type {Map<Element, Message | undefined>} What each slot shows. */
  #shown = new Map();
  /** @type {Map<Sign, HTMLElement>} */
  #signs = new Map();
  #isPressing = false;

  /** @param {HTMLElement} tab */
  constructor(tab) {
    this.#tab = tab;
    // A message that came or went during a press would move the button from under the pointer.
    addEventListener("pointerdown", ({ target, button: pressed }) => {
      const isControl = target instanceof Element && target.closest("button, summary") !== null;
      this.#isPressing = isControl && pressed === 0;
    });
    const release = () => {
      this.#isPressing = false;
      setTimeout(() => this.showMessages(this.#messages));
    };
    addEventListener("pointerup", release);
    addEventListener("pointercancel", release);
  }

  /** @param {Message[]} messages If two are for the same slot, the first is shown. */
  showMessages(messages) {
    this.#messages = messages;
    if (this.#isPressing) return;
    for (const slot of this.#tab.querySelectorAll(".message")) {
      const message = messages.find(({ beside }) => beside === slot.getAttribute("data-slot"));
      if (this.#shown.get(slot) === message) continue;
      this.#shown.set(slot, message);
      slot.classList.toggle("problem", Boolean(message?.isProblem));
      slot.replaceChildren(...(message ? partsOf(message) : []));
      if (!message) continue;
      slot.closest("details")?.toggleAttribute("open", true);
      slot.scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {Sign[]} signs One that is already shown keeps its element, as it may be pressed. */
  showSigns(signs) {
    for (const [sign, shown] of this.#signs) {
      if (signs.includes(sign)) continue;
      shown.remove();
      this.#signs.delete(sign);
    }
    for (const sign of signs.filter((each) => !this.#signs.has(each))) {
      this.#signs.set(sign, find(this.#tab, ".signs").appendChild(signFor(sign)));
    }
  }
}

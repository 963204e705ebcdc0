/** Shows a small board as the array that the puzzle takes and gives, ready to copy. */
import { copyOnClick } from "./clipboard.js";
import { byId, find } from "./dom.js";

/** The puzzles' boards are no larger. */
export const LONGEST_ARRAY_SIDE = 25;

export class ArrayPanel {
  #root;
  /** @type {number[][] | undefined} */
  #rows;

  /** @param {HTMLElement} tab */
  constructor(tab) {
    find(tab, ".stage").append(byId("array", HTMLTemplateElement).content.cloneNode(true));
    this.#root = find(tab, ".array");
    copyOnClick(find(this.#root, "button"), () => JSON.stringify(this.#rows));
  }

  /**
   * @param {string} title
   * @param {number[][] | undefined} rows Without them, the panel is hidden.
   */
  show(title, rows) {
    this.#rows = rows;
    this.#root.hidden = !rows;
    if (!rows) return;
    find(this.#root, "h2").textContent = title;
    find(this.#root, "pre").textContent = JSON.stringify(rows).replaceAll("],", "],\n ");
  }
}

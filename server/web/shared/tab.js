/** What the Life and Oranges tabs have in common: opening and sharing links, undo, and zoom. */
import { Camera, readView } from "./camera.js";
import { find, takesText } from "./dom.js";
import { Persistence } from "./persistence.js";
import { Problem } from "./problem.js";

/** @import { Address, Query } from "./address.js" */
/** @import { Client } from "./client.js" */

/**
 * @typedef {object} Model
 * @property {import("./history.js").History<any>} history
 * @property {() => object | undefined} snapshot The present state, as JSON can hold it.
 * @property {(client: Client, saved: any) => Promise<void>} restore Checks a snapshot with the
 *   service, and shows it.
 * @property {(client: Client, query: Query) => Promise<void>} openQuery Shows what
 *   a person wrote in the address.
 * @property {() => void} showFirstExample
 * @property {() => void} saveFile Downloads a file that opens as the present state.
 */

const ZOOM_STEP = 2;
const DAMAGED = "This link is damaged. It may have been cut short when it was copied.";

export class Tab {
  #tasks;
  #model;
  #isOpen = false;

  /**
   * @param {string} name
   * @param {import("./tasks.js").Tasks} tasks
   * @param {Model} model
   */
  constructor(name, tasks, model) {
    this.#tasks = tasks;
    this.#model = model;
    const warn = () =>
      tasks.say({
        text: "This is too large to survive a reload.",
        offers: [{ label: "Save it as a file", act: model.saveFile }],
      });
    this.persistence = new Persistence(name, model.snapshot, warn);
    model.history.onChange(() => this.persistence.noteChange());
  }

  /** @param {Address} address */
  open({ link, query, unused = [] }) {
    if (this.#isOpen && !this.persistence.isNews(link)) return void this.persistence.write();
    this.#isOpen = true;
    this.#tasks.replace({
      label: "Opening the link",
      work: async (client) => {
        await this.#load(client, link, query).catch((error) => this.#refuse(error));
        if (unused.length > 0) this.#sayUnused(link, unused);
      },
    });
  }

  /**
   * @param {string} link
   * @param {string[]} unused
   */
  #sayUnused(link, unused) {
    const why = link ? "holds a shared state" : "has no “pattern”, “board” or “grid”";
    const text = `The link ${why}, so “${unused.join("”, “")}” had no effect.`;
    // It waits its turn, since opening the first example clears the messages.
    this.#tasks.run({ label: "Opening the link", work: async () => this.#tasks.say({ text }) });
  }

  /**
   * @param {Client} client
   * @param {string} link If it is empty and there is no query, the session storage is read.
   * @param {Query} [query]
   */
  async #load(client, link, query) {
    if (!this.#model.history.present && (query || this.persistence.isForeign(link))) {
      // Restore the stored work first, so that Undo returns to it. If it is refused, still open the
      // link.
      await this.#restore(client, "").catch((error) => {
        if (error.isTransient) throw error;
      });
    }
    if (query) return this.#model.openQuery(client, query);
    if (!(await this.#restore(client, link))) this.#model.showFirstExample();
  }

  /**
   * @param {Client} client
   * @param {string} link
   * @returns {Promise<boolean>} Whether there was a state.
   */
  async #restore(client, link) {
    const saved = await this.persistence.recall(link);
    client.throwIfCancelled();
    if (saved) await this.#model.restore(client, saved);
    return Boolean(saved);
  }

  /** @param {unknown} error Why a link did not open. */
  #refuse(error) {
    // Put the present state back in the address, in place of the link that failed.
    this.persistence.write();
    if (error instanceof Problem && error.isTransient) throw error;
    const text =
      error instanceof Problem ? `This link cannot be opened. ${error.message}` : DAMAGED;
    const afresh = { label: "Start afresh", act: this.#model.showFirstExample };
    throw new Problem(text, { offer: this.#model.history.present ? undefined : afresh });
  }

  /** The address of the present state, if it fits in one. */
  async share() {
    if (await this.persistence.write()) return location.href;
    const offers = [{ label: "Save it as a file", act: this.#model.saveFile }];
    this.#tasks.say(
      this.#model.history.present
        ? { text: "This is too large for a link.", isProblem: true, offers }
        : { text: "There is nothing to share yet.", isProblem: true },
    );
    return undefined;
  }
}

/** The board on a usual desktop, for the links that do not say what they were made on. */
const USUAL_SCREEN = { width: 880, height: 380 };

const ANY_LENS = { least: 0, most: Infinity, mostWhenFitting: Infinity, fill: 1 };
/** The room around a subject, as a factor of its size. */
const ROOM = 1.1;

/**
 * A link's view, zoomed out until this screen shows all of the subject that the link's author saw.
 * @param {any} saved
 * @param {any} madeOn The size of the author's board, in pixels.
 * @param {{ width: number, height: number }} screen
 * @param {import("./rect.js").Rect} subject
 */
export function linkedView(saved, madeOn, screen, { x, y, width, height }) {
  const view = readView(saved);
  if (!view) return undefined;
  const seen = madeOn?.width > 0 && madeOn.height > 0 ? madeOn : USUAL_SCREEN;
  const fromCentre = Object.assign(new Camera({ width: 0, height: 0 }, ANY_LENS), { view });
  const across = 2 * ROOM * Math.max(-fromCentre.left(x), fromCentre.left(x + width));
  const down = 2 * ROOM * Math.max(-fromCentre.top(y), fromCentre.top(y + height));
  const shares = [
    screen.width / Math.min(across, seen.width),
    screen.height / Math.min(down, seen.height),
  ];
  return { ...view, scale: view.scale * Math.min(...shares, 1) };
}

/**
 * @param {HTMLElement} tab
 * @param {import("./history.js").History<any>} history
 * @param {{ travel: (steps: number) => void, cancel: () => void }} commands
 */
export function connectHistory(tab, history, { travel, cancel }) {
  const [undo, redo] = [".undo", ".redo"].map((name) => find(tab, name, HTMLButtonElement));
  undo.onclick = () => travel(-1);
  redo.onclick = () => travel(1);
  history.onChange(() => {
    undo.disabled = !history.peek(-1);
    redo.disabled = !history.peek(1);
  });

  addEventListener("keydown", (event) => {
    if (tab.hidden || document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") cancel();
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if ((key !== "z" && key !== "y") || takesText(event.target)) return;
    event.preventDefault();
    if (history.present) travel(key === "z" && !event.shiftKey ? -1 : 1);
  });
}

/**
 * @param {HTMLElement} tab
 * @param {import("./camera.js").Camera} camera
 * @param {() => void} fit
 * @returns {Record<string, () => void>} The same commands by their keys.
 */
export function connectZoom(tab, camera, fit) {
  const zoomIn = (find(tab, ".zoom-in").onclick = () => camera.zoom(ZOOM_STEP));
  const zoomOut = (find(tab, ".zoom-out").onclick = () => camera.zoom(1 / ZOOM_STEP));
  find(tab, ".fit").onclick = fit;
  return { f: fit, "+": zoomIn, "=": zoomIn, "-": zoomOut };
}

/**
 * Keeps a tab's state in two places. The address holds it, as `#life=…`, while it is short enough
 * to share. The session storage holds it too, so that a reload also brings back a large state,
 * the tab that is not on show, and a change so recent that the address still lacks it.
 */
import { addressed, setAddress } from "./address.js";
import { unpackText } from "./files.js";

/**
 * @typedef {object} Stored
 * @property {string[]} links The last few links in the address, newest first, which tell a reload
 *   from a new link. Several are kept, as a reload may start before the latest one is written.
 * @property {string} [packed]
 * @property {string} [json] The state unpacked, if the page closed before it could pack it.
 */

const LINKS_STORED = 3;
const LONGEST_LINK = 32_000;
/** In bytes. Deflate cannot pack this much into a link of that length. */
const LARGEST_LINKED = 32 << 20;
/** Browsers ignore a page that rewrites its address much more often. */
const WRITE_MS = 300;

/**
 * Deflates text and writes it in base64url, which is safe in an address.
 * @param {string} text
 */
async function pack(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Fails on a string that was cut or changed, since deflate carries a checksum.
 * @param {string} packed
 * @param {number} most Bytes.
 */
function unpack(packed, most) {
  const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  return unpackText(new Blob([bytes]), "deflate", most);
}

function isReload() {
  const [navigation] = performance.getEntriesByType("navigation");
  return navigation instanceof PerformanceNavigationTiming && navigation.type === "reload";
}

export class Persistence {
  #name;
  #snapshot;
  #onTooLarge;
  #links = [""];
  /** How many changes there have been, and how many of them are written. */
  #changes = 0;
  #written = 0;
  #timer = 0;
  #restTimer = 0;
  #isStored = true;

  /**
   * @param {string} name The tab's name.
   * @param {() => object | undefined} snapshot
   * @param {() => void} onTooLarge Called when the state outgrows the storage.
   */
  constructor(name, snapshot, onTooLarge) {
    this.#name = name;
    this.#snapshot = snapshot;
    this.#onTooLarge = onTooLarge;
    addEventListener("pagehide", () => {
      const state = this.#written < this.#changes && snapshot();
      if (state) this.#store({ links: this.#links, json: JSON.stringify(state) });
    });
    addEventListener("beforeunload", (event) => this.#isStored || event.preventDefault());
  }

  get #link() {
    return this.#links[0];
  }

  /**
   * Whether the link holds a state other than the stored one.
   * @param {string} link
   */
  isForeign(link) {
    const count = this.#written === 0 && isReload() ? LINKS_STORED : 1;
    return link !== "" && !this.#stored()?.links.slice(0, count).includes(link);
  }

  /**
   * Whether the link differs from the one that the page last wrote or opened.
   * @param {string} link What follows `=` in the address.
   */
  isNews(link) {
    return link !== "" && link !== this.#link;
  }

  /**
   * The state to begin with, if there is one. Anyone can write a link, so it may hold anything,
   * and this fails on one that cannot be unpacked.
   * @param {string} link
   * @returns {Promise<any>}
   */
  async recall(link) {
    const isForeign = this.isForeign(link);
    const { packed, json } = isForeign ? { packed: link } : (this.#stored() ?? {});
    this.#links = [link];
    const text = json ?? (packed && (await unpack(packed, isForeign ? LARGEST_LINKED : Infinity)));
    return text ? JSON.parse(text) : undefined;
  }

  noteChange() {
    this.#changes++;
    this.#timer ||= setTimeout(() => this.write(), WRITE_MS);
  }

  /** The camera's place is written once it rests, since packing a large state takes a while. */
  noteMove() {
    this.#changes++;
    clearTimeout(this.#restTimer);
    this.#restTimer = setTimeout(() => this.write(), WRITE_MS);
  }

  /** @returns {Promise<boolean>} Whether the state fits in the address. */
  async write() {
    clearTimeout(this.#timer);
    clearTimeout(this.#restTimer);
    this.#timer = 0;
    const [changes, state] = [this.#changes, this.#snapshot()];
    if (!state) return false;
    const packed = await pack(JSON.stringify(state));
    if (changes < this.#written) return this.#link !== "";
    const wasStored = this.#isStored;
    this.#written = changes;
    const link = packed.length <= LONGEST_LINK ? packed : "";
    this.#links = [...new Set([link, ...this.#links])].slice(0, LINKS_STORED);
    this.#isStored = this.#store({ links: this.#links, packed }) || this.#link !== "";
    if (wasStored && !this.#isStored) this.#onTooLarge();
    if (addressed().name === this.#name) setAddress(this.#name, this.#link);
    return this.#link !== "";
  }

  /** @returns {Stored | undefined} */
  #stored() {
    try {
      return JSON.parse(sessionStorage[this.#name]);
    } catch {
      return undefined; // Nothing is stored, or the browser allows no storage.
    }
  }

  /** @param {Stored} stored */
  #store(stored) {
    try {
      sessionStorage.setItem(this.#name, JSON.stringify(stored));
      return true;
    } catch {
      return false;
    }
  }
}

/**
 * What both elements share: the frame around a board, its theme and camera, and when to fetch.
 *
 * A viewer fetches only while it is on screen, one job at a time. Whatever changes, it asks itself
 * again whether it lacks something, so a retry, a return to the screen and a new input are alike.
 */
import { Camera } from "../shared/camera.js";
import { GroveError } from "../shared/client.js";
import { button, element } from "../shared/dom.js";
import { followGestures } from "../shared/gestures.js";
import { Surface } from "../shared/surface.js";
import theme from "../theme.css";
import { SERVICE } from "./api.js";
import { Input } from "./input.js";
import { PoliteClient, inTurn } from "./traffic.js";
import styles from "./viewer.css";

/** @import { Client } from "../shared/client.js" */

const ZOOM_STEP = 1.5;
const PIXELS_AN_ARROW = 24;
const KEYS = "Arrows move · Space plays · N steps · + − zoom · F fits";

/** @type {Record<string, string>} By cause or code, where the advice is not for a page's author. */
const WORDING = {
  "no-input":
    "There is nothing to show. Give this element some text, or its input as an attribute.",
  "b0-in-file": "This element runs a rule with B0 on the plane or a torus, but not on this grid.",
  unauthorized: "This service admits no guests, so it shows nothing without a token.",
  "time-limit": "This takes longer than the service allows.",
  "memory-limit": "This needs more memory than the service allows.",
  "output-limit": "The result is larger than the service will send.",
  "body-limit": "The input is larger than the service takes.",
  busy: "The service is too busy just now.",
};

/** @param {Error} error */
function inPlainWords(error) {
  const { cause = "", code = "" } = (error instanceof GroveError && error.problem) || {};
  return WORDING[cause] ?? WORDING[code] ?? error.message.replace(/`([^`]+)`/g, "“$1”");
}

// The theme

/** @type {CSSStyleSheet | undefined} */
let sheet;

/** The viewer's styles, with the playground's two sets of colours as `.frame` and `.dark`. */
function sharedSheet() {
  if (sheet) return sheet;
  const [light, dark] = [...theme.matchAll(/:root \{(.*?)\}/gs)].map((match) => match[1]);
  sheet = new CSSStyleSheet();
  sheet.replaceSync(`.frame {${light}} .dark {${dark}} ${styles}`);
  return sheet;
}

/**
 * A page is dark if its text is light, whether the system or a switch of its own made it so.
 * @param {Element} within
 */
function isDark(within) {
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
  );
  context.fillStyle = getComputedStyle(within).color;
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue] = context.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.59 * green + 0.11 * blue > 128;
}

// The viewer

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function part(tag, className, ...children) {
  return Object.assign(element(tag, ...children), { className });
}

/** A subclass gives the methods at the end. */
export class Viewer {
  #host;
  #page = part("div", "page");
  #frame = part("div", "frame");
  #bar = part("div", "bar");
  #problem = part("div", "problem");
  #link = element("a", "Playground");
  #key = "";
  /** @type {AbortController | undefined} */
  #job;
  #hasFailed = false;
  #sight = new IntersectionObserver((entries) => this.#see(entries[entries.length - 1]));
  #edits = new MutationObserver(() => this.#read());
  isVisible = false;
  /** Until the user moves the camera, it is fitted again whenever the size changes. */
  isFitted = true;
  playButton = part("button", "play", "Play");
  status = part("span", "status");

  /**
   * @param {HTMLElement} host
   * @param {{ name: string, label: string, lens: import("../shared/camera.js").Lens }} kind
   */
  constructor(host, { name, label, lens }) {
    this.#host = host;
    const canvas = Object.assign(element("canvas"), { tabIndex: 0, role: "application" });
    canvas.ariaLabel = `${label}. ${KEYS}`;
    this.#problem.role = "alert";
    this.#link.target = "_blank";
    this.#frame.classList.add(name);
    this.#frame.append(
      part("div", "view", canvas, part("p", "keys", KEYS), this.#problem),
      this.#bar,
      part("div", "foot", this.status, this.#link),
    );
    this.#page.append(this.#frame);
    this.#page.ontransitionend = () => this.#followTheme();
    const shadow = host.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sharedSheet()];
    shadow.append(this.#page);

    this.surface = new Surface(
      canvas,
      () => this.paint(),
      () => (this.isFitted ? this.fit() : this.attend()),
    );
    this.camera = new Camera(this.surface, lens, () => {
      this.isFitted = false;
      this.surface.repaint();
      this.attend();
    });
    followGestures(this.surface, this.camera);
  }

  /** @param {...Node} own The controls between Step and the zoom. */
  addControls(...own) {
    const { camera } = this;
    const [zoomIn, zoomOut] = [ZOOM_STEP, 1 / ZOOM_STEP].map((by) => () => camera.zoom(by));
    const [step, fit] = [() => this.step(), () => this.fit()];
    /** @type {(sign: string, name: string, act: () => void) => HTMLElement} */
    const zoomButton = (sign, name, act) =>
      Object.assign(button(sign, act), { ariaLabel: name, title: `${name} (Ctrl and the wheel)` });
    this.#bar.append(
      ...[this.playButton, button("Step", step), ...own],
      ...[zoomButton("−", "Zoom out", zoomOut), zoomButton("+", "Zoom in", zoomIn)],
      button("Fit", fit),
    );
    const toggle = () => this.playButton.click();
    const keys = { " ": toggle, n: step, f: fit, "+": zoomIn, "=": zoomIn, "-": zoomOut };
    this.surface.onKeys((dx, dy) => camera.pan(dx * PIXELS_AN_ARROW, dy * PIXELS_AN_ARROW), keys);
  }

  connect() {
    this.#sight.observe(this.#host);
    const all = { attributes: true, childList: true, characterData: true, subtree: true };
    this.#edits.observe(this.#host, all);
    this.#followTheme();
    this.#read();
  }

  disconnect() {
    this.#sight.disconnect();
    this.#edits.disconnect();
    this.cancel();
    this.#see({ isIntersecting: false });
  }

  /**
   * A script may have just changed the input. Reading that later would undo its order.
   * @param {boolean} isPlaying
   */
  obey(isPlaying) {
    this.#read();
    this.setPlaying(isPlaying);
  }

  /** Starts to fetch, if something is lacking and may be fetched. */
  async attend() {
    const isDue = () => this.isVisible && !this.#hasFailed && this.isLacking();
    if (this.#job || !isDue()) return;
    const job = (this.#job = new AbortController());
    await inTurn(async () => {
      if (!job.signal.aborted && isDue()) await this.fetch(new PoliteClient(SERVICE, job.signal));
    }).catch((error) => job.signal.aborted || this.#fail(error));
    if (this.#job !== job) return;
    this.#job = undefined;
    this.attend();
  }

  cancel() {
    this.#job?.abort();
    this.#job = undefined;
  }

  /** Takes a problem away, and tries again. */
  recover() {
    this.#hasFailed = false;
    this.#problem.replaceChildren();
    this.attend();
  }

  fit() {
    const rect = this.subject();
    if (rect) this.camera.view = this.camera.viewOf(rect);
    this.isFitted = true;
  }

  /** @param {string | undefined} address */
  linkTo(address) {
    Object.assign(this.#link, { href: address ?? SERVICE, hidden: !address });
  }

  /** Begins afresh if the attributes or the text have changed. */
  #read() {
    const input = new Input(this.#host);
    if (input.key === this.#key) return;
    this.#key = input.key;
    this.cancel();
    this.clear();
    this.linkTo(undefined);
    this.status.textContent = "Loading…";
    this.surface.repaint();
    try {
      const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
      const autoplay = input.takeSwitch("autoplay");
      input.refuse(["width", "height"], "Give its size in CSS, as with `style`.");
      this.load(input);
      this.setPlaying(Boolean(autoplay) && !isCalm);
      this.recover();
    } catch (error) {
      this.#fail(/** @type {Error} */ (error));
    }
  }

  /** @param {{ isIntersecting: boolean }} entry */
  #see({ isIntersecting }) {
    this.isVisible = isIntersecting;
    if (isIntersecting) this.#followTheme();
    this.proceed();
    this.attend();
  }

  #followTheme() {
    this.#frame.classList.toggle("dark", isDark(this.#page));
    this.surface.repaint();
  }

  /** @param {Error} error */
  #fail(error) {
    this.#hasFailed = true;
    this.#problem.replaceChildren(element("span", inPlainWords(error)));
    if (error instanceof GroveError && error.isTransient) {
      this.#problem.append(button("Try again", () => this.recover()));
    }
    if (this.status.textContent === "Loading…") this.status.textContent = "";
  }

  /** Forgets the input, and all that was fetched for it. */
  clear() {}

  /** @type {(input: Input) => void} Takes a new input, or throws what is wrong with it. */
  load() {}

  /** Whether there is something to fetch. */
  isLacking() {
    return false;
  }

  /** @type {(client: Client) => Promise<void>} */
  async fetch() {}

  /** @returns {import("../shared/rect.js").Rect | undefined} What Fit shows. */
  subject() {
    return undefined;
  }

  paint() {}

  /** @type {(isPlaying: boolean) => void} */
  setPlaying() {}

  /** Goes on playing, or holds still, as `isVisible` says. */
  proceed() {}

  step() {}
}

/** <grove-spread>: one call gives every cell's minute, and the playground's player shows them. */
import { fieldFrom, sizeOf } from "../oranges/field.js";
import { paintOranges } from "../oranges/paint.js";
import { Player } from "../oranges/player.js";
import { element } from "../shared/dom.js";
import { grouped } from "../shared/numbers.js";
import { tilingOf } from "../shared/tiling.js";
import { Viewer } from "./viewer.js";

/** @import { Client, Schemas } from "../shared/client.js" */
/** @import { Input } from "./input.js" */

const LENS = { least: 2 ** -12, most: 88, mostWhenFitting: 72, fill: 0.92 };

export class SpreadViewer extends Viewer {
  /** @type {Input | undefined} */
  #input;
  /** @type {import("../oranges/stage.js").Scene | undefined} */
  #scene;
  #player;
  #clock = element("span");
  /** Whether to play once it is on screen, and has its reply. */
  #isHeld = false;

  /** @param {HTMLElement} host */
  constructor(host) {
    super(host, { name: "spread", label: "Grid of oranges", lens: LENS });
    const slider = Object.assign(element("input"), { type: "range", ariaLabel: "Minute" });
    const controls = { button: this.playButton, slider, clock: this.#clock };
    this.#player = new Player(controls, (minute) => {
      this.#scene &&= { ...this.#scene, minute };
      this.surface.repaint();
    });
    this.addControls(slider);
  }

  clear() {
    this.#input = this.#scene = undefined;
    this.setPlaying(false);
    this.#player.load(undefined);
  }

  /** @param {Input} input */
  load(input) {
    input.refuse(["output", "include", "paths", "layer", "coordinates"]);
    input.refuse(["scale", "pixels", "gridlines"]);
    this.#player.pace = Number(input.takeWhole("delay", 1n)) || undefined;
    this.#input = input;
    this.linkTo(input.asLink("grid"));
  }

  isLacking() {
    return Boolean(this.#input && !this.#scene);
  }

  /** @param {Client} client */
  async fetch(client) {
    if (!this.#input) return;
    const body = this.#input.asForm({ include: "input,times" });
    /** @type {Required<Schemas["OrangesReply"]>} */
    const reply = await client.json({ path: "oranges", body });
    client.throwIfCancelled();
    const field = fieldFrom(reply.input);
    const { rows, cols } = sizeOf(field);
    this.#scene = { field, reply, minute: 0 };
    this.camera.limits = { x: 0n, y: 0n, width: BigInt(cols || 1), height: BigInt(rows || 1) };
    this.camera.tiling = tilingOf(reply.input);
    this.fit();

    const fate = reply.finished === false ? "still fresh" : "never reached";
    const rest = reply.fresh > 0 ? ` · ${grouped(reply.fresh)} ${fate}` : "";
    this.status.replaceChildren(this.#clock, rest);
    this.#player.load(reply.elapsed);
    this.proceed();
  }

  /** @param {boolean} isPlaying */
  setPlaying(isPlaying) {
    this.#isHeld = isPlaying;
    this.#player.pause();
    this.proceed();
  }

  proceed() {
    const isWanted = this.#isHeld || this.#player.isPlaying;
    const canPlay = this.isVisible && Boolean(this.#scene);
    this.#isHeld = isWanted && !canPlay;
    if (this.#player.isPlaying !== (isWanted && canPlay)) this.#player.toggle();
  }

  step() {
    this.#isHeld = false;
    this.#player.step();
  }

  subject() {
    return this.#scene && this.camera.limits;
  }

  paint() {
    if (this.#scene) paintOranges(this, this.#scene);
  }
}

/** The board of oranges. It shows a field and its reply at one minute, and holds the camera. */
import { Camera } from "../shared/camera.js";
import { byId } from "../shared/dom.js";
import { Surface } from "../shared/surface.js";
import { tilingOf } from "../shared/tiling.js";
import { sizeOf } from "./field.js";
import { cellInWords, showFinding } from "./finding.js";
import { paintOranges } from "./paint.js";
import { Player } from "./player.js";

/** @import { Field, Place } from "./field.js" */

/**
 * @typedef {import("../shared/client.js").Schemas["OrangesReply"]} Reply
 * @typedef {{ field: Field, reply?: Reply, minute: number }} Scene
 * @typedef {{ places: Place[], colour: string }} Sketch A stroke that is not in the scene yet.
 */

const LENS = { least: 2 ** -12, most: 88, mostWhenFitting: 88, fill: 0.96 };
/**
 * After an edit the old scene stays this long, so that the board does not flash if the reply is
 * quick.
 */
const GRACE_MS = 120;

export class Stage {
  /** @type {Scene | undefined} */
  scene;
  /** @type {Set<Sketch>} */
  sketches = new Set();
  /** @type {Set<Sketch>} Finished strokes, which go when the next scene is shown. */
  #finished = new Set();
  /** @type {Place} The cell that the arrow keys have moved to. */
  cursor = { row: 0, col: 0 };
  /** @type {Place | undefined} The cell that the caption describes. */
  #pointed;
  #grace = 0;
  /** Until the user moves the camera, it keeps the whole grid in view. */
  isFitted = true;

  /**
   * @param {() => void} onMove
   * @param {(scene: Scene) => void} onScene Called when the field, its reply or the minute changes.
   */
  constructor(onMove, onScene) {
    const canvas = byId("oranges-canvas", HTMLCanvasElement);
    this.surface = new Surface(
      canvas,
      () => this.#paint(),
      () => this.isFitted && this.fit(),
    );
    this.camera = new Camera(this.surface, LENS, () => {
      this.isFitted = false;
      this.surface.repaint();
      onMove();
    });
    const controls = {
      button: byId("oranges-play", HTMLButtonElement),
      slider: byId("oranges-minute", HTMLInputElement),
      clock: byId("oranges-clock"),
    };
    this.player = new Player(controls, (minute) => {
      if (this.scene) onScene((this.scene = { ...this.scene, minute }));
      this.surface.repaint();
    });
  }

  /** @param {Field} field The new present field, whose reply has not yet arrived. */
  expect(field) {
    clearTimeout(this.#grace);
    this.player.pause();
    this.#grace = setTimeout(() => this.show(field, undefined), this.scene ? GRACE_MS : 0);
  }

  /**
   * @param {Field} field
   * @param {Reply | undefined} reply
   */
  show(field, reply) {
    clearTimeout(this.#grace);
    for (const sketch of this.#finished) this.sketches.delete(sketch);
    this.#finished.clear();
    this.scene = { field, reply, minute: 0 };
    showFinding(field, reply);
    this.player.load(reply?.elapsed);

    const [{ rows, cols }, tiling] = [sizeOf(field), tilingOf(field.options)];
    const limits = { x: 0n, y: 0n, width: BigInt(cols || 1), height: BigInt(rows || 1) };
    const before = this.camera.limits;
    const isSameSize = limits.width === before.width && limits.height === before.height;
    if (isSameSize && tiling === this.camera.tiling) return;
    Object.assign(this.camera, { limits, tiling });
    [this.cursor, this.#pointed] = [{ row: 0, col: 0 }, undefined];
    this.fit();
  }

  /** @param {Sketch} sketch Stays until the scene that holds it is shown. */
  keepUntilShown(sketch) {
    this.#finished.add(sketch);
  }

  fit() {
    if (this.scene) this.camera.view = this.camera.viewOf(this.camera.limits);
    this.isFitted = true;
  }

  /** @param {import("../shared/camera.js").View | undefined} view */
  lookFrom(view) {
    if (view) this.camera.view = view;
    else this.fit();
  }

  /** @param {Place | undefined} place */
  pointAt(place) {
    this.#pointed = place;
    this.#showCaption();
  }

  /**
   * Moves the keyboard's cursor, and the camera with it once it leaves the view.
   * @param {number} dx
   * @param {number} dy
   */
  moveCursor(dx, dy) {
    const { camera, surface } = this;
    const within = (/** @type {number} */ at, /** @type {bigint} */ side) =>
      Math.max(Math.min(at, Number(side) - 1), 0);
    const row = within(this.cursor.row + dy, camera.limits.height);
    const col = within(this.cursor.col + dx, camera.limits.width);
    this.pointAt((this.cursor = { row, col }));

    const overhang = (/** @type {number} */ start, /** @type {number} */ room) =>
      Math.min(start, 0) + Math.max(start + camera.scale - room, 0);
    const right = overhang(camera.left(BigInt(col)), surface.width);
    const down = overhang(camera.top(BigInt(row)), surface.height);
    if (right || down) camera.pan(right, down);
  }

  #showCaption() {
    byId("oranges-caption").textContent = this.scene ? cellInWords(this.scene, this.#pointed) : "";
  }

  #paint() {
    if (this.scene) paintOranges(this, this.scene);
    this.#showCaption();
  }
}

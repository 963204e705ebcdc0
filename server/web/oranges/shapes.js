/** Draws the cells in sight as oranges and tiles, with their minutes where there is room. */
import { HEAT_SHADES, dearnessOf, mixed, shadeOf, stateOf } from "./looks.js";
import { centreOf } from "./marks.js";

/** @import { Place } from "./field.js" */
/** @import { Palette } from "./looks.js" */
/** @import { Layout } from "./paint.js" */
/** @import { Scene } from "./stage.js" */

/** From this many pixels a cell, cells have labels and leaves. */
const LABELLED_SIDE = 19;
const LARGEST_LABEL = 22;
const WHITE = [255, 255, 255];

/** @param {number} value */
function short(value) {
  if (value > 0 && value < 0.1)
    return value < 0.001 ? value.toExponential(0) : value.toPrecision(1);
  return `${Number(value < 100 ? value.toFixed(1) : value.toFixed(0))}`;
}

export class Shapes {
  #context;
  #scene;
  #layout;
  #palette;
  /** The centre of the cell in hand. */
  #x = 0;
  #y = 0;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Scene} scene
   * @param {Layout} layout
   * @param {Palette} palette
   */
  constructor(context, scene, layout, palette) {
    this.#context = context;
    this.#scene = scene;
    this.#layout = layout;
    this.#palette = palette;
    const { fontFamily } = getComputedStyle(context.canvas);
    context.font = `500 ${Math.min(Math.max(layout.side * 0.38, 9), LARGEST_LABEL)}px ${fontFamily}`;
    context.textAlign = "center";
    context.textBaseline = "middle";
  }

  /** @param {Place} place */
  paintCell(place) {
    const palette = this.#palette;
    const state = this.#takeUp(place);
    if (state === "empty") return this.#disc(palette.empty, 0.07);
    if (state === "source") {
      this.#tile(palette.source);
      return this.#disc(WHITE, 0.17);
    }
    const cost = this.#scene.field.costs?.[place.row][place.col] ?? 1;
    const dearness = dearnessOf(this.#scene, place.row, place.col);
    if (typeof state === "number") {
      this.#tile(palette.heat[shadeOf(this.#scene, state)]);
      if (cost !== 1) this.#corner(palette.dear, 0.25 + 0.3 * dearness);
      return this.#minute(state);
    }
    if (state === "spared") this.#tile(palette.spared);
    this.#disc(mixed(palette.fresh, palette.dear, dearness), 0.35);
    if (cost === 1) this.#leaf();
    else this.#label(short(cost), dearness < 0.4);
  }

  /** @param {Place} place On a path, which has been drawn over its minute. */
  repaintMinute(place) {
    const state = this.#takeUp(place);
    if (typeof state !== "number" || this.#layout.side < LABELLED_SIDE) return;
    const radius = Math.min(0.29, LARGEST_LABEL / this.#layout.side);
    this.#disc(this.#palette.heat[shadeOf(this.#scene, state)], radius);
    this.#minute(state);
  }

  /** @param {Place} place */
  #takeUp(place) {
    [this.#x, this.#y] = centreOf(this.#layout, place);
    return stateOf(this.#scene, place.row, place.col);
  }

  /**
   * @param {number[]} colour
   * @param {(context: CanvasRenderingContext2D, side: number) => void} trace
   */
  #fill(colour, trace) {
    this.#context.beginPath();
    trace(this.#context, this.#layout.side);
    this.#context.fillStyle = `rgb(${colour})`;
    this.#context.fill();
  }

  /** Half the side of a tile. */
  get #half() {
    return (this.#layout.side - Math.max(1, Math.round(this.#layout.side / 16))) / 2;
  }

  /** @param {number[]} colour */
  #tile(colour) {
    const half = this.#half;
    this.#fill(colour, (context, side) =>
      context.roundRect(this.#x - half, this.#y - half, 2 * half, 2 * half, side / 6),
    );
  }

  /**
   * @param {number[]} colour
   * @param {number} size As a share of the side.
   */
  #corner(colour, size) {
    const [right, top] = [this.#x + this.#half, this.#y - this.#half];
    this.#fill(colour, (context, side) => {
      context.moveTo(right - size * side, top);
      context.arcTo(right, top, right, top + size * side, side / 6);
      context.lineTo(right, top + size * side);
    });
  }

  /**
   * @param {number[]} colour
   * @param {number} radius As a share of the side.
   */
  #disc(colour, radius) {
    this.#fill(colour, (context, side) =>
      context.arc(this.#x, this.#y, radius * side, 0, 2 * Math.PI),
    );
  }

  #leaf() {
    if (this.#layout.side < LABELLED_SIDE) return;
    this.#fill(this.#palette.leaf, (context, side) => {
      const [x, y] = [this.#x + side * 0.1, this.#y - side * 0.32];
      context.ellipse(x, y, side * 0.13, side * 0.06, -0.5, 0, 2 * Math.PI);
    });
  }

  /** @param {number} time */
  #minute(time) {
    this.#label(short(time), shadeOf(this.#scene, time) < HEAT_SHADES * 0.42);
  }

  /**
   * @param {string} text
   * @param {boolean} onLight
   */
  #label(text, onLight) {
    if (this.#layout.side < LABELLED_SIDE) return;
    this.#context.fillStyle = onLight ? "#10261f" : "#ffffff";
    this.#context.fillText(text, this.#x, this.#y + 0.5, 2 * this.#half - 2);
  }
}

/**
 * Draws the grid of oranges at one minute, in the colours of the service's own pictures. Large
 * cells are drawn as shapes and small ones as pixels. Paths and marks go over them.
 */
import { EMPTY, ROTTEN, lateSourcesOf, rottenCellsOf, sizeOf } from "./field.js";

/** @import { Surface } from "../shared/surface.js" */
/** @import { Place } from "./field.js" */
/** @import { Tiling } from "../shared/tiling.js" */
/** @import { Scene } from "./stage.js" */

/**
 * @typedef {object} Stage
 * @property {Surface} surface
 * @property {import("../shared/camera.js").Camera} camera
 * @property {Place} [cursor] It is shown while the board has the keyboard.
 * @property {Iterable<{ places: Place[], colour: string }>} [sketches] Strokes not yet in the scene.
 *
 * @typedef {object} Layout In pixels.
 * @property {number} left
 * @property {number} top
 * @property {number} side From a cell's centre to its neighbour's.
 * @property {Tiling} tiling
 */
/** @typedef {ReturnType<typeof paletteOf>} Palette Each colour is [red, green, blue]. */

// The colour of each cell

const HEAT_SHADES = 64;

/** @param {Surface} surface */
function paletteOf(surface) {
  const rgb = (/** @type {string} */ name) =>
    [1, 3, 5].map((at) => parseInt(surface.colour(name).slice(at, at + 2), 16));
  const stops = ["heat-0", "heat-1", "heat-2", "heat-3", "heat-4"].map(rgb);
  const heat = Array.from({ length: HEAT_SHADES }, (_, shade) => {
    const along = (shade / (HEAT_SHADES - 1)) * (stops.length - 1);
    return mixed(stops[Math.floor(along)], stops[Math.ceil(along)], along % 1);
  });
  const [source, fresh, spared, dear] = ["source", "fresh", "spared", "dear"].map(rgb);
  const empty = rgb("wall");
  const margin = mixed(empty, fresh, 0.3);
  return { heat, source, fresh, spared, dear, empty, margin, leaf: rgb("green") };
}

/**
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} share
 */
function mixed(from, to, share) {
  return from.map((start, i) => Math.round(start + (to[i] - start) * share));
}

/**
 * @param {Scene} scene
 * @param {number} row
 * @param {number} col
 * @returns {"empty" | "margin" | "source" | "fresh" | "spared" | number} A number is the minute at
 *   which it rotted. The margin is what `radius` takes away beside an empty cell.
 */
function stateOf({ field, reply, minute }, row, col) {
  const kind = field.grid[row][col];
  if (kind === EMPTY) return "empty";
  const time = reply?.times?.[row][col];
  if (time === null) return "margin";
  if (kind === ROTTEN) return "source";
  if (time === undefined || time > minute) return "fresh";
  if (time >= 0) return time;
  // Before there is a source, "never rots" would cover the whole map.
  const hasSource = field.sources.length > 0 || rottenCellsOf(field).length > 0;
  return hasSource && reply?.finished !== false ? "spared" : "fresh";
}

/**
 * @param {Scene} scene
 * @param {number} time
 */
function shadeOf({ reply }, time) {
  const last = reply?.elapsed ?? 1;
  const first = last > 1 ? 1 : 0;
  const share = last === 1 && time === 1 ? 0 : (time - first) / (last - first || 1);
  return Math.round(Math.max(share, 0) * (HEAT_SHADES - 1));
}

/**
 * How dark to draw a costly cell: 0 for a cost of 1 or less, and nearer to 1 as the cost grows.
 * @param {Scene} scene
 * @param {number} row
 * @param {number} col
 */
function dearnessOf({ field }, row, col) {
  const doublings = Math.log2(Math.max(field.costs?.[row][col] ?? 1, 1));
  return doublings / (doublings + 2);
}

// Small cells, at a pixel each

/** The stripes on oranges that never rot are about this many pixels wide. */
const STRIPE = 4;

/** @type {WeakMap<Scene, { key: string, picture: OffscreenCanvas }>} Kept so that panning is quick. */
const pictures = new WeakMap();

/**
 * @param {Scene} scene
 * @param {Palette} palette
 * @param {number} stripe In cells.
 */
function pictureOf(scene, palette, stripe) {
  const { rows, cols } = sizeOf(scene.field);
  const image = new ImageData(cols, rows);
  const { data } = image;
  for (let row = 0, at = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++, at += 4) {
      let state = stateOf(scene, row, col);
      if (state === "spared" && (row + col) % (2 * stripe) < stripe) state = "fresh";
      let colour = typeof state === "number" ? palette.heat[shadeOf(scene, state)] : palette[state];
      if (state === "fresh" && scene.field.costs) {
        colour = mixed(colour, palette.dear, dearnessOf(scene, row, col));
      }
      data[at] = colour[0];
      data[at + 1] = colour[1];
      data[at + 2] = colour[2];
      data[at + 3] = 255;
    }
  }
  const picture = new OffscreenCanvas(cols, rows);
  picture.getContext("2d")?.putImageData(image, 0, 0);
  return picture;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 * @param {Layout} layout
 * @param {Palette} palette
 */
function paintPixels(context, scene, layout, palette) {
  const { left, top, side, tiling } = layout;
  const stripe = 2 ** Math.max(Math.round(Math.log2(STRIPE / side)), 0);
  const [key, kept] = [`${stripe} ${palette.empty}`, pictures.get(scene)];
  const picture = kept?.key === key ? kept.picture : pictureOf(scene, palette, stripe);
  pictures.set(scene, { key, picture });
  context.imageSmoothingEnabled = side * devicePixelRatio < 1;
  const [width, height] = tiling.pitch.map((pitch) => pitch * side);
  if (!tiling.corners || side < 1) {
    return context.drawImage(picture, left, top, picture.width * width, picture.height * height);
  }
  // Hexagons this small are bricks: each line of cells is drawn with its own shift.
  const inRows = width > height;
  const [cols, rows] = inRows ? [picture.width, 1] : [1, picture.height];
  for (let line = 0; line < (inRows ? picture.height : picture.width); line++) {
    const [col, row] = inRows ? [0, line] : [line, 0];
    const [x, y] = centreOf(layout, { row, col });
    const [across, down] = [Math.floor(x - width / 2), Math.floor(y - height / 2)];
    const size = /** @type {const} */ ([Math.ceil(cols * width), Math.ceil(rows * height)]);
    context.drawImage(picture, col, row, cols, rows, across, down, ...size);
  }
}

// Large cells, as oranges and tiles, with their minutes where there is room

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

/**
 * Adds a cell's outline to the path.
 * @param {CanvasRenderingContext2D} context
 * @param {Tiling} tiling
 * @param {number[]} centre
 * @param {number} width
 */
function traceTile(context, { corners }, [x, y], width) {
  if (!corners) return context.roundRect(x - width / 2, y - width / 2, width, width, width / 6);
  context.moveTo(x + corners[0][0] * width, y + corners[0][1] * width);
  for (const [dx, dy] of corners) context.lineTo(x + dx * width, y + dy * width);
  context.closePath();
}

class Shapes {
  #context;
  #scene;
  #layout;
  #palette;
  /** The centre of the cell being drawn. */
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
    if (state === "margin") return this.#disc(palette.margin, 0.2);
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

  /** @param {Place} place A cell whose number a path has been drawn over. */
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
  get #tileRadius() {
    return (this.#layout.side - Math.max(1, Math.round(this.#layout.side / 16))) / 2;
  }

  /** @param {number[]} colour */
  #tile(colour) {
    const [centre, { tiling }] = [[this.#x, this.#y], this.#layout];
    this.#fill(colour, (context) => traceTile(context, tiling, centre, 2 * this.#tileRadius));
  }

  /**
   * @param {number[]} colour
   * @param {number} size As a share of the side.
   */
  #corner(colour, size) {
    const { corners } = this.#layout.tiling;
    if (corners) return this.#tip(colour, corners, 1.5 * size);
    const [right, top] = [this.#x + this.#tileRadius, this.#y - this.#tileRadius];
    this.#fill(colour, (context, side) => {
      context.moveTo(right - size * side, top);
      context.arcTo(right, top, right, top + size * side, side / 6);
      context.lineTo(right, top + size * side);
    });
  }

  /**
   * Fills one corner of a hexagon.
   * @param {number[]} colour
   * @param {number[][]} corners
   * @param {number} share Of each edge that meets there.
   */
  #tip(colour, [, before, [x, y], after], share) {
    const width = 2 * this.#tileRadius;
    this.#fill(colour, (context) => {
      for (const [toX, toY] of [before, [x, y], after]) {
        const [dx, dy] = [x + (toX - x) * share, y + (toY - y) * share];
        context.lineTo(this.#x + dx * width, this.#y + dy * width);
      }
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
    this.#context.fillText(text, this.#x, this.#y + 0.5, 2 * this.#tileRadius - 2);
  }
}

// Paths, targets, and sources that are too small to see

/** A mark is at least this many pixels wide, at any zoom. */
export const LEAST_MARK = 12;
/** With more sources than this, none is marked, since the marks would hide the map. */
export const MOST_MARKS = 300;

/**
 * @param {Layout} layout
 * @param {Place} place
 * @returns {[number, number]}
 */
function centreOf({ left, top, side, tiling }, { row, col }) {
  const [[width, height], [dx, dy]] = [tiling.pitch, tiling.shift(col, row)];
  return [left + ((col + 0.5) * width + dx) * side, top + ((row + 0.5) * height + dy) * side];
}

/**
 * Strokes the path with white edges, so that it shows on every colour of the map.
 * @param {CanvasRenderingContext2D} context
 * @param {string} colour
 * @param {number} width
 */
function strokeWithHalo(context, colour, width) {
  context.strokeStyle = "#ffffff";
  context.lineWidth = width + 2;
  context.stroke();
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke();
}

/**
 * A step that wraps around a torus is drawn out through one edge and in through the other.
 * @param {CanvasRenderingContext2D} context
 * @param {Layout} layout
 * @param {Place} from
 * @param {Place} to
 */
function traceStep(context, layout, from, to) {
  const unwrapped = (/** @type {number} */ step) => (Math.abs(step) > 1 ? -Math.sign(step) : step);
  const [down, right] = [unwrapped(to.row - from.row), unwrapped(to.col - from.col)];
  const leaves = { row: from.row + down, col: from.col + right };
  context.moveTo(...centreOf(layout, from));
  context.lineTo(...centreOf(layout, leaves));
  if (leaves.row === to.row && leaves.col === to.col) return;
  context.moveTo(...centreOf(layout, { row: to.row - down, col: to.col - right }));
  context.lineTo(...centreOf(layout, to));
}

/**
 * The part of each path that has rotted by the scene's minute.
 * @param {Scene} scene
 */
function pathsSoFar({ reply, minute }) {
  const hasRotted = (/** @type {Place} */ { row, col }) =>
    (reply?.times?.[row][col] ?? 0) <= minute;
  return (reply?.paths ?? []).map((path) => path?.filter(hasRotted) ?? []);
}

/**
 * @param {Surface} surface
 * @param {Scene} scene
 * @param {Layout} layout
 */
function paintPaths(surface, scene, layout) {
  const [{ context }, { left, top, side, tiling }] = [surface, layout];
  const { rows, cols } = sizeOf(scene.field);
  const spill = 6;
  context.save();
  context.beginPath();
  const [width, height] = [cols, rows].map((count, axis) => count * tiling.pitch[axis] * side);
  context.rect(left - spill, top - spill, width + 2 * spill, height + 2 * spill);
  context.clip();
  context.beginPath();
  for (const path of pathsSoFar(scene)) {
    for (let i = 1; i < path.length; i++) traceStep(context, layout, path[i - 1], path[i]);
  }
  context.lineCap = "round";
  context.strokeStyle = surface.colour("path");
  context.lineWidth = Math.min(Math.max(side / 6, 2.5), 6);
  context.stroke();
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Layout} layout
 * @param {Place} place
 * @param {{ colour: string, roundness: number }} look From 0 for a square to 0.5 for a circle.
 */
function paintRing(context, layout, place, { colour, roundness }) {
  const [[x, y], size] = [centreOf(layout, place), Math.max(layout.side * 0.88, LEAST_MARK)];
  context.beginPath();
  context.roundRect(x - size / 2, y - size / 2, size, size, size * roundness);
  strokeWithHalo(context, colour, 2);
}

/**
 * @param {Surface} surface
 * @param {Scene} scene
 * @param {Layout} layout
 */
function paintMarks(surface, { field }, layout) {
  const { context } = surface;
  const [colour, sources] = [surface.colour("source"), rottenCellsOf(field)];
  if (layout.side < LEAST_MARK && sources.length <= MOST_MARKS) {
    for (const place of sources) {
      context.beginPath();
      context.arc(...centreOf(layout, place), LEAST_MARK / 2 - 1, 0, 2 * Math.PI);
      strokeWithHalo(context, colour, 1);
      context.fillStyle = colour;
      context.fill();
    }
  }
  for (const place of lateSourcesOf(field))
    paintRing(context, layout, place, { colour, roundness: 0.2 });
  const target = { colour: surface.colour("path"), roundness: 0.5 };
  for (const place of field.targets) paintRing(context, layout, place, target);
}

// The layers, in order

/** From this many pixels a cell, cells have shapes. */
const SHAPED_SIDE = 7;
const LEAST_SKETCH = 3;

/**
 * @param {Stage} stage
 * @param {Scene} scene
 * @param {Layout} layout
 */
function paintCells({ surface, camera }, scene, layout) {
  const palette = paletteOf(surface);
  if (layout.side < SHAPED_SIDE) {
    paintPixels(surface.context, scene, layout, palette);
    return paintPaths(surface, scene, layout);
  }
  const shapes = new Shapes(surface.context, scene, layout, palette);
  const { x, y, width, height } = camera.window();
  for (let row = Number(y); row < y + height; row++) {
    for (let col = Number(x); col < x + width; col++) shapes.paintCell({ row, col });
  }
  paintPaths(surface, scene, layout);
  for (const place of pathsSoFar(scene).flat()) shapes.repaintMinute(place);
}

/**
 * @param {Stage} stage
 * @param {Layout} layout
 */
function paintSketches({ surface, sketches = [] }, layout) {
  const size = Math.max(layout.side - 1, LEAST_SKETCH);
  for (const { places, colour } of sketches) {
    surface.context.fillStyle = surface.colour(colour);
    surface.context.beginPath();
    for (const place of places) {
      traceTile(surface.context, layout.tiling, centreOf(layout, place), size);
    }
    surface.context.fill();
  }
}

/**
 * @param {Stage} stage
 * @param {Scene} scene
 */
export function paintOranges(stage, scene) {
  if (!scene.field.grid[0]?.length) return;
  const { surface, camera, cursor } = stage;
  const [left, top] = [surface.snap(camera.left(0n)), surface.snap(camera.top(0n))];
  const layout = { left, top, side: camera.scale, tiling: camera.tiling };
  paintCells(stage, scene, layout);
  paintMarks(surface, scene, layout);
  paintSketches(stage, layout);
  if (cursor && surface.hasKeyboard) {
    paintRing(surface.context, layout, cursor, { colour: "#14102a", roundness: 0.1 });
  }
}

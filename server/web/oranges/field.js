/** A field is the state of the Oranges tab: everything in one /oranges request. It is immutable. */

/** @import { Schemas } from "../shared/client.js" */

/**
 * @typedef {Schemas["Place"]} Place
 * @typedef {number[][]} Grid
 * @typedef {Record<string, string | number | undefined>} Options Keyed by the API's names.
 *
 * @typedef {object} Field
 * @property {Grid} grid At minute 0.
 * @property {Grid} [costs] Without them, each cell costs 1.
 * @property {Pick<Schemas["OrangesInput"], "cell_size" | "lower_left" | "degrees">} [georeference]
 *   Where a raster lies, and how large its cells are.
 * @property {(Place & { minute: number })[]} sources The sources that a request listed. Their
 *   order settles ties. Those of minute 0 are also rotten in the grid.
 * @property {Place[]} targets
 * @property {Options} options
 * @property {string} [example] The name of the button that gave the grid.
 */

export const [EMPTY, FRESH, ROTTEN] = [0, 1, 2];

/** @type {Options} */
export const USUAL_OPTIONS = { neighbors: 4, topology: "bounded" };

/** What stands for an empty cell in a grid of costs. */
const NO_COST = -1;

/**
 * @param {Place} a
 * @param {Place} b
 */
export function isSamePlace(a, b) {
  return a.row === b.row && a.col === b.col;
}

/** @param {Field} field */
export function sizeOf({ grid }) {
  return { rows: grid.length, cols: grid[0]?.length ?? 0 };
}

/** @type {WeakMap<Grid, Place[]>} */
const rottenIn = new WeakMap();

/**
 * The cells that are rotten at minute 0.
 * @param {Field} field
 */
export function rottenCellsOf({ grid }) {
  let places = rottenIn.get(grid);
  if (places) return places;
  rottenIn.set(grid, (places = []));
  for (const [row, cells] of grid.entries()) {
    for (let col = -1; (col = cells.indexOf(ROTTEN, col + 1)) >= 0;) places.push({ row, col });
  }
  return places;
}

/** @param {Field} field */
export function lateSourcesOf({ sources }) {
  return sources.filter(({ minute }) => minute > 0);
}

/**
 * The rotten cells that are not in `sources`. A grid of costs cannot mark them, so they are listed
 * too.
 * @param {Field} field
 */
function unlistedSourcesOf(field) {
  const key = (/** @type {Place} */ { row, col }) => `${row}:${col}`;
  const listed = new Set(field.sources.filter(({ minute }) => minute === 0).map(key));
  return rottenCellsOf(field).filter((place) => !listed.has(key(place)));
}

/**
 * @param {Field} field
 * @returns {Record<string, unknown>}
 */
export function requestOf(field) {
  const { grid, costs, georeference, sources, targets, options } = field;
  const some = (/** @type {Place[]} */ places) => (places.length > 0 ? places : undefined);
  // On a map, the service does not guess what these two count in.
  const unit = georeference && (options.radius || options.snap) ? { unit: DEFAULTS.unit } : {};
  const common = { targets: some(targets), ...unit, ...options, ...georeference };
  if (!costs) return { ...common, sources: some(sources), grid };
  return {
    ...common,
    sources: some([...sources, ...unlistedSourcesOf(field)]),
    costs: true,
    legend: { [NO_COST]: "empty" },
    grid: costs.map((cells, row) => cells.map((cost, col) => (grid[row][col] ? cost : NO_COST))),
  };
}

/**
 * @param {Schemas["OrangesInput"]} input What the service made of a file or a request.
 * @returns {Field}
 */
export function fieldFrom(input) {
  const { grid, costs, sources, targets, cell_size, lower_left, degrees } = input;
  const { neighbors, hex, topology, corners, step, radius, snap, unit, until } = input;
  const diagonal = input.diagonal === Math.SQRT2 ? "sqrt2" : input.diagonal;
  const options = withoutDefaults({
    neighbors,
    hex,
    topology,
    diagonal,
    corners,
    step,
    radius,
    snap,
    unit,
    until,
  });
  const georeference = cell_size && { cell_size, lower_left, degrees };
  return { grid, costs, georeference, sources, targets, options };
}

/** @type {Options} Options with these values are left out of a request, to keep it short. */
export const DEFAULTS = {
  diagonal: 1,
  corners: 2,
  step: "enter",
  until: "",
  radius: "",
  snap: "",
  hex: "odd-r",
  unit: "cell",
};

/**
 * @param {Options} options
 * @returns {Options}
 */
export function withoutDefaults(options) {
  const entries = Object.entries(options);
  return Object.fromEntries(
    entries.filter(([name, value]) => (value ?? DEFAULTS[name]) !== DEFAULTS[name]),
  );
}

/**
 * @param {Grid} grid
 * @param {Place[]} places
 * @param {(before: number) => number} change
 * @returns {Grid} The same grid if nothing changes, or else a copy that shares its unchanged rows.
 */
function repainted(grid, places, change) {
  let result = grid;
  for (const { row, col } of places) {
    const value = change(grid[row][col]);
    if (result[row][col] === value) continue;
    if (result === grid) result = [...grid];
    if (result[row] === grid[row]) result[row] = [...grid[row]];
    result[row][col] = value;
  }
  return result;
}

/**
 * @param {Field} field
 * @param {Place[]} places
 * @param {{ kind?: number, cost?: number }} paint Without a kind, a source stays a source.
 * @returns {Field} The same field if nothing changes.
 */
export function painted(field, places, { kind, cost }) {
  const grid = repainted(field.grid, places, (before) => kind ?? (before || FRESH));
  let { costs } = field;
  if (cost !== undefined && (costs || cost !== 1)) {
    costs = repainted(costs ?? grid.map((cells) => cells.map(() => 1)), places, () => cost);
  }
  const sources = field.sources.filter(
    (source) => kind === undefined || !places.some((place) => isSamePlace(place, source)),
  );
  if (grid === field.grid && costs === field.costs && sources.length === field.sources.length)
    return field;
  return { ...field, grid, costs, sources, example: undefined };
}

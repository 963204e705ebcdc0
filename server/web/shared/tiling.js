/**
 * How cells cover the plane: as squares, or as hexagons. Either way, a cell's centre is 1 from its
 * neighbours'. Hexagons lie in lines that are √3/2 apart, and every other line is half a cell ahead.
 */

/**
 * @typedef {object} Tiling Each pair is along x and then y.
 * @property {number[]} pitch From one column, or row, to the next.
 * @property {number[]} spill How much wider and higher a grid is than its columns and rows.
 * @property {(col: number, row: number) => number[]} shift How far a cell's centre lies from the
 *   middle of its column and row. Only the parity of each matters.
 * @property {number[][]} [corners] A hexagon's, from its centre.
 */

const LINE_PITCH = Math.sqrt(3) / 2;
const HEXAGON_RADIUS = 1 / Math.sqrt(3);

/** @type {Tiling} */
export const SQUARES = { pitch: [1, 1], spill: [0, 0], shift: () => [0, 0] };

/**
 * @param {number} parity Of the lines that are ahead.
 * @param {boolean} inRows
 * @returns {Tiling}
 */
function hexagons(parity, inRows) {
  /** @type {(along: number, across: number) => number[]} */
  const pair = (along, across) => (inRows ? [along, across] : [across, along]);
  const corner = (/** @type {number} */ angle) =>
    pair(HEXAGON_RADIUS * Math.sin(angle), HEXAGON_RADIUS * Math.cos(angle));
  return {
    pitch: pair(1, LINE_PITCH),
    spill: pair(0.5, 2 * HEXAGON_RADIUS - LINE_PITCH),
    shift: (col, row) => pair(((inRows ? row : col) & 1) === parity ? 0.25 : -0.25, 0),
    corners: [0, 1, 2, 3, 4, 5].map((i) => corner((i * Math.PI) / 3)),
  };
}

/** @type {Record<string, Tiling>} */
const HEXAGONS = {
  "odd-r": hexagons(1, true),
  "even-r": hexagons(0, true),
  "odd-q": hexagons(1, false),
  "even-q": hexagons(0, false),
};

/** @param {{ neighbors?: number | string, hex?: number | string }} options Those of /oranges. */
export function tilingOf({ neighbors, hex }) {
  return Number(neighbors) === 6 ? (HEXAGONS[hex ?? ""] ?? HEXAGONS["odd-r"]) : SQUARES;
}

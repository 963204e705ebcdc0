/** Grids to start from. */
import { EMPTY, FRESH, ROTTEN } from "./field.js";

/** @import { Field, Grid } from "./field.js" */

const ORCHARD = `
  ooooooo.oooooooooooo..oooooooo
  ooooooo.oooooooooooo.ooooooooo
  oo@oooo.ooo......ooo.ooo....oo
  ooooooo.ooo.oooo.ooo.oo..oo..o
  ooooooo.ooo.oooo.ooo.oo.oooo.o
  ooooooooooo.oooo.oooooo..oo..o
  ooooooooooo.oo...ooooooo....oo
  ....ooo.ooo....ooooo.ooooooooo
  ooooooo.oooooooooooo.ooooooooo
  ooooooo.oooooooooooo......oooo
  oo......ooooo.oooooooooooooooo
  ooooooo.ooooo.oooooooooooooooo
  ooooooooooooo.oooooooooooooooo`;

/**
 * @param {number} rows
 * @param {number} cols
 * @param {(row: number, col: number) => number} cell
 * @returns {Grid}
 */
function filled(rows, cols, cell) {
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => cell(row, col)),
  );
}

function orchard() {
  const rows = ORCHARD.trim().split(/\s+/);
  return rows.map((row) => [...row].map((mark) => ".o@".indexOf(mark)));
}

function scattered() {
  const grid = filled(36, 80, () => (Math.random() < 0.3 ? EMPTY : FRESH));
  grid[8][14] = grid[26][44] = grid[12][68] = ROTTEN;
  return grid;
}

/** Corridors dug by a random depth-first walk over the even cells. */
function maze() {
  const grid = filled(21, 47, () => EMPTY);
  grid[0][0] = ROTTEN;
  for (const trail = [[0, 0]]; trail.length > 0;) {
    const [row, col] = trail[trail.length - 1];
    const around = [
      [row - 2, col],
      [row + 2, col],
      [row, col - 2],
      [row, col + 2],
    ];
    const undug = around.filter(([r, c]) => grid[r]?.[c] === EMPTY);
    if (undug.length === 0) {
      trail.pop();
      continue;
    }
    const [r, c] = undug[Math.floor(Math.random() * undug.length)];
    grid[r][c] = grid[(row + r) / 2][(col + c) / 2] = FRESH;
    trail.push([r, c]);
  }
  return grid;
}

/** Two round patches that are slow to cross, so that the quickest path winds between them. */
function marsh() {
  const grid = filled(13, 30, () => FRESH);
  grid[3][1] = ROTTEN;
  const costs = filled(13, 30, (row, col) => {
    const distance = Math.min(Math.hypot(row - 3, col - 10), Math.hypot(row - 9, col - 20));
    return distance < 3 ? 9 : distance < 4.6 ? 4 : 1;
  });
  return { grid, costs, targets: [{ row: 9, col: 28 }] };
}

/** @type {Record<string, () => Pick<Field, "grid"> & Partial<Field>>} */
export const EXAMPLES = {
  Orchard: () => ({ grid: orchard(), targets: [{ row: 1, col: 27 }] }),
  "Three by three": () => ({
    grid: [
      [2, 1, 1],
      [1, 1, 0],
      [0, 1, 1],
    ],
  }),
  Maze: () => ({ grid: maze(), targets: [{ row: 20, col: 46 }] }),
  Marsh: marsh,
  Scattered: () => ({ grid: scattered() }),
  "All fresh": () => ({ grid: filled(13, 30, () => FRESH) }),
};

/** A reply of /oranges in figures and in words. */
import { byId, element } from "../shared/dom.js";
import { counted, grouped } from "../shared/numbers.js";
import { EMPTY, ROTTEN, sizeOf } from "./field.js";

/** @import { Field, Place } from "./field.js" */
/** @import { Reply, Scene } from "./stage.js" */

const MOST_PATHS_TOLD = 5;

/** @param {Reply} reply */
function verdict({ minutes, elapsed, rotted, fresh, finished, regions = [] }) {
  if (finished === false) {
    return [`${counted(fresh, "orange")} still fresh`, " when the spread is stopped."];
  }
  if (minutes === 0 && rotted === 0) return ["No orange is fresh", ", so the answer is 0."];
  if (minutes >= 0) return [`Every orange has rotted after ${counted(minutes, "minute")}.`, ""];
  if (rotted === 0)
    return ["No rot reaches a fresh orange", ", so the answer is −1. Paint a rotten one."];
  return [
    `${counted(fresh, "orange")} in ${counted(regions.length, "region")} will never rot`,
    `, so the answer is −1. The rest take ${counted(elapsed, "minute")}.`,
  ];
}

/**
 * @param {Place[]} targets
 * @param {Reply} reply
 */
function pathsInWords(targets, { paths, arrivals, finished }) {
  if (targets.length === 0) return ["Choose Path and a cell to see how the rot gets there."];
  const told = targets.slice(0, MOST_PATHS_TOLD).map(({ row, col }, i) => {
    const [path, minute, place] = [paths?.[i], arrivals?.[i] ?? 0, `row ${row}, column ${col}`];
    if (!path && finished === false) return `The rot has not reached ${place} by then.`;
    if (!path) return `No path leads to ${place}.`;
    const arrival = minute === path.length - 1 ? "" : `, and arrives at minute ${grouped(minute)}`;
    return `The path to ${place} takes ${counted(path.length - 1, "step")}${arrival}.`;
  });
  const untold = targets.length - told.length;
  return untold > 0 ? [...told, `The reply holds ${counted(untold, "more target")}.`] : told;
}

/**
 * @param {Field} field
 * @param {Reply | undefined} reply
 */
export function showFinding(field, reply) {
  for (const name of /** @type {const} */ (["minutes", "rotted", "fresh"])) {
    byId(`oranges-${name}`).textContent = reply ? grouped(reply[name]) : "–";
  }
  byId("oranges-fresh-label").textContent =
    reply?.finished === false ? "Still fresh" : "Stay fresh";
  byId("oranges-cost-key").hidden = !field.costs;
  const finding = byId("oranges-finding");
  if (!reply) return finding.replaceChildren();
  const [headline, rest] = verdict(reply);
  finding.replaceChildren(
    element("p", element("strong", headline), rest),
    ...pathsInWords(field.targets, reply).map((sentence) => element("p", sentence)),
  );
}

/**
 * @param {Scene} scene
 * @param {Place} place
 */
function fateOf({ field, reply }, { row, col }) {
  if (field.grid[row][col] === EMPTY) return "empty";
  if (field.grid[row][col] === ROTTEN) return "rotten at the start";
  const time = reply?.times?.[row][col] ?? -1;
  if (time >= 0) return `rots at minute ${grouped(time)}`;
  return reply && reply.finished !== false ? "never rots" : "fresh";
}

/**
 * @param {Scene} scene
 * @param {Place | undefined} place If it is missing or off the grid, the words give the grid's
 *   size.
 */
export function cellInWords(scene, place) {
  const { grid, costs } = scene.field;
  if (!place || grid[place.row]?.[place.col] === undefined) {
    const { rows, cols } = sizeOf(scene.field);
    return `${counted(rows, "row")} × ${counted(cols, "column")}`;
  }
  const { row, col } = place;
  const cost = costs && grid[row][col] !== EMPTY ? ` · cost ${grouped(costs[row][col])}` : "";
  return `row ${row} · column ${col} · ${fateOf(scene, place)}${cost}`;
}

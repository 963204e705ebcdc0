/** A graph of the population from the start of the run, with a mark at the present generation. */
import { byId, find } from "../shared/dom.js";
import { grouped } from "../shared/numbers.js";
import { larger } from "../shared/rect.js";
import { fileOf, summaryOf } from "./world.js";

/** @import { Client } from "../shared/client.js" */
/** @import { Life } from "./life.js" */
/** @import { Summary, World } from "./world.js" */
/** @typedef {{ first: bigint, span: bigint, most: bigint, points: string }} Graph */

const LEAST_SPAN = 300n;
const MOST_POINTS = 300n;
/** The width and height of the SVG's viewBox. */
const SIDE = 1000;

/** @type {(part: bigint, whole: bigint) => number} */
const scaled = (part, whole) => Math.round((SIDE * Number(part)) / Number(whole || 1n));

/**
 * @param {Client} client
 * @param {import("./model.js").Run} run
 * @returns {Promise<Graph>}
 */
async function fetchGraph(client, { seed, world }) {
  const first = seed.generation;
  const span = larger(world.generation - first, LEAST_SPAN);
  const every = (span + MOST_POINTS - 1n) / MOST_POINTS;
  const body = { generations: span, every, output: "summary", ...fileOf(seed) };
  /** @type {Summary[]} */
  const samples = [];
  for await (const frame of client.frames({ path: "life/frames", body })) {
    samples.push(summaryOf(frame));
  }
  const most = samples.map(({ population }) => population).reduce(larger);
  const points = samples.map(
    ({ generation, population }) =>
      `${scaled(generation - first, span)},${SIDE - scaled(population, most)}`,
  );
  return { first, span, most, points: points.join(" ") };
}

/**
 * @param {Graph | undefined} graph
 * @param {bigint} generation
 */
function showGraph(graph, generation) {
  const figure = byId("life-graph");
  figure.hidden = !graph;
  if (!graph) return;
  const { first, span, most, points } = graph;
  const x = Math.min(scaled(generation - first, span), 2 * SIDE);
  find(figure, "polyline", SVGElement).setAttribute("points", points);
  find(figure, "polygon", SVGElement).setAttribute("points", `0,${SIDE} ${points} ${SIDE},${SIDE}`);
  find(figure, "path", SVGElement).setAttribute("d", `M${x},0V${SIDE}`);
  find(figure, "figcaption").textContent =
    `Population from generation ${grouped(first)} to ${grouped(first + span)}. ` +
    `The highest point shown is ${grouped(most)}.`;
}

/** @param {Life} life */
export function connectGraph({ tasks, model }) {
  /** @type {WeakMap<World, Graph>} Keyed by the run's seed. */
  const graphs = new WeakMap();
  const show = () => showGraph(graphs.get(model.run.seed), model.run.world.generation);
  const work = async (/** @type {Client} */ client) => {
    const { run } = model;
    graphs.set(run.seed, await fetchGraph(client, run));
    show();
  };
  model.history.onChange(show);
  byId("life-plot").onclick = () =>
    tasks.run({ label: "Counting the population", beside: "analysis", work });
}

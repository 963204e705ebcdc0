/**
 * A graph of the population from the start of the run, with a mark at the present generation.
 *
 * The first generations, where most patterns have their peak, are all counted. A longer run is then
 * sampled, over an axis that is logarithmic so that its start stays in sight.
 */
import { byId, element, find } from "../shared/dom.js";
import { grouped } from "../shared/numbers.js";
import { clamp, larger } from "../shared/rect.js";
import { MOST_LISTED } from "./scene.js";
import { fileOf, summaryOf } from "./world.js";

/** @import { Client } from "../shared/client.js" */
/** @import { Life } from "./life.js" */
/** @import { World } from "./world.js" */

/**
 * @typedef {{ after: bigint, population: bigint }} Sample `after` counts from the seed.
 *
 * @typedef {object} Graph
 * @property {bigint} first The seed's generation.
 * @property {bigint} span
 * @property {bigint} exact Each generation up to this many after the first was counted.
 * @property {Sample[]} samples
 */

const LEAST_SPAN = 300n;
const MOST_COUNTED = 7000n;
const SAMPLES_A_DECADE = 100n;
const LONGEST_RUN = 10n ** 18n;
/** A stride with one of these factors would see a common oscillator always in the same phase. */
const COMMON_FACTORS = [2n, 3n, 5n, 7n, 11n, 13n, 23n];
/** The width and height of the SVG's viewBox. */
const SIDE = 1000;

/** @param {bigint} length */
function strideFor(length) {
  let stride = larger(length / SAMPLES_A_DECADE, 1n);
  while (COMMON_FACTORS.some((factor) => stride % factor === 0n)) stride++;
  return stride;
}

/**
 * @param {Client} client
 * @param {World} seed
 * @param {bigint} span
 * @returns {Promise<Graph>}
 */
async function fetchGraph(client, seed, span) {
  const exact = clamp(span, 0n, seed.population > MOST_LISTED ? LEAST_SPAN : MOST_COUNTED);
  /** @type {Sample[]} */
  const samples = [];
  for (let [from, to] = [0n, exact]; from < span; [from, to] = [to, clamp(10n * to, 0n, span)]) {
    const stretch = from === 0n ? {} : { from, every: strideFor(to - from) };
    const body = { ...stretch, generations: to - from, output: "summary", ...fileOf(seed) };
    for await (const frame of client.frames({ path: "life/frames", body })) {
      const { generation, population } = summaryOf(frame);
      samples.push({ after: generation - seed.generation, population });
    }
  }
  return { first: seed.generation, span, exact, samples };
}

/** @param {Graph} graph */
function isLogarithmic({ span, exact }) {
  return span > 4n * exact;
}

/**
 * @param {Graph} graph
 * @param {bigint} after
 */
function across(graph, after) {
  const along = isLogarithmic(graph) ? Math.log1p : Number;
  return Math.round((SIDE * along(Number(after))) / along(Number(graph.span)));
}

/**
 * @param {Graph} graph
 * @param {Sample} peak
 */
function captionOf(graph, peak) {
  const { first, span, exact } = graph;
  const range = `Population from generation ${grouped(first)} to ${grouped(first + span)}`;
  const highest = `${grouped(peak.population)}, at generation ${grouped(first + peak.after)}.`;
  if (exact === span) return `${range}. The peak is ${highest}`;
  const scale = isLogarithmic(graph) ? ", on a logarithmic axis" : "";
  return `${range}${scale}, sampled after ${grouped(first + exact)}. The highest seen is ${highest}`;
}

/** @param {Graph} graph */
function draw(graph) {
  const figure = byId("life-graph");
  const peak = graph.samples.reduce((a, b) => (b.population > a.population ? b : a));
  const up = (/** @type {bigint} */ population) =>
    Math.round((SIDE * Number(population)) / Number(peak.population || 1n));
  const points = graph.samples
    .map(({ after, population }) => `${across(graph, after)},${SIDE - up(population)}`)
    .join(" ");
  find(figure, "polyline", SVGElement).setAttribute("points", points);
  find(figure, "polygon", SVGElement).setAttribute("points", `0,${SIDE} ${points} ${SIDE},${SIDE}`);
  find(figure, "figcaption").textContent = captionOf(graph, peak);

  const ticks = [];
  const digits = `${graph.span}`.length - 1;
  const step = Math.ceil(digits / 4);
  for (let power = step; isLogarithmic(graph) && power <= digits; power += step) {
    const tick = element("span", "10", element("sup", `${power}`));
    tick.style.right = `${(100 * (SIDE - across(graph, 10n ** BigInt(power)))) / SIDE}%`;
    ticks.push(tick);
  }
  find(figure, ".ticks").replaceChildren(...ticks);
}

/** @type {Graph | undefined} */
let drawn;

/** @param {import("./model.js").Run} run */
function show({ findings: { graph }, world }) {
  const figure = byId("life-graph");
  figure.hidden = !graph;
  if (!graph) return;
  if (graph !== drawn) draw((drawn = graph));
  const x = Math.min(across(graph, world.generation - graph.first), 2 * SIDE);
  find(figure, "path", SVGElement).setAttribute("d", `M${x},0V${SIDE}`);
}

/**
 * @param {Life} life
 * @returns {() => void} Graphs the run to its present generation, and past where it settles.
 */
export function connectGraph({ tasks, model }) {
  const work = async (/** @type {Client} */ client) => {
    const { seed, world, findings } = model.run;
    const settled = ((findings.settled ?? 0n) * 6n) / 5n;
    const span = clamp(
      larger(world.generation - seed.generation, settled),
      LEAST_SPAN,
      LONGEST_RUN,
    );
    findings.graph = await fetchGraph(client, seed, span);
    show(model.run);
    if (findings === model.run.findings) return;
    tasks.say({
      beside: "graph",
      text: "The board changed meanwhile. Undo brings back its graph.",
    });
  };
  const counting = { label: "Counting the population", beside: "graph", heldBy: "rule", work };
  model.history.onChange(() => show(model.run));
  return (byId("life-plot").onclick = () => tasks.startInTurn(counting));
}

/** Asks the service to analyse a run, and puts the reply into words. */
import { byId, element, linkButton } from "../shared/dom.js";
import { counted, grouped } from "../shared/numbers.js";
import { openFind } from "./open.js";
import { fileOf } from "./world.js";

/** @import { Client, Schemas } from "../shared/client.js" */
/** @import { Life } from "./life.js" */
/** @typedef {Schemas["Analysis"]} Analysis */

const GENERATIONS_ANALYSED = 100_000;

/** @type {Record<Analysis["kind"], string>} */
const KINDS = {
  extinct: "Dies out",
  "still-life": "A still life",
  oscillator: "An oscillator",
  spaceship: "A spaceship",
  ash: "Settles into ash",
  unsettled: "Still changing",
};
const GROWTHS = { gun: "A gun", rake: "A rake", puffer: "A puffer", other: "Steady growth" };

/** @param {Schemas["Point"] | null} displacement */
function motion(displacement) {
  if (!displacement || (displacement.x === 0 && displacement.y === 0)) return "";
  return ` It moves by (${grouped(displacement.x)}, ${grouped(displacement.y)}) each period.`;
}

/**
 * @param {Analysis} analysis
 * @param {bigint} start The generation that was analysed, from which `lifespan` counts.
 * @returns {[string, string]} A headline, and the rest of its paragraph.
 */
function verdict({ kind, lifespan, population, period, displacement, speed, growth }, start) {
  if (growth) {
    const gain = growth.cells ? `, gaining ${counted(growth.cells, "cell")} in each` : "";
    const rest = ` of period ${grouped(growth.period)}${gain}.${motion(growth.displacement)}`;
    return [GROWTHS[growth.kind], rest + (growth.emits?.length ? " Each period it makes:" : "")];
  }
  const generation = grouped(start + BigInt(lifespan ?? GENERATIONS_ANALYSED));
  if (kind === "extinct") return [KINDS[kind], ` by generation ${generation}.`];
  const phrases = [
    period && kind !== "still-life" && ` of period ${grouped(period)}`,
    lifespan !== 0 && ` ${kind === "unsettled" ? "at" : "from"} generation ${generation}`,
    `, with ${counted(population, "cell")}.`,
    motion(displacement),
    speed && ` That is ${speed}.`,
  ];
  return [KINDS[kind], phrases.filter(Boolean).join("")];
}

/**
 * A row with a count and an object's name. Clicking the name opens that object alone.
 * @param {{ count: number, name: string | null, apgcode: string | null }} entry
 * @param {(pattern: string) => void} open
 */
export function censusRow({ count, name, apgcode }, open) {
  const object = apgcode ? linkButton(name ?? apgcode, () => open(apgcode)) : "large object";
  return element("li", element("strong", grouped(count)), " ", object);
}

/** @param {number} value */
function twoPlaces(value) {
  return value.toFixed(2);
}

/**
 * @param {Schemas["Statistics"]} stats
 * @returns {HTMLElement[]} A row for each figure that this kind of pattern has.
 */
function figuresOf(stats) {
  const { min_population: least, max_population: most, volatility, strict_volatility } = stats;
  const figures = {
    Cells: least === most ? grouped(least) : `${grouped(least)} to ${grouped(most)}`,
    Box: `${grouped(stats.width)} × ${grouped(stats.height)}`,
    Heat: twoPlaces(stats.heat),
    Mod: grouped(stats.mod),
    Volatility: volatility !== null && twoPlaces(volatility),
    "Strict volatility": strict_volatility !== null && twoPlaces(strict_volatility),
    Rotor: stats.rotor !== null && grouped(stats.rotor),
    Stator: stats.stator !== null && grouped(stats.stator),
    Symmetry: stats.symmetry,
  };
  return Object.entries(figures).flatMap(([name, figure]) =>
    figure ? [element("li", `${name} `, element("strong", figure))] : [],
  );
}

/** @param {HTMLElement[]} rows */
function inColumns(rows) {
  return rows.length > 0 && Object.assign(element("ul", ...rows), { className: "census" });
}

/**
 * @param {Analysis} analysis
 * @param {bigint} start
 * @param {(pattern: string) => void} open
 */
function describe(analysis, start, open) {
  const { name, apgcode, census, growth, stats, rules } = analysis;
  const [headline, rest] = verdict(analysis, start);
  const rows = (growth?.emits ?? (name && apgcode ? [] : census) ?? []).map((entry) =>
    censusRow(entry, open),
  );
  return [
    element("p", element("strong", headline), rest),
    apgcode && element("p", name ? `${name}, ` : "apgcode ", element("code", apgcode)),
    inColumns(rows),
    stats && inColumns(figuresOf(stats)),
    rules &&
      element(
        "p",
        "It runs the same from ",
        element("code", rules.min),
        " to ",
        element("code", rules.max),
        ".",
      ),
  ].filter((node) => node instanceof Node);
}

/**
 * @param {Life} life
 * @param {() => void} plot Draws the graph again.
 */
export function connectAnalysis(life, plot) {
  const { tasks, model } = life;
  const finding = byId("life-analysis");
  const show = () => {
    const nodes = model.run.findings.analysis ?? [];
    if (nodes[0] !== (finding.firstChild ?? undefined)) finding.replaceChildren(...nodes);
  };
  const work = async (/** @type {Client} */ client) => {
    const { seed, findings } = model.run;
    const body = { generations: GENERATIONS_ANALYSED, ...fileOf(seed) };
    /** @type {Analysis} */
    const analysis = await client.json({ path: "life/analyze", body });
    const open = (/** @type {string} */ pattern) => openFind(life, pattern, seed.rule);
    findings.analysis = describe(analysis, seed.generation, open);
    findings.settled = BigInt(analysis.lifespan ?? 0) + BigInt(analysis.period ?? 0);
    show();
    if (findings !== model.run.findings) {
      const text = "The board changed during the analysis. Undo brings back what was analysed.";
      tasks.say({ beside: "analysis", text });
    } else if (findings.graph && findings.graph.span < findings.settled) plot();
  };
  const analyse = { label: "Analysing", beside: "analysis", heldBy: "rule", work };
  model.history.onChange(show);
  byId("life-analyze").onclick = () => tasks.startInTurn(analyse);
}

/** Asks the service to analyse a run, and puts the reply into words. */
import { byId, element, linkButton } from "../shared/dom.js";
import { counted, grouped } from "../shared/numbers.js";
import { openPattern } from "./open.js";
import { fileOf } from "./world.js";

/** @import { Client, Schemas } from "../shared/client.js" */
/** @import { Life } from "./life.js" */
/** @import { World } from "./world.js" */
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

/**
 * @param {Analysis} analysis
 * @param {bigint} start
 * @param {(pattern: string) => void} open
 */
function describe(analysis, start, open) {
  const { name, apgcode, census, growth } = analysis;
  const [headline, rest] = verdict(analysis, start);
  const rows = (growth?.emits ?? (name && apgcode ? [] : census) ?? []).map((entry) =>
    censusRow(entry, open),
  );
  return [
    element("p", element("strong", headline), rest),
    apgcode && element("p", name ? `${name}, ` : "apgcode ", element("code", apgcode)),
    rows.length > 0 && Object.assign(element("ul", ...rows), { className: "census" }),
  ].filter((node) => node instanceof Node);
}

/** @param {Life} life */
export function connectAnalysis(life) {
  const { tasks, model } = life;
  /**
   * @type {WeakMap<World, Node[]>} Keyed by the run's seed, so that Undo brings its analysis back.
   */
  const findings = new WeakMap();
  const finding = byId("life-analysis");
  const show = () => {
    const nodes = findings.get(model.run.seed) ?? [];
    if (nodes[0] !== (finding.firstChild ?? undefined)) finding.replaceChildren(...nodes);
  };
  const work = async (/** @type {Client} */ client) => {
    const { seed } = model.run;
    const body = { generations: GENERATIONS_ANALYSED, ...fileOf(seed) };
    const analysis = await client.json({ path: "life/analyze", body });
    const open = (/** @type {string} */ pattern) =>
      openPattern(life, () => ({ pattern }), { beside: "analysis" });
    findings.set(seed, describe(analysis, seed.generation, open));
    show();
  };
  model.history.onChange(show);
  byId("life-analyze").onclick = () => tasks.run({ label: "Analysing", beside: "analysis", work });
}

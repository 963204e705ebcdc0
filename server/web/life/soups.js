/** A search of random soups under the rule in force, whose finds open on a click. */
import { byId, element, linkButton, onSubmit } from "../shared/dom.js";
import { counted, grouped, parseWhole } from "../shared/numbers.js";
import { Problem } from "../shared/problem.js";
import { censusRow } from "./analysis.js";
import { openFind } from "./open.js";
import { onGrid } from "./rule.js";

/** @import { Client, Schemas } from "../shared/client.js" */
/** @import { Life } from "./life.js" */

const SOUP_ROOM = 72n;
const MOST_UNSETTLED = 20;

/**
 * @param {string} title
 * @param {HTMLElement[]} rows
 */
function listed(title, rows) {
  const list = Object.assign(element("ul", ...rows), { className: "finds" });
  return rows.length > 0 ? [element("h3", title), list] : [];
}

/**
 * @param {Schemas["SoupsReply"]} reply
 * @param {string} seed
 * @param {(pattern: string, room?: bigint) => void} open
 */
function describe({ census, longest, unsettled, symmetry }, seed, open) {
  const prefix = symmetry === "C1" ? "soup" : `soup-${symmetry}`;
  const soup = (/** @type {number | string} */ number) =>
    linkButton(`soup ${number}`, () => open(`${prefix}:${seed}${number}`, SOUP_ROOM));
  const objects = census.toReversed().map((entry) => {
    const row = censusRow(entry, open);
    row.append(" in ", soup(entry.first));
    return row;
  });
  const lives = longest.map((entry) =>
    element("li", element("strong", grouped(entry.lifespan)), " generations, ", soup(entry.soup)),
  );
  const others = unsettled.slice(0, MOST_UNSETTLED).map((number) => element("li", soup(number)));
  return [
    ...listed("Rarest first", objects),
    ...listed("Longest lived", lives),
    ...listed(`${grouped(unsettled.length)} did not settle`, others),
  ];
}

/** @param {Life} life */
export function connectSoups(life) {
  const work = async (/** @type {Client} */ client) => {
    const seed = byId("life-seed", HTMLInputElement).value;
    const count = parseWhole(byId("life-count", HTMLInputElement).value);
    if (!count) throw new Problem("Type how many soups to search, such as 1000 or 1e4.");
    if (life.model.rule.table) throw new Problem("A soup search cannot use a rule table.");
    const rule = onGrid(life.model.rule);
    const symmetry = byId("life-symmetry", HTMLSelectElement).value;
    const body = { seed, count, symmetry, rule: rule.name };
    const reply = await client.json({ path: "life/soups", body });
    const open = (/** @type {string} */ pattern, /** @type {bigint | undefined} */ room) =>
      openFind(life, pattern, rule, room);
    const searched = `${counted(reply.soups, `${symmetry} soup`)} of “${seed}”`;
    byId("life-finds").replaceChildren(
      element("p", element("strong", searched), ` under ${rule.name}, on the infinite plane.`),
      ...describe(reply, seed, open),
    );
  };
  const search = { label: "Searching soups", beside: "soups", heldBy: "rule", work };
  onSubmit(byId("life-soups"), () => life.tasks.startInTurn(search));
}

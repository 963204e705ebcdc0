/**
 * The patterns to start from: a few buttons, and a searchable list of all that the service names.
 */
import { button, byId, element, linkButton, markCurrent } from "../shared/dom.js";
import { counted } from "../shared/numbers.js";
import { centred, clip } from "../shared/rect.js";
import { openPattern } from "./open.js";
import { gridOf } from "./rule.js";

/** @import { Client, Schemas } from "../shared/client.js" */
/** @import { Cell, Rect } from "../shared/rect.js" */
/** @import { Life } from "./life.js" */
/** @typedef {Schemas["PatternList"]["patterns"][number]} Entry */

/** Each is a name that the service knows. `room` is the least width of its view, in cells. */
const CLASSICS = [
  { name: "Glider gun", room: 28n },
  { name: "Glider" },
  { name: "Pulsar" },
  { name: "R-pentomino", room: 56n },
  { name: "Acorn", room: 56n },
];

const SOUP = centred(80n, 48n);
const SOUP_DENSITY = 0.37;

/** @param {Rect} grid */
function randomSoup(grid) {
  const { x, y, width, height } = clip(SOUP, grid);
  /** @type {Cell[]} */
  const cells = [];
  for (let row = y; row < y + height; row++) {
    for (let column = x; column < x + width; column++) {
      if (Math.random() < SOUP_DENSITY) cells.push([column, row]);
    }
  }
  return cells;
}

/** @param {Life} life */
export function connectExamples(life) {
  const chips = [
    ...CLASSICS.map(({ name, room }) =>
      button(name, () => openPattern(life, () => ({ pattern: name }), { example: name, room })),
    ),
    button("Random soup", () =>
      openPattern(life, (rule) => ({ cells: randomSoup(gridOf(rule)) }), {
        example: "Random soup",
      }),
    ),
    button("Empty", () => openPattern(life, () => ({ cells: [] }), { example: "Empty" })),
  ];
  byId("life-classics").append(...chips);
  life.model.history.onChange(() => {
    const current = chips.find((chip) => chip.textContent === life.model.run.example);
    markCurrent(byId("life-classics"), current);
  });
  return chips;
}

/** @param {string} text */
function wordsOf(text) {
  return text.toLowerCase().split(/[^\p{L}\p{N}]+/u);
}

/** @param {Entry} entry */
function factsOf({ kind, period, population }) {
  const cycle = period && period > 1 ? `p${period} ` : "";
  return `${cycle}${kind.replace("-", " ")} · ${counted(population, "cell")}`;
}

/**
 * The entries that match every word of the search. Names that begin with it come first.
 * @param {Entry[]} entries
 * @param {string} search
 */
function matching(entries, search) {
  const words = wordsOf(search);
  const squeezed = (/** @type {string} */ text) => wordsOf(text).join("");
  const rank = (/** @type {Entry} */ { name }) =>
    search && squeezed(name).startsWith(words.join("")) ? name.length : Number.MAX_SAFE_INTEGER;
  return entries
    .filter((entry) => {
      const [name, facts] = [squeezed(entry.name), wordsOf(factsOf(entry))];
      return words.every(
        (word) => name.includes(word) || facts.some((fact) => isMeant(fact, word)),
      );
    })
    .sort((a, b) => rank(a) - rank(b));
}

/**
 * `osc` finds an oscillator, but `p3` must not find `p30`.
 * @param {string} fact
 * @param {string} word
 */
function isMeant(fact, word) {
  return /\d/.test(word) ? fact === word : fact.startsWith(word);
}

/** @param {Life} life */
export function connectCatalog(life) {
  const [details, search] = [
    byId("life-more", HTMLDetailsElement),
    byId("life-search", HTMLInputElement),
  ];
  const list = byId("life-names");
  /** @type {Entry[] | undefined} */
  let entries;

  const rowOf = (/** @type {Entry} */ entry) => {
    const open = () => openPattern(life, () => ({ pattern: entry.name }));
    return element("li", linkButton(entry.name, open), " ", element("small", factsOf(entry)));
  };
  const show = () => {
    if (!entries) return;
    const rows = matching(entries, search.value).map(rowOf);
    list.replaceChildren(
      ...(rows.length > 0 ? rows : [element("li", "No pattern has that name.")]),
    );
  };
  const work = async (/** @type {Client} */ client) => {
    ({ patterns: entries } = await client.get("life/patterns"));
    show();
  };
  details.ontoggle = () => {
    if (details.open && !entries) life.tasks.run({ label: "Listing", beside: "pattern", work });
  };
  search.oninput = show;
  search.onkeydown = ({ key }) => void (key === "Enter" && list.querySelector("button")?.click());
}

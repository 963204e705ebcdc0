/**
 * The patterns to start from: a few buttons, and a searchable list of all that the service names.
 */
import { button, byId, element, linkButton, markCurrent } from "../shared/dom.js";
import { counted } from "../shared/numbers.js";
import { centred, clip } from "../shared/rect.js";
import { openCells, openNamed } from "./open.js";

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
      button(name, () => openNamed(life, name, { example: name, room })),
    ),
    button("Random soup", () => openCells(life, "Random soup", randomSoup)),
    button("Empty", () => openCells(life, "Empty", () => [])),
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
  const namesOf = (/** @type {Entry} */ { name, aliases = [] }) =>
    [name, ...aliases].map((text) => wordsOf(text).join(""));
  const rank = (/** @type {Entry} */ entry) => {
    const begun = namesOf(entry).filter((name) => search && name.startsWith(words.join("")));
    return Math.min(...begun.map((name) => name.length), Number.MAX_SAFE_INTEGER);
  };
  return entries
    .filter((entry) => words.every((word) => isMeant(word, namesOf(entry), factsOf(entry))))
    .sort((a, b) => rank(a) - rank(b));
}

/**
 * `osc` finds an oscillator and `ships` a spaceship, but `p3` must not find `p30`.
 * @param {string} word
 * @param {string[]} names
 * @param {string} facts
 */
function isMeant(word, names, facts) {
  const singular = word === "lives" ? "life" : word.replace(/(?<=\p{L}{2}[^s])s$/u, "");
  if (names.some((name) => name.includes(singular))) return true;
  return wordsOf(facts).some((fact) => (/\d/.test(word) ? fact === word : fact.includes(singular)));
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
    const open = () => openNamed(life, entry.name);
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
  const listing = { label: "Listing the patterns", beside: "catalog", work };
  details.ontoggle = () => void (details.open && !entries && life.tasks.start(listing));
  search.oninput = show;
  search.onkeydown = ({ key }) => void (key === "Enter" && list.querySelector("button")?.click());
}

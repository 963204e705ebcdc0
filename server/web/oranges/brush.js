/** Painting the grid. A Rotten stroke that begins on a source removes it, as Path does a target. */
import { byId, chosen } from "../shared/dom.js";
import { EMPTY, FRESH, ROTTEN, isSamePlace, painted, rottenCellsOf } from "./field.js";
import { LEAST_MARK, MOST_MARKS } from "./paint.js";

/** @import { Cell } from "../shared/rect.js" */
/** @import { Field, Place } from "./field.js" */
/** @import { Oranges } from "./oranges.js" */

/**
 * @typedef {object} Effect
 * @property {(field: Field, places: Place[]) => Field} apply
 * @property {string} colour The stroke is drawn in this colour until it is applied.
 */

/** @param {Cell} cell */
export function placeOf([x, y]) {
  return { row: Number(y), col: Number(x) };
}

/**
 * The source or target whose mark was pressed. When zoomed out, a mark is larger than its cell.
 * @param {Place[]} marked
 * @param {Place} place
 * @param {number} scale
 */
function aimedAt(marked, place, scale) {
  const reach = marked.length > MOST_MARKS ? 0 : Math.floor(LEAST_MARK / 2 / scale);
  const distance = (/** @type {Place} */ { row, col }) =>
    Math.max(Math.abs(row - place.row), Math.abs(col - place.col));
  return marked
    .filter((mark) => distance(mark) <= reach)
    .sort((a, b) => distance(a) - distance(b))[0];
}

/**
 * @param {string} colour
 * @param {Parameters<typeof painted>[2]} paint
 * @returns {Effect}
 */
function painting(colour, paint) {
  return { colour, apply: (field, places) => painted(field, places, paint) };
}

/** @type {(field: Field, places: Place[]) => Field} */
function retargeted(field, places) {
  const last = places[places.length - 1];
  const others = field.targets.filter((target) => !isSamePlace(target, last));
  return { ...field, targets: others.length < field.targets.length ? others : [last] };
}

/** @type {Record<string, (beginsOnMark: boolean) => Effect | undefined>} */
const TOOLS = {
  fresh: () => painting("fresh", { kind: FRESH, cost: 1 }),
  rotten: (beginsOnMark) =>
    beginsOnMark ? painting("fresh", { kind: FRESH }) : painting("source", { kind: ROTTEN }),
  empty: () => painting("well", { kind: EMPTY }),
  cost() {
    const input = byId("oranges-cost", HTMLInputElement);
    return input.reportValidity() ? painting("dear", { cost: input.valueAsNumber }) : undefined;
  },
  path: () => ({ colour: "path", apply: retargeted }),
};

/**
 * @param {Oranges} oranges
 * @returns {import("../shared/gestures.js").Pen}
 */
export function makeBrush({ model, stage }) {
  const tools = byId("oranges-tools");
  return {
    isChosen: () => chosen(tools) !== "move",
    begin(cell) {
      const [field, tool, pressed] = [model.history.present, chosen(tools), placeOf(cell)];
      const isOnGrid = (/** @type {Place} */ { row, col }) => field?.grid[row]?.[col] !== undefined;
      if (!field) return undefined;
      const marked = tool === "path" ? field.targets : [...rottenCellsOf(field), ...field.sources];
      const mark = tool === "cost" ? undefined : aimedAt(marked, pressed, stage.camera.scale);
      const first = mark ? { row: mark.row, col: mark.col } : pressed;
      const effect = TOOLS[tool]?.(mark !== undefined);
      if (!effect) return undefined;

      const sketch = { places: [first].filter(isOnGrid), colour: effect.colour };
      stage.sketches.add(sketch);
      const discard = () => stage.sketches.delete(sketch);
      return {
        extend(next) {
          const place = placeOf(next);
          if (!isOnGrid(place) || isSamePlace(place, pressed)) return;
          if (tool === "path") sketch.places = [place];
          else sketch.places.push(place);
        },
        finish() {
          // A file may have arrived during the stroke. So may an option, as its field lost the focus.
          const isMeant = sketch.places.length > 0 && field.grid === model.history.present?.grid;
          if (isMeant && model.edit((present) => effect.apply(present, sketch.places))) {
            stage.keepUntilShown(sketch);
          } else discard();
        },
        discard,
      };
    },
  };
}

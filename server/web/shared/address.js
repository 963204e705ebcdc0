/**
 * What the page's address asks for. Share writes a whole state after the #, as `#life=…`. A person
 * writes a route's input and options in the query, as `?pattern=pulsar&rule=B36/S23`.
 */
import { shapesReply } from "./files.js";

/** A query is meant for a tab if it has one of these. */
const INPUTS = { oranges: ["grid"], life: ["pattern", "board", "cells", "parts", "rule"] };

/** What mail programs and social sites add to a link. */
const TRACKING = /^(utm_\w+|fbclid|gclid|msclkid|mc_[ce]id|ref)$/;

/**
 * @typedef {object} Address
 * @property {"life" | "oranges"} name The tab.
 * @property {string} link The packed state, or "" if there is none.
 * @property {Query} [query] What a person wrote, if there is no packed state.
 * @property {string[]} [unused] The names in a query that opens nothing.
 *
 * @typedef {object} Query
 * @property {URLSearchParams} options The route's. A list, such as `sources`, may be repeated.
 * @property {boolean} autoplay
 */

/** @returns {Address} */
export function addressed() {
  const [named, link = ""] = location.hash.slice(1).split("=");
  const written = new URLSearchParams(location.search);
  const meant = Object.entries(INPUTS).find(([, keys]) => keys.some((key) => written.has(key)));
  const name = (named || meant?.[0]) === "oranges" ? "oranges" : "life";
  const options = new URLSearchParams(
    [...written].filter(([key]) => !shapesReply(key) && !TRACKING.test(key)),
  );
  if (link || !meant) return { name, link, unused: [...new Set(options.keys())] };
  if (name !== meant[0]) return { name, link };
  const autoplay = (options.get("autoplay") ?? "false") !== "false";
  options.delete("autoplay");
  return { name, link, query: { options, autoplay } };
}

/**
 * Puts a state in the address. A written query goes, as the state has taken its place.
 * @param {string} name
 * @param {string} link
 */
export function setAddress(name, link) {
  history.replaceState(null, "", `${location.pathname}#${name}${link && "="}${link}`);
}

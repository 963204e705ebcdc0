/** A request as data, so that the same one is sent and shown. */

/**
 * @typedef {object} Call
 * @property {string} path Relative to the page, with any query.
 * @property {Record<string, unknown> | string | File} body JSON members, pasted text or a file.
 */

/**
 * A bigint that a number cannot hold becomes a decimal string.
 * @param {unknown} value
 */
export function toJson(value) {
  // A replacer is slow on the millions of numbers in a large grid.
  if (Array.isArray(value) && typeof value[0]?.[0] === "number") return JSON.stringify(value);
  return JSON.stringify(value, (_, item) => {
    if (typeof item !== "bigint") return item;
    return Number.isSafeInteger(Number(item)) ? Number(item) : String(item);
  });
}

/**
 * JSON with one member a line.
 * @param {object} members
 */
export function layOut(members) {
  const lines = Object.entries(members)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `  ${toJson(name)}: ${toJson(value)}`);
  return `{\n${lines.join(",\n")}\n}`;
}

/**
 * @param {Call["body"] | FormData} body
 * @returns {body is Record<string, unknown>}
 */
export function isJson(body) {
  return typeof body === "object" && !(body instanceof Blob || body instanceof FormData);
}

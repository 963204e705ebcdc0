/** Numbers as people read and type them. */

/** @param {number | bigint | string} value */
export function grouped(value) {
  const number = typeof value === "string" ? BigInt(value) : value;
  /** @type {Intl.NumberFormatOptions & BigIntToLocaleStringOptions} */
  const digits =
    Math.abs(Number(number)) < 1 ? { maximumSignificantDigits: 7 } : { maximumFractionDigits: 6 };
  return number.toLocaleString("en-US", digits).replace("-", "−");
}

/**
 * @param {number | bigint | string} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${grouped(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

/**
 * Reads `5000`, `5,000`, `5e3` and `2^30` exactly. Anything else gives null.
 * @param {string} text
 */
export function parseWhole(text) {
  const match = /^(\d+|\d{1,3}(?:[, _]\d{3})+)(?:([e^])(\d{1,2}))?$/i.exec(text.trim());
  if (!match) return null;
  const [, digits, operator, exponent = "0"] = match;
  const base = BigInt(digits.replace(/\D/g, ""));
  return operator === "^" ? base ** BigInt(exponent) : base * 10n ** BigInt(exponent);
}

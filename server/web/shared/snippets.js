/** Writes a call as a shell command, as JavaScript or as a link, whatever its text holds. */
import { isJson, layOut, toJson } from "./call.js";

/**
 * @typedef {object} Snippet
 * @property {string} url
 * @property {import("./call.js").Call["body"]} body
 * @property {boolean} needsToken The token itself is never written out.
 * @property {"json" | "lines" | "file" | "png" | "gif"} reply
 */

/** Linux refuses an argument over 128 KiB, and a character takes up to three bytes. */
const LONGEST_ARGUMENT = 40_000;

/** Controls, which a terminal would act on, and marks that hide or reorder what is shown. */
const UNSAFE_TO_PASTE = /(?!\n)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/** @param {string} text */
function quote(text) {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** @param {string} text */
function isSafeToPaste(text) {
  return text.search(UNSAFE_TO_PASTE) < 0;
}

/**
 * A command that prints exactly this text. The shell's own printf has no limit on its length.
 * @param {string} text
 */
function printing(text) {
  const escaped = text.replaceAll("\\", "\\\\").replace(UNSAFE_TO_PASTE, (character) => {
    const bytes = [...new TextEncoder().encode(character)];
    return bytes.map((byte) => `\\0${byte.toString(8).padStart(3, "0")}`).join("");
  });
  return `printf %b ${quote(escaped)}`;
}

/** @param {string} name Of a file. */
function quoteName(name) {
  return quote(name).replace(UNSAFE_TO_PASTE, (character) => `'"$(${printing(character)})"'`);
}

/**
 * @param {Snippet["body"]} body
 * @returns {{ pipe?: string, option: string }}
 */
function curlBody(body) {
  if (body instanceof File) {
    // Without the folder, curl would take the name "-" for its standard input.
    return { option: `--data-binary @${quoteName(`./${body.name}`)}` };
  }
  const text = isJson(body) ? layOut(body) : body;
  if (text.length > LONGEST_ARGUMENT || !isSafeToPaste(text)) {
    return { pipe: printing(text), option: "--data-binary @-" };
  }
  return { option: `${isJson(body) ? "-d" : "--data-raw"} ${quote(text)}` };
}

const CURL_REPLY = {
  json: "",
  lines: "--no-buffer",
  file: "-H 'Accept: text/plain'",
  png: "-o grove.png",
  gif: "-o grove.gif",
};

/** @param {Snippet} snippet */
export function asCurl({ url, body, needsToken, reply }) {
  const { pipe, option } = curlBody(body);
  const words = [
    pipe && `${pipe} |`,
    `curl ${quote(url)}`,
    CURL_REPLY[reply],
    needsToken && `-H "Authorization: Bearer $GROVE_TOKEN"`,
    // curl labels a body as a form by default, and Grove may then refuse one row as joined lines.
    !isJson(body) && "-H 'Content-Type: text/plain'",
    option,
  ];
  return words.filter(Boolean).join(" ");
}

const READ_PICTURE = "const picture = await response.blob();";
const FETCH_REPLY = {
  json: "const reply = await response.json();",
  file: "const file = await response.text();",
  png: READ_PICTURE,
  gif: READ_PICTURE,
  lines: String.raw`const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
for (let rest = "", chunk; !(chunk = await reader.read()).done; ) {
  const lines = (rest + chunk.value).split("\n");
  rest = lines.pop();
  for (const line of lines) console.log(JSON.parse(line));
}`,
};

/** @param {Snippet["body"]} body */
function fetchBody(body) {
  if (body instanceof File) return "file /* a File or a Blob */";
  const source = isJson(body)
    ? `JSON.stringify(${layOut(body).replaceAll("\n", "\n  ")})`
    : JSON.stringify(body);
  return source.replace(UNSAFE_TO_PASTE, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);
}

/** @param {Snippet} snippet */
export function asFetch({ url, body, needsToken, reply }) {
  const headers = [
    reply === "file" && 'Accept: "text/plain"',
    needsToken && "Authorization: `Bearer ${token}`",
  ].filter(Boolean);
  const lines = [
    `const response = await fetch(${JSON.stringify(url)}, {`,
    `  method: "POST",`,
    headers.length > 0 && `  headers: { ${headers.join(", ")} },`,
    `  body: ${fetchBody(body)},`,
    "});",
    "if (!response.ok) throw new Error((await response.json()).detail);",
    FETCH_REPLY[reply],
  ];
  return lines.filter(Boolean).join("\n");
}

/** Many proxies refuse a longer address. */
const LONGEST_LINK = 8000;

/**
 * An option as a query spells it.
 * @param {string} name
 * @param {any} value
 * @returns {string}
 */
function inQuery(name, value) {
  if (typeof value !== "object") return String(value);
  if (name === "window" || name === "include" || name === "colors") {
    return Object.values(value).join(",");
  }
  const joined = (/** @type {object[]} */ items) =>
    items.map((item) => Object.values(item).join(":")).join(",");
  if (name === "sources" || name === "targets") return joined(value);
  return name === "legend" ? joined(Object.entries(value)) : toJson(value);
}

/**
 * The same call as a GET. A file has none, and nor has a call that is too long.
 * @param {Snippet} snippet
 */
export function asLink({ url, body }) {
  if (!isJson(body)) return undefined;
  const readable = (/** @type {string} */ text) =>
    encodeURIComponent(text.toWellFormed()).replace(/%2C|%3A|%2F|%24/g, decodeURIComponent);
  const pairs = Object.entries(body)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${readable(name)}=${readable(inQuery(name, value))}`);
  // Chat programs leave a closing mark out of a link, and RLE ends in one.
  const query = pairs
    .join("&")
    .replace(/[!.,:')]$/, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  const link = `${url}${url.includes("?") ? "&" : "?"}${query}`;
  return link.length <= LONGEST_LINK ? link : undefined;
}

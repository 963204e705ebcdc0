/** Takes in the files, text and requests that the user opens, and saves downloads. */
import { find, onSubmit, takesText } from "./dom.js";
import { counted } from "./numbers.js";
import { Problem } from "./problem.js";
import { offerToPrompt } from "./token.js";

/** @typedef {string | File} Content */

/**
 * Takes text or files that are typed, chosen, pasted or dropped. A file is handed on unread: the
 * service knows gzip and UTF-16.
 * @param {HTMLElement} tab
 * @param {(contents: Content[]) => void} load
 * @param {(text: string) => void} [paste] For text from the clipboard, in place of `load`.
 */
export function acceptFiles(tab, load, paste) {
  const form = find(tab, ".file");
  const picker = find(form, "[type=file]", HTMLInputElement);
  onSubmit(form, () => load([find(form, "textarea", HTMLTextAreaElement).value]));
  find(form, ".open").onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files?.length) load([...picker.files]);
    picker.value = "";
  };

  /**
   * @param {Event} event
   * @param {DataTransfer | null} transfer
   */
  function receive(event, transfer) {
    tab.classList.remove("dropping");
    const text = takesText(event.target) ? "" : (transfer?.getData("text/plain") ?? "");
    const files = [...(transfer?.files ?? [])];
    if (tab.hidden || (files.length === 0 && !text)) return;
    event.preventDefault();
    if (offerToPrompt(text)) return;
    if (files.length > 0) load(files);
    else if (paste && event.type === "paste") paste(text);
    else load([text]);
  }
  addEventListener("paste", (event) => receive(event, event.clipboardData));
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("dragleave", () => tab.classList.remove("dropping"));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    tab.classList.add("dropping");
  });
}

/**
 * Stops at the limit, since a few bytes can unpack to gigabytes.
 * @param {Blob} packed
 * @param {CompressionFormat} format
 * @param {number} most Bytes.
 */
export async function unpackText(packed, format, most) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, controller) {
      if ((size += chunk.length) > most) throw new RangeError();
      controller.enqueue(chunk);
    },
  });
  const stream = packed.stream().pipeThrough(new DecompressionStream(format)).pipeThrough(limit);
  return new Response(stream).text().catch((error) => {
    throw size > most ? new Problem(`It unpacks to more than ${counted(most, "byte")}.`) : error;
  });
}

/** The service's default limit on a body, in bytes. */
export const LARGEST_BODY = 64 << 20;

/**
 * A file as text, to send as one member of a request.
 * @param {Content} content
 */
export async function textOf(content) {
  if (typeof content === "string") return content;
  const isPacked = content.name.endsWith(".gz");
  const text = await (isPacked ? unpackText(content, "gzip", LARGEST_BODY) : content.text());
  if (text.includes("\0")) throw new Problem(`Save “${content.name}” as plain UTF-8 text.`);
  return text;
}

const ABOUT_THE_REPLY = [
  ...["output", "include", "window", "every", "comments", "paths", "layer"],
  ...["scale", "pixels", "colors", "gridlines", "margin", "delay", "loop"],
];

/**
 * Whether the option shapes the reply. The page sets its own, so it drops these from what it opens.
 * @param {string} name
 */
export function shapesReply(name) {
  return ABOUT_THE_REPLY.includes(name);
}

/** The JSON in a command that the page wrote. */
const IN_CURL = /^curl .*? -d '(\{.*\})'\s*$/s;

/**
 * Keeps a number too large for JavaScript as its digits, which the service reads too.
 * @param {string} _
 * @param {unknown} value
 * @param {{ source: string }} [context]
 */
function keepExact(_, value, context) {
  const isHuge = typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return isHuge && context ? context.source : value;
}

/**
 * Recognises a JSON request, or a curl command that holds one, so that its options are not lost.
 * @param {Content} content
 * @returns {Promise<Record<string, unknown> | undefined>} Nothing, if it is not a JSON object.
 */
export async function requestIn(content) {
  const isText = typeof content === "string";
  if (!isText && !/^\s*\{/.test(await content.slice(0, 100).text())) return undefined;
  const text = (isText ? content : await content.text()).trim();
  const json = IN_CURL.exec(text)?.[1].replaceAll("'\\''", "'") ?? text;
  if (!json.startsWith("{")) return undefined;
  try {
    const members = Object.entries(
      JSON.parse(json, /\d{16}|\de\+?\d\d/i.test(json) ? keepExact : undefined),
    );
    return Object.fromEntries(members.filter(([name]) => !shapesReply(name)));
  } catch {
    return undefined; // The service says where it is broken, or reads it as a Java array.
  }
}

/** Long enough for any browser to have begun the download. */
const DOWNLOAD_MS = 60_000;

/**
 * @param {Blob} content
 * @param {string} name
 */
export function save(content, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

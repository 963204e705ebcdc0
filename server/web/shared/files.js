/** Takes in the files, text and requests that the user opens, and saves downloads. */
import { find, onSubmit, takesText } from "./dom.js";
import { offerToPrompt } from "./token.js";

/**
 * Takes text or a file that is typed, chosen, pasted or dropped. A file is handed on unread: the
 * service knows gzip and UTF-16.
 * @param {HTMLElement} tab
 * @param {(content: string | File) => void} load
 */
export function acceptFiles(tab, load) {
  const form = find(tab, ".file");
  const picker = find(form, "[type=file]", HTMLInputElement);
  onSubmit(form, () => load(find(form, "textarea", HTMLTextAreaElement).value));
  find(form, ".open").onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files?.length) load(picker.files[0]);
    picker.value = "";
  };

  /**
   * @param {Event} event
   * @param {DataTransfer | null} transfer
   */
  function receive(event, transfer) {
    tab.classList.remove("dropping");
    const text = takesText(event.target) ? "" : (transfer?.getData("text/plain") ?? "");
    const content = transfer?.files[0] ?? text;
    if (tab.hidden || !content) return;
    event.preventDefault();
    if (!offerToPrompt(text)) load(content);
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
 * @param {string | File} content
 * @returns {Promise<string | undefined>} Nothing for a file that is gzipped or in UTF-16.
 */
export async function textOf(content) {
  const text = typeof content === "string" ? content : await content.text();
  return text.includes("\0") ? undefined : text;
}

/** These options shape the reply. The page sets its own, so it drops them from a pasted request. */
const ABOUT_THE_REPLY = [
  ...["output", "include", "window", "every", "comments"],
  ...["scale", "pixels", "colors", "gridlines", "margin", "delay", "loop"],
];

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
 * @param {string | File} content
 * @returns {Promise<Record<string, unknown> | undefined>} Nothing, if it is not a JSON object.
 */
export async function requestIn(content) {
  const isText = typeof content === "string";
  if (!isText && !/^\s*\{/.test(await content.slice(0, 100).text())) return undefined;
  const text = (isText ? content : await content.text()).trim();
  const json = IN_CURL.exec(text)?.[1].replaceAll("'\\''", "'") ?? text;
  if (!json.startsWith("{")) return undefined;
  try {
    const members = Object.entries(JSON.parse(json, /\d{16}/.test(json) ? keepExact : undefined));
    return Object.fromEntries(members.filter(([name]) => !ABOUT_THE_REPLY.includes(name)));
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

/** Copies text at the press of a button. */

const COPIED_MS = 1500;

/**
 * @param {string} text
 * @returns {Promise<boolean>} Whether the browser allowed it.
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByEvent(text);
  }
}

/**
 * A page served over plain HTTP from another machine has no navigator.clipboard.
 * @param {string} text
 */
function copyByEvent(text) {
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return copied;
}

/**
 * @param {HTMLElement} button Its label shows for a moment whether the copy worked.
 * @param {() => Promise<string | undefined> | string | undefined} textToCopy
 */
export function copyOnClick(button, textToCopy) {
  const label = button.textContent;
  button.onclick = async () => {
    const text = await textToCopy();
    if (text === undefined) return;
    button.textContent = (await copy(text)) ? "Copied" : "Not allowed";
    setTimeout(() => (button.textContent = label), COPIED_MS);
  };
}

/**
 * The bearer token, for a service that wants one. It is kept in memory, and only sent as a header.
 */
import { byId } from "./dom.js";

/** A shorter token is not searched for inside text, since it could occur there by chance. */
const LEAST_RECOGNISED = 6;

export const TOKEN_HELD = "That holds the service’s token, so it was not sent.";

let token = "";
let isWanted = false;

export function hasToken() {
  return token !== "";
}

/** Whether the service has asked for a token, and none has been given since. */
export function lacksToken() {
  return isWanted;
}

/** @returns {Record<string, string>} */
export function tokenHeaders() {
  return hasToken() ? { Authorization: `Bearer ${token}` } : {};
}

/** @param {string} text */
export function holdsToken(text) {
  if (token.length >= LEAST_RECOGNISED) return text.includes(token);
  return hasToken() && text.trim() === token;
}

/** @param {string} text About to be shown. */
export function withoutToken(text) {
  return token.length >= LEAST_RECOGNISED ? text.replaceAll(token, "[the token]") : text;
}

/**
 * While the prompt is open, whatever is pasted is meant for it, wherever the focus is.
 * @param {string} text
 * @returns {boolean} Whether the prompt took it.
 */
export function offerToPrompt(text) {
  if (!byId("token-dialog", HTMLDialogElement).open) return false;
  const input = byId("token", HTMLInputElement);
  input.value = text.trim();
  input.focus();
  return true;
}

/**
 * @param {boolean} [isNeeded] False for a guest, who can go on without one.
 * @returns {Promise<boolean>} Whether one was given.
 */
export async function askForToken(isNeeded = true) {
  const dialog = byId("token-dialog", HTMLDialogElement);
  const input = byId("token", HTMLInputElement);
  isWanted = isNeeded;
  if (!dialog.open) {
    byId("token-reason").textContent = hasToken()
      ? "That token was refused. Try another."
      : "Ask whoever runs it for the value of GROVE_TOKEN. This page forgets it when it closes.";
    input.value = dialog.returnValue = "";
    dialog.showModal();
  }
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  if (dialog.returnValue !== "use") return false;
  token = input.value.trim();
  isWanted = false;
  return true;
}

/** Starts Chromium, and opens pages that keep a record of what went wrong in them. */
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

/** Generous, because it is only reached by a failure or on a very busy machine. */
const PATIENCE_MS = 60_000;

/** Set CHROMIUM to use a browser that is not on PATH. */
export function launchBrowser() {
  const search = "command -v chromium || command -v chromium-browser || command -v google-chrome";
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", search]).toString().trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * @param {import("playwright-core").Browser} browser
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function newPage(browser, options) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 860 }, ...options });
  page.setDefaultTimeout(PATIENCE_MS);
  /** @type {string[]} Chromium also logs each 4xx reply as an error. */
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
  return { page, errors };
}

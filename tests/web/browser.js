/** Starts a browser, and opens pages that keep a record of what went wrong in them. */
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

/** Generous, because it is only reached by a failure or on a very busy machine. */
export const PATIENCE_MS = 60_000;

/** @param {string[]} names */
function firstOnPath(names) {
  const search = names.map((name) => `command -v ${name}`).join(" || ");
  return execFileSync("sh", ["-c", search]).toString().trim();
}

/** Set CHROMIUM to use a browser that is not on PATH. */
export function launchBrowser() {
  const executablePath =
    process.env.CHROMIUM ?? firstOnPath(["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Playwright needs a Firefox of its own, but Puppeteer drives any. Set FIREFOX to choose one. */
export async function launchFirefox() {
  const { launch } = await import("puppeteer-core");
  return launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? firstOnPath(["firefox-esr", "firefox"]),
    defaultViewport: { width: 1280, height: 860 },
    timeout: 2 * PATIENCE_MS,
  });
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

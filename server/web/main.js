/** Shows the tab that the address names, and starts each tab when it is first shown. */
import { startLife } from "./life/life.js";
import { startOranges } from "./oranges/oranges.js";
import { addressed } from "./shared/address.js";
import { copyOnClick } from "./shared/clipboard.js";
import { byId, find, markCurrent } from "./shared/dom.js";

const STARTERS = { life: startLife, oranges: startOranges };

/** @type {Record<string, import("./shared/tab.js").Tab>} */
const started = {};

function showTab() {
  const address = addressed();
  const { name } = address;
  const root = byId(`${name}-tab`);
  for (const section of document.querySelectorAll(".tab")) {
    section.toggleAttribute("hidden", section !== root);
  }
  markCurrent(byId("tabs"), document.querySelector(`nav [href="#${name}"]`));
  started[name] ??= STARTERS[name](root);
  started[name].open(address);
}

/** Chromium would fetch the icon again each time that the address changes. */
async function keepIcon() {
  const icon = find(document, "[rel=icon]", HTMLLinkElement);
  const picture = await (await fetch(icon.href, { cache: "force-cache" })).text();
  icon.href = `data:image/svg+xml,${encodeURIComponent(picture)}`;
}

// Without its styles the page cannot work, so it goes on saying that a file is missing.
if (getComputedStyle(document.body).getPropertyValue("--ink")) byId("unloaded").remove();
else throw new Error("page.css did not load.");

keepIcon().catch(() => {}); // It is then fetched as usual.
copyOnClick(byId("share"), () => started[addressed().name].share());
addEventListener("hashchange", showTab);
showTab();

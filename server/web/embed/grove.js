/** /grove.js: the client, and in a browser <grove-life> and <grove-spread>. */
import { LifeViewer } from "./life-viewer.js";
import { SpreadViewer } from "./spread-viewer.js";

export { GroveError } from "../shared/client.js";
export { Grove } from "./api.js";

/**
 * @param {string} name
 * @param {typeof LifeViewer | typeof SpreadViewer} Viewer
 */
function define(name, Viewer) {
  if (customElements.get(name)) return; // The page has loaded this file under two addresses.
  class ViewerElement extends HTMLElement {
    #viewer = new Viewer(this);

    connectedCallback() {
      this.#viewer.connect();
    }

    disconnectedCallback() {
      this.#viewer.disconnect();
    }

    play() {
      this.#viewer.obey(true);
    }

    pause() {
      this.#viewer.obey(false);
    }
  }
  customElements.define(name, ViewerElement);
}

if (globalThis.customElements) {
  define("grove-life", LifeViewer);
  define("grove-spread", SpreadViewer);
}

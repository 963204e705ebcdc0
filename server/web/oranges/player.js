/** The Play button and the scrubber, which choose the minute on show. */
import { byId, showPlaying } from "../shared/dom.js";
import { grouped } from "../shared/numbers.js";

/** A spread plays at this pace, unless it would then take longer than the limit. */
const [MS_A_MINUTE, LONGEST_PLAY_MS] = [130, 8000];

export class Player {
  #button = byId("oranges-play", HTMLButtonElement);
  #slider = byId("oranges-minute", HTMLInputElement);
  #onMinute;
  /** @type {number | undefined} When the last orange rots, once that is known. */
  #last;
  #minute = 0;
  /** @type {"paused" | "waiting" | "playing"} */
  #state = "paused";
  #frame = 0;

  /** @param {(minute: number) => void} onMinute */
  constructor(onMinute) {
    this.#onMinute = onMinute;
    this.#button.onclick = () => this.toggle();
    this.#slider.oninput = () => {
      this.pause();
      this.#show(this.#slider.valueAsNumber);
    };
  }

  /**
   * @param {number | undefined} last The spread's last minute, or undefined while there is no
   *   reply.
   */
  load(last) {
    this.#last = last;
    this.#slider.disabled = last === undefined;
    this.#slider.max = `${Math.ceil(last ?? 0)}`;
    this.#show(last ?? 0);
    if (this.#state !== "paused") this.#play();
  }

  /** @param {boolean} isComing Whether a reply is on its way. Without one, nothing can play. */
  expect(isComing) {
    this.#button.disabled = this.#last === undefined && !isComing;
    if (this.#button.disabled) this.pause();
  }

  toggle() {
    if (this.#state !== "paused") this.pause();
    else if (!this.#button.disabled) this.#play();
  }

  pause() {
    this.#become("paused");
  }

  #play() {
    const last = this.#last;
    this.#become(last === undefined ? "waiting" : "playing");
    if (last === undefined) return;
    const first = this.#minute < last ? this.#minute : 0;
    const [began, pace] = [performance.now(), Math.min(MS_A_MINUTE, LONGEST_PLAY_MS / last)];
    const tick = () => {
      this.#show(first + Math.floor((performance.now() - began) / pace));
      if (this.#minute < last) this.#frame = requestAnimationFrame(tick);
      else this.pause();
    };
    tick();
  }

  /** @param {"paused" | "waiting" | "playing"} state */
  #become(state) {
    cancelAnimationFrame(this.#frame);
    showPlaying(this.#button, (this.#state = state));
  }

  /** @param {number} minute */
  #show(minute) {
    const last = this.#last;
    this.#minute = Math.min(minute, last ?? 0);
    this.#slider.valueAsNumber = Math.ceil(this.#minute);
    const clock = byId("oranges-clock");
    const inWords = (/** @type {number} */ at) => `Minute ${grouped(at)} of ${grouped(last ?? 0)}`;
    clock.textContent = last === undefined ? "Minute –" : inWords(this.#minute);
    // The scrubber must not change its length under the pointer.
    if (last !== undefined) clock.style.minWidth = `${inWords(last).length * 0.9}ch`;
    this.#onMinute(this.#minute);
  }
}

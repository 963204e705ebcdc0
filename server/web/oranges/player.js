/** The Play button and the scrubber, which choose the minute on show. */
import { showPlaying } from "../shared/dom.js";
import { grouped } from "../shared/numbers.js";

/** A spread plays at this pace, unless it would then take longer than the limit. */
const [MS_A_MINUTE, LONGEST_PLAY_MS] = [130, 8000];

export class Player {
  #button;
  #slider;
  #clock;
  #onMinute;
  /** @type {number | undefined} When the last orange rots, once that is known. */
  #last;
  #minute = 0;
  /** @type {"paused" | "waiting" | "playing"} */
  #state = "paused";
  #frame = 0;
  /** @type {number | undefined} Milliseconds a minute, in place of the usual pace. */
  pace;

  /**
   * @param {{ button: HTMLButtonElement, slider: HTMLInputElement, clock: HTMLElement }} controls
   * @param {(minute: number) => void} onMinute
   */
  constructor({ button, slider, clock }, onMinute) {
    this.#button = button;
    this.#slider = slider;
    this.#clock = clock;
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

  get isPlaying() {
    return this.#state !== "paused";
  }

  /** Shows the next whole minute, or the first after the last. */
  step() {
    this.pause();
    this.#show(this.#minute < (this.#last ?? 0) ? Math.floor(this.#minute) + 1 : 0);
  }

  #play() {
    const last = this.#last;
    this.#become(last === undefined ? "waiting" : "playing");
    if (last === undefined) return;
    const first = this.#minute < last ? this.#minute : 0;
    const began = performance.now();
    const pace = this.pace ?? Math.min(MS_A_MINUTE, LONGEST_PLAY_MS / last);
    const tick = () => {
      const minute = first + Math.floor((performance.now() - began) / pace);
      if (minute !== this.#minute) this.#show(minute);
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
    const clock = this.#clock;
    const inWords = (/** @type {number} */ at) => `Minute ${grouped(at)} of ${grouped(last ?? 0)}`;
    clock.textContent = last === undefined ? "Minute –" : inWords(this.#minute);
    // The scrubber must not change its length under the pointer.
    if (last !== undefined) clock.style.minWidth = `${inWords(last).length * 0.9}ch`;
    this.#onMinute(this.#minute);
  }
}

/**
 * Runs a tab's requests, and shows their messages and the busy sign. It holds none of the tab's
 * state.
 *
 * The user's actions run one after another, so that each starts from the last one's result. Beside
 * them runs at most one background task, the follower, which fetches the present state's picture.
 * So the board never waits behind long work, and cancelling that work does not stop the board being
 * drawn.
 */
import { button, element, find } from "./dom.js";
import { ExchangePanel } from "./exchange-panel.js";
import { PageClient } from "./page-client.js";
import { Problem } from "./problem.js";
import { withoutToken } from "./token.js";

/**
 * @typedef {object} Message
 * @property {string} beside The `data-slot` of the element that shows it.
 * @property {string} text
 * @property {boolean} [isProblem]
 * @property {import("./problem.js").Offer} [offer]
 * @property {() => void} [dismiss]
 */

/**
 * @typedef {object} Task
 * @property {string} label Shown while it is slow.
 * @property {string} [beside] Where its message goes; by default over the board.
 * @property {boolean} [isEdit] It carries what the user drew or typed, so no later action drops it.
 * @property {boolean} [isEndless] It runs until the next action stops it, as playing does.
 * @property {boolean} [rereadsForm] It reads a form each time, so trying again can help after a
 *   refusal.
 * @property {(client: PageClient, progressed: () => void) => Promise<void>} work
 *
 * @typedef {{ task: Task, controller: AbortController, isSlow: boolean, timer: number }} Attempt
 */

/** Work that is quicker than this, or shows progress as often, passes without a sign. */
const SLOW_MS = 350;
const OVER_BOARD = "board";

/** @param {Message} message */
function partsOf({ text, offer, dismiss }) {
  /** @type {HTMLElement[]} */
  const parts = [element("span", withoutToken(text))];
  if (offer) parts.push(button(offer.label, offer.act));
  if (dismiss) {
    parts.push(Object.assign(button("×", dismiss), { className: "close", ariaLabel: "Dismiss" }));
  }
  return parts;
}

/** Draws the messages beside their inputs, and the busy sign. */
class Notices {
  #tab;
  #busy;
  /** @type {Map<Element, Message | undefined>} */
  #shown = new Map();

  /**
   * @param {HTMLElement} tab
   * @param {() => void} cancel
   */
  constructor(tab, cancel) {
    this.#tab = tab;
    this.#busy = find(tab, ".busy");
    find(this.#busy, "button").onclick = cancel;
  }

  /** @param {(Message | undefined)[]} messages If two are for the same slot, the first is shown. */
  showMessages(messages) {
    for (const slot of this.#tab.querySelectorAll(".message")) {
      const message = messages.find((each) => each?.beside === slot.getAttribute("data-slot"));
      if (this.#shown.get(slot) === message) continue;
      this.#shown.set(slot, message);
      slot.classList.toggle("problem", Boolean(message?.isProblem));
      slot.replaceChildren(...(message ? partsOf(message) : []));
      if (message?.isProblem) slot.scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {string | undefined} label The slow task's label, or undefined to hide the sign. */
  showBusy(label) {
    const [sign, text] = [find(this.#busy, "span"), label ? `${label}…` : ""];
    this.#busy.hidden = !label;
    if (sign.textContent !== text) sign.textContent = text;
  }
}

export class Tasks {
  #tab;
  #panel;
  #notices;
  #last = Promise.resolve();
  /** @type {Attempt[]} */
  #actions = [];
  /** @type {Attempt | undefined} */
  #follower;
  /** @type {Message | undefined} The last action's message, which the next action clears. */
  #message;
  /** @type {Message | undefined} Why the follower did not finish. The next follower clears it. */
  #followerFailure;
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {HTMLElement} tab */
  constructor(tab) {
    this.#tab = tab;
    this.#panel = new ExchangePanel(tab);
    this.#notices = new Notices(tab, () => this.cancel());
  }

  /**
   * @param {() => void} listener Called when work begins, turns slow or ends, or a message changes.
   */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /** @returns {"paused" | "waiting" | "playing"} How the endless task is doing. */
  get playState() {
    if (!this.#actions.some(({ task }) => task.isEndless)) return "paused";
    return this.#actions.some(({ isSlow }) => isSlow) ? "waiting" : "playing";
  }

  get isFollowing() {
    return this.#follower !== undefined;
  }

  /**
   * Whether this message slot has a task under way, or a message on show.
   * @param {string} beside
   */
  concerns(beside) {
    const places = [this.#message, ...this.#actions.map(({ task }) => task)];
    return places.some((place) => place?.beside === beside);
  }

  /**
   * Queues an action. The promise resolves once it has succeeded, failed or been cancelled.
   * @param {Task} task
   */
  run(task) {
    this.#drop(({ isEndless }) => isEndless);
    const attempt = this.#begin(task);
    this.#actions.push(attempt);
    this.say(undefined);
    return (this.#last = this.#last.then(async () => {
      const failure = await this.#perform(attempt, () => this.run(task));
      this.#actions = this.#actions.filter((other) => other !== attempt);
      if (failure) this.say(failure);
      else this.#render();
    }));
  }

  /**
   * Queues an action that makes earlier ones pointless, and cancels all of those that are not
   * edits.
   * @param {Task} task
   */
  replace(task) {
    this.#drop(({ isEdit }) => !isEdit);
    return this.run(task);
  }

  /**
   * @param {Task | undefined} task The new follower. If it is already running, it is left to go on.
   */
  async follow(task) {
    if (task === this.#follower?.task && !this.#followerFailure) return;
    this.#follower?.controller.abort();
    const attempt = (this.#follower = task && this.#begin(task));
    this.#followerFailure = undefined;
    this.#render();
    if (!attempt) return;
    const failure = await this.#perform(attempt, () => this.follow(task));
    if (this.#follower !== attempt) return;
    [this.#follower, this.#followerFailure] = [undefined, failure];
    this.#render();
  }

  /** @param {(Partial<Message> & { text: string }) | undefined} message */
  say(message) {
    const dismiss = () => this.say(undefined);
    this.#message = message && { beside: OVER_BOARD, ...message, dismiss };
    this.#render();
  }

  pause() {
    this.#drop(({ isEndless }) => isEndless);
    this.#render();
  }

  /** Cancels the actions, or the follower if there are none, and offers to try them again. */
  cancel() {
    const follower = this.#follower?.task;
    if (follower && this.#actions.length === 0) {
      this.follow(undefined);
      this.#followerFailure = cancelled(follower, () => this.follow(follower));
    }
    const dropped = this.#drop(() => true).filter(({ isEndless }) => !isEndless);
    const again = () => dropped.forEach((task) => this.run(task));
    this.say(dropped[0] && cancelled(dropped[0], again));
  }

  /** @param {(task: Task) => boolean | undefined} isMeant */
  #drop(isMeant) {
    const dropped = this.#actions.filter(({ task }) => isMeant(task));
    for (const { controller } of dropped) controller.abort();
    this.#actions = this.#actions.filter(({ controller }) => !controller.signal.aborted);
    return dropped.map(({ task }) => task);
  }

  /** @param {Task} task */
  #begin(task) {
    const attempt = { task, controller: new AbortController(), isSlow: false, timer: 0 };
    this.#restartClock(attempt);
    return attempt;
  }

  /** @param {Attempt} attempt */
  #restartClock(attempt) {
    const setSlow = (/** @type {boolean} */ isSlow) => {
      attempt.isSlow = isSlow;
      this.#render();
    };
    clearTimeout(attempt.timer);
    attempt.timer = setTimeout(() => setSlow(true), SLOW_MS);
    if (attempt.isSlow) setSlow(false);
  }

  /**
   * @param {Attempt} attempt
   * @param {() => void} again
   * @returns {Promise<Message | undefined>} What went wrong, if anything did.
   */
  async #perform(attempt, again) {
    const { task, controller } = attempt;
    try {
      controller.signal.throwIfAborted();
      const client = new PageClient(controller.signal, this.#panel);
      await task.work(client, () => this.#restartClock(attempt));
      return undefined;
    } catch (error) {
      if (controller.signal.aborted) return undefined;
      if (!(error instanceof Problem)) reportError(error);
      const { message, isTransient, offer } =
        error instanceof Problem ? error : new Problem(`${error}`);
      const isOnlyWay = attempt === this.#follower;
      const retry = isTransient || task.rereadsForm || isOnlyWay ? retryOffer(again) : undefined;
      const beside = task.beside ?? OVER_BOARD;
      return { beside, text: message, isProblem: true, offer: offer ?? retry };
    } finally {
      clearTimeout(attempt.timer);
    }
  }

  #render() {
    const attempts = this.#follower ? [...this.#actions, this.#follower] : this.#actions;
    this.#tab.classList.toggle("working", attempts.length > 0);
    this.#notices.showBusy(attempts.find(({ isSlow }) => isSlow)?.task.label);
    this.#notices.showMessages([this.#message, this.#followerFailure]);
    for (const listener of this.#listeners) listener();
  }
}

/** @param {() => void} act */
function retryOffer(act) {
  return { label: "Try again", act };
}

/**
 * @param {Task} task
 * @param {() => void} again
 * @returns {Message}
 */
function cancelled({ label, beside = OVER_BOARD }, again) {
  return { beside, text: `${label} was cancelled.`, offer: retryOffer(again) };
}

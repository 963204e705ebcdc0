/**
 * Runs a tab's requests, and keeps their messages. It holds none of the tab's state, so no task's
 * failure can lose any. Work runs in three ways, and each is cancelled on its own:
 *
 * - Actions change the board. They run one after another, each from the last one's result.
 * - Side jobs, such as a download or a search, only read the board. No action stops or delays one
 *   that has begun, so each ends in its result or in a message.
 * - The follower, of which there is at most one, fetches the present state's picture.
 */
import { ExchangePanel } from "./exchange-panel.js";
import { Notices } from "./notices.js";
import { PageClient } from "./page-client.js";
import { Problem } from "./problem.js";

/** @import { Message, Sign } from "./notices.js" */

/**
 * @typedef {object} Task
 * @property {string} label Shown while it is slow.
 * @property {string} [beside] Where its message goes; by default over the board.
 * @property {string} [heldBy] It does not run while there is a message in this place.
 * @property {boolean} [isTyped] It applies what the user typed, so no later action drops it or
 *   clears its message.
 * @property {boolean} [isEndless] It runs until the next action stops it, as playing does.
 * @property {boolean} [rereadsForm] It reads a form each time, so trying again can help after a
 *   refusal.
 * @property {(client: PageClient, progressed: () => void) => Promise<void>} work
 *
 * @typedef {object} Attempt One try at a task.
 * @property {Task} task
 * @property {() => void} again
 * @property {boolean} isLasting Whether its message is.
 * @property {AbortController} controller
 * @property {Sign} sign
 * @property {boolean} isSlow
 * @property {number} timer
 */

/** Work that is quicker than this, or shows progress as often, passes without a sign. */
const SLOW_MS = 350;
const OVER_BOARD = "board";

/**
 * @param {Attempt} attempt
 * @returns {Message}
 */
function cancelled({ task, again, isLasting }) {
  const [text, offers] = [`${task.label} was cancelled.`, [{ label: "Try again", act: again }]];
  return { beside: task.beside ?? OVER_BOARD, text, offers, isLasting };
}

export class Tasks {
  #tab;
  #panel;
  #notices;
  #last = Promise.resolve();
  /** @type {Attempt[]} */
  #actions = [];
  /** @type {Attempt[]} */
  #sideJobs = [];
  /** @type {Attempt | undefined} */
  #follower;
  /** @type {Map<string, Message>} By their places. */
  #messages = new Map();
  /** @type {Message | undefined} Why the follower did not finish. The next follower clears it. */
  #followerFailure;
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {HTMLElement} tab */
  constructor(tab) {
    this.#tab = tab;
    this.#panel = new ExchangePanel(tab);
    this.#notices = new Notices(tab);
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

  // Actions

  /** @param {Task} task Queued as an action. */
  run(task) {
    this.#drop(({ isEndless }) => isEndless);
    this.#enqueue(this.#begin(task, () => this.run(task), Boolean(task.isTyped)));
    this.clearMessages();
  }

  /** @param {Task} task An action that makes the earlier ones pointless. */
  replace(task) {
    this.#drop(({ isTyped }) => !isTyped);
    this.run(task);
  }

  /** Begins the actions again, since the board that they started from has been edited. */
  restartActions() {
    for (const attempt of this.#drop(() => true).filter(({ task }) => !task.isEndless)) {
      this.#enqueue({ ...attempt, controller: new AbortController() });
    }
    this.clearMessages();
  }

  pause() {
    this.#drop(({ isEndless }) => isEndless);
    this.#render();
  }

  /** Cancels all the actions, since each depends on those before it, and offers them again. */
  cancelActions() {
    const dropped = this.#drop(() => true).filter(({ task }) => !task.isEndless);
    const again = () => dropped.forEach((attempt) => attempt.again());
    for (const attempt of dropped.toReversed()) this.say(cancelled({ ...attempt, again }));
    this.#render();
  }

  /** @param {Attempt} attempt */
  #enqueue(attempt) {
    this.#actions.push(attempt);
    this.#startClock(attempt);
    this.#last = this.#last.then(async () => {
      const failure = await this.#perform(attempt);
      this.#actions = this.#actions.filter((other) => other !== attempt);
      if (failure) this.say(failure);
      else this.#render();
    });
  }

  /** @param {(task: Task) => boolean | undefined} isMeant */
  #drop(isMeant) {
    const dropped = this.#actions.filter(({ task }) => isMeant(task));
    for (const { controller } of dropped) controller.abort();
    this.#actions = this.#actions.filter((attempt) => !dropped.includes(attempt));
    return dropped;
  }

  // Side jobs and the follower

  /**
   * Starts a side job, in place of any earlier try at the same task.
   * @param {Task} task
   * @param {Promise<void>} [turn] What it waits for.
   */
  async start(task, turn) {
    const again = () => {
      this.dismiss(task.beside ?? OVER_BOARD);
      return turn ? this.startInTurn(task) : this.start(task);
    };
    const attempt = this.#begin(task, again, task.beside !== undefined);
    this.stop(task);
    this.#sideJobs.push(attempt);
    this.#startClock(attempt);
    this.#render();
    await turn;
    const failure = await this.#perform(attempt);
    this.#sideJobs = this.#sideJobs.filter((other) => other !== attempt);
    if (failure) this.say(failure);
    else this.#render();
  }

  /** @param {Task} task A side job, which reads the board as the actions so far will leave it. */
  startInTurn(task) {
    this.pause();
    this.clearMessages();
    this.start(task, this.#last);
  }

  /** @param {Task} task A side job that is no longer wanted. */
  stop(task) {
    this.#sideJobs.find((attempt) => attempt.task === task)?.controller.abort();
    this.#sideJobs = this.#sideJobs.filter((attempt) => attempt.task !== task);
  }

  /**
   * @param {Task | undefined} task The new follower. If it is already running, it is left to go on.
   */
  async follow(task) {
    if (task === this.#follower?.task && !this.#followerFailure) return;
    this.#follower?.controller.abort();
    const attempt = (this.#follower = task && this.#begin(task, () => this.follow(task), false));
    this.#followerFailure = undefined;
    this.#render();
    if (!attempt) return;
    this.#startClock(attempt);
    const failure = await this.#perform(attempt);
    if (this.#follower !== attempt) return;
    [this.#follower, this.#followerFailure] = [undefined, failure];
    this.#render();
  }

  /** Cancels the actions, or else the oldest other work. */
  cancel() {
    (this.#actions[0] ?? this.#sideJobs[0] ?? this.#follower)?.sign.cancel();
  }

  /** @param {Attempt} attempt */
  #cancel(attempt) {
    if (this.#sideJobs.includes(attempt)) {
      this.stop(attempt.task);
      this.say(cancelled(attempt));
    } else if (attempt === this.#follower) {
      this.follow(undefined);
      this.#followerFailure = cancelled(attempt);
      this.#render();
    } else this.cancelActions();
  }

  // Messages

  /** @param {Partial<Message> & { text: string }} message */
  say(message) {
    const { beside = OVER_BOARD } = message;
    this.#messages.set(beside, { ...message, beside, dismiss: () => this.dismiss(beside) });
    this.#render();
  }

  /** @param {string} beside */
  dismiss(beside) {
    if (this.#messages.delete(beside)) this.#render();
  }

  /** Clears all but the lasting messages, as the user has gone on to something else. */
  clearMessages() {
    for (const [beside, { isLasting }] of this.#messages) {
      if (!isLasting) this.#messages.delete(beside);
    }
    this.#render();
  }

  /**
   * Whether this place has an action under way, or a message on show.
   * @param {string} beside
   */
  concerns(beside) {
    return this.#messages.has(beside) || this.#actions.some(({ task }) => task.beside === beside);
  }

  /**
   * Brings the message in this place into view, as the reason why nothing is done.
   * @param {string} beside
   * @returns {boolean} Whether there is one.
   */
  holdAt(beside) {
    const message = this.#messages.get(beside);
    if (message) this.say({ ...message, isHolding: true });
    return message !== undefined;
  }

  // One attempt

  /**
   * @param {Task} task
   * @param {() => void} again
   * @param {boolean} isLasting
   */
  #begin(task, again, isLasting) {
    const sign = { label: task.label, cancel: () => this.#cancel(attempt) };
    const controller = new AbortController();
    /** @type {Attempt} */
    const attempt = { task, again, isLasting, controller, sign, isSlow: false, timer: 0 };
    return attempt;
  }

  /** @param {Attempt} attempt */
  #startClock(attempt) {
    attempt.timer = setTimeout(() => {
      attempt.isSlow = true;
      this.#render();
    }, SLOW_MS);
  }

  /** @param {Attempt} attempt */
  #noteProgress(attempt) {
    clearTimeout(attempt.timer);
    this.#startClock(attempt);
    if (!attempt.isSlow) return;
    attempt.isSlow = false;
    this.#render();
  }

  /**
   * @param {Attempt} attempt
   * @returns {Promise<Message | undefined>} What went wrong, if anything did.
   */
  async #perform(attempt) {
    const { task, again, isLasting, controller } = attempt;
    const { signal } = controller;
    const beside = task.beside ?? OVER_BOARD;
    try {
      if (signal.aborted || (task.heldBy && this.holdAt(task.heldBy))) return undefined;
      if (isLasting) this.dismiss(beside);
      const client = new PageClient(signal, this.#panel.viewFor(signal));
      await task.work(client, () => this.#noteProgress(attempt));
      return undefined;
    } catch (error) {
      if (signal.aborted) return undefined;
      if (!(error instanceof Problem)) reportError(error);
      const { message, isTransient, offer } =
        error instanceof Problem ? error : new Problem(`${error}`);
      const mayHelp = isTransient || task.rereadsForm || attempt === this.#follower;
      const offers = [offer, mayHelp ? { label: "Try again", act: again } : undefined];
      return { beside, text: message, isProblem: true, isLasting, offers };
    } finally {
      clearTimeout(attempt.timer);
    }
  }

  #render() {
    const others = this.#follower ? [...this.#sideJobs, this.#follower] : this.#sideJobs;
    this.#tab.classList.toggle("working", this.#actions.length + others.length > 0);
    const slow = [...this.#actions.slice(0, 1), ...others].filter(({ isSlow }) => isSlow);
    this.#notices.showSigns(slow.map(({ sign }) => sign));
    const failures = this.#followerFailure ? [this.#followerFailure] : [];
    this.#notices.showMessages([...this.#messages.values(), ...failures]);
    for (const listener of this.#listeners) listener();
  }
}

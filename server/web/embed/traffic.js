/**
 * All the elements of a page share one queue. Together they stay under a proxy's limit of 10
 * requests a second, and leave most of a guest's share and of the browser's connections free.
 */
import { Client, GroveError } from "../shared/client.js";

const MS_BETWEEN_REQUESTS = 110;
const JOBS_AT_ONCE = 4;
const RETRY_AFTER_MS = [500, 1500, 4000];

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let jobs = 0;
/** @type {((value?: unknown) => void)[]} */
const waiting = [];

/** @param {() => Promise<void>} job Runs once few enough others do. */
export async function inTurn(job) {
  if (jobs < JOBS_AT_ONCE) jobs++;
  else await new Promise((resolve) => waiting.push(resolve));
  try {
    await job();
  } finally {
    const next = waiting.shift();
    if (next) next();
    else jobs--;
  }
}

let gap = Promise.resolve();

/** The gaps are chained, so that timers which fire late on a busy page cannot bunch up. */
function nextOpening() {
  const opening = gap;
  gap = opening.then(() => sleep(MS_BETWEEN_REQUESTS));
  return opening;
}

/** A proxy's refusal has no CORS header, so it looks like a failed connection. Both are retried. */
export class PoliteClient extends Client {
  /** @type {Client["send"]} */
  async send(call, form) {
    for (let tries = 0; ; tries++) {
      await nextOpening();
      try {
        return await super.send(call, form);
      } catch (error) {
        const mayPass = error instanceof GroveError && error.isTransient;
        if (!mayPass || tries === RETRY_AFTER_MS.length) throw error;
        await sleep(RETRY_AFTER_MS[tries] * (1 + Math.random() / 2));
      }
    }
  }
}

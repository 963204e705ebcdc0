/** The actions that move a run through time. Each is one task. */
import { byId } from "../shared/dom.js";
import { grouped, parseWhole } from "../shared/numbers.js";
import { Problem } from "../shared/problem.js";
import { scenesAfter } from "./scene.js";
import { advance } from "./world.js";

/** @import { Client } from "../shared/client.js" */
/** @import { Life } from "./life.js" */

const FRAMES_A_SECOND = 30;

/** The chosen speed, as generations and milliseconds from one frame to the next. */
export function pace() {
  const speed = Number(byId("life-speed", HTMLSelectElement).value);
  const every = Math.ceil(speed / FRAMES_A_SECOND);
  return { every: BigInt(every), interval: (1000 * every) / speed };
}

/** @param {Life} life */
export function step({ tasks, model }) {
  const work = async (/** @type {Client} */ client) =>
    model.visit(client, await advance(client, model.run.world, 1n));
  tasks.run({ label: "Stepping", work });
}

/** @param {Life} life */
export function restart({ tasks, model }) {
  const work = async (/** @type {Client} */ client) => {
    const { seed, world, home } = model.run;
    if (world !== seed) await model.visit(client, seed, home);
  };
  tasks.replace({ label: "Restarting", work });
}

/**
 * @param {Life} life
 * @param {string} text
 */
export function jump({ tasks, model, stage }, text) {
  const target = parseWhole(text);
  if (target === null) {
    return tasks.say({ text: "Type a whole number, such as 5000, 1e9 or 2^40.", isProblem: true });
  }
  const work = async (/** @type {Client} */ client) => {
    const { seed, world: present } = model.run;
    const from = target < present.generation ? seed : present;
    if (target < from.generation) {
      throw new Problem(
        `This run began at generation ${grouped(from.generation)}, and Life cannot run backward.`,
      );
    }
    const world = await advance(client, from, target - from.generation);
    await model.visit(client, world, stage.viewOf(world));
  };
  tasks.run({ label: `Going to generation ${grouped(target)}`, work });
}

/**
 * Starts playing. If the run is already playing, this restarts it at the chosen speed.
 * @param {Life} life
 */
export function play({ tasks, model, stage }) {
  const work = async (/** @type {Client} */ client, /** @type {() => void} */ progressed) => {
    const { every, interval } = pace();
    let [due, isFirst] = [performance.now(), true];
    for await (const scene of scenesAfter(client, model.run.world, stage.camera, every)) {
      // Waiting for a frame also stops the run while the tab is hidden.
      do {
        await new Promise(requestAnimationFrame);
        client.throwIfCancelled();
        progressed();
      } while (performance.now() < due);
      due = Math.max(due + interval, performance.now());
      model.showFrame(scene, isFirst);
      isFirst = false;
      if (scene.world.population === 0n) return;
    }
  };
  tasks.run({ label: "Waiting for the next frame", isEndless: true, work });
}

/**
 * @param {Life} life
 * @param {number} steps −1 to undo, and 1 to redo.
 */
export function travel({ tasks, model }, steps) {
  const work = (/** @type {Client} */ client) => model.travel(client, steps);
  tasks.replace({ label: steps < 0 ? "Undoing" : "Redoing", isEdit: true, work });
}

/** The actions that move a run through time. Each but Undo is one task. */
import { byId } from "../shared/dom.js";
import { grouped, parseWhole } from "../shared/numbers.js";
import { Problem } from "../shared/problem.js";
import { scenesAfter } from "./scene.js";
import { advance, cellCount } from "./world.js";

/** @import { Client } from "../shared/client.js" */
/** @import { Life } from "./life.js" */

const FRAMES_A_SECOND = 30;
const LONGEST_JUMP = 10n ** 18n;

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
  tasks.run({ label: "Stepping", heldBy: "rule", work });
}

/** @param {import("./world.js").World} seed */
function beganAt({ generation }) {
  const why = "when it was opened, edited or given its rule. Undo leads to what came before.";
  return `This run began at generation ${grouped(generation)}, ${why}`;
}

/** @param {Life} life */
export function restart({ tasks, model }) {
  const work = async (/** @type {Client} */ client) => {
    const { seed, world, home } = model.run;
    if (world !== seed) await model.visit(client, seed, home);
    if (seed.generation !== 0n) tasks.say({ text: beganAt(seed) });
  };
  tasks.replace({ label: "Restarting", work });
}

/**
 * @param {Life} life
 * @param {string} text
 * @param {bigint} [start] The generation that the number counts from.
 */
export function jump({ tasks, model, stage }, text, start = 0n) {
  const count = parseWhole(text);
  if (count === null) {
    return tasks.say({ text: "Type a whole number, such as 5000, 1e9 or 2^40.", isProblem: true });
  }
  const target = start + count;
  const work = async (/** @type {Client} */ client) => {
    const { seed, world: present } = model.run;
    const from = target < present.generation ? seed : present;
    if (target < from.generation) throw new Problem(`Life cannot run backward. ${beganAt(seed)}`);
    if (target - from.generation > LONGEST_JUMP) {
      throw new Problem(`${text.trim()} is too far. One jump goes at most 10^18 generations.`);
    }
    const world = await advance(client, from, target - from.generation);
    await model.visit(client, world, stage.viewOf(world));
  };
  tasks.run({ label: `Going to generation ${grouped(target)}`, heldBy: "rule", work });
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
      // Under B0, one empty frame is not the end.
      const isOver = cellCount(model.run.world) === 0n && cellCount(scene.world) === 0n;
      if (isOver && !isFirst) return;
      model.showFrame(scene, isFirst);
      isFirst = false;
    }
  };
  tasks.run({ label: "Waiting for the next frame", heldBy: "rule", isEndless: true, work });
}

/**
 * @param {Life} life
 * @param {number} steps −1 to undo, and 1 to redo.
 */
export function travel({ tasks, model }, steps) {
  tasks.clearMessages();
  tasks.cancelActions();
  model.travel(steps);
}

/** Saves the present world as a pattern file or a picture, or copies it as RLE. */
import { copy } from "../shared/clipboard.js";
import { LARGEST_BODY, save } from "../shared/files.js";
import { counted } from "../shared/numbers.js";
import { Problem } from "../shared/problem.js";
import { pace } from "./running.js";
import { callOn, caughtUp, cellCount, fileOf } from "./world.js";

/** @import { Client } from "../shared/client.js" */
/** @import { Life } from "./life.js" */
/** @import { World } from "./world.js" */

const GIF_FRAMES = 60n;
/** A larger file could not be opened again. */
const LARGEST_RLE = BigInt(LARGEST_BODY);

/**
 * RLE spends at most a byte on each cell of the bounds, and a count and two letters on a live one.
 * @param {World} world
 */
function mayOutgrowRle(world) {
  const { bounds } = world;
  if (!bounds) return false;
  const eachLive = BigInt(`${bounds.width}`.length + 2);
  return bounds.width * bounds.height > LARGEST_RLE && cellCount(world) * eachLive > LARGEST_RLE;
}

/**
 * @param {Life} life
 * @param {Client} client
 * @param {string} output
 */
async function contentOf(life, client, output) {
  const [{ world }, window] = [life.model.run, life.stage.camera.window()];
  if (output === "png") return client.blob(callOn(world, { output, window }), output);
  if (output === "gif") {
    const [{ every }, file] = [pace(), fileOf(await caughtUp(client, world))];
    const body = { generations: (GIF_FRAMES - 1n) * every, every, output, window, ...file };
    return client.blob({ path: "life/frames", body }, output);
  }
  if (output === "rle" && mayOutgrowRle(world)) {
    const offer = { label: "Save as Macrocell", act: () => download(life, "macrocell") };
    const cells = counted(world.population, "cell");
    throw new Problem(`As RLE, these ${cells} could be too large to open again.`, { offer });
  }
  return client.blob(callOn(world, { output }), "file");
}

/**
 * @param {Life} life
 * @param {string} output
 */
export function download(life, output) {
  const work = async (/** @type {Client} */ client) => {
    const { generation } = life.model.run.world;
    const extension = output === "macrocell" ? "mc" : output;
    save(await contentOf(life, client, output), `life-${generation}.${extension}`);
  };
  life.tasks.startInTurn({ label: "Writing the file", beside: "download", work });
}

/**
 * @param {Life} life
 * @param {World} [part] By default, the whole board.
 */
export function copyRle(life, part) {
  const beside = part ? undefined : "download";
  const work = async (/** @type {Client} */ client) => {
    const cells = counted(cellCount(part ?? life.model.run.world), "cell");
    const file = await (part
      ? client.blob(callOn(part, { output: "rle" }), "file")
      : contentOf(life, client, "rle"));
    life.copied = await file.text();
    // A browser lets a page copy only soon after a press, so a second one may work.
    if (!(await copy(life.copied))) {
      throw new Problem("The browser did not allow the copy.", { isTransient: true });
    }
    life.tasks.say({ beside, text: `Copied ${cells} as RLE.` });
  };
  life.tasks.startInTurn({ label: "Writing the RLE", beside, work });
}

/**
 * A scene is the part of a world that the page can draw. A small world is fetched whole, so panning
 * and zooming need no request. For a large one the service lists the cells in a window, or draws
 * that window as a picture when the camera is far away.
 */
import { contains, larger } from "../shared/rect.js";
import { advance, callOn, caughtUp, cellCount, fileOf, summaryOf } from "./world.js";

/** @import { Client, Schemas } from "../shared/client.js" */
/** @import { Camera } from "../shared/camera.js" */
/** @import { Cell, Rect } from "../shared/rect.js" */
/** @import { World } from "./world.js" */

/**
 * @typedef {object} Scene
 * @property {World} world
 * @property {Cell[]} cells Empty where there is a picture.
 * @property {Rect} [window] The area that was fetched. It is absent if the world was fetched whole.
 * @property {{ canvas: OffscreenCanvas, scale: number }} [picture] With the zoom it was drawn for.
 */

export const MOST_LISTED = 30_000n;
const LEAST_LISTED_SCALE = 3;
const WINDOW_MARGIN = 0.15;
const FRAMES_A_CALL = 120n;
/** A grid of fewer cells plays every generation, whatever it does. */
const LEAST_FLASH = 100n;
const BLACK_ON_WHITE = ["fff", "000"];
/** The opacity of a pixel that holds only one live cell, so that it shows in either theme. */
const LEAST_OPACITY = 0.6;

/**
 * @param {World} world
 * @param {Camera} camera
 * @param {bigint} [mostUnseen] A world of more cells is fetched whole only if all of it is in sight.
 */
function wayToSee(world, camera, mostUnseen = MOST_LISTED) {
  const [count, near] = [cellCount(world), camera.window(WINDOW_MARGIN)];
  const isWanted = count <= mostUnseen || !world.bounds || contains(near, world.bounds);
  if (count <= MOST_LISTED) return { output: "cells", window: isWanted ? undefined : near };
  if (camera.scale < LEAST_LISTED_SCALE) return { output: "png", window: camera.window() };
  return { output: "cells", window: near };
}

/**
 * Whether the scene has all that the camera sees, in enough detail.
 * @param {Scene} scene
 * @param {Camera} camera
 */
export function suits({ window, picture }, camera) {
  if (picture && picture.scale !== camera.scale) return false;
  return !window || contains(window, camera.window());
}

/**
 * @param {Schemas["LifeReply"]} reply
 * @returns {Cell[]}
 */
function cellsOf({ cells = [] }) {
  return cells.map(([x, y, state = 1]) => [BigInt(x), BigInt(y), Number(state)]);
}

/**
 * Makes the dead cells of a two-state picture clear, so that the theme can colour the live ones.
 * @param {Blob} png
 * @param {World} world
 */
async function canvasOf(png, { rule }) {
  const bitmap = await createImageBitmap(png);
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.drawImage(bitmap, 0, 0);
  if (rule.colours) return canvas;
  const image = context.getImageData(0, 0, canvas.width, canvas.height);
  const { data } = image;
  for (let i = 0; i < data.length; i += 4) {
    data[i + 3] = data[i] === 255 ? 0 : 255 - data[i] * (1 - LEAST_OPACITY);
  }
  context.putImageData(image, 0, 0);
  return canvas;
}

/**
 * @param {Client} client
 * @param {World} world
 * @param {Camera} camera
 * @returns {Promise<Scene>}
 */
export async function look(client, world, camera) {
  const { scale } = camera;
  const { output, window } = wayToSee(world, camera);
  if (!window || output === "cells") {
    return { world, window, cells: cellsOf(await client.json(callOn(world, { output, window }))) };
  }
  const pixels = Math.ceil(Number(larger(window.width, window.height)) * scale);
  const colors = world.rule.colours ?? BLACK_ON_WHITE;
  const call = callOn(world, { output, window, pixels, colors });
  const canvas = await canvasOf(await client.blob(call, "png"), world);
  return { world, window, cells: [], picture: { canvas, scale } };
}

/**
 * @typedef {object} Batch
 * @property {bigint} every Generations from one scene to the next.
 * @property {bigint} generations From the start to the last scene.
 * @property {boolean} [withStart] Whether the first scene is that of the start itself.
 * @property {bigint} [mostUnseen] As for wayToSee().
 */

/**
 * The scenes that one call gives: a stream of them, or a single picture. A stream ends early if the
 * camera or the population needs another kind of scene.
 * @param {Client} client
 * @param {World} world
 * @param {Camera} camera
 * @param {Batch} batch
 * @returns {AsyncGenerator<Scene>}
 */
export async function* batchOfScenes(client, world, camera, batch) {
  const { every, generations, withStart } = batch;
  const { output, window } = wayToSee(world, camera, batch.mostUnseen);
  if (output === "png") {
    const step = every < generations ? every : generations;
    yield await look(client.unseen, withStart ? world : await advance(client, world, step), camera);
    return;
  }
  const start = await caughtUp(client, world);
  const body = { generations, every, output, window, ...fileOf(start) };
  for await (const frame of client.frames({ path: "life/frames", body })) {
    const summary = summaryOf(frame);
    const ahead = summary.generation - start.generation;
    if (ahead === 0n && !withStart) continue;
    const scene = { world: { ...start, ...summary, ahead }, window, cells: cellsOf(frame) };
    yield scene;
    if (window ? !suits(scene, camera) : cellCount(summary) > MOST_LISTED) return;
  }
}

/**
 * Under B0 the whole plane may change colour in each generation. Playing leaves out such a scene,
 * since it would strobe.
 * @param {World} shown
 * @param {World} next
 */
export function wouldFlash(shown, next) {
  // A finite grid has no background, so there it is most of the cells that change.
  const { width = 0n, height = 0n } = shown.rule.shape ?? {};
  const change = larger(shown.population - next.population, next.population - shown.population);
  const area = width * height;
  return shown.background !== next.background || (area >= LEAST_FLASH && 2n * change > area);
}

/**
 * The scenes to play after a world, without end.
 * @param {Client} client
 * @param {World} world
 * @param {Camera} camera
 * @param {bigint} every Generations from one to the next.
 * @returns {AsyncGenerator<Scene>}
 */
export async function* scenesAfter(client, world, camera, every) {
  const batch = { every, generations: FRAMES_A_CALL * every };
  for (let shown = world; ;) {
    for await (const scene of batchOfScenes(client, world, camera, batch)) {
      const isSkipped = world === shown && wouldFlash(shown, scene.world);
      world = scene.world;
      if (isSkipped) continue;
      shown = world;
      yield scene;
    }
  }
}

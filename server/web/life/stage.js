/** The Life board: the scene of the present world, and the camera on it. */
import { Camera } from "../shared/camera.js";
import { byId } from "../shared/dom.js";
import { counted, grouped } from "../shared/numbers.js";
import { centred, contains, grown } from "../shared/rect.js";
import { Surface } from "../shared/surface.js";
import { onCanvas, paintLife } from "./paint.js";
import { gridOf, hasFiniteGrid } from "./rule.js";
import { look, suits } from "./scene.js";
import { placed } from "./selection.js";

/** @import { View } from "../shared/camera.js" */
/** @import { Client } from "../shared/client.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Selection } from "./selection.js" */
/** @import { World } from "./world.js" */

const LENS = { least: 2 ** -56, most: 96, mostWhenFitting: 20, fill: 0.86 };
/** A finite grid fills the view, however small it is. */
const GRID_LENS = { ...LENS, mostWhenFitting: LENS.most, fill: 0.92 };
const USUAL_ROOM = 22n;

export class Stage {
  #tasks;
  #onMove;
  /** @type {Scene | undefined} */
  scene;
  /** @type {Set<import("../shared/rect.js").Cell[]>} Drawn, but not yet in the scene. */
  strokes = new Set();
  /** @type {Selection | undefined} */
  selection;
  /** @type {Selection | undefined} The selection as a drag has it so far. */
  sketch;
  /** Whether the camera shows a whole finite grid, and so follows the canvas's size. */
  #fillsView = false;

  /** @type {import("../shared/tasks.js").Task} */
  #lookAround = {
    label: "Drawing this view",
    work: async (client) => {
      while (this.scene && !suits(this.scene, this.camera)) {
        const scene = await look(client, this.scene.world, this.camera);
        if (scene.world === this.scene.world) this.scene = scene;
        this.surface.repaint();
      }
    },
  };

  /**
   * @param {import("../shared/tasks.js").Tasks} tasks
   * @param {() => void} onMove
   */
  constructor(tasks, onMove) {
    this.#tasks = tasks;
    this.#onMove = onMove;
    const follow = () => this.#follow();
    const resize = () => (this.#fillsView ? this.fit() : follow());
    this.surface = new Surface(byId("life-canvas", HTMLCanvasElement), () => this.#paint(), resize);
    this.camera = new Camera(this.surface, LENS, () => {
      const whole = this.scene && this.#viewOfGrid(this.scene.world);
      const { x, y, scale } = this.camera.view;
      this.#fillsView = whole?.x === x && whole.y === y && whole.scale === scale;
      follow();
    });

    let { playState } = tasks;
    tasks.onChange(() => {
      if (playState === tasks.playState) return;
      playState = tasks.playState;
      follow();
    });
  }

  /**
   * A view of the whole world.
   * @param {World} world
   * @param {bigint} [room] On the plane, the view is at least this many cells wide and high.
   */
  viewOf(world, room = USUAL_ROOM) {
    const cells = grown(world.bounds ?? centred(0n, 0n), room);
    return this.#viewOfGrid(world) ?? this.camera.viewOf(cells);
  }

  /** @param {World} world */
  #viewOfGrid({ rule }) {
    if (!hasFiniteGrid(rule)) return undefined;
    return new Camera(this.surface, GRID_LENS).viewOf(gridOf(rule));
  }

  /**
   * Fetches a scene, and changes nothing.
   * @param {Client} client
   * @param {World} world
   * @param {View} [view]
   */
  fetch(client, world, view = this.camera.view) {
    const camera = new Camera(this.surface, LENS);
    camera.limits = gridOf(world.rule);
    camera.view = view;
    return look(client.unseen, world, camera);
  }

  /**
   * @param {Scene} scene
   * @param {View} [view]
   */
  show(scene, view = this.camera.view) {
    this.scene = scene;
    this.camera.limits = gridOf(scene.world.rule);
    this.camera.view = view;
  }

  fit() {
    if (this.scene) this.camera.view = this.viewOf(this.scene.world);
  }

  /** @param {import("../shared/rect.js").Rect} rect */
  bringIntoView(rect) {
    if (!contains(this.camera.window(), rect)) this.camera.view = this.camera.viewOf(rect);
    this.surface.reveal();
  }

  /** Fetches a new scene if the camera has left this one, unless playing, which fetches its own. */
  #follow() {
    const isStale = this.scene && !suits(this.scene, this.camera);
    this.surface.repaint();
    this.#tasks.follow(
      isStale && this.#tasks.playState !== "playing" ? this.#lookAround : undefined,
    );
    this.#onMove();
  }

  #paintSelection() {
    const { surface, camera } = this;
    const { context } = surface;
    const rect = (this.sketch ?? this.selection)?.rect;
    if (!rect) return;
    const [left, top, width, height] = onCanvas(surface, camera, rect);
    context.fillStyle = `${surface.colour("fresh")}26`;
    context.fillRect(left, top, width, height);
    context.strokeStyle = surface.colour("fresh");
    context.lineWidth = 2;
    context.setLineDash([6, 4]);
    context.strokeRect(left, top, width + 1, height + 1);
  }

  #paint() {
    const { camera, scene, sketch } = this;
    if (!scene) return;
    const cells = sketch ? [...sketch.rest, ...placed(sketch)] : scene.cells;
    paintLife(this.surface, camera, { ...scene, cells }, this.strokes);
    this.#paintSelection();
    const [x, y] = camera.centre;
    const zoom =
      camera.scale < 1 ? ` · ${counted(Math.round(1 / camera.scale), "cell")} a pixel` : "";
    byId("life-caption").textContent = `x ${grouped(x)} · y ${grouped(y)}${zoom}`;
  }
}

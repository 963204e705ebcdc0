/** The Life board: the scene of the present world, and the camera on it. */
import { Camera } from "../shared/camera.js";
import { byId } from "../shared/dom.js";
import { counted, grouped } from "../shared/numbers.js";
import { centred, grown } from "../shared/rect.js";
import { Surface } from "../shared/surface.js";
import { paintLife } from "./paint.js";
import { gridOf } from "./rule.js";
import { look, suits } from "./scene.js";

/** @import { View } from "../shared/camera.js" */
/** @import { Client } from "../shared/client.js" */
/** @import { Scene } from "./scene.js" */
/** @import { World } from "./world.js" */

const LENS = { least: 2 ** -56, most: 64, mostWhenFitting: 20, fill: 0.86 };
const USUAL_ROOM = 22n;

export class Stage {
  #tasks;
  #onMove;
  /** @type {Scene | undefined} */
  scene;
  /** @type {Set<import("../shared/rect.js").Cell[]>} Drawn, but not yet in the scene. */
  strokes = new Set();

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
    this.surface = new Surface(byId("life-canvas", HTMLCanvasElement), () => this.#paint(), follow);
    this.camera = new Camera(this.surface, LENS, follow);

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
    const { shape } = world.rule;
    const cells = grown(world.bounds ?? centred(0n, 0n), room);
    return this.camera.viewOf(shape?.width && shape.height ? gridOf(world.rule) : cells);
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

  /** Fetches a new scene if the camera has left this one, unless playing, which fetches its own. */
  #follow() {
    const isStale = this.scene && !suits(this.scene, this.camera);
    this.surface.repaint();
    this.#tasks.follow(
      isStale && this.#tasks.playState !== "playing" ? this.#lookAround : undefined,
    );
    this.#onMove();
  }

  #paint() {
    const { camera, scene } = this;
    if (!scene) return;
    paintLife(this.surface, camera, scene, this.strokes);
    const [x, y] = camera.centre;
    const zoom =
      camera.scale < 1 ? ` · ${counted(Math.round(1 / camera.scale), "cell")} a pixel` : "";
    byId("life-caption").textContent = `x ${grouped(x)} · y ${grouped(y)}${zoom}`;
  }
}

/**
 * The state of the Oranges tab. An edit takes effect at once, and its spread is then fetched. A
 * reply is kept with the field that it answers, so it is never shown with another field.
 */
import { writeView } from "../shared/camera.js";
import { History } from "../shared/history.js";
import { linkedView } from "../shared/tab.js";
import { DEFAULTS, USUAL_OPTIONS, fieldFrom, requestOf } from "./field.js";

/** @import { Call } from "../shared/call.js" */
/** @import { Client, Schemas } from "../shared/client.js" */
/** @import { Problem } from "../shared/problem.js" */
/** @import { Field } from "./field.js" */

/**
 * Offers a way out, if the failure is that a map in degrees cannot count in cells.
 * @param {Problem} error
 * @param {() => void} act
 */
export function offerMetres(error, act) {
  if (error.cause === "degrees-in-cells") error.offer = { label: "Count in metres", act };
}

/**
 * Has the service read a file or a request.
 * @param {Client} client
 * @param {Call["body"]} body
 * @param {Record<string, string> | URLSearchParams} [reading] How to read a file.
 */
export async function readField(client, body, reading) {
  const query = new URLSearchParams([["include", "input"], ...new URLSearchParams(reading)]);
  /** @type {Required<Schemas["OrangesReply"]>} */
  const { input } = await client.json({ path: `oranges?${query}`, body });
  return fieldFrom(input);
}

export class Model {
  /** @type {History<Field>} */
  history = new History();
  #stage;

  /**
   * @param {import("../shared/tasks.js").Tasks} tasks
   * @param {import("./stage.js").Stage} stage
   */
  constructor(tasks, stage) {
    this.#stage = stage;
    this.history.onChange(() => {
      const field = /** @type {Field} */ (this.history.present);
      const work = async (/** @type {Client} */ client) => {
        try {
          const body = { include: ["times", "regions"], ...requestOf(field) };
          const reply = await client.json({ path: "oranges", body });
          if (field === this.history.present) stage.show(field, reply);
        } catch (error) {
          if (field === this.history.present) stage.show(field, undefined);
          offerMetres(/** @type {Problem} */ (error), () =>
            this.edit((shown) => ({ ...shown, options: { ...shown.options, unit: "map" } })),
          );
          throw error;
        }
      };
      stage.expect(field);
      tasks.clearMessages();
      tasks.follow({ label: "Spreading the rot", work });
    });
  }

  /** @param {(field: Field) => Field} change Gives the same field back if it changes nothing. */
  edit(change) {
    const { present } = this.history;
    const field = present && change(present);
    if (field && field !== present) this.history.commit(field);
    return field !== present;
  }

  snapshot() {
    const { present } = this.history;
    if (!present) return undefined;
    const { options, georeference, example } = present;
    const { isFitted, camera, surface } = this.#stage;
    const screen = { width: surface.width, height: surface.height };
    const sight = isFitted ? {} : { view: writeView(camera.view), screen };
    // The options are saved separately, so that the grid is restored even if one of them is
    // refused. But a map in degrees may be unreadable without a unit and a topology.
    const request = requestOf({
      ...present,
      options: georeference?.degrees ? { unit: "map", topology: "bounded" } : {},
    });
    return { request, options, example, ...sight };
  }

  /**
   * @param {Client} client
   * @param {any} saved A snapshot from a link, which may have been edited.
   */
  async restore(client, saved) {
    const known = Object.entries({ ...USUAL_OPTIONS, ...saved.options }).filter(
      ([name, value]) =>
        Object.hasOwn({ ...USUAL_OPTIONS, ...DEFAULTS }, name) && typeof value !== "object",
    );
    const read = await readField(client, { ...saved.request });
    const field = { ...read, options: Object.fromEntries(known), example: saved.example };
    this.history.commit(field);
    this.#stage.show(field, undefined);
    const { surface, camera } = this.#stage;
    this.#stage.lookFrom(linkedView(saved.view, saved.screen, surface, camera.limits));
  }
}

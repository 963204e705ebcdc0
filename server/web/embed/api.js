/** The client that /grove.js exports. types/grove.d.ts describes it to its users. */
import { toJson } from "../shared/call.js";
import { Client } from "../shared/client.js";

/** @import { CallOptions, Grove as Declared } from "./types/grove.js" */

/** The service that served this file. */
export const SERVICE = new URL(".", import.meta.url);

/**
 * A form whose fields are options, and whose one file stands for the body. It needs no preflight,
 * and has none of a query's limits on length.
 * @param {object} options
 * @param {Blob} [file]
 */
export function formOf(options, file) {
  const form = new FormData();
  for (const [name, value] of Object.entries(options)) {
    const isPlain = typeof value !== "object";
    if (value !== undefined) form.append(name, isPlain ? `${value}` : toJson(value));
  }
  if (file) form.append("file", file);
  return form;
}

/**
 * @param {string} path
 * @param {object} request
 * @param {CallOptions} [options]
 */
function callOf(path, request, options) {
  return { path, body: options?.file ? formOf(request, options.file) : { ...request } };
}

/** @implements {Declared} */
export class Grove {
  #root;
  #headers;

  /** @param {ConstructorParameters<typeof Declared>[0]} [options] */
  constructor({ url = SERVICE, token } = {}) {
    this.#root = new URL(`${url}`.replace(/\/?$/, "/"), globalThis.location?.href);
    this.#headers = token ? { Authorization: `Bearer ${token}` } : undefined;
  }

  /** @type {Declared["life"]} */
  life(request, options) {
    return this.#client(options).json(callOf("life", request, options));
  }

  /** @type {Declared["frames"]} */
  frames(request, options) {
    return this.#client(options).frames(callOf("life/frames", request, options));
  }

  /** @type {Declared["analyze"]} */
  analyze(request, options) {
    return this.#client(options).json(callOf("life/analyze", request, options));
  }

  /** @type {Declared["soups"]} */
  soups(request, options) {
    return this.#client(options).json(callOf("life/soups", request, options));
  }

  /** @type {Declared["oranges"]} */
  oranges(request, options) {
    return this.#client(options).json(callOf("oranges", request, options));
  }

  /** @type {Declared["routes"]} */
  routes(request, options) {
    return this.#client(options).json(callOf("oranges/routes", request, options));
  }

  /** @type {Declared["blob"]} */
  blob(route, request, options) {
    return this.#client(options).blob(callOf(route, request, options), "file");
  }

  /** @param {CallOptions} [options] */
  #client(options) {
    return new Client(this.#root, options?.signal, this.#headers);
  }
}

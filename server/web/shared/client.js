/** Sends calls to the service and reads its replies, in a page or anywhere else that has `fetch`. */
import { isJson, layOut } from "./call.js";

/** @typedef {import("./call.js").Call | { path: string, body: FormData }} Call */
/** @typedef {import("grove-openapi").components["schemas"]} Schemas */
/** @typedef {"json" | "lines" | "file" | "png" | "gif"} ReplyForm */

/** The status of a call whose connection failed. */
export const NO_REPLY = 0;
const PASSING_STATUSES = [NO_REPLY, 408, 429];

/** A call that the service refused, or that did not reach it. */
export class GroveError extends Error {
  name = "GroveError";

  /**
   * @param {number} status
   * @param {Schemas["Problem"]} [problem] There is none if a proxy answered with a page of its own.
   */
  constructor(status, problem) {
    const unexplained =
      status === NO_REPLY
        ? "The connection to the service failed."
        : `The service answered with status ${status}.`;
    super(problem?.detail ?? unexplained, { cause: problem?.cause });
    this.status = status;
    this.problem = problem;
    this.isTransient = status >= 500 || PASSING_STATUSES.includes(status);
  }
}

/** Makes the calls of one task. A subclass may add to how a call is sent, shown or refused. */
export class Client {
  /**
   * @param {string | URL} root The service's URL, ending in a slash.
   * @param {AbortSignal} [signal]
   * @param {Record<string, string>} [headers]
   */
  constructor(root, signal, headers) {
    this.root = root;
    this.signal = signal;
    this.headers = headers;
  }

  /** @returns {Client} A client whose calls are not shown to the user. */
  get unseen() {
    return this;
  }

  throwIfCancelled() {
    this.signal?.throwIfAborted();
  }

  /**
   * @param {Call} call
   * @returns {Promise<any>} The caller casts it to its type in openapi.yaml.
   */
  async json(call) {
    const response = await this.send(call, "json");
    const reply = await response.json().catch(this.#lost);
    this.show(response, reply);
    return reply;
  }

  /**
   * @param {string} path A GET route that needs no token.
   * @returns {Promise<any>}
   */
  async get(path) {
    const { signal } = this;
    const response = await fetch(new URL(path, this.root), { signal }).catch(this.#lost);
    if (!response.ok) throw this.failure(response.status);
    return response.json().catch(this.#lost);
  }

  /**
   * A picture or a pattern file, which is never read into a string.
   * @param {Call} call
   * @param {"file" | "png" | "gif"} format
   */
  async blob(call, format) {
    const response = await this.send(call, format);
    const blob = await response.blob().catch(this.#lost);
    this.show(response, blob);
    return blob;
  }

  /**
   * Leaving the loop early closes the stream, which ends the service's work.
   * @param {Call} call
   * @returns {AsyncGenerator<Schemas["LifeReply"]>}
   */
  async *frames(call) {
    const response = await this.send(call, "lines");
    let first = true;
    for await (const text of readLines(response.body ?? this.#lost(), this.#lost)) {
      /** @type {Schemas["FrameLine"]} */
      const line = JSON.parse(text);
      if ("done" in line) return;
      if ("error" in line) throw this.failure(line.error.status, line.error);
      if (first) this.show(response, line);
      first = false;
      yield line;
    }
    this.#lost();
  }

  /**
   * @param {Call} call
   * @param {ReplyForm} form
   * @returns {Promise<Response>} One that succeeded.
   */
  async send({ path, body }, form) {
    const response = await fetch(new URL(path, this.root), {
      method: "POST",
      headers: { ...this.headers, ...(form === "file" && { Accept: "text/plain" }) },
      body: isJson(body) ? layOut(body) : body,
      signal: this.signal,
    }).catch(this.#lost);
    if (response.ok) return response;

    const refusal = await response.json().catch(() => null);
    this.show(response, refusal ?? {});
    throw this.failure(response.status, refusal?.code ? refusal : undefined);
  }

  /** @type {(response: Response, reply: any) => void} Is told of each reply. */
  show() {}

  /**
   * @param {number} status
   * @param {Schemas["Problem"]} [problem]
   * @returns {Error}
   */
  failure(status, problem) {
    return new GroveError(status, problem);
  }

  /** @returns {never} */
  #lost = () => {
    this.throwIfCancelled();
    throw this.failure(NO_REPLY);
  };
}

/**
 * @param {ReadableStream<BufferSource>} stream
 * @param {() => never} onFailure
 */
async function* readLines(stream, onFailure) {
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  try {
    for (let rest = ""; ;) {
      const { done, value } = await reader.read().catch(onFailure);
      if (done) return;
      const lines = (rest + value).split("\n");
      rest = lines.pop() ?? "";
      yield* lines;
    }
  } finally {
    reader.cancel().catch(() => {}); // If the stream failed, read() has already thrown.
  }
}

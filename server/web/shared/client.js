/** Sends calls to the service, and turns each failure into a Problem in plain words. */
import { isJson, layOut } from "./call.js";
import { Problem, problemOf } from "./problem.js";
import { TOKEN_HELD, askForToken, holdsToken, lacksToken, tokenHeaders } from "./token.js";

/** @import { Call } from "./call.js" */
/** @import { ExchangePanel } from "./exchange-panel.js" */
/** @typedef {import("grove-openapi").components["schemas"]} Schemas */

/** @returns {never} */
function unreachable() {
  throw new Problem("The connection to the service failed. Check that it runs.", {
    isTransient: true,
  });
}

/**
 * A token typed into the wrong field would come back in an error, and be copied with the request.
 * @param {Call} call
 */
function refuseToken({ path, body }) {
  const values = [...new URL(path, location.href).searchParams.values()];
  const texts = [...values, ...(isJson(body) ? Object.values(body) : [body])];
  if (texts.some((text) => typeof text === "string" && holdsToken(text))) {
    throw new Problem(TOKEN_HELD);
  }
}

/** Makes the calls of one task. */
export class Client {
  #signal;
  #panel;

  /**
   * @param {AbortSignal} signal
   * @param {ExchangePanel} [panel] Shows each call and its reply.
   */
  constructor(signal, panel) {
    this.#signal = signal;
    this.#panel = panel;
  }

  /** A client whose calls do not appear in the request panel. */
  get unseen() {
    return new Client(this.#signal);
  }

  throwIfCancelled() {
    this.#signal.throwIfAborted();
  }

  /**
   * @param {Call} call
   * @returns {Promise<any>} The caller casts it to its type in openapi.yaml.
   */
  async json(call) {
    const response = await this.#send(call, "json");
    const reply = await response.json().catch(unreachable);
    this.#panel?.showReply(response, reply);
    return reply;
  }

  /**
   * @param {string} path A GET route that needs no token.
   * @returns {Promise<any>}
   */
  async get(path) {
    const response = await fetch(path, { signal: this.#signal }).catch(unreachable);
    if (!response.ok) throw problemOf({}, response.status);
    return response.json().catch(unreachable);
  }

  /**
   * A picture or a pattern file, which is never read into a string.
   * @param {Call} call
   * @param {"file" | "png" | "gif"} format
   */
  async blob(call, format) {
    const response = await this.#send(call, format);
    const blob = await response.blob().catch(unreachable);
    this.#panel?.showReply(response, blob);
    return blob;
  }

  /**
   * Leaving the loop early closes the stream, which ends the service's work.
   * @param {Call} call
   * @returns {AsyncGenerator<Schemas["LifeReply"]>}
   */
  async *frames(call) {
    const response = await this.#send(call, "lines");
    let first = true;
    for await (const text of readLines(response.body ?? unreachable())) {
      /** @type {Schemas["FrameLine"]} */
      const line = JSON.parse(text);
      if ("done" in line) return;
      if ("error" in line) throw problemOf(line.error, line.error.status);
      if (first) this.#panel?.showReply(response, line);
      first = false;
      yield line;
    }
    unreachable();
  }

  /**
   * @param {Call} call
   * @param {import("./snippets.js").Snippet["reply"]} reply
   * @returns {Promise<Response>}
   */
  async #send(call, reply) {
    this.throwIfCancelled();
    if (lacksToken() && !(await askForToken())) throw problemOf({ code: "unauthorized" }, 401);
    refuseToken(call);
    this.#panel?.showRequest(call, reply);
    const response = await fetch(call.path, {
      method: "POST",
      headers: { ...tokenHeaders(), ...(reply === "file" && { Accept: "text/plain" }) },
      body: isJson(call.body) ? layOut(call.body) : call.body,
      signal: this.#signal,
    }).catch(() => {
      if (!this.#signal.aborted) this.#panel?.showNoReply("The connection failed");
      return unreachable();
    });
    if (response.ok) return response;

    const refusal = (await response.json().catch(() => null)) ?? {};
    this.#panel?.showReply(response, refusal);
    if (response.status === 401 && (await askForToken())) return this.#send(call, reply);
    throw problemOf(refusal, response.status);
  }
}

/** @param {ReadableStream<BufferSource>} stream */
async function* readLines(stream) {
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  try {
    for (let rest = ""; ;) {
      const { done, value } = await reader.read().catch(unreachable);
      if (done) return;
      const lines = (rest + value).split("\n");
      rest = lines.pop() ?? "";
      yield* lines;
    }
  } finally {
    reader.cancel().catch(() => {}); // If the stream failed, read() has already thrown.
  }
}

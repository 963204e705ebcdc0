/** The playground's client. It asks for the token, fills the request panel, and words each failure. */
import { isJson } from "./call.js";
import { Client, NO_REPLY } from "./client.js";
import { Problem, problemOf } from "./problem.js";
import { TOKEN_HELD, askForToken, holdsToken, lacksToken, tokenHeaders } from "./token.js";

/** @import { Call } from "./call.js" */
/** @import { ReplyForm, Schemas } from "./client.js" */
/** @import { ExchangeView } from "./exchange-panel.js" */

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

export class PageClient extends Client {
  #panel;
  /** The status of the last failure. */
  #status = NO_REPLY;

  /**
   * @param {AbortSignal | undefined} signal
   * @param {ExchangeView} [panel] Shows each call and its reply.
   */
  constructor(signal, panel) {
    super(location.href, signal);
    this.#panel = panel;
  }

  get unseen() {
    return new PageClient(this.signal);
  }

  /**
   * @param {Call} call
   * @param {ReplyForm} form
   * @returns {Promise<Response>}
   */
  async send(call, form) {
    this.throwIfCancelled();
    if (lacksToken() && !(await askForToken())) throw problemOf({ code: "unauthorized" }, 401);
    refuseToken(call);
    this.#panel?.showRequest(call, form);
    this.headers = tokenHeaders();
    try {
      return await super.send(call, form);
    } catch (error) {
      this.throwIfCancelled();
      if (this.#status === NO_REPLY) this.#panel?.showNoReply("The connection failed");
      if (this.#status === 401 && (await askForToken())) return this.send(call, form);
      throw error;
    }
  }

  /** @type {Client["show"]} */
  show(response, reply) {
    this.#panel?.showReply(response, reply);
  }

  /**
   * @param {number} status
   * @param {Schemas["Problem"]} [problem]
   */
  failure(status, problem) {
    this.#status = status;
    if (problem?.cause?.startsWith("guest-")) {
      const offer = { label: "Enter a token", act: () => askForToken(false) };
      return new Problem(problemOf(problem, status).message, { isTransient: true, offer });
    }
    if (status !== NO_REPLY) return problemOf(problem ?? {}, status);
    return new Problem("The connection to the service failed. Check that it runs.", {
      isTransient: true,
    });
  }
}

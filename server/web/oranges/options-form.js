/** The form that says how the rot spreads. Each field is named as the service's option is. */
import { byId } from "../shared/dom.js";
import { TOKEN_HELD, holdsToken } from "../shared/token.js";
import { DEFAULTS, USUAL_OPTIONS, withoutDefaults } from "./field.js";

/** @param {string} text */
function asOption(text) {
  return text.trim() !== "" && Number.isFinite(Number(text)) ? Number(text) : text.trim();
}

/** @param {import("./oranges.js").Oranges} oranges */
export function connectOptions({ tasks, model }) {
  const form = byId("oranges-options", HTMLFormElement);
  const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);
  /** @type {EventTarget | null} The field with text that has not been entered yet. */
  let typing = null;
  const show = () => {
    const options = model.history.present?.options ?? USUAL_OPTIONS;
    for (const field of fields.filter((each) => each !== typing)) {
      field.value = `${options[field.name] ?? DEFAULTS[field.name]}`;
    }
    byId("oranges-hex").hidden = options.neighbors !== 6;
    byId("oranges-units").hidden = !model.history.present?.georeference;
    // Unfold "More options" if one of them is set, so that it cannot apply unseen.
    if (Object.keys(options).some((name) => name in DEFAULTS)) {
      byId("oranges-more", HTMLDetailsElement).open = true;
    }
  };
  model.history.onChange(show);

  form.onsubmit = (event) => event.preventDefault();
  form.oninput = ({ target }) => (typing = target);
  form.onchange = () => {
    typing = null;
    const typed = fields.map(({ name, value }) => [name, asOption(value || `${DEFAULTS[name]}`)]);
    const options = withoutDefaults(Object.fromEntries(typed));
    if (options.neighbors !== 6) delete options.hex;
    // An option reaches the address before any request is checked, so look for the token here.
    const isSecret = fields.some((field) => field.type === "text" && holdsToken(field.value));
    if (isSecret) tasks.say({ text: TOKEN_HELD, isProblem: true });
    else model.edit((field) => ({ ...field, options }));
    show();
  };
}

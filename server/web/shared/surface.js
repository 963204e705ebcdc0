/** A canvas that stays sharp at its size, and is painted at most once a frame. */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SHIFT_STEPS = 10;

/** @param {WeakRef<Surface>} surface Weak, so that a canvas that leaves the page can be freed. */
function repaintWithTheme(surface) {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.addEventListener("change", () => surface.deref()?.repaint());
}

export class Surface {
  #paint;
  #due = false;
  /** In CSS pixels. Both stay as they were while the canvas is hidden. */
  width = 1;
  height = 1;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} paint Draws on `context`, in CSS pixels.
   * @param {() => void} [onResize]
   */
  constructor(canvas, paint, onResize) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#paint = paint;
    this.#measure();
    new ResizeObserver(() => {
      this.#measure();
      this.#paintNow();
      onResize?.();
    }).observe(canvas);
    repaintWithTheme(new WeakRef(this));
    canvas.onfocus = canvas.onblur = () => this.repaint();
  }

  repaint() {
    if (!this.#due) requestAnimationFrame(() => this.#paintNow());
    this.#due = true;
  }

  /** @param {string} name The name of a colour in theme.css. */
  colour(name) {
    return getComputedStyle(this.canvas).getPropertyValue(`--${name}`).trim();
  }

  /**
   * The nearest edge of a device pixel.
   * @param {number} position
   */
  snap(position) {
    return Math.round(position * devicePixelRatio) / devicePixelRatio;
  }

  /** Scrolls the board into view. On a phone, the button that changed it may be far below. */
  reveal() {
    this.canvas.scrollIntoView({ block: "nearest" });
  }

  get hasKeyboard() {
    return this.canvas.matches(":focus-visible");
  }

  /**
   * @param {(dx: number, dy: number) => void} move For the arrows, which go further with Shift.
   * @param {Record<string, () => void>} actions By the key's name, in lower case.
   */
  onKeys(move, actions) {
    this.canvas.onkeydown = (event) => {
      const [arrow, action] = [ARROWS[event.key], actions[event.key.toLowerCase()]];
      if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || action)) return;
      event.preventDefault();
      const steps = event.shiftKey ? SHIFT_STEPS : 1;
      if (arrow) move(arrow[0] * steps, arrow[1] * steps);
      else action();
      this.repaint();
    };
  }

  #measure() {
    this.width = this.canvas.clientWidth || this.width;
    this.height = this.canvas.clientHeight || this.height;
  }

  #paintNow() {
    this.#due = false;
    const { canvas, context } = this;
    const [width, height] = [this.width, this.height].map((n) => Math.round(n * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    context.restore(); // To the state before the last painting.
    context.save();
    context.clearRect(0, 0, width, height);
    context.scale(devicePixelRatio, devicePixelRatio);
    this.#paint();
  }
}

/**
 * Points from `from` to `to`, no more than `gap` apart, so that a quick drag leaves no holes.
 * @param {DOMPoint} from
 * @param {DOMPoint} to
 * @param {number} gap
 */
export function* pointsAlong(from, to, gap) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const steps = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy)) / gap);
  for (let i = 1; i <= steps; i++) {
    yield new DOMPoint(from.x + (dx * i) / steps, from.y + (dy * i) / steps);
  }
}

/** @param {MouseEvent} event */
export function pointOf(event) {
  return new DOMPoint(event.offsetX, event.offsetY);
}

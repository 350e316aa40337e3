import { hold } from '../held.js';

/** How far each of x, y and the angle can go either way, and the least change that is worth a repaint. */
const AXES = [
  { reach: 1e5, grain: 0.01, keyframe: (to: number) => ({ translate: `${to}px 0` }) },
  { reach: 1e5, grain: 0.01, keyframe: (to: number) => ({ translate: `0 ${to}px` }) },
  { reach: 2 * Math.PI, grain: 1e-4, keyframe: (to: number) => ({ rotate: `${to}rad` }) },
];

/** ms. So long that no rounding of times shows. */
const DURATION = 2e8;

/**
 * Moves an element from its place in the layout, by three held animations whose times are x, y and the angle. Seeking
 * is quicker than writing a style. They add to the element's own `translate` and `rotate`, so those and its hover
 * effects go on working. An `offset-path` or a `transform` would come after its `scale`, which would multiply them.
 */
export class Offset {
  readonly #animations: (Animation | undefined)[] = [];
  readonly #values = [0, 0, 0];

  constructor(private readonly element: Element) {}

  set(x: number, y: number, angle: number): void {
    this.#seek(0, x);
    this.#seek(1, y);
    this.#seek(2, angle % (2 * Math.PI));
  }

  /** The newest animation of a property has the last word, so after one of the page's these are made anew. */
  renew(): void {
    const [x, y, angle] = this.#values;
    this.stop();
    this.set(x, y, angle);
  }

  stop(): void {
    for (const animation of this.#animations.splice(0)) animation?.cancel();
    this.#values.fill(0);
  }

  #seek(axis: number, value: number): void {
    if (Math.abs(value - this.#values[axis]) < AXES[axis].grain) return;
    const { reach, keyframe } = AXES[axis];
    this.#values[axis] = value;
    const animation = (this.#animations[axis] ??= hold(this.element, [keyframe(-reach), keyframe(reach)], {
      duration: DURATION,
      composite: 'add',
    }));
    animation.currentTime = (0.5 + value / (2 * reach)) * DURATION;
  }
}

/** How far each of x, y and the angle can go either way, and the least change that is worth a repaint. */
const AXES = [
  { reach: 1e5, grain: 0.01, keyframe: (to: number) => ({ translate: `${to}px 0` }) },
  { reach: 1e5, grain: 0.01, keyframe: (to: number) => ({ translate: `0 ${to}px` }) },
  { reach: 2 * Math.PI, grain: 1e-4, keyframe: (to: number) => ({ rotate: `${to}rad` }) },
];

/** ms. So long that no rounding of times shows. */
const DURATION = 2e8;

/**
 * Moves an element from its place in the layout, by three paused animations whose times are x, y and the angle. They
 * add to the element's own `translate` and `rotate`, so those and its hover effects go on working. Unlike inline styles
 * they start no transition, survive a framework's rendering, and leave nothing behind. Seeking is also quicker.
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

  stop(): void {
    for (const animation of this.#animations.splice(0)) animation?.cancel();
  }

  #seek(axis: number, value: number): void {
    const { reach, grain } = AXES[axis];
    if (Math.abs(value - this.#values[axis]) < grain) return;
    this.#values[axis] = value;
    (this.#animations[axis] ??= this.#animate(axis)).currentTime = (0.5 + value / (2 * reach)) * DURATION;
  }

  #animate(axis: number): Animation {
    const { reach, keyframe } = AXES[axis];
    const timing = { duration: DURATION, fill: 'both', composite: 'add' } as const;
    const animation = new Animation(
      new KeyframeEffect(this.element, [keyframe(-reach), keyframe(reach)], timing),
      this.element.ownerDocument.timeline,
    );
    animation.pause();
    return animation;
  }
}

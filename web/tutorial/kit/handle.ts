// A thing to move by mouse, touch or arrow keys. It is HTML over the drawing, so that it takes focus everywhere and a
// finger scrolls the page from anywhere else.

import type { Vec } from 'circlide';
import { create } from './dom.js';
import type { View } from './pen.js';
import { decimal } from './readout.js';
import { minus, plus, roundTo, scaled, vec } from './vector.js';

export type HandleOptions = {
  name: string;
  at: () => Vec;
  move: (to: Vec, by: 'pointer' | 'key') => void;
  /** How far from `at` it can be grabbed, in the figure's units. */
  radius?: () => number;
  /** How far an arrow key moves it. */
  step?: number;
  /** Where the steps are counted from. */
  origin?: () => Vec;
};

/** Half the size of a fingertip, in pixels. */
const LEAST_RADIUS = 22;

const arrows: Record<string, Vec | undefined> = {
  ArrowLeft: vec(-1, 0),
  ArrowRight: vec(1, 0),
  ArrowUp: vec(0, -1),
  ArrowDown: vec(0, 1),
};

/** Where a pointer is, in the units of the figure that `parent` shows. */
export function pointerIn(parent: Element, view: View, event: MouseEvent): Vec {
  const pixels = minus(vec(event.clientX, event.clientY), parent.getBoundingClientRect());
  return scaled(minus(pixels, view.origin), 1 / view.unit);
}

/** Returns the way to put the handle where its thing now is. */
export function addHandle(parent: HTMLElement, view: View, options: HandleOptions): () => void {
  const { name, at, move, radius, step = 0.5, origin = () => vec(0, 0) } = options;
  const element = parent.appendChild(create('div', 'handle'));
  element.tabIndex = 0;
  element.dataset.handle = name;
  // This role makes a screen reader pass the arrow keys on.
  element.setAttribute('role', 'application');
  element.setAttribute('aria-roledescription', 'movable point');
  let grip: { pointerId: number; offset: Vec } | undefined;

  element.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    grip = { pointerId: event.pointerId, offset: minus(at(), pointerIn(parent, view, event)) };
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener('pointermove', (event) => {
    if (grip?.pointerId === event.pointerId) move(plus(pointerIn(parent, view, event), grip.offset), 'pointer');
  });
  for (const type of ['pointerup', 'pointercancel']) element.addEventListener(type, () => (grip = undefined));

  element.addEventListener('keydown', (event) => {
    const way = arrows[event.key];
    if (!way || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    // Goes to the next multiple of the step, so that keys lead back to round numbers.
    const next = (value: number, sign: number) => (sign ? roundTo(value + sign * step * 0.51, step) : value);
    const { x, y } = minus(at(), origin());
    move(plus(origin(), vec(next(x, way.x), next(y, way.y))), 'key');
  });

  return () => {
    const centre = plus(view.origin, at(), view.unit);
    const reach = Math.max(LEAST_RADIUS, (radius?.() ?? 0) * view.unit);
    const [left, top, size] = [centre.x - reach, centre.y - reach, 2 * reach].map((length) => `${length}px`);
    Object.assign(element.style, { left, top, width: size, height: size });
    element.setAttribute('aria-label', `${name}, at ${decimal(at().x)}, ${decimal(at().y)}. Arrow keys move it.`);
  };
}

import type { Vec } from 'circlide';
import { find } from './dom.js';
import { addHandle, pointerIn, type HandleOptions } from './handle.js';
import { Pen, svgElement, type View } from './pen.js';
import { keptIn, vec, type Box } from './vector.js';

export interface Stage {
  readonly element: HTMLElement;
  readonly area: Box;
  redraw(): void;
  /** Adds something to move. It is kept in the area, and the stage is redrawn after each move. */
  handle(options: HandleOptions): void;
  /** The point of the area that is nearest to a pointer. */
  pointAt(event: MouseEvent): Vec;
}

export const usualArea: Box = { x: 0, y: 0, width: 16, height: 11 };

/** Keeps a handle's knob clear of the edge, in the figure's units. */
const INSET = 0.5;

/**
 * Fits `area` into a figure's `.stage`, and calls `draw` whenever a handle, an input or the size changes.
 * The first call comes after the caller has returned.
 */
export function createStage(figure: HTMLElement, area: Box, draw: (pen: Pen) => void): Stage {
  const element = find(figure, '.stage');
  const svg = element.appendChild(svgElement('svg', { 'aria-hidden': 'true' }));
  const view: View = { unit: 1, origin: vec(0, 0), width: 0, height: 0 };
  const handles: { at: () => Vec; place: () => void }[] = [];
  element.style.setProperty('--proportion', String(area.height / area.width));

  function redraw(): void {
    draw(
      new Pen(
        svg,
        view,
        handles.map(({ at }) => at()),
      ),
    );
    for (const { place } of handles) place();
  }

  function fit(): void {
    const { width, height } = element.getBoundingClientRect();
    const unit = Math.min(width / area.width, height / area.height) || 1;
    const origin = vec(width / 2 - (area.x + area.width / 2) * unit, height / 2 - (area.y + area.height / 2) * unit);
    Object.assign(view, { unit, origin, width, height });
    // The squared paper behind the drawing is a CSS background.
    for (const [name, pixels] of Object.entries({ unit, 'origin-x': origin.x, 'origin-y': origin.y })) {
      element.style.setProperty(`--${name}`, `${pixels}px`);
    }
    redraw();
  }

  queueMicrotask(fit);
  // A frame later, because redrawing writes text that can change the size again.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(element);
  figure.addEventListener('input', redraw);

  return {
    element,
    area,
    redraw,
    pointAt: (event) => keptIn(pointerIn(element, view, event), area, INSET),
    handle(options) {
      const move: HandleOptions['move'] = (to, by) => {
        options.move(keptIn(to, area, INSET), by);
        redraw();
      };
      handles.push({ at: options.at, place: addHandle(element, view, { ...options, move }) });
    },
  };
}

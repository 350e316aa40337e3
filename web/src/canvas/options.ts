import { checkBoolean, checkChoice, checkFunction, checkSize, isObject, wrongType } from '../core/check.js';
import { checkBodyFit, checkDragOptions, checkFit, type DragOptions, isElement } from '../dom/hooks.js';
import type { Fit, Targets } from '../dom/index.js';
import type { World } from '../index.js';
import { checkOptions } from '../world/option-names.js';

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

export type AnimateOptions = DragOptions & {
  /** Runs before each step, with the seconds that the step will simulate. */
  update?: (seconds: number) => void;
  /** Replaces the built-in drawing. The context is cleared, and scaled to CSS pixels. */
  draw?: (context: CanvasRenderingContext2D, world: World) => void;
  /** Lets the mouse, fingers and pens push balls. */
  pointer?: { radius: number };
  /** Page elements that balls land on, as `track` takes them. */
  obstacles?: Targets;
  /** Page elements that fall, as `attach` takes them. */
  bodies?: Targets;
  /** What of those is solid, as the `fit` of `attach`. */
  bodyFit?: Fit;
  /** With `'page'`, the world's coordinates and default bounds are the document's, and the canvas is a window on them. */
  space?: 'canvas' | 'page';
  /** What of the obstacles is solid: `'box'` by default. */
  fit?: Fit;
  /** Makes the canvas the world's bounds until `stop`. True by default if the world has none. */
  bounds?: boolean;
  /** `'auto'`, the default, is WebGL2 where there is one and `draw` is not given. */
  renderer?: 'auto' | '2d' | 'webgl';
  /** Outlines the obstacles, the bounds, the rigid bodies and the elements that fall. */
  debug?: boolean;
};

/** Undefined for an `OffscreenCanvas`. */
export function checkCanvas(canvas: Canvas): HTMLCanvasElement | undefined {
  if (typeof canvas?.getContext !== 'function')
    throw wrongType('canvas', 'a <canvas> element or an OffscreenCanvas', canvas);
  return isElement(canvas) ? canvas : undefined;
}

/** A checked copy. Elements are checked when they are looked up. */
export function checkAnimateOptions(options: AnimateOptions | undefined, onPage: boolean): AnimateOptions {
  const { update, draw, pointer, obstacles, bodies, drag, space, fit, bounds, renderer, debug } = checkOptions(
    options,
    'options',
  );
  if (update !== undefined) checkFunction(update, 'options.update');
  if (draw !== undefined) checkFunction(draw, 'options.draw');
  if (bounds !== undefined) checkBoolean(bounds, 'options.bounds');
  if (debug !== undefined) checkBoolean(debug, 'options.debug');
  if (pointer !== undefined) {
    if (!isObject(pointer)) throw wrongType('options.pointer', 'an object such as { radius: 40 }', pointer);
    checkSize(pointer.radius, 'options.pointer.radius');
  }
  const dragging = checkDragOptions(options ?? {});
  const bodyFit = checkBodyFit(options?.bodyFit, 'options.bodyFit');
  const onPageOnly = {
    pointer,
    obstacles,
    bodies,
    drag,
    space: checkChoice(space, 'options.space', ['canvas', 'page']) === 'page',
  };
  for (const [name, value] of Object.entries(onPageOnly)) {
    if (!onPage && value !== undefined && value !== false)
      throw new TypeError(`options.${name} needs a <canvas> on a page, not an OffscreenCanvas`);
  }
  checkFit(fit);
  checkChoice(renderer, 'options.renderer', ['auto', '2d', 'webgl']);
  if (draw && renderer === 'webgl')
    throw new TypeError("options.draw draws in 2D, so options.renderer cannot be 'webgl'");
  return { ...dragging, update, draw, pointer, obstacles, bodies, bodyFit, space, fit, bounds, renderer, debug };
}

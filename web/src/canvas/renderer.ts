import type { Ring } from '../geometry/rings.js';
import type { Rect, World } from '../index.js';
import { create2dRenderer } from './draw-2d.js';
import type { AnimateOptions, Canvas } from './options.js';
import type { Scenery } from './scenery.js';
import { hasRoomFor } from './webgl/context.js';
import { createWebGlRenderer } from './webgl/draw.js';

export interface Renderer {
  /** `shown` is the part of the world that the canvas covers. With no `scenery`, the user's `draw` is called. */
  draw(shown: Rect, scenery: Scenery | undefined, outlines: Ring[]): void;
  /** Clears the canvas and frees what was made for it. It can be animated again. */
  stop(): void;
}

/** A canvas keeps the first kind of context that it is asked for, so `'auto'` takes whichever is still to be had. */
function firstToBeHad(
  canvas: Canvas,
  world: World,
  { draw, renderer }: AnimateOptions,
  redraw: () => void,
): Renderer | undefined {
  const webGl = () => (draw || renderer === '2d' ? undefined : createWebGlRenderer(canvas, world, redraw));
  const flat = () => {
    const context = renderer === 'webgl' ? null : (canvas as HTMLCanvasElement).getContext('2d');
    return context ? create2dRenderer(context, world, draw) : undefined;
  };
  return hasRoomFor(canvas) ? (webGl() ?? flat()) : (flat() ?? webGl());
}

export function createRenderer(canvas: Canvas, world: World, options: AnimateOptions, redraw: () => void): Renderer {
  try {
    const renderer = firstToBeHad(canvas, world, options, redraw);
    if (renderer) return renderer;
  } catch (error) {
    if ((error as Error).name !== 'InvalidStateError') throw error;
    throw new RangeError('canvas has been transferred: animate the OffscreenCanvas instead, where it now is', {
      cause: error,
    });
  }
  throw new RangeError(
    options.renderer === 'webgl'
      ? "options.renderer is 'webgl', but the browser has no WebGL2 or the canvas already has another kind of context"
      : 'canvas already has a context that is not 2D; use a new canvas',
  );
}

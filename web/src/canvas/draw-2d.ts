import type { World } from '../index.js';
import type { AnimateOptions } from './options.js';
import { OUTLINE_COLOR, palette, setFill } from './palette.js';
import type { Renderer } from './renderer.js';

export function create2dRenderer(
  context: CanvasRenderingContext2D,
  world: World,
  draw: AnimateOptions['draw'],
): Renderer {
  const { canvas } = context;
  const colorsOf = palette(world, (color) => setFill(context, color));

  function drawBalls(): void {
    const colors = colorsOf();
    const { x, y, radius, count } = world.balls;
    // One path a ball: browsers draw a lone circle far faster than a path of thousands.
    for (let index = 0; index < count; index++) {
      if (colors[index] !== colors[index - 1]) context.fillStyle = colors[index];
      context.beginPath();
      context.arc(x[index], y[index], Math.abs(radius[index]), 0, 2 * Math.PI);
      context.fill();
    }
  }

  /** Paints a canvas of this size in CSS pixels, and leaves the context's state as it was. */
  function scaled(width: number, height: number, paint: () => void): void {
    context.save();
    context.setTransform(canvas.width / width, 0, 0, canvas.height / height, 0, 0);
    context.beginPath();
    try {
      paint();
    } finally {
      context.restore();
    }
  }

  const clear = (): void => scaled(1, 1, () => context.clearRect(0, 0, 1, 1));

  return {
    stop: clear,
    draw({ width, height }, outlines) {
      clear();
      scaled(width, height, () => (draw ?? drawBalls)(context, world));
      if (!outlines.length) return;
      scaled(width, height, () => {
        for (const ring of outlines) {
          [...ring, ring[0]].forEach(({ x, y }, index) => context[index ? 'lineTo' : 'moveTo'](x, y));
        }
        Object.assign(context, { strokeStyle: OUTLINE_COLOR, lineWidth: 1.5, lineJoin: 'round' }).stroke();
      });
    },
  };
}

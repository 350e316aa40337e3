import type { Ring } from '../geometry/rings.js';
import type { Rect, World } from '../index.js';
import { LINE_WIDTH, OUTLINE_COLOR, palette, setFill, SPRING_COLOR } from './colors.js';
import { isReady } from './images.js';
import type { AnimateOptions } from './options.js';
import type { Renderer } from './renderer.js';
import { type Flock, linesOf, type Scenery } from './scenery.js';

/** Makes the rings the context's path. */
export function trace(context: CanvasRenderingContext2D, rings: Ring[]): void {
  context.beginPath();
  for (const ring of rings) [...ring, ring[0]].forEach(({ x, y }, index) => context[index ? 'lineTo' : 'moveTo'](x, y));
}

export function create2dRenderer(
  context: CanvasRenderingContext2D,
  world: World,
  draw: AnimateOptions['draw'],
): Renderer {
  const { canvas } = context;
  const fillOf = palette((color) => setFill(context, color));
  /** From the world to the canvas's pixels: the scale and the shift. */
  let [scaleX, scaleY, shiftX, shiftY] = [1, 1, 0, 0];

  /** Puts the origin at a point of the world, and turns the axes. */
  function place(x = 0, y = 0, angle = 0): void {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    context.setTransform(
      scaleX * cos,
      scaleY * sin,
      0 - scaleX * sin,
      scaleY * cos,
      scaleX * x + shiftX,
      scaleY * y + shiftY,
    );
  }

  function drawFlock({ image, indices, colors }: Flock): void {
    const { x, y, radius, angle } = world.balls;
    if (image && isReady(image)) {
      for (const ball of indices) {
        place(x[ball], y[ball], angle[ball]);
        context.drawImage(image, -radius[ball], -radius[ball], 2 * radius[ball], 2 * radius[ball]);
      }
      return place();
    }
    // One path a ball: browsers draw a lone circle far faster than a path of thousands.
    indices.forEach((ball, index) => {
      if (colors[index] !== colors[index - 1]) context.fillStyle = fillOf(colors[index]);
      context.beginPath();
      context.arc(x[ball], y[ball], Math.abs(radius[ball]), 0, 2 * Math.PI);
      context.fill();
    });
  }

  function drawLines(rings: Ring[], strokeStyle: string): void {
    if (!rings.length) return;
    trace(context, rings);
    Object.assign(context, { strokeStyle, lineWidth: LINE_WIDTH, lineJoin: 'round' }).stroke();
  }

  function drawScenery({ flocks, rigidBodies, springs }: Scenery): void {
    drawLines(linesOf(springs), SPRING_COLOR);
    flocks.forEach(drawFlock);
    for (const {
      body,
      silhouette: { rings, box },
      color,
      image,
    } of rigidBodies) {
      place(body.x, body.y, body.angle);
      if (image && isReady(image)) {
        context.drawImage(image, box.x, box.y, box.width, box.height);
      } else {
        context.fillStyle = fillOf(color);
        trace(context, rings);
        context.fill();
      }
    }
  }

  /** Paints on a canvas that shows this part of the world, and leaves the context's state as it was. */
  function showing({ x, y, width, height }: Rect, paint: () => void): void {
    [scaleX, scaleY] = [canvas.width / width, canvas.height / height];
    [shiftX, shiftY] = [0 - x * scaleX, 0 - y * scaleY];
    context.save();
    place();
    context.beginPath();
    try {
      paint();
    } finally {
      context.restore();
    }
  }

  const clear = (): void => showing({ x: 0, y: 0, width: 1, height: 1 }, () => context.clearRect(0, 0, 1, 1));

  return {
    stop: clear,
    draw(shown, scenery, outlines) {
      clear();
      showing(shown, () => (scenery ? drawScenery(scenery) : draw?.(context, world)));
      showing(shown, () => drawLines(outlines, OUTLINE_COLOR));
    },
  };
}

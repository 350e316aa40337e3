import type { Ring } from '../geometry/rings.js';
import type { Rect, World } from '../index.js';
import { LINE_WIDTH, OUTLINE_COLOR, palette, setFill } from './colors.js';
import { isReady } from './images.js';
import type { AnimateOptions } from './options.js';
import type { Renderer } from './renderer.js';
import type { Flock, Links, Scenery, Silhouette, Solid } from './scenery.js';

/** Makes the rings the context's path. */
function trace(context: CanvasRenderingContext2D, rings: Ring[]): void {
  context.beginPath();
  for (const ring of rings) [...ring, ring[0]].forEach(({ x, y }, index) => context[index ? 'lineTo' : 'moveTo'](x, y));
}

function stroke(context: CanvasRenderingContext2D, rings: Ring[], strokeStyle: string): void {
  if (!rings.length) return;
  trace(context, rings);
  Object.assign(context, { strokeStyle, lineWidth: LINE_WIDTH, lineJoin: 'round' }).stroke();
}

/** `fill` must be a colour as the canvas spells it. */
export function paint(context: CanvasRenderingContext2D, { rings, lines }: Silhouette, fill: string): void {
  context.fillStyle = fill;
  trace(context, rings);
  context.fill();
  stroke(context, lines, fill);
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

  function drawSolid(solid: Solid): void {
    const { silhouette, color, image } = solid;
    const [{ x, y, angle }, { box }] = [solid.place(), silhouette];
    place(x, y, angle);
    if (image && isReady(image)) context.drawImage(image, box.x, box.y, box.width, box.height);
    else paint(context, silhouette, fillOf(color));
  }

  function drawLinks(links: Links[]): void {
    place();
    for (const group of links) stroke(context, group.lines(), fillOf(group.color));
  }

  function drawScenery({ obstacles, springs, flocks, rigidBodies, joints }: Scenery): void {
    obstacles.forEach(drawSolid);
    drawLinks(springs);
    flocks.forEach(drawFlock);
    rigidBodies.forEach(drawSolid);
    drawLinks(joints);
  }

  /** Paints on a canvas that shows this part of the world, and leaves the context's state as it was. */
  function showing({ x, y, width, height }: Rect, work: () => void): void {
    [scaleX, scaleY] = [canvas.width / width, canvas.height / height];
    [shiftX, shiftY] = [0 - x * scaleX, 0 - y * scaleY];
    context.save();
    place();
    context.beginPath();
    try {
      work();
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
      showing(shown, () => stroke(context, outlines, OUTLINE_COLOR));
    },
  };
}

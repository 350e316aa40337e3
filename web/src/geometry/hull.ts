import type { Shape } from '../shapes/types.js';
import { FLATNESS, type Ring, simplify } from './rings.js';
import { ringsOf } from './shape-rings.js';

/** Half of the convex hull of points that are sorted along a line (Andrew's monotone chain), without its last point. */
function chainOf(points: Ring): Ring {
  const chain: Ring = [];
  for (const { x, y } of points) {
    while (chain.length > 1) {
      const [a, b] = chain.slice(-2);
      if ((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x) > 1e-6) break;
      chain.pop();
    }
    chain.push({ x, y });
  }
  return chain.slice(0, -1);
}

/** The convex hull of a measured shape, unless it has no area. A circle or a box stays exact. */
export function convexOf(shape: Shape): Shape | undefined {
  if (!('length' in shape) && !('points' in shape)) return shape;
  const sorted = ringsOf(shape)
    .flat()
    .sort((a, b) => a.x - b.x || a.y - b.y);
  const points = simplify([...chainOf(sorted), ...chainOf(sorted.reverse())], FLATNESS);
  return points.length > 2 ? { points } : undefined;
}

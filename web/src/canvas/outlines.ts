import { boundsOf } from '../geometry/figure.js';
import type { Ring } from '../geometry/rings.js';
import { ringsOf } from '../geometry/shape-rings.js';
import type { Rect, Walls, World } from '../index.js';

/** The walls that stand, as lines where they do not close a ring. */
function wallRings(bounds: Rect, walls: Walls): Ring[] {
  const rings = ringsOf(bounds);
  const standing = [walls.top, walls.right, walls.bottom, walls.left];
  if (!standing.includes(false)) return rings;
  const [top, right, bottom, left] = boundsOf(rings);
  const corner = (index: number) => ({ x: index % 3 ? right : left, y: index > 1 ? bottom : top });
  return standing.flatMap((stands, side) => (stands ? [[corner(side), corner((side + 1) % 4)]] : []));
}

/** The outlines of the obstacles and walls, and of the bodies that are rigid or stand for an element. */
export function outlinesOf({ obstacles, rigidBodies, balls, bounds, walls }: World): Ring[] {
  const circles = [...balls].filter(({ element }) => element).map(({ x, y, radius }) => ({ x, y, radius }));
  const shapes = [...[...obstacles, ...rigidBodies].map(({ shape }) => shape), ...circles];
  return shapes.flatMap((shape) => ringsOf(shape)).concat(bounds ? wallRings(bounds, walls) : []);
}

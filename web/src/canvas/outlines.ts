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

/** The outlines of what balls can hit. */
export const outlinesOf = ({ obstacles, bounds, walls }: World): Ring[] =>
  [...obstacles].flatMap(({ shape }) => ringsOf(shape)).concat(bounds ? wallRings(bounds, walls) : []);

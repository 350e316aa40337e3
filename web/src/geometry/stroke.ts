import type { Subpath } from './path-data.js';
import { arc, type Ring } from './rings.js';

export type Pen = { radius: number; cap: string; join: string; miterLimit: number; tolerance: number };

/**
 * Rings whose non-zero fill is the stroke of a subpath. The outline goes out along one side and back along the other.
 * On the inside of a sharp bend it passes through the bend's own point, so that it winds one way round every piece.
 */
export function strokeRings({ points, closed }: Subpath, { radius, cap, join, miterLimit, tolerance }: Pen): Ring[] {
  if (points.length < 2) return [];
  const path = points.filter((point, index) => {
    const next = points[index + 1] ?? (closed ? points[0] : undefined);
    return !next || Math.hypot(next.x - point.x, next.y - point.y) > tolerance / 100;
  });
  if (path.length < 2) {
    // A line of no length still has caps.
    const [{ x, y }] = points;
    path.splice(0, 1, { x, y }, { x: x + tolerance, y });
    closed = false;
  }
  const back = [...path].reverse();
  const loops = closed ? [path, back] : [[...path, ...back.slice(1, -1)]];

  return loops.map((loop) =>
    loop.flatMap(({ x, y }, index) => {
      const before = loop[(index || loop.length) - 1];
      const after = loop[(index + 1) % loop.length];
      const isEnd = !closed && index % (path.length - 1) === 0;
      const normal = Math.atan2(y - before.y, x - before.x) - Math.PI / 2;
      const change = Math.atan2(after.y - y, after.x - x) - Math.PI / 2 - normal;
      // Doubling back, as at an end, is an outer bend on both sides.
      const turn = Math.cos(change) < 1e-12 - 1 ? Math.PI : Math.atan2(Math.sin(change), Math.cos(change));
      const at = (part: number, reach = 1) => ({
        x: x + radius * reach * Math.cos(normal + turn * part),
        y: y + radius * reach * Math.sin(normal + turn * part),
      });
      const style = isEnd ? cap : join;
      const miter = 1 / Math.cos(turn / 2);
      // Along a curve one point will do. Passing through every bend would make crossings by the thousand.
      const shorter = Math.min(Math.hypot(x - before.x, y - before.y), Math.hypot(after.x - x, after.y - y));
      if (turn < 0 ? radius * Math.tan(-turn / 2) <= shorter / 2 : radius * Math.abs(miter - 1) < tolerance)
        return [at(1 / 2, miter)];
      if (turn < 0) return [at(0), { x, y }, at(1)];
      if (style === 'round') return arc(x, y, { x: radius, y: radius }, normal, turn, tolerance);
      if (style === 'square') return [at(1 / 4, Math.SQRT2), at(3 / 4, Math.SQRT2)];
      return style === 'miter' && miter <= miterLimit ? [at(1 / 2, miter)] : [at(0), at(1)];
    }),
  );
}

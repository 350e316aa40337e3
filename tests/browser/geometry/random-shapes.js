// Seeded shapes of every kind, about 200 px across, near (150, 150). Runs in the page.

import { seeded } from '../../bench/data/random.js';

/** With `oversized`, corner radii may be too large for their rectangle. */
export function randomShapes(seed, oversized) {
  const { between, next } = seeded(seed);
  const list = (least, most, make) => Array.from({ length: Math.floor(between(least, most + 1)) }, (_, i) => make(i));
  const either = (one, other) => (next() < 0.5 ? one : other);
  const angle = () => between(-7, 7);
  const centre = () => ({ x: between(120, 180), y: between(120, 180) });

  function box() {
    const { x, y } = centre();
    const [width, height] = [between(40, 240), between(40, 240)];
    return { x: x - width / 2, y: y - height / 2, width, height };
  }

  function rounded(rect, leastRadii) {
    const most = oversized ? 120 : Math.min(Math.abs(rect.width), Math.abs(rect.height)) / 2;
    const corner = () => either(between(0, most), { x: between(0, most), y: between(0, most) });
    return { ...rect, cornerRadius: next() < 0.2 ? corner() : list(leastRadii, 4, corner) };
  }

  function flipped({ x, y, width, height }) {
    const [acrossX, acrossY] = either([true, false], [either(true, false), true]);
    return {
      ...(acrossX ? { x: x + width, width: -width } : { x, width }),
      ...(acrossY ? { y: y + height, height: -height } : { y, height }),
    };
  }

  /** A ring around (x, y) in either winding, which never crosses itself. */
  function star(near, far, x = 0, y = 0) {
    const count = Math.floor(between(6, 30));
    const points = Array.from({ length: count }, (_, i) => {
      const [turn, distance] = [(2 * Math.PI * (i + next() / 2)) / count, between(near, far)];
      return { x: x + distance * Math.cos(turn), y: y + distance * Math.sin(turn) };
    });
    return either(points, points.toReversed());
  }

  const kinds = {
    circle: () => ({ ...centre(), radius: between(30, 130) }),
    rectangle: () => either(box(), flipped(box())),
    'turned rectangle': () => ({ ...box(), angle: angle() }),
    'rounded rectangle': () => rounded(box(), 1),
    'turned, rounded rectangle': () => rounded({ ...box(), angle: angle() }, 4),
    'flipped, rounded rectangle': () => rounded(flipped(box()), 4),
    ellipse: () => ({ ...centre(), radiusX: between(10, 140), radiusY: between(40, 140), angle: either(0, angle()) }),
    capsule: () => ({
      x1: between(0, 300),
      y1: 60,
      x2: between(0, 300),
      y2: between(60, 240),
      radius: between(15, 60),
    }),
    'convex polygon': () => ({ ...centre(), angle: angle(), points: star(110, 110) }),
    'concave polygon': () => ({ ...centre(), angle: angle(), points: star(20, 140) }),
    'polygon with holes': () => ({
      ...centre(),
      angle: angle(),
      points: star(120, 150),
      holes: [star(15, 35, -40, 0), star(15, 35, 40, 0)],
    }),
    'self-crossing polygon': () => ({ points: list(5, 14, () => [between(0, 300), between(0, 300)]) }),
    // Whole numbers give repeated points, and edges that lie along each other.
    'self-crossing polygon on a lattice': () => ({
      points: list(6, 14, () => [0, 1].map(() => 75 * Math.floor(between(0, 5)))),
    }),
    group: () => [kinds['concave polygon'](), [kinds.ellipse(), kinds.capsule()]],
  };
  return kinds;
}

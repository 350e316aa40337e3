// Seeded shapes of every kind, about 200 px across, near (150, 150). Runs in the page.

import { seeded } from '../../bench/data/random.js';

export function randomShapes(seed) {
  const { between, next } = seeded(seed);
  const list = (least, most, make) => Array.from({ length: Math.floor(between(least, most + 1)) }, (_, i) => make(i));
  const either = (one, other) => (next() < 0.5 ? one : other);
  const angle = () => between(-7, 7);
  const centre = () => ({ x: between(120, 180), y: between(120, 180) });
  const corner = () => either(between(0, 120), { x: between(0, 120), y: between(0, 120) });

  function box() {
    const { x, y } = centre();
    const [width, height] = [between(40, 240), between(40, 240)];
    return { x: x - width / 2, y: y - height / 2, width, height };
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
    'rounded rectangle': () => ({ ...box(), cornerRadius: either(corner(), list(1, 4, corner)) }),
    'turned, rounded rectangle': () => ({ ...box(), angle: angle(), cornerRadius: list(4, 4, corner) }),
    'flipped, rounded rectangle': () => ({ ...flipped(box()), cornerRadius: list(4, 4, corner) }),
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

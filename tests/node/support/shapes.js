// Random shapes, and a slow model of them that shares nothing with the core: every shape is flattened into fine rings.

import { times } from './random.js';

const turn = (x, y, angle) => [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];

function star(random, count, low, high) {
  const points = times(count, (i) =>
    turn(random.between(low, high), 0, ((i + random.between(0, 0.5)) / count) * 2 * Math.PI),
  );
  return random.next() < 0.5 ? points : points.reverse();
}

const at = (random) => ({ x: random.between(-40, 40), y: random.between(-40, 40) });
const sized = (random) => ({ ...at(random), width: random.between(-60, 60), height: random.between(-60, 60) });
const corner = (random) =>
  random.pick([0, random.between(0, 40), { x: random.between(1, 40), y: random.between(1, 40) }]);

export const convexMakers = {
  circle: (random) => ({ ...at(random), radius: random.between(0, 30) }),
  rect: sized,
  turned: (random) => ({ ...sized(random), angle: random.between(-7, 7) }),
  rounded: (random) => ({
    ...sized(random),
    angle: random.pick([0, random.between(-7, 7)]),
    cornerRadius: times(random.whole(1, 4), () => corner(random)),
  }),
  ellipse: (random) => ({
    ...at(random),
    radiusX: random.between(1, 40),
    radiusY: random.between(1, 40),
    angle: random.between(-7, 7),
  }),
  capsule: (random) => {
    const [from, to] = [at(random), at(random)];
    return { x1: from.x, y1: from.y, x2: to.x, y2: to.y, radius: random.between(0.5, 15) };
  },
  convex: (random) => ({
    points: star(random, random.whole(3, 20), 25, 25),
    ...at(random),
    angle: random.between(-7, 7),
  }),
};

export const makers = {
  ...convexMakers,
  concave: (random) => ({ points: star(random, random.whole(5, 40), 10, 50), ...at(random) }),
  holed: (random) => ({ points: star(random, 9, 35, 60), holes: [star(random, 6, 10, 45)], ...at(random) }),
  tangled: (random) => ({ points: times(random.whole(4, 9), () => at(random)) }),
  group: (random) => times(random.whole(1, 4), () => random.pick(Object.values(makers).slice(0, -1))(random)),
};

/** Moves a shape, after turning it about the origin. */
export function moved(shape, dx, dy, angle = 0) {
  if (Array.isArray(shape)) return shape.map((part) => moved(part, dx, dy, angle));
  const place = (x, y) => turn(x, y, angle).map((value, axis) => value + (axis ? dy : dx));
  if ('x1' in shape) {
    const [[x1, y1], [x2, y2]] = [place(shape.x1, shape.y1), place(shape.x2, shape.y2)];
    return { ...shape, x1, y1, x2, y2 };
  }
  const [halfX, halfY] = [(shape.width ?? 0) / 2, (shape.height ?? 0) / 2];
  const [x, y] = place((shape.x ?? 0) + halfX, (shape.y ?? 0) + halfY);
  return { ...shape, x: x - halfX, y: y - halfY, angle: (shape.angle ?? 0) + angle };
}

const STEPS = 100;
/** How far the flattened rings may be from the true outlines of the random shapes. */
export const FLATTENING = 0.005;

const arc = (x, y, radiusX, radiusY, from, quarters) =>
  times(quarters * STEPS + 1, (i) => {
    const angle = from + (i / STEPS) * (Math.PI / 2);
    return [x + radiusX * Math.cos(angle), y + radiusY * Math.sin(angle)];
  });

function rectRing({ width, height, cornerRadius = 0 }) {
  const [w, h] = [Math.abs(width), Math.abs(height)];
  const [a, b = a, c = a, d = b] = [cornerRadius].flat().map((r) => (typeof r === 'number' ? { x: r, y: r } : r));
  const scale = Math.min(1, w / (a.x + b.x), w / (c.x + d.x), h / (a.y + d.y), h / (b.y + c.y));
  return [c, d, a, b].flatMap((radii, quadrant) => {
    const [rx, ry] = [radii.x * scale, radii.y * scale];
    const [sx, sy] = [quadrant % 3 === 0 ? 1 : -1, quadrant < 2 ? 1 : -1];
    const points =
      rx * ry > 0
        ? arc(sx * (w / 2 - rx), sy * (h / 2 - ry), rx, ry, (quadrant * Math.PI) / 2, 1)
        : [[(sx * w) / 2, (sy * h) / 2]];
    return points.map(([x, y]) => [x * Math.sign(width), y * Math.sign(height)]);
  });
}

/** A list of parts, each a list of rings with the outer one first. */
export function flatten(shape) {
  if (Array.isArray(shape)) return shape.flatMap(flatten);
  if ('x1' in shape) {
    const { x1, y1, x2, y2, radius } = shape;
    const from = Math.atan2(y2 - y1, x2 - x1) + Math.PI / 2;
    return [[[...arc(x1, y1, radius, radius, from, 2), ...arc(x2, y2, radius, radius, from + Math.PI, 2)]]];
  }
  const { x = 0, y = 0, width = 0, height = 0, angle = 0, radius, radiusX = radius, radiusY = radius } = shape;
  let rings;
  if ('points' in shape)
    rings = [shape.points, ...(shape.holes ?? [])].map((ring) => ring.map((p) => [p.x ?? p[0], p.y ?? p[1]]));
  else rings = ['width' in shape ? rectRing(shape) : arc(0, 0, radiusX, radiusY, 0, 4)];
  const place = ([px, py]) => [px + x + width / 2, py + y + height / 2];
  return [rings.map((ring) => ring.map((point) => place(turn(...point, angle))))];
}

const edgesOf = (ring) => ring.map((point, i) => [point, ring[(i + 1) % ring.length]]);

function encloses(ring, x, y) {
  let winding = 0;
  for (let i = 0; i < ring.length; i++) {
    const [a, b] = [ring[i], ring[(i + 1) % ring.length]];
    if (a[1] <= y === b[1] <= y) continue;
    if (a[0] + ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0]) > x) winding += b[1] > a[1] ? 1 : -1;
  }
  return winding !== 0;
}

export const inside = (parts, x, y) =>
  parts.some(([outer, ...holes]) => encloses(outer, x, y) && !holes.some((hole) => encloses(hole, x, y)));

/** Points of the true outline, at most `spacing` apart: those of any ring that have the inside on just one side. */
export function outlinePoints(parts, spacing) {
  return parts
    .flat()
    .flatMap(edgesOf)
    .flatMap(([[ax, ay], [bx, by]]) => {
      const length = Math.hypot(bx - ax, by - ay);
      if (length < 1e-9) return [];
      const [nx, ny] = [((by - ay) / length) * 1e-6, ((ax - bx) / length) * 1e-6];
      const count = Math.ceil(length / spacing);
      return times(count, (i) => [ax + ((bx - ax) * (i + 0.5)) / count, ay + ((by - ay) * (i + 0.5)) / count]).filter(
        ([x, y]) => inside(parts, x + nx, y + ny) !== inside(parts, x - nx, y - ny),
      );
    });
}

/** The signed distance between convex shapes: the best separation over directions, by search. */
export function convexGap(a, b) {
  const [[ringA]] = flatten(a);
  const [[ringB]] = flatten(b);
  const reach = (ring, x, y) => ring.reduce((most, point) => Math.max(most, point[0] * x + point[1] * y), -Infinity);
  const along = (angle) =>
    -reach(ringA, Math.cos(angle), Math.sin(angle)) - reach(ringB, -Math.cos(angle), -Math.sin(angle));
  let candidates = times(90, (i) => (i * Math.PI) / 45);
  for (let step = Math.PI / 45; step > 1e-5; step /= 3) {
    const ranked = candidates.map((angle) => [along(angle), angle]).sort((p, q) => q[0] - p[0]);
    candidates = ranked.slice(0, 12).flatMap(([, angle]) => [angle - step / 3, angle, angle + step / 3]);
  }
  return Math.max(...candidates.map(along));
}

import { gap, World } from 'circlide';
import { times } from './random.js';
import { card, GRAVITY } from './worlds.js';

export const falling = (options) => new World({ gravity: GRAVITY, ...options });
export const speedOf = ({ vx, vy }) => Math.hypot(vx, vy);

/** One of each kind, about 60 px long. */
export const KINDS = {
  box: (at) => card(at, 60, 24),
  card: (at) => card(at, 60, 30, { cornerRadius: 6 }),
  pill: ({ x, y }) => ({ x1: x - 20, y1: y, x2: x + 20, y2: y, radius: 10 }),
  stick: (at) => card(at, 60, 3),
  ellipse: (at) => ({ ...at, radiusX: 30, radiusY: 14 }),
  disc: (at) => ({ ...at, radius: 15 }),
  triangle: (at) => ({
    ...at,
    points: [
      [-30, 12],
      [30, 12],
      [0, -24],
    ],
  }),
  corner: ({ x, y }) => [
    { x: x - 20, y: y - 20, width: 40, height: 10 },
    { x: x - 20, y: y - 20, width: 10, height: 40 },
  ],
};
export const anyKind = (index, at) => Object.values(KINDS)[index % 8](at);

export function deepest(bodies, others = bodies) {
  const depths = bodies.flatMap((a) => others.filter((b) => a !== b).map((b) => -gap(a.shape, b.shape ?? b)));
  return depths.reduce((most, depth) => Math.max(most, depth), 0);
}

export const STAR = {
  points: times(14, (i) => [(i % 2 ? 120 : 260) * Math.cos(i / 2.228), (i % 2 ? 120 : 260) * Math.sin(i / 2.228)]),
};
export const CUP = {
  points: [
    [-150, -400],
    [-140, -400],
    [-140, 60],
    [0, 150],
    [140, 60],
    [140, -400],
    [150, -400],
    [150, 160],
    [-150, 160],
  ],
};

/** Each is 20 px high. */
export const MAKERS = {
  ball: (world, at, options) => world.add({ ...at, radius: 10 }, options),
  box: (world, at, options) => world.addRigidBody(card(at, 20, 20), options),
  pill: (world, at, options) => world.addRigidBody(card(at, 40, 20, { cornerRadius: 10 }), options),
};

// Bodies that bear each other's weight: a stack and a net of rods, beside Box2D at several rates.

import { World } from 'circlide';
import { seeded } from '../data/random.js';
import { box2dWorld } from '../peers/box2d.js';
import { mean, percentile, stepInTurns } from '../support/timing.js';
import { overlapsAmong, shapeOf } from './bodies.js';

/** @typedef {Awaited<ReturnType<typeof box2dWorld>>} Box2d */
/** @typedef {{ x: number, y: number, angle: number }[]} Places */

const ROOM = { width: 1600, height: 1000, gravity: 1000 };
const FRICTION = 0.6;

/**
 * Builds a scene in each library and steps them in turns. Box2D allows contacts an eighth of its substep rate.
 * @param {boolean} peers @param {number} steps @param {(world: World) => Places} ours @param {(world: Box2d) => void} theirs
 */
async function race(peers, steps, ours, theirs) {
  const bounds = { x: 0, y: 0, width: ROOM.width, height: ROOM.height };
  const world = new World({
    gravity: { x: 0, y: ROOM.gravity },
    bounds,
    restitution: 0,
    friction: FRICTION,
    sleep: false,
  });
  const bodies = ours(world);
  const read = () => bodies.map(({ x, y, angle }) => ({ x, y, angle }));
  const runs = [{ name: 'circlide', step: () => world.step(1 / 60), read, free: () => world.dispose() }];
  for (const substeps of peers ? [4, 8, 16] : []) {
    const peer = await box2dWorld(ROOM, FRICTION, { substeps, hertz: (60 * substeps) / 8 });
    theirs(peer);
    runs.push({ name: `box2d3-wasm, ${substeps} substeps`, step: () => peer.step(), read: peer.read, free: peer.free });
  }
  const times = stepInTurns(runs.map(({ step }) => ({ step, steps })));
  const results = runs.map(({ name, read }, run) => ({ name, ms: mean(times[run]), places: read() }));
  for (const { free } of runs) free();
  const value = results[3]?.ms / results[0].ms;
  return { results, speed: { claim: 'times as fast as box2d3-wasm with 16 substeps', value, atLeast: 1 } };
}

/** @type {import('../support/types.js').AsyncScene} */
async function pyramid({ smoke, peers }) {
  const [rows, steps, side] = smoke ? [5, 20, 30] : [30, 300, 30];
  const boxes = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: rows - row }, (_, i) => {
      const [x, y] = [300 + side * (i + row / 2), ROOM.height - side * (row + 0.5)];
      return { x, y, width: side, height: side, cornerRadius: 0, angle: 0 };
    }),
  ).flat();
  const { results, speed } = await race(
    peers,
    steps,
    (world) => boxes.map((box) => world.addRigidBody(shapeOf(box))),
    (world) => boxes.forEach(world.addTag),
  );
  /** @type {[string, number, number, number][]} */
  const table = results.map(({ name, ms, places }) => [
    name,
    ms,
    percentile(overlapsAmong(places.map((place, i) => shapeOf({ ...boxes[i], ...place }))), 0.99),
    Math.max(...places.map(({ x, y }, i) => Math.hypot(x - boxes[i].x, y - boxes[i].y))),
  ]);
  return {
    about: `${boxes.length} boxes of ${side} px stand in ${rows} rows, with friction ${FRICTION} and no sleep, for ${steps} steps.`,
    head: ['', 'ms a step', 'Overlap, 99th percentile (px)', 'Most moved (px)'],
    rows: table,
    targets: [speed, { claim: 'px of overlap at the 99th percentile', value: table[0][2], atMost: 1 }],
  };
}

/** @type {import('../support/types.js').AsyncScene} */
async function net({ smoke, peers }) {
  const [side, steps, pitch] = smoke ? [5, 20, 20] : [30, 180, 20];
  const { between } = seeded(18);
  const knots = Array.from({ length: side * side }, (_, i) => ({
    x: 500 + pitch * (i % side),
    y: 100 + pitch * Math.floor(i / side),
    radius: 4,
    vx: i >= side * (side - 1) ? between(0, 400) : 0,
  }));
  // Each hangs from the knot above, or from a point, and is tied to the one on its left.
  const rods = knots.flatMap(({ x, y }, a) => [
    { a, b: a >= side ? a - side : { x, y: y - pitch } },
    ...(a % side > 0 ? [{ a, b: a - 1 }] : []),
  ]);
  const { results, speed } = await race(
    peers,
    steps,
    (world) => {
      const balls = knots.map((knot) => world.add(knot));
      for (const { a, b } of rods)
        world.addSpring(balls[a], typeof b === 'number' ? balls[b] : b, { frequency: Infinity });
      return balls;
    },
    (world) => {
      for (const { x, y, radius, vx } of knots) world.addCircle(x, y, radius, vx);
      for (const { a, b } of rods) world.addRod(a, b, pitch);
    },
  );
  /** @param {Places} places */
  const stretchOf = (places) =>
    rods.map(({ a, b }) => {
      const end = typeof b === 'number' ? places[b] : b;
      return Math.hypot(places[a].x - end.x, places[a].y - end.y) - pitch;
    });
  return {
    about: `${knots.length} balls hang on ${rods.length.toLocaleString('en')} rods of ${pitch} px and swing, for ${steps} steps. Box2D's joints keep their default stiffness, which its binding cannot change.`,
    head: ['', 'ms a step', 'Longest stretch of a rod (px)'],
    rows: results.map(({ name, ms, places }) => [name, ms, Math.max(...stretchOf(places))]),
    targets: [speed],
  };
}

export const scenes = { pyramid, net };

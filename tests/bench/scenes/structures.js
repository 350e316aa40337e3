// Bodies that bear each other's weight: a stack, a net of rods and a heap of ragdolls, beside Box2D at several rates.

import { World } from 'circlide';
import { RAGDOLL } from '../data/ragdoll.js';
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

/** @type {import('../support/types.js').AsyncScene} */
async function ragdolls({ smoke, peers }) {
  const [count, steps] = smoke ? [2, 20] : [100, 300];
  const { between } = seeded(26);
  const dolls = Array.from({ length: count }, (_, i) => ({
    x: 100 + 120 * (i % 12) + between(0, 2) + 30 * (Math.floor(i / 12) % 2),
    y: 920 - 125 * Math.floor(i / 12),
  }));
  const parts = dolls.flatMap(({ x, y }) =>
    RAGDOLL.map(([dx, dy, width, height]) => ({ x: x + dx, y: y + dy, width, height, cornerRadius: 4, angle: 0 })),
  );
  const hinges = dolls.flatMap(({ x, y }, doll) =>
    RAGDOLL.slice(1).map(([, , , , parent, dx, dy, minAngle, maxAngle], part) => ({
      a: 10 * doll + part + 1,
      b: 10 * doll + parent,
      at: { x: x + dx, y: y + dy },
      minAngle,
      maxAngle,
    })),
  );
  const { results } = await race(
    peers,
    steps,
    (world) => {
      world.walls.top = false;
      const bodies = parts.map((part) => world.addRigidBody(shapeOf(part)));
      for (const { a, b, ...options } of hinges) world.addHinge(bodies[a], bodies[b], options);
      return bodies;
    },
    (world) => {
      parts.forEach(world.addTag);
      for (const { a, b, at, minAngle, maxAngle } of hinges) world.addHinge(a, b, at, minAngle, maxAngle);
    },
  );
  /** @param {Places} places */
  const worstOf = (places) => {
    /** @param {number} part @param {import('circlide').Vec} at */
    const anchorOn = (part, at) => {
      const [{ x, y, angle }, dx, dy] = [places[part], at.x - parts[part].x, at.y - parts[part].y];
      return [x + dx * Math.cos(angle) - dy * Math.sin(angle), y + dx * Math.sin(angle) + dy * Math.cos(angle)];
    };
    const gaps = hinges.map(({ a, b, at }) =>
      Math.hypot(...anchorOn(a, at).map((value, axis) => value - anchorOn(b, at)[axis])),
    );
    const excesses = hinges.map(({ a, b, minAngle, maxAngle }) => {
      const off = places[a].angle - places[b].angle - (minAngle + maxAngle) / 2;
      return Math.abs(Math.atan2(Math.sin(off), Math.cos(off))) - (maxAngle - minAngle) / 2;
    });
    return [Math.max(...gaps), Math.max(...excesses)];
  };
  return {
    about: `${count} ragdolls of 10 parts, on hinges with limits, fall into a heap with no sleep, for ${steps} steps.`,
    head: ['', 'ms a step', 'Widest gap in a hinge (px)', 'Furthest past a limit (rad)'],
    rows: results.map(({ name, ms, places }) => [name, ms, ...worstOf(places)]),
    targets: [
      { claim: 'times the step of box2d3-wasm with 16 substeps', value: results[0].ms / results[3]?.ms, atMost: 1.5 },
    ],
  };
}

export const scenes = { pyramid, net, ragdolls };

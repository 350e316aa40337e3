// Rigid bodies, spin and springs.

import { findPairs, gap, World } from 'circlide';
import Matter from 'matter-js';
import { seeded } from '../data/random.js';
import { pileOf, tagsOf } from '../data/worlds.js';
import { box2dWorld, wallsOf } from '../peers/box2d.js';
import { mean, median, percentile, stepInTurns, time } from '../support/timing.js';
import { timeTable } from './pairs.js';
import { ourPile, quality } from './world.js';

/** @typedef {import('../data/worlds.js').Tag} Tag */
/** @typedef {ReturnType<typeof tagsOf>} Tags */
/** @typedef {{ step: () => void, read: () => { x: number, y: number, angle: number }[], free: () => void }} Tumbler */

const FRICTION = 0.4;

/** @param {Tag} tag */
export const shapeOf = (tag) => ({ ...tag, x: tag.x - tag.width / 2, y: tag.y - tag.height / 2 });

/** @param {Tags} layout */
function tagWorld({ width, height, gravity, tags }, sleep = false) {
  const bounds = { x: 0, y: 0, width, height };
  const world = new World({ gravity: { x: 0, y: gravity }, bounds, restitution: 0, friction: FRICTION, sleep });
  for (const tag of tags) world.addRigidBody(shapeOf(tag));
  return world;
}

/** @param {Tags} layout @param {object} [solver] */
async function box2dTags(layout, solver) {
  const world = await box2dWorld(layout, FRICTION, solver);
  layout.tags.forEach(world.addTag);
  return world;
}

/** @type {Record<string, (layout: Tags) => Tumbler | Promise<Tumbler>>} */
const tumblers = {
  circlide(layout) {
    const world = tagWorld(layout);
    const read = () => Array.from(world.rigidBodies, ({ x, y, angle }) => ({ x, y, angle }));
    return { step: () => world.step(1 / 60), read, free: () => world.dispose() };
  },
  'box2d3-wasm': box2dTags,
  'box2d3-wasm, 8 substeps at 120 Hz': (layout) => box2dTags(layout, { substeps: 8, hertz: 120 }),
  'box2d3-wasm, 16 substeps at 120 Hz': (layout) => box2dTags(layout, { substeps: 16, hertz: 120 }),
  'matter-js'(layout) {
    const { Bodies, Composite, Engine } = Matter;
    const engine = Engine.create({ gravity: { x: 0, y: layout.gravity, scale: 1e-6 } });
    const walls = wallsOf(layout).map(([x, y, w, h]) => Bodies.rectangle(x, y, 2 * w, 2 * h, { isStatic: true }));
    const bodies = layout.tags.map(({ x, y, width, height, cornerRadius, angle }) =>
      Bodies.rectangle(x, y, width, height, {
        chamfer: { radius: cornerRadius },
        angle,
        friction: FRICTION,
        frictionAir: 0,
      }),
    );
    Composite.add(engine.world, [...walls, ...bodies]);
    const read = () => bodies.map(({ position, angle }) => ({ ...position, angle }));
    return { step: () => Engine.update(engine, 1000 / 60), read, free: () => Engine.clear(engine) };
  },
};

/** @param {import('circlide').Shape[]} shapes */
export const overlapsAmong = (shapes) =>
  shapes.flatMap((a, i) => shapes.slice(0, i).map((b) => -gap(a, b))).filter((depth) => depth > 0);

/** @type {import('../support/types.js').AsyncScene} */
async function tags({ smoke, peers }) {
  const [count, from, until, steps] = smoke ? [18, 10, 50, 120] : [300, 60, 300, 720];
  const layout = tagsOf(count);
  const entrants = Object.entries(tumblers).slice(0, peers ? undefined : 1);
  const runs = await Promise.all(entrants.map(async ([name, create]) => ({ name, ...(await create(layout)) })));
  const times = stepInTurns(runs.map(({ step }) => ({ step: () => step(), steps: steps - 60 })));
  const results = runs.map(({ name, step, read, free }, run) => {
    const before = read();
    let moved = 0;
    for (let last = 0; last < 60; last++) {
      step();
      read().forEach(({ x, y }, i) => (moved = Math.max(moved, Math.hypot(x - before[i].x, y - before[i].y))));
    }
    const depths = overlapsAmong(read().map((place, i) => shapeOf({ ...layout.tags[i], ...place })));
    free();
    return { name, ms: median(times[run].slice(from, until)), overlap: percentile(depths, 0.99), moved };
  });
  const [ours] = results;
  const matter = results.find(({ name }) => name === 'matter-js')?.ms ?? NaN;
  return {
    about: `${count} pills and cards fall into a heap, with friction ${FRICTION} and no bounce or sleep, for ${steps} steps.`,
    head: [
      '',
      `ms, median of steps ${from} to ${until}`,
      'Overlap, 99th percentile (px)',
      'Most moved in the last second (px)',
    ],
    rows: results.map(({ name, ms, overlap, moved }) => [name, ms, overlap, moved]),
    targets: [
      { claim: 'times as fast as matter-js', value: matter / ours.ms, atLeast: 7 },
      { claim: 'px of overlap at the 99th percentile', value: ours.overlap, atMost: 1 },
      { claim: 'px moved in the last second', value: ours.moved, atMost: 0.5 },
    ],
  };
}

/** @type {import('../support/types.js').AsyncScene} */
async function rolling({ smoke, peers }) {
  const [count, moving, steps] = smoke ? [330, 20, 60] : [10_000, 120, 600];
  const layout = pileOf(count);
  const runs = [{ name: 'circlide', ...ourPile(layout, { spin: true, friction: FRICTION }) }];
  if (peers) {
    const { addCircle, step, read, free } = await box2dWorld(layout, FRICTION);
    const { x, y, radius } = layout.circles;
    for (let i = 0; i < count; i++) addCircle(x[i], y[i], radius[i]);
    runs.push({ name: 'box2d3-wasm', step: () => step(), read, free });
  }
  const times = stepInTurns(runs.map(({ step }) => ({ step, steps })));
  /** @type {[string, number, number, number][]} */
  const rows = runs.map((run, i) => [
    run.name,
    mean(times[i].slice(0, moving)),
    mean(times[i]),
    quality(run, layout).overlap,
  ]);
  for (const { free } of runs) free();
  return {
    about: `\`pile\` with balls that spin, and friction ${FRICTION}.`,
    head: ['', `ms a step, first ${moving} (moving)`, `All ${steps}`, 'Overlap, 99th percentile (px)'],
    rows,
    targets: [{ claim: 'times as fast as box2d3-wasm, while moving', value: rows[1]?.[1] / rows[0][1], atLeast: 7 }],
  };
}

/** @type {import('../support/types.js').Scene} */
function buried({ smoke }) {
  const [tagCount, count, most] = smoke ? [9, 130, 120] : [30, 3000, 3600];
  const layout = tagsOf(tagCount);
  const world = tagWorld(layout, true);
  const { between } = seeded(16);
  for (let i = 0; i < count; i++) {
    world.add({
      x: 10 + 9 * (i % 130) + between(-0.4, 0.4),
      y: layout.height - 340 - 9 * Math.floor(i / 130),
      radius: 4,
    });
  }
  const times = [];
  while (times.length < most && !world.resting) times.push(time(() => world.step(1 / 60)));
  const shapes = Array.from(world.rigidBodies, ({ shape }) => shape);
  const gaps = [undefined, shapes].flatMap((against) => [
    ...(findPairs(world.balls, { against, gaps: true }).gap ?? []),
  ]);
  const overlap = Math.max(0, ...overlapsAmong(shapes), ...gaps.map((value) => -value));
  const seconds = world.resting ? times.length / 60 : NaN;
  world.dispose();
  return {
    about: `${tagCount} of those tags under ${count.toLocaleString('en')} balls of radius 4, with sleep on.`,
    head: ['', 'ms a step, first 120', 'Deepest overlap at rest (px)', 'Seconds until all rests'],
    rows: [['circlide', mean(times.slice(0, 120)), overlap, seconds]],
    targets: [{ claim: 'px of overlap', value: overlap, atMost: 1 }],
  };
}

/** @type {import('../support/types.js').Scene} */
function word({ smoke }) {
  const [count, steps] = smoke ? [200, 20] : [20_000, 600];
  const [frequency, dampingRatio, strength, radius] = [2, 0.7, -20_000, 120];
  const { between } = seeded(17);
  const [homeX, homeY] = [1000, 250].map((side) => Float64Array.from({ length: count }, () => between(0, side)));
  /** @param {number} step */
  const pointerAt = (step) => ({ x: 500 + 450 * Math.sin(step / 40), y: 125 + 80 * Math.sin(step / 17) });

  const world = new World();
  world.ignore('default', 'default');
  homeX.forEach((x, i) => {
    const home = { x, y: homeY[i] };
    world.addSpring(world.add({ ...home, radius: 1 }), home, { frequency, dampingRatio });
  });
  const field = world.addField({ ...pointerAt(0), strength, radius, falloff: 'linear' });

  const [x, y, vx, vy] = [homeX.slice(), homeY.slice(), new Float64Array(count), new Float64Array(count)];
  const rate = 2 * Math.PI * frequency;
  /** @param {import('circlide').Vec} pointer */
  function plainLoop(pointer, seconds = 1 / 60) {
    for (let i = 0; i < count; i++) {
      const dx = pointer.x - x[i];
      const dy = pointer.y - y[i];
      const distance = Math.sqrt(dx * dx + dy * dy);
      const pull = distance < radius ? (strength * (1 - distance / radius)) / Math.max(distance, 1) : 0;
      vx[i] += (rate * rate * (homeX[i] - x[i]) - 2 * dampingRatio * rate * vx[i] + pull * dx) * seconds;
      vy[i] += (rate * rate * (homeY[i] - y[i]) - 2 * dampingRatio * rate * vy[i] + pull * dy) * seconds;
      x[i] += vx[i] * seconds;
      y[i] += vy[i] * seconds;
    }
  }
  const done = [0, 0];
  const [ours, plain] = stepInTurns([
    { steps, step: () => (Object.assign(field, pointerAt(done[0]++)), world.step(1 / 60)) },
    { steps, step: () => plainLoop(pointerAt(done[1]++)) },
  ]).map(median);
  world.dispose();
  return {
    about: `${count.toLocaleString('en')} balls that ignore each other, each on a spring to its place, and a field that moves.`,
    ...timeTable({ circlide: ours, 'A plain loop on typed arrays': plain }, 'ms a step'),
    targets: [{ claim: 'times the plain loop', value: ours / plain, atMost: 3 }],
  };
}

export const scenes = { tags, rolling, buried, word };

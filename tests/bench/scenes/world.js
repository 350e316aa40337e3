// `World.step`. Steps differ from each other, so these scenes report means over stated steps.

import { World } from 'circlide';
import { seeded } from '../data/random.js';
import { asObjects } from '../data/spreads.js';
import { gasOf, pileOf, snowOf } from '../data/worlds.js';
import { engines } from '../peers/engines.js';
import { overlapDepths } from '../peers/grid.js';
import { mean, median, percentile, race, stepInTurns, sum, time } from '../support/timing.js';
import { timeTable } from './pairs.js';

/** @typedef {import('../support/types.js').Scene} Scene */
/** @typedef {import('../data/worlds.js').Pile} Pile */
/** @typedef {import('../peers/engines.js').Simulation} Simulation */

/** @param {Pile} pile @param {import('circlide').WorldOptions} [options] */
export function pileWorld({ width, height, gravity, circles }, options) {
  const bounds = { x: 0, y: 0, width, height };
  const world = new World({ gravity: { x: 0, y: gravity }, bounds, restitution: 0, sleep: false, ...options });
  for (const ball of asObjects(circles).objects) world.add(ball);
  return world;
}

/** @param {Pile} pile @param {import('circlide').WorldOptions} [options] @returns {Simulation} */
export function ourPile(pile, options) {
  const world = pileWorld(pile, options);
  return {
    step: () => world.step(1 / 60),
    read: () => Array.from(world.balls, ({ x, y, vx, vy }) => ({ x, y, vx, vy })),
    free: () => world.dispose(),
  };
}

/** @param {Simulation} simulation @param {Pile} pile */
export function quality(simulation, { width, height, circles }) {
  const all = simulation.read().map((ball, i) => ({ ...ball, radius: circles.radius[i] }));
  const balls = all.filter(({ x, y }) => x >= 0 && x <= width && y >= 0 && y <= height);
  /** @param {'x' | 'y' | 'radius'} field */
  const column = (field) => Float64Array.from(balls, (ball) => ball[field]);
  return {
    overlap: percentile(overlapDepths({ x: column('x'), y: column('y'), radius: column('radius') }), 0.99),
    speed: mean(balls.map(({ vx, vy }) => Math.hypot(vx, vy))),
    escaped: all.length - balls.length,
  };
}

/** @type {import('../support/types.js').AsyncScene} */
async function pile({ smoke, peers }) {
  const [count, early, moving, all] = smoke ? [330, 5, 20, 60] : [10_000, 30, 120, 600];
  const layout = pileOf(count);
  const runs = [{ name: 'circlide', steps: all, ...ourPile(layout) }];
  for (const [name, create] of peers ? Object.entries(engines) : []) {
    runs.push({ name, steps: name === 'matter-js' ? early : all, ...(await create(layout)) });
  }
  const times = stepInTurns(runs);
  const results = runs.map((run, i) => {
    /** @param {number} steps */
    const over = (steps) => (steps > run.steps ? NaN : mean(times[i].slice(0, steps)));
    const end = run.steps === all ? quality(run, layout) : { overlap: NaN, speed: NaN, escaped: NaN };
    run.free();
    return { name: run.name, early: over(early), moving: over(moving), all: over(all), ...end };
  });
  const [ours, ...others] = results;
  const finishers = others.filter((result) => result.all > 0);
  /** @param {'moving' | 'all'} span */
  const lead = (span, rivals = finishers) => Math.min(...rivals.map((rival) => rival[span])) / ours[span];
  return {
    about: `${count.toLocaleString('en')} balls of radius 3 to 5 fall into a pile, in ${all} steps of 1/60 s. No ball sleeps.`,
    head: [
      '',
      `ms a step, first ${early}`,
      `First ${moving} (moving)`,
      `All ${all}`,
      'Overlap, 99th percentile (px)',
      'Mean speed (px/s)',
      'Escaped',
    ],
    rows: results.map((r) => [r.name, r.early, r.moving, r.all, r.overlap, r.speed, r.escaped]),
    targets: [
      { claim: 'times as fast as the fastest peer', value: lead('all'), atLeast: 4 },
      { claim: 'times as fast as the fastest peer, while moving', value: lead('moving'), atLeast: 4 },
      { claim: 'times as fast as box2d3-wasm, while moving', value: lead('moving', others.slice(0, 1)), atLeast: 7.5 },
      { claim: 'px of overlap at the 99th percentile', value: ours.overlap, atMost: 0.5 },
      { claim: 'px/s of mean speed at rest', value: ours.speed, atMost: 1 },
      { claim: 'balls escaped', value: ours.escaped, atMost: 0 },
    ],
    notes: peers
      ? [
          `matter-js takes only the first ${early} steps, since all of them would take minutes.`,
          'Box2D takes 4 substeps by default; with 16, as many as circlide, its contacts are stiffened to 120 Hz.',
        ]
      : [],
    chart: {
      title: `A step of a pile of ${count.toLocaleString('en')} balls, while it moves`,
      ms: Object.fromEntries([ours, ...finishers].map(({ name, moving }) => [name, moving])),
    },
  };
}

/** @param {number} count */
export function gasWorld(count) {
  const { bounds, balls } = gasOf(count);
  const world = new World({ bounds, restitution: 1 });
  for (const ball of balls) world.add(ball);
  return world;
}

/** @type {Scene} */
function gas({ smoke }) {
  const [count, steps] = smoke ? [200, 60] : [2000, 3600];
  const world = gasWorld(count);
  const energy = () => sum(Array.from(world.balls, ({ mass, vx, vy }) => (mass * (vx * vx + vy * vy)) / 2));
  const start = energy();
  const [times] = stepInTurns([{ step: () => world.step(1 / 60), steps }]);
  const change = 100 * (energy() / start - 1);
  world.dispose();
  return {
    about: `${count} balls of radius 3 to 8 with restitution 1 and no gravity, for ${steps} steps.`,
    head: ['', 'ms a step', 'Change in kinetic energy (%)'],
    rows: [['circlide', mean(times), change]],
    targets: [{ claim: '% of the energy gained or lost', value: Math.abs(change), atMost: 2 }],
  };
}

/** @type {Scene} */
function gasScale(settings) {
  const worlds = (settings.smoke ? [100, 1000] : [10_000, 100_000]).map(gasWorld);
  const entrants = worlds.map((world) => ({
    name: `${world.balls.count.toLocaleString('en')} balls`,
    run: () => world.step(1 / 60),
  }));
  // The balls start apart, and need half a second to begin colliding at their usual rate.
  stepInTurns(entrants.map(({ run }) => ({ step: run, steps: 30 })));
  const ms = race(entrants, settings);
  worlds.forEach((world) => world.dispose());
  const [few, many] = Object.values(ms);
  return {
    about: `A step of a gas of ${Object.keys(ms).join(', and of ')}, at one density, with no gravity and a perfect bounce.`,
    ...timeTable(ms, 'ms a step'),
    targets: [{ claim: 'times the time for ten times the balls', value: many / few, atMost: 13 }],
  };
}

/** @type {Scene} */
function burst({ smoke }) {
  const [count, steps] = smoke ? [200, 30] : [10_000, 300];
  const layout = pileOf(count);
  layout.circles.x.fill(600);
  layout.circles.y.fill(1500);
  const repeats = [0, 1, 2].map(() => {
    const simulation = ourPile(layout);
    const times = Array.from({ length: steps }, () => time(simulation.step));
    const { overlap } = quality(simulation, layout);
    simulation.free();
    return { times, overlap };
  });
  // The runs are identical, so a step's least time is its cost without the machine's noise.
  const times = repeats[0].times.map((_, i) => Math.min(...repeats.map(({ times }) => times[i])));
  const settling = ourPile(pileOf(count));
  const ordinary = median(Array.from({ length: steps }, () => time(settling.step)));
  settling.free();
  const worst = Math.max(...times);
  return {
    about: `${count.toLocaleString('en')} balls added at one point, for ${steps} steps; the least of three runs.`,
    head: ['', 'Worst step (ms)', 'Median step', 'Median step of `pile`', 'Overlap at the end, 99th percentile (px)'],
    rows: [['circlide', worst, median(times), ordinary, repeats[0].overlap]],
    targets: [{ claim: 'steps of `pile` for the worst step', value: worst / ordinary, atMost: 10 }],
  };
}

/**
 * The mean step of some worlds, in turns with the moving pile, which comes first. Each is disposed of.
 * @param {Pile} layout @param {number} steps @param {{ world: World, steps?: number, before?: () => void }[]} others
 */
function besidePile(layout, steps, others) {
  /** @type {typeof others} */
  const runs = [{ world: pileWorld(layout) }, ...others];
  const times = stepInTurns(
    runs.map((run) => ({ steps: run.steps ?? steps, step: () => (run.before?.(), run.world.step(1 / 60)) })),
  );
  for (const { world } of runs) world.dispose();
  return times.map(mean);
}

/** @type {Scene} */
function resting({ smoke }) {
  const [layout, steps] = smoke ? [pileOf(330), 20] : [pileOf(10_000), 120];
  const [still, struck] = [0, 1].map(() => pileWorld(layout, { sleep: true }));
  stepInTurns([still, struck].map((world) => ({ step: () => world.step(1 / 60), steps: 10 * steps })));
  const { between } = seeded(13);
  let frame = 0;
  const drop = () => frame++ % 60 === 0 && struck.add({ x: between(10, layout.width - 10), y: 1300, radius: 4 });
  const [moving, ...means] = besidePile(layout, steps, [
    { world: still },
    { world: struck, steps: 5 * steps, before: drop },
  ]);
  return {
    about: '`pile` after 20 s with sleep on; and then with one ball a second dropped on it from 200 px, for 10 s.',
    ...timeTable({ 'The moving pile': moving, 'At rest': means[0], 'With a ball a second': means[1] }, 'ms a step'),
    targets: ['at rest', 'with a ball a second'].map((state, i) => ({
      claim: `% of a moving step, ${state}`,
      value: (100 * means[i]) / moving,
      atMost: 5,
    })),
  };
}

/** @type {Scene} */
function snowfall({ smoke }) {
  const [layout, snow, steps] = smoke ? [pileOf(330), snowOf(500), 20] : [pileOf(10_000), snowOf(100_000), 120];
  const world = pileWorld(snow, { sleep: true, restitution: 0.2, friction: 0.4 });
  for (let step = 0; step < 10 * steps && !world.resting; step++) world.step(1 / 60);
  const { between } = seeded(16);
  function fall() {
    for (let i = 0; i < snow.circles.x.length / 5000; i++) {
      world.add({ x: between(3, snow.width - 3), y: between(200, 300), radius: between(1.5, 2.5) });
    }
    world.step(1 / 60);
  }
  // The first need a second to land.
  stepInTurns([{ step: fall, steps }]);
  // A pile moves for only so long, so three take turns with the snow, one after another.
  const rounds = [0, 1, 2].map(() => {
    const moving = ourPile(layout);
    const times = stepInTurns([moving.step, fall].map((step) => ({ step, steps })));
    moving.free();
    return times;
  });
  world.dispose();
  const moving = mean(rounds.flatMap(([ofPile]) => ofPile));
  const times = rounds.flatMap(([, ofSnow]) => ofSnow);
  const [usual, worst] = [median(times), Math.max(...times)];
  return {
    about: `${snow.circles.x.length.toLocaleString('en')} balls at rest, with 20 more dropped on them in each of ${3 * steps} steps.`,
    ...timeTable({ 'The moving pile': moving, 'The median step': usual, 'The worst step': worst }, 'ms a step'),
    targets: [
      { claim: 'steps of `pile` for the median step', value: usual / moving, atMost: 4 },
      { claim: 'steps of `pile` for the worst step', value: worst / moving, atMost: 10 },
    ],
  };
}

/** @type {Scene} */
function listened({ smoke }) {
  const [layout, steps] = smoke ? [pileOf(330), 20] : [pileOf(10_000), 120];
  const world = pileWorld(layout);
  world.on('enter', () => {});
  world.on('exit', () => {});
  const [quiet, heard] = besidePile(layout, steps, [{ world }]);
  return {
    about: '`pile` while it moves, with an empty listener for each event.',
    ...timeTable({ 'No listener': quiet, Listeners: heard }, 'ms a step'),
    targets: [{ claim: 'times the step without listeners', value: heard / quiet, atMost: 1.3 }],
  };
}

/** @type {Scene} */
function overfull({ smoke }) {
  const [count, steps] = smoke ? [330, 20] : [10_000, 120];
  const [pushing, ignoring] = [0, 1].map(() => {
    const side = Math.sqrt((count * Math.PI * 16) / 4);
    const world = new World({ gravity: { x: 0, y: 1000 }, bounds: { x: 0, y: 0, width: side, height: side } });
    const { between } = seeded(14);
    for (let i = 0; i < count; i++) world.add({ x: between(0, side), y: between(0, side), radius: 4 });
    return world;
  });
  ignoring.ignore('default', 'default');
  const [moving, full, ignored] = besidePile(pileOf(count), steps, [
    { world: pushing, steps: steps / 2 },
    { world: ignoring },
  ]);
  return {
    about: `${count.toLocaleString('en')} balls with four times the area of their box; and the same, ignoring each other.`,
    ...timeTable({ 'The moving pile': moving, Overfull: full, 'Ignoring each other': ignored }, 'ms a step'),
    targets: [{ claim: 'steps of `pile`', value: full / moving, atMost: 10 }],
  };
}

/** @type {Record<string, Scene>} */
export const scenes = { pile, gas, 'gas-scale': gasScale, burst, resting, snowfall, listened, overfull };

// `separate` and the collision force, beside d3-force's own.

import { separate } from 'circlide';
import { forceCollide } from 'circlide/d3';
import * as d3 from 'd3-force';
import { asObjects } from '../data/spreads.js';
import { bubblesOf } from '../data/worlds.js';
import { overlapDepths } from '../peers/grid.js';
import { mean, median, stepInTurns, sum, time } from '../support/timing.js';

/** @typedef {import('../support/types.js').Scene} Scene */
/** @typedef {import('../support/types.js').Circles} Circles */
/** @typedef {{ x: number, y: number, radius: number }} Bubble */

const head = ['', 'ms in all', 'Pairs left overlapping', 'Sum of their depths (px)', 'Mean displacement (px)'];

/** @param {string} name @param {number} ms @param {Circles} start @param {Bubble[]} end */
function outcome(name, ms, start, end) {
  const [x, y] = [Float64Array.from(end, ({ x }) => x), Float64Array.from(end, ({ y }) => y)];
  const depths = overlapDepths({ x, y, radius: start.radius });
  const moved = mean(x.map((_, i) => Math.hypot(x[i] - start.x[i], y[i] - start.y[i])));
  return { name, ms, pairs: depths.length, depth: sum(depths), moved };
}

/** @param {ReturnType<typeof outcome>} result @returns {import('../support/types.js').Report['rows'][0]} */
const asRow = ({ name, ms, pairs, depth, moved }) => [name, ms, pairs, depth, moved];

/** @param {Circles} start @param {number} repeats */
function separated(start, repeats) {
  const copies = Array.from({ length: repeats }, () => asObjects(start).objects);
  return outcome('circlide, `separate`', median(copies.map((copy) => time(() => separate(copy)))), start, copies[0]);
}

/** @type {Scene} */
function bubbles({ smoke, peers }) {
  const [count, steps] = smoke ? [200, 30] : [5000, 300];
  const start = bubblesOf(count);
  /** @param {Bubble} bubble */
  const radius = (bubble) => bubble.radius;
  /** @type {[string, d3.Force<Bubble, undefined>][]} */
  const forces = [['circlide, `forceCollide`', forceCollide(radius)]];
  if (peers) forces.push(['d3-force', d3.forceCollide(radius)]);
  const runs = forces.map(([name, force]) => {
    const nodes = asObjects(start).objects;
    const simulation = d3.forceSimulation(nodes).stop().force('collide', force);
    return { name, nodes, steps, step: () => simulation.tick() };
  });
  const times = stepInTurns(runs);
  const ticked = runs.map(({ name, nodes }, i) => outcome(name, sum(times[i]), start, nodes));
  const [force, theirs = { ms: NaN, pairs: NaN, depth: NaN }] = ticked;
  const direct = separated(start, 5);
  return {
    about: `${count.toLocaleString('en')} circles of radius 2 to 14 in a normal heap. The forces get ${steps} ticks.`,
    head,
    rows: [direct, ...ticked].map(asRow),
    targets: [
      { claim: 'times as fast as d3-force, for `separate`', value: theirs.ms / direct.ms, atLeast: 20 },
      { claim: 'pairs left by `separate`', value: direct.pairs, atMost: 0 },
      { claim: 'px of mean displacement by `separate`', value: direct.moved, atMost: 66 },
      { claim: 'times as fast as d3-force, for the force', value: theirs.ms / force.ms, atLeast: 10 },
      { claim: "times d3-force's overlapping pairs", value: force.pairs / theirs.pairs, atMost: 1 },
      { claim: "times d3-force's depth of overlap", value: force.depth / theirs.depth, atMost: 1 },
    ],
    chart: {
      title: `Separating ${count.toLocaleString('en')} bubbles`,
      ms: Object.fromEntries([direct, ...ticked].map(({ name, ms }) => [name, ms])),
    },
  };
}

/** @type {Scene} */
function manyBubbles({ smoke }) {
  const count = smoke ? 500 : 50_000;
  const [few, many] = [separated(bubblesOf(count / 10), 5), separated(bubblesOf(count), 3)];
  const atOnePoint = bubblesOf(0.4 * count);
  atOnePoint.x.fill(0);
  atOnePoint.y.fill(0);
  const side = Math.sqrt(sum(bubblesOf(count).radius.map((radius) => Math.PI * radius ** 2)) / 1.5);
  const crowd = asObjects(bubblesOf(count)).objects;
  const bounds = { x: -side / 2, y: -side / 2, width: side, height: side };
  const givingUp = time(() => separate(crowd, { bounds }));
  return {
    about: `${count.toLocaleString('en')} circles at the density of \`bubbles\`.`,
    head,
    rows: [
      asRow(many),
      asRow({ ...few, name: 'A tenth as many' }),
      asRow({ ...separated(atOnePoint, 3), name: 'Two fifths as many, from one point' }),
      asRow(outcome('In bounds of two thirds their area', givingUp, bubblesOf(count), crowd)),
    ],
    targets: [
      { claim: 'pairs left by `separate`', value: many.pairs, atMost: 0 },
      { claim: 's', value: many.ms / 1000, atMost: 4 },
      { claim: 'times the time for ten times the circles', value: many.ms / few.ms, atMost: 15 },
    ],
  };
}

/** @type {Record<string, Scene>} */
export const scenes = { bubbles, 'bubbles-50k': manyBubbles };

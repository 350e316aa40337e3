import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { findPairs } from 'circlide';
import { forceCollide } from 'circlide/d3';
import * as d3 from 'd3-force';
import { atMost, near } from './support/assert.js';
import { bubbles, deepestOverlap, heap } from './support/layout.js';
import { seeded, times } from './support/random.js';

const byRadius = (node) => node.radius;
const simulate = (nodes, force) => d3.forceSimulation(nodes).stop().force('collide', force);

/** Runs copies of the nodes with this force and with d3-force's own. */
const withBoth = (nodes, run) =>
  [forceCollide, d3.forceCollide].map((create) => {
    const copies = structuredClone(nodes);
    run(copies, create);
    return copies;
  });

function assertAsD3(nodes, run) {
  const [ours, theirs] = withBoth(nodes, run);
  ours.forEach((node, index) => {
    for (const field of ['x', 'y', 'vx', 'vy']) near(node[field], theirs[index][field], 1e-9, `${index}.${field}`);
  });
  return ours;
}

test("the accessors and their defaults are d3-force's", () => {
  for (const create of [forceCollide, d3.forceCollide]) {
    const force = create();
    assert.deepEqual([force.radius()(), force.strength(), force.iterations()], [1, 1, 1]);
    assert.equal(force.radius('4').strength('0.5').iterations(3), force);
    assert.deepEqual([force.radius()(), force.strength(), force.iterations()], [4, 0.5, 3]);
    assert.deepEqual(
      [create(null), create(0), create(7)].map((made) => made.radius()()),
      [1, 0, 7],
    );
    assert.equal(create(byRadius).radius(), byRadius);
  }
});

test('a radius is asked for when the nodes or the accessor are set, and not on a tick', () => {
  const calls = [];
  const radius = (...given) => calls.push(given);
  const [nodes, force] = [[{}, {}], forceCollide(radius)];
  const simulation = simulate(nodes, force).tick(3);
  assert.deepEqual(
    calls,
    nodes.map((node, index) => [node, index, nodes]),
  );
  force.radius(radius);
  simulation.nodes([{}]);
  assert.equal(calls.length, 5);
});

test('pairs get the velocities that d3-force gives them, at any strength and number of iterations', () => {
  const { between } = seeded(1);
  const nodes = times(200, (i) => ({
    x: 500 * (i >> 1) + between(-6, 6),
    y: between(-6, 6),
    vx: between(-3, 3),
    vy: between(-3, 3),
    radius: i % 9 === 0 ? 0 : between(1, 12),
  }));
  for (const [strength, iterations] of [
    [1, 1],
    [0.3, 1],
    [0.7, 4],
    [0.2, 1.5],
    [0, 1],
    [1, 0],
  ]) {
    assertAsD3(nodes, (copies, create) =>
      simulate(copies, create(byRadius).strength(strength).iterations(iterations)).tick(3),
    );
  }
});

test('so do small clusters', () => {
  const { between } = seeded(2);
  const nodes = times(200, (i) => ({ x: 500 * (i >> 2) + between(-4, 4), y: between(-4, 4), radius: between(8, 12) }));
  assertAsD3(nodes, (copies, create) => simulate(copies, create(byRadius).strength(0.2)).tick());
});

test('only velocities change, whatever alpha is', () => {
  const nodes = [
    { x: 0, y: 0, vx: 0, vy: 0 },
    { x: 30, y: 40, vx: -27, vy: -36 },
  ];
  const force = forceCollide(5);
  force.initialize(nodes, Math.random);
  force(0);
  assert.deepEqual(nodes, [
    { x: 0, y: 0, vx: -1.5, vy: -2 },
    { x: 30, y: 40, vx: -25.5, vy: -34 },
  ]);
});

test('fixed nodes stay, and push the others away', () => {
  const nodes = [
    { fx: 0, fy: 0 },
    { x: 3, y: 1 },
    { fx: 100, y: 0 },
    { x: 101, y: 2 },
  ];
  const [fixed, free, railed] = assertAsD3(nodes, (copies, create) => simulate(copies, create(10)).tick(50));
  assert.deepEqual([fixed.x, fixed.y, railed.x], [0, 0, 100]);
  atMost(19.99, Math.hypot(free.x, free.y));
});

test("nodes at one point part by the simulation's random source, which is otherwise left alone", () => {
  const run = (seed) => (copies, create) => simulate(copies, create(5)).randomSource(seeded(seed).next).tick();
  const pair = heap(2, 0, 0, 5);
  assert.notDeepEqual(assertAsD3(pair, run(1)), assertAsD3(pair, run(2)));
  simulate(bubbles(100), forceCollide(byRadius))
    .randomSource(() => assert.fail('drawn'))
    .tick(5);
});

test('crowds at one point or on one line spread out, even with a random source that never varies', () => {
  for (const nodes of [heap(12, 0, 0, 5), heap(300, 0, 0, 5), times(300, (x) => ({ x, y: 0, radius: 5 }))]) {
    simulate(nodes, forceCollide(5))
      .randomSource(() => 0.5)
      .tick(300);
    atMost(deepestOverlap(nodes), 0.5);
    atMost(Math.max(...nodes.map(({ x, y }) => Math.hypot(x, y))), 600);
  }
});

test('a heap is left with no more overlap than d3-force leaves', () => {
  const [ours, theirs] = withBoth(bubbles(1000), (copies, create) => simulate(copies, create(byRadius)).tick(100)).map(
    (nodes) => findPairs(nodes, { gaps: true }).gap,
  );
  atMost(ours.length, theirs.length);
  atMost(...[ours, theirs].map((gaps) => gaps.reduce((depth, gap) => depth - gap, 0)));
});

test('it may be given some of the nodes, and follows a list that changes behind its back', () => {
  const nodes = times(6, (i) => ({ x: 100 * (i >> 1) + (i % 2), y: i, radius: 3 + i }));
  assertAsD3(nodes, (copies, create) => {
    const force = create(byRadius);
    const { initialize } = force;
    force.initialize = (all, random) => initialize(all.slice(2), random);
    simulate(copies, force).tick(2);
  });
  assertAsD3(nodes, (copies, create) => {
    const simulation = simulate(copies, create(byRadius));
    copies.splice(0, 2);
    copies.push({ index: 6, x: 100, y: 2, vx: 0, vy: 0 });
    simulation.tick(2);
  });
  assert.deepEqual(simulate([], forceCollide()).tick().nodes(), []);
});

test('bad input is named, and changes nothing', () => {
  const nodes = heap(3, 0, 0, 5);
  const force = forceCollide(byRadius);
  simulate(nodes, force);
  assert.throws(
    () => force.radius((node) => node.size),
    /^TypeError: The radius of nodes\[0\] must be a number, got undefined/,
  );
  assert.throws(() => force.radius(-1), /^RangeError: radius must be 0 or more, got -1/);
  assert.throws(() => force.strength('firm'), /^TypeError: strength must be a number, got the string "firm"/);
  assert.throws(() => force.iterations(Infinity), /^RangeError: iterations must be a finite number/);
  assert.deepEqual([force.radius(), force.strength(), force.iterations()], [byRadius, 1, 1]);
  nodes[2].y = NaN;
  assert.throws(force, /^RangeError: nodes\[2\].y must be a finite number, got NaN/);
  assert.equal(nodes[0].vx, 0);
});

test("its types are accepted wherever d3-force's are", () => {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  const usage = fileURLToPath(new URL('types/d3.ts', import.meta.url));
  const flags = ['--noEmit', '--strict', '--exactOptionalPropertyTypes', '--skipLibCheck', '--module', 'nodenext'];
  const only = ['--lib', 'es2022', '--types', 'd3-force'];
  assert.equal(execFileSync(process.execPath, [tsc, ...flags, ...only, usage], { encoding: 'utf8' }), '');
});

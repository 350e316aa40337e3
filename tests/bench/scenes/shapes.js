// Circles against other shapes in bulk, and single calls.

import { collides, findPairs } from 'circlide';
import SAT from 'sat';
import { seeded } from '../data/random.js';
import { mixedShape, ring } from '../data/shapes.js';
import { areaFor, jiggler, spreads } from '../data/spreads.js';
import { check2dCircles } from '../peers/pair-finders.js';
import { checkPairs, PairList } from '../support/answers.js';
import { race } from '../support/timing.js';
import { timeTable, yardstick } from './pairs.js';

/** @typedef {import('../support/types.js').Scene} Scene */
/** @typedef {import('../support/types.js').Circles} Circles */

/** @param {Circles} circles @param {({ x: number, y: number } & ReturnType<typeof mixedShape>)[]} placed */
function check2dAgainst(circles, placed) {
  const { system, move } = check2dCircles(circles);
  const bodies = placed.map(({ x, y, plain: { radius = 0, points, angle } }) =>
    points ? system.createPolygon({ x, y }, points, { angle }) : system.createCircle({ x, y }, radius),
  );
  const pairs = new PairList();
  return () => {
    move();
    pairs.count = 0;
    // Asking from the shapes' side spares it every test of a circle against a circle.
    bodies.forEach((body, j) =>
      system.checkOne(body, ({ b }) => void (typeof b.userData === 'number' && pairs.add(b.userData, j))),
    );
    return pairs;
  };
}

/** @type {Scene} */
function against(settings) {
  const [count, shapeCount] = settings.smoke ? [2000, 16] : [100_000, 200];
  const circles = spreads.uniform(count);
  const before = jiggler(circles);
  const random = seeded(2);
  const placed = Array.from({ length: shapeCount }, (_, i) => {
    const [x, y] = [0, 1].map(() => random.next() * Math.sqrt(areaFor(count)));
    return { x, y, ...mixedShape(random, i, x, y) };
  });
  const options = { against: placed.map(({ shape }) => shape) };
  const entrants = [{ name: 'circlide', before, run: () => findPairs(circles, options) }];
  const peers = settings.peers ? [{ name: 'check2d', before, run: check2dAgainst(circles, placed) }] : [];
  const pairs = checkPairs([...entrants, ...peers], { ordered: true, slack: 0.01 });
  const even = yardstick(count);
  const ms = race([...entrants, even, ...peers], settings);
  return {
    about: `The circles of \`uniform\` (${count}) against ${shapeCount} shapes of eight kinds; ${pairs} pairs.`,
    ...timeTable(ms),
    targets: [
      { claim: 'times the time of `uniform`', value: ms.circlide / ms[even.name], atMost: 2 },
      { claim: 'times as fast as check2d', value: ms.check2d / ms.circlide, atLeast: 20 },
    ],
    notes: ['check2d gets polygons for the curved shapes, so its pairs need only agree to 1%.'],
  };
}

/** Tests each circle against every edge. @param {Circles} circles @param {import('circlide').Vec[]} points */
function everyEdge({ x, y, radius }, points) {
  const pairs = new PairList();
  return () => {
    pairs.count = 0;
    for (let i = 0; i < x.length; i++) {
      let inside = false;
      let near = false;
      for (let k = 0, from = points[points.length - 1]; k < points.length && !near; from = points[k++]) {
        const ex = points[k].x - from.x;
        const ey = points[k].y - from.y;
        const dx = x[i] - from.x;
        const dy = y[i] - from.y;
        if (dy < 0 !== dy < ey && dx < (ex * dy) / ey) inside = !inside;
        const along = Math.max(0, Math.min(1, (dx * ex + dy * ey) / (ex * ex + ey * ey)));
        near = (dx - along * ex) ** 2 + (dy - along * ey) ** 2 < radius[i] ** 2;
      }
      if (inside || near) pairs.add(i, 0);
    }
    return pairs;
  };
}

/** @type {Scene} */
function outline(settings) {
  const count = settings.smoke ? 500 : 20_000;
  const circles = spreads.uniform(count);
  const before = jiggler(circles);
  const half = Math.sqrt(areaFor(count)) / 2;
  const petals = ring(1000, (_, angle) => half * (0.8 + 0.15 * Math.sin(9 * angle) + 0.04 * Math.sin(61 * angle)));
  const points = petals.map(({ x, y }) => ({ x: x + half, y: y + half }));
  const options = { against: [{ points }] };
  const entrants = [
    { name: 'circlide', before, run: () => findPairs(circles, options) },
    { name: 'loop over every edge', before, run: everyEdge(circles, points) },
  ];
  const pairs = checkPairs(entrants, { ordered: true });
  const ms = race(entrants, settings);
  const value = (1000 * ms.circlide) / ms['loop over every edge'];
  return {
    about: `${count} circles against one concave outline of 1,000 points that spans them; ${pairs} pairs.`,
    ...timeTable(ms),
    targets: [{ claim: "of the loop's edge tests a circle, in time", value, atMost: 100 }],
  };
}

/**
 * The loops are written out for each scene, so that every call site sees one function, as in a real program.
 * @param {string} about @param {number} atMost @param {import('../support/types.js').Settings} settings
 * @param {(hits: Uint8Array) => void} ours @param {(hits: Uint8Array) => void} theirs
 * @returns {import('../support/types.js').Report}
 */
function singleCalls(about, atMost, settings, ours, theirs) {
  const [ourHits, theirHits] = [new Uint8Array(callCount), new Uint8Array(callCount)];
  const entrants = [
    { name: 'circlide', run: () => ours(ourHits) },
    { name: 'SAT.js', run: () => theirs(theirHits) },
  ];
  const ms = race(entrants, settings);
  if (ourHits.some((hit, i) => hit !== theirHits[i])) throw new Error('circlide and SAT.js disagree');
  const ns = Object.fromEntries(Object.entries(ms).map(([name, t]) => [name, (t * 1e6) / callCount]));
  return {
    about: `\`collides\` on ${about}, over ${callCount} pairs of which ${ourHits.filter(Boolean).length} collide.`,
    ...timeTable(ns, 'ns a call'),
    targets: [{ claim: 'times the time of SAT.js', value: ms.circlide / ms['SAT.js'], atMost }],
    notes: ['SAT.js has its shapes prepared beforehand, while circlide reads plain objects on every call.'],
  };
}

const callCount = 1000;

/** @param {number} seed */
function someCircles(seed) {
  const { between } = seeded(seed);
  const make = () => ({ x: between(0, 100), y: between(0, 100), radius: between(15, 35) });
  const ours = Array.from({ length: callCount }, make);
  return { ours, theirs: ours.map(({ x, y, radius }) => new SAT.Circle(new SAT.Vector(x, y), radius)) };
}

/** @param {number} seed */
function someOctagons(seed) {
  const ours = someCircles(seed).ours.map(({ x, y, radius }, i) => ({ x, y, points: ring(8, () => radius, i) }));
  /** @param {import('circlide').Vec} point */
  const vector = ({ x, y }) => new SAT.Vector(x, y);
  return { ours, theirs: ours.map((polygon) => new SAT.Polygon(vector(polygon), polygon.points.map(vector))) };
}

/** @type {Record<string, Scene>} */
export const scenes = {
  'circle-circle'(settings) {
    const [a, b] = [someCircles(1), someCircles(2)];
    return singleCalls(
      'two circles',
      2,
      settings,
      (hits) => {
        for (let i = 0; i < callCount; i++) hits[i] = +collides(a.ours[i], b.ours[i]);
      },
      (hits) => {
        for (let i = 0; i < callCount; i++) hits[i] = +SAT.testCircleCircle(a.theirs[i], b.theirs[i]);
      },
    );
  },

  'circle-polygon'(settings) {
    const [a, b] = [someCircles(1), someOctagons(2)];
    return singleCalls(
      'a circle and an octagon',
      3,
      settings,
      (hits) => {
        for (let i = 0; i < callCount; i++) hits[i] = +collides(a.ours[i], b.ours[i]);
      },
      (hits) => {
        for (let i = 0; i < callCount; i++) hits[i] = +SAT.testCirclePolygon(a.theirs[i], b.theirs[i]);
      },
    );
  },

  'polygon-polygon'(settings) {
    const [a, b] = [someOctagons(1), someOctagons(2)];
    return singleCalls(
      'two octagons',
      3,
      settings,
      (hits) => {
        for (let i = 0; i < callCount; i++) hits[i] = +collides(a.ours[i], b.ours[i]);
      },
      (hits) => {
        for (let i = 0; i < callCount; i++) hits[i] = +SAT.testPolygonPolygon(a.theirs[i], b.theirs[i]);
      },
    );
  },

  against,
  outline,
};

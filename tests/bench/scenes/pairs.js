// `findPairs` among circles. They move a little before every timed call.

import { findPairs } from 'circlide';
import { asObjects, generate, jiggler, spreads } from '../data/spreads.js';
import { doubleLoop, pairFinders } from '../peers/pair-finders.js';
import { checkPairs } from '../support/answers.js';
import { race } from '../support/timing.js';

/** @typedef {import('../support/types.js').Scene} Scene */
/** @typedef {import('../support/types.js').Circles} Circles */
/** @typedef {import('../support/timing.js').Entrant<import('../support/types.js').PairsFound>} Entrant */

const grid = 'JavaScript grid';
const libraries = ['kdbush', 'flatbush', 'box-intersect', 'check2d'];

/** @param {number} count */
const spelled = (count) => count.toLocaleString('en');

/**
 * circlide on columns, then the named rivals, all on the same moving circles.
 * @param {Circles} circles @param {string[]} rivals @param {{ margin?: number, gaps?: boolean }} [options]
 * @returns {Entrant[]}
 */
function entrantsFor(circles, rivals, options = {}) {
  const jiggle = jiggler(circles);
  /** @param {string} name @returns {Entrant} */
  function entrant(name) {
    if (name === 'circlide') return { name, before: jiggle, run: () => findPairs(circles, options) };
    if (name === 'circlide, `into`') {
      const reusing = { ...options, into: findPairs(circles, options) };
      return { name, before: jiggle, run: () => findPairs(circles, reusing) };
    }
    if (name in pairFinders) return { name, before: jiggle, run: pairFinders[name](circles, options) };
    const { objects, refresh } = asObjects(circles);
    const run = name === 'double loop' ? doubleLoop(objects, options) : () => findPairs(objects, options);
    return { name, before: () => (jiggle(), refresh()), run };
  }
  return ['circlide', ...rivals].map(entrant);
}

/** circlide on `uniform`, as a yardstick that takes its turns with another scene. @param {number} count */
export function yardstick(count) {
  return { ...entrantsFor(spreads.uniform(count), [])[0], name: `circlide on \`uniform\`, ${spelled(count)}` };
}

/** @param {Record<string, number>} ms @returns {Pick<import('../support/types.js').Report, 'head' | 'rows'>} */
export function timeTable(ms, unit = 'ms a call') {
  const [ours] = Object.values(ms);
  return { head: ['', unit, 'Against the first'], rows: Object.entries(ms).map(([name, t]) => [name, t, t / ours]) };
}

/** @param {number} fullCount @returns {Scene} */
function uniform(fullCount) {
  return (settings) => {
    const count = settings.smoke ? fullCount / 500 + 100 : fullCount;
    const peers = libraries.filter((name) => settings.peers && (name !== 'check2d' || fullCount < 1e6));
    const entrants = entrantsFor(spreads.uniform(count), ['circlide, `into`', 'circlide, objects', grid, ...peers]);
    const pairs = checkPairs(entrants);
    const tenth = fullCount === 1e6 ? [yardstick(count / 10)] : [];
    const ms = race([...entrants, ...tenth], settings);
    const headline = [
      { claim: 'times as fast as kdbush', value: ms.kdbush / ms.circlide, atLeast: 35 },
      { claim: `times as fast as the ${grid}`, value: ms[grid] / ms.circlide, atLeast: 3 },
    ];
    const charted = Object.entries(ms).filter(([name]) => !name.startsWith('circlide,'));
    return {
      about: `${spelled(count)} circles of radius 2 to 6 that cover 30% of a square; ${spelled(pairs)} pairs.`,
      ...timeTable(ms),
      targets: tenth.map(({ name }) => ({
        claim: 'times the time of a tenth as many',
        value: ms.circlide / ms[name],
        atMost: 25,
      })),
      ...(fullCount === 1e5 && {
        targets: headline,
        chart: { title: `All pairs among ${spelled(count)} circles`, ms: Object.fromEntries(charted) },
      }),
    };
  };
}

/** @param {keyof typeof spreads} name @param {string} about @param {string[]} peers @returns {Scene} */
function spread(name, about, peers) {
  return (settings) => {
    const count = settings.smoke ? 2000 : 100_000;
    const circles = spreads[name](count);
    const entrants = entrantsFor(circles, settings.peers ? peers : ['kdbush']);
    const pairs = checkPairs(entrants);
    const even = yardstick(count);
    const ms = race([entrants[0], even, ...(settings.peers ? entrants.slice(1) : [])], settings);
    return {
      about: `${spelled(count)} circles: ${about}; ${spelled(pairs)} pairs.`,
      ...timeTable(ms),
      targets: [{ claim: 'times the time of `uniform`', value: ms.circlide / ms[even.name], atMost: 4 }],
    };
  };
}

/** @type {Scene} */
function small(settings) {
  const [onColumns, ...entrants] = entrantsFor(spreads.uniform(300), [
    'circlide, objects',
    'double loop',
    grid,
    ...(settings.peers ? libraries : []),
  ]);
  const pairs = checkPairs([...entrants, onColumns]);
  const ms = race([...entrants, { ...onColumns, name: 'circlide, columns' }], settings);
  return {
    about: `300 plain objects, spread as in \`uniform\`; ${pairs} pairs.`,
    ...timeTable(ms),
    targets: [
      { claim: 'times as fast as the double loop', value: ms['double loop'] / ms['circlide, objects'], atLeast: 1 },
    ],
  };
}

/** @type {Scene} */
function links(settings) {
  const count = settings.smoke ? 300 : 3000;
  const points = generate(count, (random) => [random.next() * 1200, random.next() * 750, 0]);
  const rivals = ['circlide, `into`', grid, 'double loop', ...(settings.peers ? libraries : [])];
  const entrants = entrantsFor(points, rivals, { margin: 100, gaps: true });
  const pairs = checkPairs(entrants);
  return {
    about: `${spelled(count)} points in 1200 x 750 with a margin of 100, and their distances; ${spelled(pairs)} pairs.`,
    ...timeTable(race(entrants, settings)),
    targets: [],
  };
}

/** @type {Record<string, Scene>} */
export const scenes = {
  'uniform-1k': uniform(1e3),
  'uniform-10k': uniform(1e4),
  'uniform-100k': uniform(1e5),
  'uniform-1m': uniform(1e6),
  mixed: spread('mixed', 'as `uniform`, with one in 1,000 of radius 20 to 200 and one of radius 2,000', libraries),
  islands: spread('islands', '100 clusters up to 1e9 px apart', libraries),
  column: spread('column', 'a strip 20 px wide', [grid, ...libraries]),
  sizes: spread('sizes', 'radii from 0.1 to 100, even in their logarithm', ['kdbush']),
  halo: spread('halo', 'a dense disc, with a fifth of them in a heavy-tailed halo', ['kdbush']),
  diagonal: spread('diagonal', 'a strip 20 px wide at 45 degrees', ['kdbush']),
  ring: spread('ring', 'a ring 20 px wide', ['kdbush']),
  outlier: spread('outlier', 'as `uniform`, with one 1e12 px away', ['kdbush']),
  small,
  links,
};

// `animate` and `track` on a real page. Only a browser runs these.

import { World } from 'circlide';
import { animate } from 'circlide/canvas';
import { track } from 'circlide/dom';
import Matter from 'matter-js';
import { asObjects, generate } from '../data/spreads.js';
import { matterPile } from '../peers/engines.js';
import { addCanvas, scriptTimes } from '../support/frames.js';
import { mean, race } from '../support/timing.js';
import { timeTable } from './pairs.js';

/** @typedef {import('../support/types.js').Scene} Scene */
/** @typedef {import('../support/types.js').Circles} Circles */

const obstacles = 'h1, .card, button';

function buildPage() {
  const card = '<div class="card" style="width: 200px; height: 90px; border-radius: 16px; background: #ddd"></div>';
  document.body.innerHTML = `
    <h1 data-circlide-fit="glyphs" style="margin: 240px auto 40px; width: fit-content; font: bold 96px sans-serif">Unusual</h1>
    <div style="display: flex; justify-content: space-evenly; align-items: center">${card.repeat(3)}<button>Go</button></div>`;
}

/** More balls are smaller, so that they take the room of 3,000 of radius 4. @param {number} count */
function ballsFor(count) {
  const radius = 4 * Math.min(1, Math.sqrt(3000 / count));
  return generate(count, ({ next }) => [next() * innerWidth, next() * 200, radius]);
}

/** @param {Circles} circles */
function startOurs(circles) {
  const world = new World({ gravity: { x: 0, y: 1000 } });
  for (const ball of asObjects(circles).objects) world.add(ball);
  const animation = animate(addCanvas(), world, { obstacles, pointer: { radius: 40 } });
  return () => {
    animation.stop();
    world.dispose();
  };
}

/** matter-js with its own renderer, and the elements as fixed boxes. @param {Circles} circles */
function startMatter(circles) {
  const canvas = addCanvas();
  const [width, height] = [innerWidth, innerHeight];
  const { engine } = matterPile({ width, height, gravity: 1000, circles }, 0.5);
  for (const element of document.querySelectorAll(obstacles)) {
    const { x, y, width, height } = element.getBoundingClientRect();
    const box = Matter.Bodies.rectangle(x + width / 2, y + height / 2, width, height, { isStatic: true });
    Matter.Composite.add(engine.world, box);
  }
  const render = Matter.Render.create({ canvas, engine, options: { width, height, wireframes: false } });
  requestAnimationFrame(function frame() {
    Matter.Engine.update(engine, 1000 / 60);
    Matter.Render.world(render);
    requestAnimationFrame(frame);
  });
  return () => Matter.Engine.clear(engine);
}

/** @type {import('../support/types.js').AsyncScene} */
async function frame({ smoke, peers }) {
  const [falling, all, counts] = smoke ? [3, 6, [100, 200]] : [120, 600, [3000, 10_000, 50_000]];
  /** @type {{ name: string, label: string, falling: number, all: number }[]} */
  const results = [];
  for (const count of counts) {
    const isFirst = count === counts[0];
    const starts = { circlide: startOurs, ...(isFirst && peers && { 'matter-js': startMatter }) };
    buildPage();
    // Without a graphics card, painting many balls takes a second a frame, although it is not timed.
    const times = await scriptTimes(
      isFirst ? all : falling,
      Object.values(starts).map((start) => () => start(ballsFor(count))),
    );
    for (const [i, name] of Object.keys(starts).entries()) {
      const label = `${name}, ${count.toLocaleString('en')} balls`;
      results.push({ name, label, falling: mean(times[i].slice(0, falling)), all: isFirst ? mean(times[i]) : NaN });
    }
  }
  const [ours, matter] = ['circlide', 'matter-js'].map((wanted) => results.find(({ name }) => name === wanted));
  /** @param {'falling' | 'all'} span */
  const lead = (span) => (ours && matter ? matter[span] / ours[span] : NaN);
  return {
    about:
      'Balls fall on a heading, three cards and a button, and settle: the mean script time of a frame, with drawing.',
    head: ['', `ms a frame, first ${falling} (falling)`, `All ${all}`],
    rows: results.map((result) => [result.label, result.falling, result.all]),
    targets: [
      { claim: 'times as fast as matter-js', value: lead('all'), atLeast: 20 },
      { claim: 'times as fast as matter-js, while falling', value: lead('falling'), atLeast: 15 },
    ],
    notes: ['The radius is 4 px for 3,000 balls, and smaller for more, so that they cover the same area.'],
  };
}

/** @type {Scene} */
function tracking(settings) {
  const box = '<div style="display: inline-block; width: 50px; height: 30px; margin: 4px; border-radius: 8px"></div>';
  document.body.innerHTML = box.repeat(200);
  const elements = [...document.querySelectorAll('div')];
  const world = new World();
  const tracker = track(world, 'div');
  const bare = 'loop of `getBoundingClientRect`';
  const ms = race(
    [
      { name: 'circlide', run: () => world.step(1 / 60) },
      { name: bare, run: () => elements.forEach((element) => element.getBoundingClientRect()) },
    ],
    settings,
  );
  const tracked = [...world.obstacles].length;
  tracker.stop();
  if (tracked !== elements.length) throw new Error(`${tracked} of ${elements.length} elements were tracked`);
  return {
    about: 'A step of a world with no balls that tracks 200 unchanged elements by a selector.',
    ...timeTable(ms),
    targets: [{ claim: 'times the time of the bare loop', value: ms.circlide / ms[bare], atMost: 3 }],
  };
}

/** @type {Record<string, Scene>} */
export const scenes = { frame, track: tracking };

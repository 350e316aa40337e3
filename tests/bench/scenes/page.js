// `animate` and `track` on a real page. Only a browser runs these.

import { World } from 'circlide';
import { animate } from 'circlide/canvas';
import { track } from 'circlide/dom';
import Matter from 'matter-js';
import { asObjects, generate } from '../data/spreads.js';
import { matterPile } from '../peers/engines.js';
import { mean, race, time } from '../support/timing.js';
import { timeTable } from './pairs.js';

/** @typedef {import('../support/types.js').Scene} Scene */
/** @typedef {import('../support/types.js').Circles} Circles */

const obstacles = 'h1, .card, button';

function buildPage() {
  const card = '<div class="card" style="width: 200px; height: 90px; border-radius: 16px; background: #ddd"></div>';
  document.body.innerHTML = `
    <h1 data-circlide-fit="glyphs" style="margin: 240px auto 40px; width: fit-content; font: bold 96px sans-serif">Unusual</h1>
    <div style="display: flex; justify-content: space-evenly; align-items: center">${card.repeat(3)}<button>Go</button></div>
    <canvas style="position: fixed; inset: 0; width: 100%; height: 100%; pointer-events: none"></canvas>`;
  return /** @type {HTMLCanvasElement} */ (document.body.lastElementChild);
}

/** More balls are smaller, so that they take the room of 3,000 of radius 4. @param {number} count */
function ballsFor(count) {
  const radius = 4 * Math.min(1, Math.sqrt(3000 / count));
  return generate(count, ({ next }) => [next() * innerWidth, next() * 200, radius]);
}

/**
 * The mean time in animation-frame callbacks. They are told that frames come at 60 Hz, however slowly the machine
 * paints, so every run simulates the same thing.
 * @param {number} frames @param {() => () => void} start Starts the animation, and returns the way to stop it.
 */
async function scriptTime(frames, start) {
  const request = window.requestAnimationFrame;
  /** The milliseconds spent in each frame, by its real timestamp. @type {Map<number, number>} */
  const spent = new Map();
  const origin = performance.now();
  let stop = () => {};
  await new Promise((resolve) => {
    window.requestAnimationFrame = (callback) =>
      request((now) => {
        const earlier = spent.get(now) ?? 0;
        spent.set(now, earlier);
        spent.set(now, earlier + time(() => callback(origin + (spent.size * 1000) / 60)));
        if (spent.size >= frames) resolve(null);
      });
    stop = start();
  });
  stop();
  window.requestAnimationFrame = request;
  return mean([...spent.values()]);
}

/** @param {Circles} circles */
function startOurs(circles) {
  const world = new World({ gravity: { x: 0, y: 1000 } });
  for (const ball of asObjects(circles).objects) world.add(ball);
  const animation = animate(buildPage(), world, { obstacles, pointer: { radius: 40 } });
  return () => {
    animation.stop();
    world.dispose();
  };
}

/** matter-js with its own renderer, and the elements as fixed boxes. @param {Circles} circles */
function startMatter(circles) {
  const canvas = buildPage();
  const [width, height] = [innerWidth, innerHeight];
  const { engine } = matterPile({ width, height, gravity: 1000, circles }, 0.5);
  for (const element of document.querySelectorAll(obstacles)) {
    const { x, y, width, height } = element.getBoundingClientRect();
    const box = Matter.Bodies.rectangle(x + width / 2, y + height / 2, width, height, { isStatic: true });
    Matter.Composite.add(engine.world, box);
  }
  const render = Matter.Render.create({ canvas, engine, options: { width, height, wireframes: false } });
  let request = requestAnimationFrame(function frame() {
    Matter.Engine.update(engine, 1000 / 60);
    Matter.Render.world(render);
    request = requestAnimationFrame(frame);
  });
  return () => cancelAnimationFrame(request);
}

/** @type {import('../support/types.js').AsyncScene} */
async function frame({ smoke, peers }) {
  const [frames, counts] = smoke ? [5, [100, 200]] : [120, [3000, 10_000, 50_000]];
  /** @type {Record<string, number>} */
  const ms = {};
  /** @param {string} name @param {number} count */
  const label = (name, count) => `${name}, ${count.toLocaleString('en')} balls`;
  for (const count of counts) {
    // Without a graphics card, painting many balls takes seconds a frame, although it is not timed.
    const shown = count === counts[0] ? frames : Math.min(frames, 15);
    ms[label('circlide', count)] = await scriptTime(shown, () => startOurs(ballsFor(count)));
  }
  if (peers) ms[label('matter-js', counts[0])] = await scriptTime(frames, () => startMatter(ballsFor(counts[0])));
  const value = ms[label('matter-js', counts[0])] / ms[label('circlide', counts[0])];
  return {
    about: `Balls fall on a heading, three cards and a button: script time for the first ${frames} frames (15 for the larger counts), with drawing.`,
    ...timeTable(ms, 'ms a frame'),
    targets: [{ claim: 'times as fast as matter-js', value, atLeast: 20 }],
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

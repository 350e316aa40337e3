// Elements that fall, balls with images, and the shape of an icon. Only a browser runs these.

import { World } from 'circlide';
import { animate } from 'circlide/canvas';
import { drop, shapeOf, track } from 'circlide/dom';
import Matter from 'matter-js';
import { seeded } from '../data/random.js';
import { wallsOf } from '../peers/box2d.js';
import { addCanvas, scriptTimes } from '../support/frames.js';
import { mean, race } from '../support/timing.js';
import { timeTable } from './pairs.js';

/** @typedef {import('../support/types.js').AsyncScene} AsyncScene */

/** @param {number} count */
function addTags(count) {
  const { between } = seeded(18);
  const container = document.body.appendChild(document.createElement('div'));
  container.style.cssText = 'position: absolute; left: 0; top: 0; width: 1000px; height: 1400px; contain: strict';
  const style = 'display: inline-block; margin: 5px 12px; line-height: 28px; border-radius: 14px; background: #ddd';
  const tag = () => `<a style="${style}; width: ${Math.round(between(50, 100))}px">Tag</a>`;
  container.innerHTML = Array.from({ length: count }, tag).join('');
  return container;
}

/** The usual loop: a body for each element's rectangle, and a transform written for each in every frame. */
function dropWithMatter(/** @type {HTMLElement} */ container) {
  const { Bodies, Composite, Engine } = Matter;
  const engine = Engine.create();
  const walls = wallsOf({ width: container.clientWidth, height: container.clientHeight });
  const tags = Array.from(container.querySelectorAll('a'), (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const home = { x: x + width / 2, y: y + height / 2 };
    return { element, home, body: Bodies.rectangle(home.x, home.y, width, height, { chamfer: { radius: 14 } }) };
  });
  Composite.add(engine.world, [
    ...walls.map(([x, y, w, h]) => Bodies.rectangle(x, y, 2 * w, 2 * h, { isStatic: true })),
    ...tags.map(({ body }) => body),
  ]);
  requestAnimationFrame(function frame() {
    Engine.update(engine, 1000 / 60);
    for (const { element, home, body } of tags) {
      const { x, y } = body.position;
      element.style.transform = `translate(${x - home.x}px, ${y - home.y}px) rotate(${body.angle}rad)`;
    }
    requestAnimationFrame(frame);
  });
  return () => Engine.clear(engine);
}

/** @type {AsyncScene} */
async function dropped({ smoke, peers }) {
  const [count, moving, all] = smoke ? [10, 5, 10] : [300, 240, 600];
  document.body.replaceChildren();
  const starts = [() => drop(addTags(count)).stop, ...(peers ? [() => dropWithMatter(addTags(count))] : [])];
  const means = (await scriptTimes(all, starts)).map((times) => [mean(times.slice(0, moving)), mean(times)]);
  return {
    about: `${count} pills in a container are dropped, and settle: the mean script time of a frame.`,
    head: ['', `ms a frame, first ${moving} (moving)`, `All ${all}`],
    rows: means.map((cells, i) => [['circlide', 'matter-js'][i], ...cells]),
    targets: [', while moving', ''].map((span, i) => ({
      claim: `times as fast as matter-js${span}`,
      value: means[1]?.[i] / means[0][i],
      atLeast: 3,
    })),
  };
}

/** @type {AsyncScene} */
async function images({ smoke }) {
  const [count, frames] = smoke ? [100, 4] : [20_000, 60];
  document.body.replaceChildren();
  const image = Object.assign(document.createElement('canvas'), { width: 32, height: 32 });
  image.getContext('2d')?.fillRect(4, 4, 24, 24);
  const starts = [undefined, image].map((image) => () => {
    const { between } = seeded(19);
    const world = new World({ restitution: 1 });
    for (let i = 0; i < count; i++) {
      const motion = { vx: between(-50, 50), vy: between(-50, 50) };
      world.add({ x: between(0, innerWidth), y: between(0, innerHeight), radius: 1 }, { ...motion, image });
    }
    animate(addCanvas(), world);
    return () => world.dispose();
  });
  const [plain, pictured] = (await scriptTimes(frames, starts)).map(mean);
  return {
    about: `${count.toLocaleString('en')} balls drift about: the mean script time of a frame.`,
    ...timeTable({ Plain: plain, 'With an image': pictured }, 'ms a frame'),
    targets: [{ claim: 'times the time of plain balls', value: pictured / plain, atMost: 1.5 }],
  };
}

/** @type {import('../support/types.js').Scene} */
function icon(settings) {
  const heart = 'M12 21C4 15 2 11 2 8A5 5 0 0 1 12 7A5 5 0 0 1 22 8C22 11 20 15 12 21Z';
  const paint = 'fill="none" stroke="#000" stroke-width="2" stroke-linejoin="round"';
  document.body.innerHTML = [192, 600]
    .map((size) => `<svg width="${size}" height="${size}" viewBox="0 0 24 24"><path d="${heart}" ${paint} /></svg>`)
    .join('');
  const [small, large] = document.querySelectorAll('path');
  const world = new World();
  const tracker = track(world, large);
  let angle = 0;
  const turn = () => large.ownerSVGElement?.style.setProperty('rotate', `${(angle += 0.05)}rad`);
  const ms = race(
    [
      { name: '`shapeOf` at 192 px', run: () => shapeOf(small) },
      { name: '`shapeOf` at 600 px', run: () => shapeOf(large) },
      { name: 'A step while it turns', before: turn, run: () => world.step(1 / 60) },
    ],
    settings,
  );
  tracker.stop();
  return {
    about: 'A stroked heart.',
    ...timeTable(ms),
    targets: [{ claim: 'ms for its shape at 192 px', value: Object.values(ms)[0], atMost: 10 }],
  };
}

export const scenes = { dropped, images, icon };

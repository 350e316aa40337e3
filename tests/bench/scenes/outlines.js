// Heaps of letters and of stickers, with the outlines that `drop` gives them. Only a browser runs these.

import { World } from 'circlide';
import { drop } from 'circlide/dom';
import Matter from 'matter-js';
import decomp from 'poly-decomp';
import { seeded } from '../data/random.js';
import { wallsOf } from '../peers/box2d.js';
import { depthBetween } from '../support/depth.js';
import { mean, percentile, stepInTurns, time } from '../support/timing.js';

/** @typedef {{ points: import('circlide').Vec[], holes?: import('circlide').Vec[][] }} Island */

const ROOM = { x: 0, y: 0, width: 900, height: 1000 };

/**
 * The shapes in their layout, the longest that the call or a frame took until they started, and how long that was.
 * @param {string} html @param {import('circlide/dom').DropOptions} options
 */
async function traced(html, options) {
  document.body.innerHTML = `<div style="width: ${ROOM.width}px; height: ${ROOM.height}px">${html}</div>`;
  await Promise.all(Array.from(document.images, (image) => image.decode()));
  new World().dispose();
  const request = window.requestAnimationFrame;
  const times = [0];
  window.requestAnimationFrame = (callback) => request((now) => times.push(time(() => callback(now))));
  const start = performance.now();
  const player = drop(document.body.children[0], { ...options, gravity: { x: 0, y: 0 } });
  times.push(performance.now() - start);
  const first = player.world.add({ x: 1, y: 1, radius: 0, vx: 1, sensor: true });
  while (first.x === 1) await new Promise(request);
  const wait = performance.now() - start;
  window.requestAnimationFrame = request;
  const shapes = Array.from(player.world.rigidBodies, ({ shape }) => shape);
  player.stop();
  return { shapes, longest: Math.max(...times), wait };
}

/** matter-js takes no holes, so it has less to do. @param {import('circlide').Shape[]} shapes */
function matterHeap(shapes) {
  const { Bodies, Body, Common, Composite, Engine, Vertices } = Matter;
  Common.setDecomp(decomp);
  const engine = Engine.create();
  const bodies = shapes.map((shape) => {
    const islands = /** @type {(Island & { x?: number, y?: number })[]} */ ([shape].flat());
    const parts = islands.flatMap(({ points, x = 0, y = 0 }) => {
      const vertices = points.map((point) => ({ x: point.x + x, y: point.y + y }));
      const centre = Vertices.centre(vertices);
      const { parts } = Bodies.fromVertices(centre.x, centre.y, [vertices]);
      return parts.length > 1 ? parts.slice(1) : parts;
    });
    return Body.create({ parts, friction: 0.4 });
  });
  const walls = wallsOf(ROOM).map(([x, y, w, h]) => Bodies.rectangle(x, y, 2 * w, 2 * h, { isStatic: true }));
  Composite.add(engine.world, [...walls, ...bodies]);
  return () => Engine.update(engine, 1000 / 60);
}

/**
 * @param {string} what @param {string} html @param {import('circlide/dom').DropOptions} options
 * @param {import('../support/types.js').Settings} settings
 */
async function heap(what, html, options, { smoke, peers }) {
  const { shapes, longest, wait } = await traced(html, options);
  const [moving, steps] = smoke ? [5, 10] : [240, 600];
  const world = new World({ gravity: { x: 0, y: 1000 }, bounds: ROOM });
  const bodies = shapes.map((shape) => world.addRigidBody(shape));
  let awake = 0;
  const runs = [() => (world.step(1 / 60), (awake += +!world.resting)), ...(peers ? [matterHeap(shapes)] : [])];
  const means = stepInTurns(runs.map((step) => ({ step, steps }))).map((times) => [
    mean(times.slice(0, moving)),
    mean(times),
  ]);
  const depths = bodies.flatMap((a, index) => bodies.slice(0, index).map((b) => depthBetween(a.shape, b.shape)));
  world.dispose();
  return {
    about: `${bodies.length} ${what} fall into a heap, for ${steps} steps. matter-js has the same outlines, split by poly-decomp, but without their holes.`,
    head: ['', `ms a step, first ${moving} (moving)`, `All ${steps}`],
    rows: means.map((cells, i) => /** @type {[string, ...number[]]} */ ([['circlide', 'matter-js'][i], ...cells])),
    targets: [
      ...[', while moving', ''].map((span, i) => ({
        claim: `times as fast as matter-js${span}`,
        value: means[1]?.[i] / means[0][i],
        atLeast: 5,
      })),
      { claim: 'px of overlap at most', value: percentile(depths, 1), atMost: 1 },
      { claim: 's until all rest', value: awake / 60, atMost: 9.99 },
      { claim: 'ms for the longest frame of tracing', value: longest, atMost: 50 },
      { claim: 'ms until they start', value: wait, atMost: 500 },
    ],
  };
}

/** @type {import('../support/types.js').AsyncScene} */
function letters(settings) {
  const words =
    'Two circles collide when their centres are closer than the Sum Of Their Radii. Quick Boxes & wavy glyphs jump, '.repeat(
      2,
    );
  const text = /^(\s*\S){1,150}/.exec(settings.smoke ? 'Two' : words)?.[0];
  return heap(
    'letters of 64 px',
    `<p style="margin: 0; font: bold 64px/1.3 'DejaVu Sans'">${text}</p>`,
    { split: 'letters' },
    settings,
  );
}

/** @type {import('../support/types.js').AsyncScene} */
function stickers(settings) {
  const { between } = seeded(25);
  const pictures = Array.from({ length: settings.smoke ? 2 : 60 }, (_, index) => {
    // Flowers, stars and blobs, some with a hole.
    const [lobes, depth, phase] = [2 + (index % 6), between(5, 15), between(0, 6)];
    const outline = Array.from({ length: 120 }, (_, i) => {
      const angle = (i * Math.PI) / 60;
      const radius = 48 - depth + depth * Math.sin(lobes * angle + phase);
      return [50 + radius * Math.cos(angle), 50 + radius * Math.sin(angle)].map((value) => value.toFixed(2));
    });
    const path = `M${outline.join(' ')}z${index % 4 ? '' : 'M38 50a12 12 0 1 0 0-.01z'}`;
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100"><path fill-rule="evenodd" d="${path}"/></svg>`;
    return `<img src="data:image/svg+xml,${encodeURIComponent(svg)}" style="margin: 3px">`;
  });
  return heap('stickers of 100 px', pictures.join(''), {}, settings);
}

export const scenes = { letters, stickers };

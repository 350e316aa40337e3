// What one circle is tested against, without a grid and with one, and how long all the tests take on this device.

import { findPairs, type Vec } from 'circlide';
import { fillCircle, freshContext } from '../kit/canvas.js';
import { control, find } from '../kit/dom.js';
import { addHandle } from '../kit/handle.js';
import { watchVisibility } from '../kit/motion.js';
import { announce, setBar, show, whole } from '../kit/readout.js';
import { cellsAcross, scatter, type Crowd } from '../kit/scatter.js';
import { colours, onThemeChange } from '../kit/theme.js';
import { keptIn, vec } from '../kit/vector.js';
import type { Lap, Method } from '../workers/race.js';

const counts = [20, 50, 100, 200, 500, 1000, 2000, 5000, 10000, 20000];
const methods: Method[] = ['every', 'grid', 'circlide'];
/** More lines than this would only paint the picture over. */
const MOST_LINES = 300;
/** Cells of fewer pixels than `below` get a close-up, of so many cells across, on this share of the board. */
const CLOSE_UP = { below: 9, cells: 5, share: 0.42 };
/** Milliseconds that the slider must rest before timing starts. */
const SLIDER_PAUSE = 200;

/** Draws the circles once, on a canvas of their own, so that moving the probe stays quick at any count. */
function drawCrowd(canvas: HTMLCanvasElement, crowd: Crowd): void {
  const { dust, spark } = colours(document.body, 'dust', 'spark');
  const pairs = findPairs(crowd);
  const colliding = new Set([...pairs.a, ...pairs.b]);
  const context = freshContext(canvas);
  const size = canvas.clientWidth;
  context.globalAlpha = 0.65;
  crowd.x.forEach((x, index) => {
    context.fillStyle = colliding.has(index) ? spark : dust;
    fillCircle(context, x * size, crowd.y[index] * size, crowd.radius * size);
  });
}

/** Joins the probe to the circles that it would be tested against, and returns how many there are. */
function drawTests(
  context: CanvasRenderingContext2D,
  size: number,
  crowd: Crowd,
  probe: Vec,
  withGrid: boolean,
): number {
  const across = cellsAcross(crowd);
  const cell = size / across;
  const cellOf = (place: number) => Math.floor(place * across);
  const isNear = (a: number, b: number) => Math.abs(cellOf(a) - cellOf(b)) <= 1;
  const tested = [...crowd.x.keys()].filter(
    (i) => !withGrid || (isNear(crowd.x[i], probe.x) && isNear(crowd.y[i], probe.y)),
  );
  context.fillStyle = context.strokeStyle = colours(document.body, 'distance').distance;

  if (withGrid) {
    context.globalAlpha = 0.2;
    context.fillRect((cellOf(probe.x) - 1) * cell, (cellOf(probe.y) - 1) * cell, 3 * cell, 3 * cell);
    context.globalAlpha = Math.min(0.22, cell / 60);
    for (let line = 1; line < across; line++) {
      context.fillRect(line * cell - 0.5, 0, 1, size);
      context.fillRect(0, line * cell - 0.5, size, 1);
    }
  }
  context.globalAlpha = withGrid ? 1 : 0.4;
  context.lineWidth = withGrid ? 2 : 1;
  for (const index of tested.slice(0, MOST_LINES)) {
    context.beginPath();
    context.moveTo(probe.x * size, probe.y * size);
    context.lineTo(crowd.x[index] * size, crowd.y[index] * size);
    context.stroke();
  }
  context.globalAlpha = 1;
  fillCircle(context, probe.x * size, probe.y * size, crowd.radius * size);
  return tested.length;
}

/** Draws the cells round the probe enlarged, in the corner that is furthest from it. */
function drawCloseUp(context: CanvasRenderingContext2D, size: number, crowd: Crowd, probe: Vec): void {
  const { card, dust, ink } = colours(document.body, 'card', 'dust', 'ink');
  const side = CLOSE_UP.share * size;
  const enlarged = (side * cellsAcross(crowd)) / CLOSE_UP.cells;
  const [left, top] = [probe.x, probe.y].map((place) => (place < 0.5 ? size - side - 1 : 1));
  const frame = new Path2D(`M${left} ${top}h${side}v${side}h${-side}Z`);
  context.save();
  Object.assign(context, { fillStyle: card, strokeStyle: ink, lineWidth: 2 }).stroke(frame);
  context.fill(frame);
  context.clip(frame);
  context.translate(left + side / 2 - probe.x * enlarged, top + side / 2 - probe.y * enlarged);
  context.fillStyle = dust;
  crowd.x.forEach((x, index) => {
    if (Math.hypot(x - probe.x, crowd.y[index] - probe.y) * enlarged < side)
      fillCircle(context, x * enlarged, crowd.y[index] * enlarged, crowd.radius * enlarged);
  });
  drawTests(context, enlarged, crowd, probe, true);
  context.restore();
}

/** Returns the way to time a count, which abandons any timing still under way. With no count it only abandons. */
function createRace(figure: HTMLElement, onFinish: () => void): (count?: number) => void {
  let worker: Worker | undefined;
  let timer = 0;

  function run(count: number): void {
    const laps = new Map<Method, Lap>();
    worker = new Worker(new URL('workers/race.js', import.meta.url), { type: 'module' });
    worker.onerror = () => announce(figure, 'overlapping', 'Move the slider to try again.', 'The timer did not run');
    worker.onmessage = ({ data: lap }: MessageEvent<Lap>) => {
      laps.set(lap.method, lap);
      const time = Number(lap.milliseconds.toPrecision(2)).toLocaleString('en', { maximumFractionDigits: 6 });
      show(figure, { [`${lap.method}-time`]: `${time} ms`, [`${lap.method}-pairs`]: whole(lap.pairs) });
      if (laps.size < methods.length) return;
      const slowest = Math.max(...[...laps.values()].map(({ milliseconds }) => milliseconds));
      for (const { method, milliseconds } of laps.values()) setBar(figure, method, milliseconds / slowest);
      const fits = (laps.get('every')?.milliseconds ?? 0) < 1000 / 60;
      const reason = `Testing every pair of ${whole(count)} circles ${fits ? 'fits in' : 'takes longer than'} a frame of 16.7 ms.`;
      announce(figure, fits ? 'apart' : 'overlapping', reason, fits ? 'Fast enough' : 'Too slow');
      worker?.terminate();
      onFinish();
    };
    worker.postMessage(count);
  }

  return (count) => {
    clearTimeout(timer);
    worker?.terminate();
    if (worker) worker.onmessage = null;
    if (!count) return;
    for (const method of methods) {
      show(figure, { [`${method}-time`]: '…', [`${method}-pairs`]: '…' });
      setBar(figure, method, 0);
    }
    announce(figure, 'apart', `Timing ${whole(count)} circles on this device.`, 'Measuring');
    timer = setTimeout(() => run(count), SLIDER_PAUSE);
  };
}

export function manyCircles(figure: HTMLElement): void {
  const slider = control(figure, 'count');
  let crowd = scatter(counts[slider.valueAsNumber]);
  let probe = vec(0.42, 0.46);
  let timed = false;
  const race = createRace(figure, () => (timed = true));

  const boards = (['every', 'grid'] as const).map((method) => {
    const element = find(figure, `[data-board="${method}"]`);
    const [under, over] = element.querySelectorAll('canvas');
    const view = { unit: 1, origin: vec(0, 0), width: 0, height: 0 };
    const place = addHandle(element, view, {
      name: method === 'grid' ? 'Circle in the grid' : 'Circle without a grid',
      at: () => probe,
      step: 0.05,
      move(to) {
        probe = keptIn(to, { x: 0, y: 0, width: 1, height: 1 }, 0.03);
        drawProbes();
      },
    });
    return { method, under, over, view, place };
  });

  function drawProbes(): void {
    for (const { method, over, view, place } of boards) {
      view.unit = over.clientWidth;
      const context = freshContext(over);
      show(figure, { [`${method}-tests`]: whole(drawTests(context, view.unit, crowd, probe, method === 'grid')) });
      if (method === 'grid' && view.unit / cellsAcross(crowd) < CLOSE_UP.below)
        drawCloseUp(context, view.unit, crowd, probe);
      place();
    }
  }

  function drawAll(): void {
    const count = crowd.x.length;
    const [first, second] = boards.map(({ under }) => under);
    drawCrowd(first, crowd);
    if (first.width) freshContext(second).drawImage(first, 0, 0, second.clientWidth, second.clientHeight);
    drawProbes();
    show(figure, { count: whole(count), 'all-tests': whole((count * (count - 1)) / 2) });
    slider.setAttribute('aria-valuetext', `${whole(count)} circles`);
  }

  slider.addEventListener('input', () => {
    crowd = scatter(counts[slider.valueAsNumber]);
    timed = false;
    drawAll();
    race(crowd.x.length);
  });
  drawAll();
  new ResizeObserver(() => requestAnimationFrame(drawAll)).observe(boards[0].under);
  onThemeChange(drawAll);
  watchVisibility(figure, (visible) => timed || race(visible ? crowd.x.length : undefined));
}

// 5,000 drifting circles that light up when they collide with each other, or with the heading and the button.

import { findPairs, type Pairs } from 'circlide';
import { fillCircle, freshContext } from '../kit/canvas.js';
import { find } from '../kit/dom.js';
import { whilePlaying } from '../kit/motion.js';
import { show, whole } from '../kit/readout.js';
import { colours } from '../kit/theme.js';

const COUNT = 5000;
/** Pixels a second. */
const TOP_SPEED = 16;
/** Seconds between readouts; at every frame they could not be read. */
const READOUT_INTERVAL = 0.4;

const inks = ['dust', 'spark', 'glow'] as const;
const enum Ink {
  Alone,
  Colliding,
  OnElement,
}

const column = (value: () => number) => Float64Array.from({ length: COUNT }, value);

export function banner(figure: HTMLElement): void {
  const canvas = find<HTMLCanvasElement>(figure, 'canvas');
  const solids = [...figure.querySelectorAll('[data-solid]')];
  const circles = { x: column(Math.random), y: column(Math.random), radius: column(() => 0) };
  const [vx, vy] = [0, 1].map(() => column(() => (2 * Math.random() - 1) * TOP_SPEED));
  const sizes = column(() => 0.65 + 1.1 * Math.random() ** 4);
  const states = new Uint8Array(COUNT);
  let [width, height] = [1, 1];
  const palette = colours(figure, ...inks);
  let pairs: Pairs | undefined;
  let hits: Pairs | undefined;
  let sinceReadout = 0;

  /** A `DOMRect` for the button and for each line of the heading, in the canvas's coordinates. */
  function elementRects(): DOMRect[] {
    const origin = canvas.getBoundingClientRect();
    const rects = solids.flatMap((element) => [...element.getClientRects()]);
    return rects.map((rect) => new DOMRect(rect.x - origin.x, rect.y - origin.y, rect.width, rect.height));
  }

  function draw(withReadout = true): void {
    pairs = findPairs(circles, { into: pairs });
    hits = findPairs(circles, { against: elementRects(), into: hits });
    states.fill(Ink.Alone);
    for (const index of hits.a) states[index] = Ink.OnElement;
    for (const side of [pairs.a, pairs.b]) for (const index of side) states[index] ||= Ink.Colliding;

    const context = freshContext(canvas);
    inks.forEach((ink, state) => {
      context.fillStyle = palette[ink];
      for (let i = 0; i < COUNT; i++) {
        if (states[i] === state) fillCircle(context, circles.x[i], circles.y[i], circles.radius[i]);
      }
    });
    if (withReadout)
      show(figure, { count: whole(COUNT), pairs: whole(pairs.count), hits: whole(new Set(hits.a).size) });
  }

  function resize(): void {
    const { clientWidth, clientHeight } = canvas;
    if (!clientWidth || !clientHeight) return;
    // The circles grow with the banner, so that the same share of them collides on any screen.
    const spacing = Math.sqrt((clientWidth * clientHeight) / COUNT);
    for (let i = 0; i < COUNT; i++) {
      circles.x[i] *= clientWidth / width;
      circles.y[i] *= clientHeight / height;
      circles.radius[i] = sizes[i] * spacing * 0.15;
    }
    [width, height] = [clientWidth, clientHeight];
    draw();
  }

  resize();
  new ResizeObserver(() => requestAnimationFrame(resize)).observe(canvas);
  void document.fonts.ready.then(() => draw());

  whilePlaying(figure, (seconds) => {
    for (let i = 0; i < COUNT; i++) {
      circles.x[i] = (circles.x[i] + vx[i] * seconds + width) % width;
      circles.y[i] = (circles.y[i] + vy[i] * seconds + height) % height;
    }
    sinceReadout = sinceReadout > READOUT_INTERVAL ? 0 : sinceReadout + seconds;
    draw(sinceReadout === 0);
  });
}

// Balls fall on the chapter's own heading, buttons and cards.

import { World, type Ball } from 'circlide';
import { animate, type Player } from 'circlide/canvas';
import { control, find, onClick } from '../kit/dom.js';
import { playButton } from '../kit/motion.js';
import { show } from '../kit/readout.js';
import { colours, onThemeChange } from '../kit/theme.js';

const inks = ['glow', 'distance', 'dx', 'dy', 'spark'] as const;
/** Balls a second, for each pixel of width. */
const RAINFALL = 0.016;
const MOST_BALLS = 260;
const HANDFUL = 40;
/** Seconds between readouts. */
const READOUT_INTERVAL = 0.25;

export function pageItself(figure: HTMLElement): void {
  const canvas = find<HTMLCanvasElement>(figure, 'canvas');
  const outlines = control(figure, 'outlines');
  const world = new World({ gravity: { x: 0, y: 900 }, restitution: 0.45, friction: 0.05 });
  const landings = { heading: 0, buttons: 0, cards: 0 };
  /** Oldest first. */
  const balls = new Set<Ball>();
  let palette = Object.values(colours(figure, ...inks));
  let player: Player | undefined;
  let playing = false;
  let [owed, sinceReadout] = [0, 0];

  function remove(ball: Ball): void {
    ball.remove();
    balls.delete(ball);
  }

  function drop(y: number): void {
    const ink = Math.floor(Math.random() * inks.length);
    const radius = (3 + 4 * Math.random()) * (canvas.clientWidth < 500 ? 0.75 : 1);
    const x = canvas.clientWidth * (0.03 + 0.94 * Math.random());
    balls.add(world.add({ x, y, radius, vx: 60 * (Math.random() - 0.5), color: palette[ink], data: ink }));
    if (balls.size > MOST_BALLS) remove(balls.values().next().value as Ball);
  }

  const report = () => show(figure, { balls: balls.size, ...landings });

  function update(seconds: number): void {
    for (owed += seconds * RAINFALL * canvas.clientWidth; owed >= 1; owed--) drop(-10);
    const floor = canvas.clientHeight;
    for (const ball of balls) if (ball.y - ball.radius > floor) remove(ball);
    if ((sinceReadout += seconds) < READOUT_INTERVAL) return;
    sinceReadout = 0;
    report();
  }

  /** `debug` is fixed for the life of an animation, so the switch starts another on the same world. */
  function start(): void {
    player?.stop();
    const obstacles = figure.querySelectorAll('[data-solid]');
    player = animate(canvas, world, {
      obstacles,
      update,
      bounds: false,
      renderer: '2d',
      pointer: { radius: 28 },
      debug: outlines.checked,
    });
    if (playing) player.play();
    else player.pause();
  }

  function dropHandful(): void {
    for (let count = 0; count < HANDFUL; count++) drop(10 + 60 * Math.random());
    if (!playing) {
      // A reader who wants no motion is shown where the balls land, without the fall.
      for (let step = 0; step < 12; step++) world.step(0.1);
      start();
    }
    report();
  }

  world.on('enter', (...bodies) => {
    for (const body of [bodies[0], bodies[1]]) {
      const group = body.kind === 'obstacle' && body.element?.getAttribute('data-solid');
      if (group) landings[group as keyof typeof landings]++;
    }
  });
  playButton(figure, (wanted) => {
    playing = wanted;
    start();
    report();
  });
  outlines.addEventListener('change', start);
  onClick(figure, 'more', dropHandful);
  onClick(figure, 'tilt', () => {
    control(figure, 'tilt').setAttribute('aria-pressed', String(figure.classList.toggle('tilted')));
    if (!playing) start();
  });
  onThemeChange(() => {
    palette = Object.values(colours(figure, ...inks));
    for (const ball of balls) ball.color = palette[ball.data as number];
    start();
  });
  dropHandful();
}

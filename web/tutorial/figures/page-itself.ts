// Balls fall on the chapter's own heading, buttons and cards, and the heading and the cards can be let fall too.

import { World, type Ball } from 'circlide';
import { animate, type AnimatePlayer } from 'circlide/canvas';
import { control, find, onClick, setText } from '../kit/dom.js';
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
/** A still picture is of the world after at most so many seconds, without the balls that are then above this speed. */
const SETTLING_TIME = 6;
const STILL_SPEED = 2;

export function pageItself(figure: HTMLElement): void {
  const canvas = find<HTMLCanvasElement>(figure, 'canvas');
  const outlines = control(figure, 'outlines');
  const world = new World({ gravity: { x: 0, y: 900 }, restitution: 0.45, friction: 0.1 });
  const landings = { heading: 0, buttons: 0, cards: 0 };
  /** Oldest first. */
  const balls = new Set<Ball>();
  let palette = Object.values(colours(figure, ...inks));
  let player: AnimatePlayer | undefined;
  let [playing, isLoose] = [false, false];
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

  /** Loose elements need walls, and a floor where the foot begins. */
  function enclose(): void {
    const height = find(figure, '.foot').offsetTop;
    world.bounds = isLoose ? { x: 0, y: -30, width: canvas.clientWidth, height: height + 30 } : null;
  }

  /** A reader who wants no motion is shown where things land, without the fall. */
  function settle(): void {
    if (playing) return;
    for (let time = 0; time < SETTLING_TIME && (time === 0 || !world.resting); time += 0.1) world.step(0.1);
    for (const ball of balls) if (Math.hypot(ball.vx, ball.vy) > STILL_SPEED) remove(ball);
    player?.pause();
    report();
  }

  /** Options are fixed for the life of an animation, so a change of them starts another on the same world. */
  function start(): void {
    enclose();
    player?.stop();
    player = animate(canvas, world, {
      obstacles: figure.querySelectorAll(isLoose ? '[data-solid="buttons"]' : '[data-solid]'),
      ...(isLoose
        ? { bodies: figure.querySelectorAll('[data-solid]:not(button)'), drag: true }
        : { pointer: { radius: 28 } }),
      update,
      bounds: false,
      renderer: '2d',
      debug: outlines.checked,
    });
    for (const body of world.rigidBodies) Object.assign(body, { friction: 0.5, angularVelocity: Math.random() - 0.5 });
    if (playing) player.play();
    else player.pause();
    if (isLoose) settle();
  }

  function dropHandful(): void {
    for (let count = 0; count < HANDFUL; count++) drop(10 + 60 * Math.random());
    settle();
    report();
  }

  world.on('enter', (...bodies) => {
    for (const body of [bodies[0], bodies[1]]) {
      const group = body.kind !== 'wall' && body.element?.getAttribute('data-solid');
      if (group) landings[group as keyof typeof landings]++;
    }
  });
  start();
  playButton(figure, (wanted) => {
    playing = wanted;
    figure.classList.toggle('playing', playing);
    if (playing) player?.play();
    else player?.pause();
    report();
  });
  outlines.addEventListener('change', () => player && (player.debug = outlines.checked));
  onClick(figure, 'more', dropHandful);
  onClick(figure, 'tilt', () => {
    control(figure, 'tilt').setAttribute('aria-pressed', String(figure.classList.toggle('tilted')));
    if (isLoose) start();
    else settle();
  });
  onClick(figure, 'loose', () => {
    isLoose = figure.classList.toggle('loose');
    setText(control(figure, 'loose'), isLoose ? 'Put it back' : 'Let it fall');
    start();
    settle();
  });
  new ResizeObserver(() =>
    requestAnimationFrame(() => {
      enclose();
      settle();
    }),
  ).observe(canvas);
  onThemeChange(() => {
    palette = Object.values(colours(figure, ...inks));
    for (const ball of balls) ball.color = palette[ball.data as number];
    settle();
  });
  dropHandful();
}

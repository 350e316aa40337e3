import { findPairs, World } from 'circlide';
import { seeded } from './random.js';

export const GRAVITY = { x: 0, y: 1000 };
export const box = (width, height) => ({ x: 0, y: 0, width, height });

export function run(world, steps, each) {
  for (let step = 0; step < steps; step++) {
    each?.(step);
    world.step(1 / 60);
  }
}

/** Steps for some seconds at 60, 144 or 30 frames a second, or at a rate that keeps changing: `trial` picks which. */
export function runFor(world, seconds, trial, each) {
  const { between } = seeded(trial);
  for (let time = 0; time < seconds;) {
    const step = [1 / 60, 1 / 144, 1 / 30, between(0.003, 0.03)][trial % 4];
    world.step(step);
    time += step;
    each?.();
  }
}

export const speeds = ({ balls }) => balls.vx.map((vx, i) => Math.hypot(vx, balls.vy[i]));
export const meanSpeed = (world) => speeds(world).reduce((sum, speed) => sum + speed, 0) / world.balls.count;
export const topSpeed = (world) => speeds(world).reduce((top, speed) => Math.max(top, speed), 0);

/** The overlap that this share of the overlapping pairs stays within. */
export function overlap(world, share) {
  const depths = findPairs(world.balls, { gaps: true })
    .gap.map((gap) => -gap)
    .sort();
  return depths[Math.floor((depths.length - 1) * share)] ?? 0;
}

/** Balls of radius 3 to 5 on a jittered lattice at the bottom of a box. */
export function pile({ count = 10000, perRow = 110, ...options } = {}) {
  const random = seeded(10);
  const world = new World({ gravity: GRAVITY, bounds: box(perRow * 10.8 + 12, 2000), restitution: 0, ...options });
  for (let i = 0; i < count; i++) {
    const [x, y] = [10 + (i % perRow) * 10.8, 1994 - Math.floor(i / perRow) * 10.5];
    world.add({ x: x + random.between(-0.2, 0.2), y: y + random.between(-0.2, 0.2), radius: random.between(3, 5) });
  }
  return world;
}

/** Adds balls at random places in an area, none overlapping another body. */
export function scatter(world, count, area, make, seed = 11) {
  const random = seeded(seed);
  const balls = [];
  while (balls.length < count) {
    const ball = make(random, balls.length);
    ball.x = area.x + random.between(ball.radius, area.width - ball.radius);
    ball.y = area.y + random.between(ball.radius, area.height - ball.radius);
    if (world.query(ball).length === 0) balls.push(world.add(ball));
  }
  return balls;
}

/** Adds a slope that falls to the right through the origin. `at` is the point so far along it, and so far above. */
export function slope(world, angle, options) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const at = (along, above) => ({ x: along * cos + above * sin, y: along * sin - above * cos });
  world.addObstacle({ points: [at(-500, 0), at(5000, 0), at(5000, -50), at(-500, -50)] }, options);
  return { at };
}

/** A rectangle about its centre. */
export const card = ({ x, y }, width, height, more) => ({
  x: x - width / 2,
  y: y - height / 2,
  width,
  height,
  ...more,
});

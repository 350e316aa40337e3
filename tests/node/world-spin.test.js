import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World } from 'circlide';
import { about } from './support/assert.js';
import { speedOf } from './support/bodies.js';
import { seeded, times } from './support/random.js';
import { box, GRAVITY, overlap, pile, run, scatter, slope } from './support/worlds.js';

const rolling = (options) => new World({ gravity: GRAVITY, spin: true, rollingFriction: 0, ...options });
const energyOf = (ball) => (ball.mass * (speedOf(ball) ** 2 + (ball.radius * ball.angularVelocity) ** 2 / 2)) / 2;

for (const degrees of [5, 15, 40]) {
  test(`a disc rolls down ${degrees}° at two thirds of g sin θ`, () => {
    const world = rolling();
    const angle = (degrees * Math.PI) / 180;
    const ball = world.add({ ...slope(world, angle).at(0, 10), radius: 10 });
    run(world, 60);
    about(speedOf(ball), (2000 / 3) * Math.sin(angle), 0.005);
    about(ball.angularVelocity * 10, speedOf(ball), 0.005);
    about(ball.angle * 10, (1000 / 3) * Math.sin(angle), 0.005);
  });
}

test('on a slope too steep for its friction, a disc slips as it rolls', () => {
  const world = rolling({ friction: 0.1 });
  const ball = world.add({ ...slope(world, 0.6).at(0, 10), radius: 10 });
  run(world, 60);
  about(speedOf(ball), 1000 * (Math.sin(0.6) - 0.1 * Math.cos(0.6)), 0.005);
  about(ball.angularVelocity, (2 * 0.1 * 1000 * Math.cos(0.6)) / 10, 0.005);
});

test('a skid becomes a roll at two thirds of its speed, and spin alone at a third of the rim', () => {
  for (const rate of [30, 60, 144]) {
    const world = rolling({ bounds: box(5000, 100) });
    const skidding = world.add({ x: 2000, y: 90, radius: 10, vx: 300 });
    const spinning = world.add({ x: 1000, y: 95, radius: 5 }, { angularVelocity: -60 });
    times(rate, () => world.step(1 / rate));
    about(skidding.vx, 200, 0.002);
    about(skidding.angularVelocity, 20, 0.002);
    about(spinning.vx, -100, 0.002);
  }
});

test('a ball that a far anchor gives more inertia keeps its angular momentum about the floor', () => {
  const world = rolling({ bounds: box(5000, 100) });
  const ball = world.add({ x: 2000, y: 95, radius: 5, vx: 300 });
  // The rope stays slack. Its arm of 320 px makes the radius of gyration 10 px.
  world.addSpring(ball, { x: 2000, y: 0 }, { anchorA: { x: 2320, y: 95 }, length: 4000, slack: true });
  run(world, 60);
  about(ball.vx, 300 / (1 + (10 / 5) ** 2), 0.002);
  about(ball.angularVelocity * 5, ball.vx, 0.002);
});

test('small balls on a long arm get no speed from the floor', () => {
  for (const kind of ['addHinge', 'addSlider', 'addWheel']) {
    for (const radius of [0, 0.1, 1, 3]) {
      const world = rolling({ bounds: box(2000, 400) });
      const a = world.add({ x: 800, y: 300, radius: 15, vx: 200 });
      const b = world.add({ x: 1100, y: 350, radius, vx: 200 }, { mass: 200 });
      world[kind](a, b);
      for (let step = 0; step < 180; step++) {
        world.step(1 / 60);
        // All of their energy would give the lighter one 1,000 px/s.
        assert.ok(Math.max(speedOf(a), speedOf(b)) < 1100, `${kind} of radius ${radius}`);
      }
    }
  }
});

test('rolling friction slows a ball by two thirds of μ g, and it then sleeps', () => {
  const world = new World({ gravity: GRAVITY, spin: true, bounds: box(5000, 100) });
  const ball = world.add({ x: 100, y: 90, radius: 10, vx: 100 }, { angularVelocity: 10, rollingFriction: 0.06 });
  assert.equal(world.add({ x: 20, y: 90, radius: 10 }).rollingFriction, 0.01);
  run(world, 60);
  about(ball.vx, 60, 0.005);
  run(world, 150);
  about(ball.x, 100 + 100 ** 2 / 80, 0.005);
  assert.ok(world.resting);
});

test('rolling friction holds a ball on a slope that is gentler than it', () => {
  const moved = (angle) => {
    const world = rolling({ rollingFriction: 0.05 });
    const ball = world.add({ ...slope(world, angle).at(0, 10), radius: 10 });
    const start = ball.x;
    run(world, 120);
    return ball.x - start;
  };
  assert.ok(Math.abs(moved(0.04)) < 0.01);
  about(moved(0.1), (2 / 3) * 1000 * (Math.sin(0.1) - 0.05 * Math.cos(0.1)) * 2 * Math.cos(0.1), 0.01);
});

test('a platform that slides under a ball takes it along at a third of its speed', () => {
  const world = rolling();
  world.addObstacle({ x: -3000, y: 0, width: 6000, height: 10 }, { vx: 300 });
  const ball = world.add({ x: 0, y: -10, radius: 10 });
  run(world, 60);
  about(ball.vx, 100, 0.005);
  about(ball.angularVelocity, -20, 0.005);
});

test('a hit passes spin on, and keeps momentum and angular momentum', () => {
  const world = new World({ spin: true, restitution: 1, friction: 1, rollingFriction: 0 });
  const a = world.add({ x: 0, y: 0, radius: 10, vx: 200 }, { angularVelocity: 12 });
  const b = world.add({ x: 60, y: 0, radius: 10 });
  run(world, 30);
  // The rims slip at 120 px/s, and a unit of impulse takes 6 from that.
  about(b.vy, 20, 1e-4);
  about(a.vy, -20, 1e-4);
  about(a.angularVelocity, 8, 1e-4);
  about(b.angularVelocity, -4, 1e-4);
});

test('a gas of rough discs keeps its angular momentum, and never gains energy', () => {
  const world = new World({ spin: true, restitution: 0.9, friction: 0.5 });
  const balls = scatter(world, 150, box(300, 300), (random) => ({ radius: random.between(4, 10) }));
  const random = seeded(3);
  for (const ball of balls) {
    Object.assign(ball, { vx: 170 - ball.x, vy: 130 - ball.y + ball.x / 3, angularVelocity: random.between(-9, 9) });
  }
  const sum = (of) => balls.reduce((total, ball) => total + of(ball), 0);
  const angular = () => sum((b) => b.mass * (b.x * b.vy - b.y * b.vx + (b.radius ** 2 * b.angularVelocity) / 2));
  const start = angular();
  let energy = sum(energyOf);
  run(world, 120, () => {
    assert.ok(sum(energyOf) <= energy * 1.0001);
    energy = sum(energyOf);
  });
  about(angular(), start, 1e-3);
});

test('a ball rolls to and fro in a bowl with the period of a rolling pendulum, and keeps its height', () => {
  const world = rolling({ friction: 1 });
  world.addObstacle({ x: 0, y: 0, radius: 210 }, { hollow: true });
  const ball = world.add({ x: 200 * Math.sin(0.2), y: 200 * Math.cos(0.2), radius: 10 });
  const period = 2 * Math.PI * Math.sqrt((1.5 * 200) / 1000) * (1 + 0.2 ** 2 / 16);
  times(3 * 200, () => world.step(period / 200));
  about(ball.x, 200 * Math.sin(0.2), 0.02);
});

test('a ball that spins in a corner is stopped by it', () => {
  const world = rolling({ bounds: box(100, 100), restitution: 0 });
  const ball = world.add({ x: 90, y: 90, radius: 10 }, { angularVelocity: 80 });
  run(world, 30);
  // The floor bears g / (1 + μ²), and the wall μ times that.
  about(ball.angularVelocity, 80 - ((2 * 0.4 * 1.4 * 1000) / 1.16 / 10) * 0.5, 0.02);
  run(world, 90);
  assert.ok(world.resting);
});

test('a pile of rolling balls comes to rest', () => {
  const world = pile({ count: 600, perRow: 20, spin: true });
  run(world, 600);
  assert.ok(overlap(world, 0.99) < 0.5);
  assert.ok(world.resting);
});

test('with fixedRotation, or without spin, friction holds a ball on a slope', () => {
  for (const [spin, fixedRotation] of [
    [true, true],
    [false, false],
  ]) {
    const world = new World({ gravity: GRAVITY, spin, friction: 0.3 });
    const start = slope(world, 0.25).at(0, 10);
    const ball = world.add({ ...start, radius: 10 }, { fixedRotation, angle: 1 });
    run(world, 60);
    assert.ok(Math.abs(ball.x - start.x) < 0.01);
    assert.equal(ball.angle, 1);
  }
});

test('without spin, a ball turns at the rate that it is given and nothing feels it', () => {
  const world = new World({ gravity: GRAVITY, bounds: box(100, 100), friction: 1 });
  const ball = world.add({ x: 50, y: 90, radius: 10 }, { angularVelocity: 3 });
  run(world, 120);
  about(ball.angle, 6, 1e-12);
  assert.deepEqual([ball.x, world.balls.angle[0], world.balls.angularVelocity[0]], [50, ball.angle, 3]);
  world.balls.angularVelocity[0] = 0;
  run(world, 60);
  assert.ok(world.resting);
});

test('spin makes the default friction 0.4, and add reads nothing new from its first argument', () => {
  const circle = { x: 0, y: 0, radius: 1 };
  const world = new World({ spin: true });
  const own = { ...circle, angle: 'north', gravityScale: {}, image: 'me.png', fixedRotation: 1, angularVelocity: 4 };
  const ball = world.add(own);
  assert.deepEqual([ball.friction, ball.angle, ball.gravityScale, ball.image], [0.4, 0, 1, undefined]);
  assert.equal(new World({ spin: true, friction: 0 }).add(circle).friction, 0);
  assert.equal(world.add({ ...circle, vx: 1, mass: 2 }, { vx: 3 }).vx, 3);
  [circle].forEach(world.add, world);
  assert.equal(world.balls.count, 3);
  assert.throws(() => (world.spin = false), TypeError);
});

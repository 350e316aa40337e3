import assert from 'node:assert/strict';
import test from 'node:test';
import { gap, sweep, World } from 'circlide';
import { atMost, near, nearVec } from './support/assert.js';
import { seeded, times } from './support/random.js';
import { makers, moved } from './support/shapes.js';
import { box, GRAVITY, run, scatter } from './support/worlds.js';

const total = (world, of) => [...world.balls].reduce((sum, ball) => sum + ball.mass * of(ball), 0);
const energy = (world) => total(world, (ball) => (ball.vx ** 2 + ball.vy ** 2) / 2 - world.gravity.y * (ball.y - 750));
const gas = (speed) => (random) => ({
  radius: random.between(3, 8),
  vx: random.between(-speed, speed),
  vy: random.between(-speed, speed),
});

test('masses 1 and 3 meeting head-on at 4 and 0 leave at -2 and 2, from the right place', () => {
  for (const speed of [4, 400, 4000]) {
    const world = new World({ restitution: 1 });
    const light = world.add({ x: -0.505 * speed, y: 0, radius: 10, mass: 1, vx: speed });
    const heavy = world.add({ x: 20, y: 0, radius: 10, mass: 3 });
    run(world, 60);
    near(light.vx, -speed / 2, speed * 1e-6);
    near(heavy.vx, speed / 2, speed * 1e-6);
    near(light.x, -0.495 * (speed / 2), speed * 1e-5);
  }
});

test('a glancing blow follows the line of centres, and a near miss is a miss', () => {
  for (const offset of [3, 9, 10.05]) {
    const world = new World({ restitution: 1 });
    const moving = world.add({ x: -50, y: offset, radius: 5, vx: 700 });
    const still = world.add({ x: 0, y: 0, radius: 5 });
    run(world, 20);
    const sine = Math.min(offset / 10, 1);
    near(still.vx, 700 * (1 - sine ** 2), 0.01);
    near(moving.vy, 700 * sine * Math.sqrt(1 - sine ** 2), 0.01);
  }
});

test("Newton's cradle passes the blow along", () => {
  const world = new World({ restitution: 1 });
  const balls = times(6, (i) => world.add({ x: i === 0 ? -30 : i * 10, y: 0, radius: 5, vx: i === 0 ? 200 : 0 }));
  run(world, 30);
  balls.forEach((ball, i) => near(ball.vx, i === 5 ? 200 : 0, 0.01));
});

test('a gas keeps its energy for a minute', () => {
  const world = new World({ bounds: box(1200, 750), restitution: 1 });
  scatter(world, 2000, box(1200, 750), gas(200));
  const before = energy(world);
  run(world, 3600);
  near(energy(world) / before, 1, 0.002);
});

test('a ball with restitution 1 keeps its height, and with less loses its share', () => {
  for (const restitution of [1, 0.5]) {
    const world = new World({ gravity: GRAVITY, restitution });
    world.addObstacle({ x1: -50, y1: 755, x2: 50, y2: 755 });
    world.add({ x: 0, y: 250, radius: 5 });
    const before = energy(world);
    run(world, restitution === 1 ? 1800 : 80);
    near(energy(world) / before, restitution ** 2, 0.002);
  }
});

test('momentum is conserved, with friction and any restitution', () => {
  const world = new World({ restitution: 0.3, friction: 0.5 });
  scatter(world, 300, box(300, 300), gas(300));
  const before = [total(world, (ball) => ball.vx), total(world, (ball) => ball.vy)];
  const energyBefore = energy(world);
  run(world, 120);
  near(
    total(world, (ball) => ball.vx),
    before[0],
    1e-5 * total(world, () => 300),
  );
  near(
    total(world, (ball) => ball.vy),
    before[1],
    1e-5 * total(world, () => 300),
  );
  atMost(energy(world), 0.9 * energyBefore);
});

test('free flight is the same at any frame rate, and follows the formula', () => {
  for (const damping of [0, 0.7]) {
    for (const rate of [50, 60, 144, 240]) {
      const world = new World({ gravity: GRAVITY, damping });
      const balls = [300, 3e5].map((vx) => world.add({ x: 0, y: vx, radius: 2, vx, vy: -100 }));
      times(rate, () => world.step(1 / rate));
      const spread = damping ? (1 - Math.exp(-damping)) / damping : 1;
      const fall = damping ? (1 - spread) / damping : 0.5;
      for (const [ball, vx] of [
        [balls[0], 300],
        [balls[1], 3e5],
      ]) {
        nearVec(ball, { x: vx * spread, y: vx - 100 * spread + 1000 * fall }, 1e-7);
        near(ball.vy, -100 * Math.exp(-damping) + 1000 * spread, 1e-7);
      }
    }
  }
});

test('a long step simulates a tenth of a second, and an empty one nothing', () => {
  const world = new World();
  const ball = world.add({ x: 0, y: 0, radius: 1, vx: 10 });
  world.step(300);
  world.step(0);
  near(ball.x, 1, 1e-12);
});

test('no ball leaves a cage of thin walls or the bounds, at any speed, and no wall slows one', () => {
  const corners = [
    [0, 0],
    [200, 10],
    [210, 190],
    [100, 120],
    [-10, 200],
  ];
  const cages = [
    (world) =>
      corners.forEach(([x1, y1], i) =>
        world.addObstacle({ x1, y1, x2: corners[(i + 1) % 5][0], y2: corners[(i + 1) % 5][1] }),
      ),
    (world) =>
      world.addObstacle({
        points: [
          [-11, -1],
          [211, -1],
          [211, 201],
          [-11, 201],
        ],
        holes: [corners],
      }),
    (world) => (world.bounds = { x: 20, y: 20, width: 150, height: 80 }),
  ];
  for (const build of cages) {
    for (const [speed, alone] of [300, 3000, 1e4, 3e4, 1e7, 1e15].flatMap((speed) => [
      [speed, true],
      [speed, false],
    ])) {
      const world = new World({ restitution: 1 });
      if (alone) world.ignore('balls', 'balls');
      build(world);
      const random = seeded(12);
      const balls = times(24, (i) => {
        const angle = random.between(0, 7);
        const ball = {
          x: 30 + (i % 8) * 18,
          y: 30 + (i >> 3) * 20,
          radius: [0, 0.5, 2, 6][i % 4],
          bullet: i % 5 === 0,
        };
        return world.add({
          ...ball,
          layer: 'balls',
          mass: 1,
          vx: speed * Math.cos(angle),
          vy: speed * Math.sin(angle),
        });
      });
      const before = energy(world);
      run(world, 40, () =>
        balls.forEach((ball) =>
          atMost(
            gap({ x: ball.x, y: ball.y, radius: 0 }, world.bounds ?? { points: corners }),
            0.11 - ball.radius,
            `${speed}`,
          ),
        ),
      );
      // Balls that cross the gaps between each other within a substep can jam, which loses energy but never adds any.
      if (alone || speed <= 3000) near(energy(world) / before, 1, 0.02, `${speed}`);
      else atMost(energy(world) / before, 1.001, `${speed}`);
    }
  }
});

test('a heavy ball cannot drive a light one through a wall', () => {
  for (const mass of [1e6, Infinity]) {
    const world = new World({ restitution: 0 });
    world.addObstacle({ x1: 100, y1: -500, x2: 100, y2: 500 });
    const light = world.add({ x: 95, y: 0, radius: 2 });
    world.add({ x: 0, y: 0, radius: 20, vx: 900, mass });
    run(world, 30, () => atMost(light.x, 98.11));
  }
});

test('balls that rain on shapes of every kind never get into them', () => {
  const random = seeded(13);
  const world = new World({ gravity: GRAVITY, bounds: box(520, 500), friction: 0.1 });
  const shapes = Object.values(makers).map((make, i) => moved(make(random), 80 + (i % 4) * 120, 200 + (i >> 2) * 110));
  shapes.forEach((shape) => world.addObstacle(shape));
  const balls = scatter(world, 500, box(520, 110), (r) => ({ radius: r.between(1, 5), vy: r.between(0, 2500) }));
  run(
    world,
    200,
    (step) =>
      step % 10 ||
      balls.forEach((ball) => atMost(-Math.min(...shapes.map((shape) => gap(ball, shape))), 0.3, `step ${step}`)),
  );
});

test('a bullet hits a ball at any speed, also another bullet', () => {
  for (const speed of [2000, 1e5, 1e9]) {
    for (const targetSpeed of [0, -speed]) {
      const world = new World({ restitution: 1 });
      const bullet = world.add({ x: 0, y: 0, radius: 1, mass: 1, vx: speed, bullet: true });
      const target = world.add({ x: 500, y: 0, radius: 1, mass: 1, vx: targetSpeed, bullet: targetSpeed !== 0 });
      run(world, 30);
      near(bullet.vx, targetSpeed, speed * 1e-5);
      near(target.vx, speed, speed * 1e-5);
      assert.ok(bullet.x < target.x);
    }
  }
});

test('a ball of infinite mass keeps its course through everything, and pushes', () => {
  const world = new World({ gravity: GRAVITY, damping: 1, bounds: box(300, 100) });
  world.addObstacle({ x: 200, y: 0, width: 10, height: 50 });
  const driven = world.add({ x: 0, y: 90, radius: 10, vx: 200, mass: Infinity });
  const pushed = world.add({ x: 50, y: 90, radius: 10 });
  run(world, 30);
  assert.ok(pushed.x >= 119);
  run(world, 90);
  nearVec(driven, { x: 400, y: 90 }, 1e-9);
  atMost(pushed.x, 290);
});

test('restitution and friction are averaged between balls, and an obstacle may have its own', () => {
  const world = new World();
  const [a, b] = [
    world.add({ x: 0, y: 0, radius: 5, vx: 100, restitution: 1 }),
    world.add({ x: 20, y: 0, radius: 5, restitution: 0.2 }),
  ];
  world.addObstacle({ x: 20, y: 90, width: 5, height: 220 });
  world.addObstacle({ x: 20, y: 490, width: 5, height: 220 }, { restitution: 1, friction: 0.1 });
  const [c, d] = [100, 500].map((y) => world.add({ x: 0, y, radius: 5, vx: 100, vy: 50 }));
  run(world, 30);
  near(b.vx - a.vx, 60, 1e-3);
  nearVec({ x: c.vx, y: c.vy }, { x: -50, y: 50 }, 1e-3);
  nearVec({ x: d.vx, y: d.vy }, { x: -100, y: 30 }, 1e-3);
});

test('a ball slides over the seams of a floor without a bump', () => {
  for (const speed of [100, 1500, 20000]) {
    const world = new World({ gravity: GRAVITY });
    times(200, (i) => world.addObstacle({ x: i * speed * 0.006, y: 0, width: speed * 0.006, height: 10 }));
    const ball = world.add({ x: 5, y: -5, radius: 5, vx: speed });
    run(world, 60, () => near(ball.y, -5, 0.01, `${speed}`));
    near(ball.vx, speed, speed * 1e-4);
    near(ball.x, 5 + speed, speed * 1e-3);
  }
});

test('moveAndSlide runs along walls, over seams and into corners', () => {
  for (const angle of [0, 0.3]) {
    const turned = (x, y) => moved({ x, y }, 0, 0, angle);
    const world = new World();
    times(10, (i) => world.addObstacle(moved({ x: i * 20, y: 0, width: 20, height: 20 }, 0, 0, angle)));
    world.addObstacle(moved({ x1: 180, y1: 0, x2: 180, y2: -100 }, 0, 0, angle));
    const ball = world.add({ ...turned(10, -20), radius: 5 });
    const slide = (x, y) => ball.moveAndSlide(turned(x, y).x, turned(x, y).y);
    slide(40, 40);
    nearVec(ball, turned(50, -5), 1e-6);
    times(50, () => slide(2, 1));
    nearVec(ball, turned(150, -5), 1e-6);
    slide(1e9, 1e9);
    nearVec(ball, turned(175, -5), 1e-6);
    slide(10, -30);
    nearVec(ball, turned(175, -35), 1e-6);
    assert.equal(world.pick(ball.x, ball.y), ball);
  }
});

test('moveAndSlide never ends inside a shape, and is not stopped when the way is free', () => {
  const random = seeded(14);
  const world = new World({ bounds: { x: -150, y: -150, width: 300, height: 300 } });
  const shapes = Object.values(makers).map((make) =>
    moved(make(random), random.between(-120, 120), random.between(-120, 120)),
  );
  shapes.forEach((shape) => world.addObstacle(shape));
  for (const ball of scatter(world, 30, world.bounds, (r) => ({ radius: r.between(0.5, 6) }))) {
    for (let move = 0; move < 60; move++) {
      const motion = { x: random.between(-40, 40), y: random.between(-40, 40) };
      const goal = { x: ball.x + motion.x, y: ball.y + motion.y };
      const isFree =
        shapes.every((shape) => !sweep(ball, motion, shape)) && Math.max(Math.abs(goal.x), Math.abs(goal.y)) < 140;
      ball.moveAndSlide(motion.x, motion.y);
      if (isFree) nearVec(ball, goal, 1e-9);
      atMost(-Math.min(...shapes.map((shape) => gap(ball, shape))), 1e-6);
    }
  }
});

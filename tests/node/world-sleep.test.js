// A world that sleeps, against a twin that does not.

import assert from 'node:assert/strict';
import test from 'node:test';
import { findPairs, World } from 'circlide';
import { atMost, near, nearVec } from './support/assert.js';
import { times } from './support/random.js';
import { box, GRAVITY, meanSpeed, overlap, pile, run, scatter } from './support/worlds.js';

/** A row on a shelf, a pyramid on it, and a ball on the floor. */
function simpleScene(sleep) {
  const world = new World({ gravity: GRAVITY, bounds: box(600, 400), friction: 0.4, sleep });
  const shelf = world.addObstacle({ x: 100, y: 200, width: 300, height: 10 });
  const row = times(4, (i) => world.add({ x: 150 + 20 * i, y: 190, radius: 10, friction: 0 }));
  const base = times(2, (i) => world.add({ x: 330 + 20 * i, y: 190, radius: 10 }));
  world.add({ x: 340, y: 172.6, radius: 10 });
  const lone = world.add({ x: 500, y: 390, radius: 10 });
  run(world, 90);
  return { world, shelf, row, base, lone };
}

const CHANGES = {
  'a hit': ({ world }) => world.add({ x: 115, y: 190, radius: 10, vx: 80, friction: 0 }),
  'a slow push': ({ world }) => world.add({ x: 129.9, y: 190, radius: 10, vx: 0.8, friction: 0 }),
  'a kinematic ball': ({ world }) => world.add({ x: 470, y: 390, radius: 10, vx: 50, mass: Infinity }),
  'a removed ball': ({ base }) => base[0].remove(),
  'a written position': ({ base }) => (base[1].y = 100),
  'a written velocity': ({ lone }) => (lone.vy = -300),
  'a written column': ({ world }) => (world.balls.vx[0] = 40),
  'a radius': ({ lone }) => (lone.radius = 5),
  'a sensor': ({ base }) => (base[0].sensor = true),
  'a slide': ({ lone }) => lone.moveAndSlide(0, -50),
  'a removed obstacle': ({ shelf }) => shelf.remove(),
  'a moved obstacle': ({ shelf }) => shelf.moveBy(0, 5),
  'a carry': ({ shelf }) => shelf.moveBy(30, -50, { carry: true }),
  'a turned obstacle': ({ shelf }) => shelf.turnBy(0.02),
  "an obstacle's velocity": ({ shelf }) => (shelf.vy = -40),
  'a replaced shape': ({ shelf }) => (shelf.shape = { x: 100, y: 220, width: 300, height: 10 }),
  'an obstacle that comes': ({ world }) => world.addObstacle({ x: 460, y: 390, radius: 10 }, { vx: 100 }),
  'an obstacle on top': ({ world }) => world.addObstacle({ x: 495, y: 390, radius: 10 }),
  "an obstacle's layer": ({ world, shelf }) => (world.ignore('ghost', 'default'), (shelf.layer = 'ghost')),
  'ignored layers': ({ world }) => world.ignore('bounds', 'default'),
  gravity: ({ world }) => (world.gravity.y = -200),
  bounds: ({ world }) => (world.bounds.height = 450),
  'an opened wall': ({ world }) => (world.walls.bottom = false),
};

for (const [name, change] of Object.entries(CHANGES)) {
  test(`sleep makes no difference to what follows ${name}`, () => {
    const [sleeping, awake] = [true, false].map(simpleScene);
    assert.deepEqual([sleeping.world.resting, awake.world.resting], [true, false]);
    for (const scene of [sleeping, awake]) change(scene);
    assert.equal(sleeping.world.resting, false);
    times(30, () => {
      for (const { world } of [sleeping, awake]) world.step(1 / 60);
      [...awake.world.balls].forEach((ball, i) => nearVec(sleeping.world.balls.at(i), ball, 0.5, `ball ${i}`));
    });
  });
}

/** The balls that nothing holds up. */
function unsupported({ balls, bounds, obstacles }) {
  const borne = new Set(findPairs(balls, { against: [...obstacles].map(({ shape }) => shape), margin: 0.1 }).a);
  const pairs = [...findPairs(balls, { margin: 0.1 })];
  for (const [a, b] of pairs) borne.add(balls.y[a] < balls.y[b] ? a : b);
  // Friction holds a ball between two neighbours that are nearly level with it.
  const { friction } = balls.at(0);
  const level = pairs.filter(([a, b]) => Math.abs((balls.y[a] - balls.y[b]) / (balls.x[a] - balls.x[b])) < friction);
  const isWedged = (i) => level.filter((pair) => pair.includes(i)).length === 2;
  return [...balls].filter((ball, i) => !borne.has(i) && !isWedged(i) && ball.y + ball.radius < bounds.height - 0.1);
}

const depthOf = ({ balls, bounds }) => bounds.height - balls.y.reduce((sum, y) => sum + y) / balls.count;

for (const [name, change] of Object.entries({
  'a hole dug under it': (world) =>
    world.query({ x: 100, y: 1960, width: 120, height: 40 }).forEach((ball) => ball.remove()),
  'a heavy ball': (world) => world.add({ x: 150, y: 1700, radius: 25, vy: 500 }),
  'more balls': (world) => scatter(world, 150, { x: 0, y: 1600, width: 330, height: 200 }, () => ({ radius: 4 })),
  'wider bounds': (world) => (world.bounds.width += 80),
})) {
  test(`a pile that slept settles like one that did not, after ${name}`, () => {
    const [sleeping, awake] = [true, false].map((sleep) => {
      const world = new World({ gravity: GRAVITY, bounds: box(336, 2000), restitution: 0.3, friction: 0.1, sleep });
      scatter(world, 600, { x: 0, y: 1720, width: 336, height: 280 }, (random) => ({ radius: random.between(3, 5) }));
      run(world, 300);
      assert.equal(world.resting, sleep);
      change(world);
      run(world, 420);
      return world;
    });
    assert.ok(sleeping.resting);
    near(depthOf(sleeping), depthOf(awake), 0.03 * depthOf(awake));
    atMost(overlap(sleeping, 0.99), 0.5);
    assert.deepEqual(unsupported(sleeping), []);
  });
}

test('a ball that lands on a sleeping pile leaves its lower half asleep', () => {
  const world = pile({ count: 1200, perRow: 30 });
  run(world, 900);
  assert.ok(world.resting);
  const [top, middle] = [0.02, 0.5].map((share) => world.balls.y.toSorted()[1200 * share]);
  const deep = [...world.balls].filter(({ y }) => y > middle);
  const placesOf = () => deep.map(({ x, y }) => [x, y]);
  const before = placesOf();
  const ball = world.add({ x: 160, y: top - 50, radius: 4 });
  run(world, 120);
  assert.ok(ball.y > top - 10 && ball.y < middle);
  assert.deepEqual(placesOf(), before);
});

test('a sleeping tower falls as one when its floor goes', () => {
  const world = pile({ count: 600, perRow: 10, friction: 0.05 });
  run(world, 400);
  assert.ok(world.resting);
  world.walls.bottom = false;
  world.walls.left = world.walls.right = false;
  run(world, 30);
  near(meanSpeed(world), 500, 5);
});

test('a ball in free flight or sliding freely never sleeps, however slow', () => {
  const drifting = new World();
  const ball = drifting.add({ x: 0, y: 0, radius: 5, vx: 1e-6 });
  const sliding = new World({ gravity: GRAVITY, bounds: box(100, 100) });
  const puck = sliding.add({ x: 50, y: 95, radius: 5, vx: 0.1 });
  for (const world of [drifting, sliding]) run(world, 600);
  near(ball.x, 1e-5, 1e-12);
  near(puck.x, 51, 1e-3);
  assert.ok(!drifting.resting && !sliding.resting);
});

test('sleepers keep their contacts, and writing what is there wakes nothing', () => {
  const world = pile({ count: 200, perRow: 15, friction: 0.3 });
  run(world, 300);
  world.on('exit', () => assert.fail());
  world.on('enter', () => assert.fail());
  const ball = world.balls.at(7);
  Object.assign(ball, { x: ball.x, vx: 0, layer: 'default', color: 'red' });
  world.gravity = { ...GRAVITY };
  assert.ok(world.resting);
  const before = world.balls.y.slice();
  world.sleep = false;
  run(world, 5);
  before.forEach((y, i) => near(world.balls.y[i], y, 0.1));
});

test('a sleeper that is snatched away, or woken and then removed, exits what it touched', () => {
  const wakers = [
    (world, ball) => world.addField({ x: ball.x, y: ball.y - 12, strength: 1e5, radius: 14 }),
    (world, ball) => world.addSpring(ball, { x: ball.x, y: 0 }, { length: 0, frequency: 5 }),
    (world, ball) => world.grab(ball).moveTo(ball.x, 0),
  ];
  for (const [wake, removes] of wakers.flatMap((wake) => [false, true].map((removes) => [wake, removes]))) {
    const world = new World({ gravity: GRAVITY, bounds: box(10, 400), restitution: 0 });
    const [lower, upper] = [395, 385].map((y) => world.add({ x: 5, y, radius: 5 }));
    const exits = [];
    world.on('exit', (...pair) => pair.includes(lower) && pair.includes(upper) && exits.push(pair));
    run(world, 90);
    assert.ok(world.resting);
    wake(world, upper);
    if (removes) upper.remove();
    run(world, 2);
    assert.equal(exits.length, 1, `${wake}, ${removes}`);
  }
});

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { fileURLToPath } from 'node:url';
import { collides, findPairs, World } from 'circlide';
import { pinnedScene } from './support/pinned-scene.js';
import { times } from './support/random.js';
import { box, pile, run } from './support/worlds.js';

const circle = { x: 0, y: 0, radius: 1 };

test('the pinned scene gives the pinned hash, also between the steps of other worlds', () => {
  const pinned = JSON.parse(readFileSync(new URL('cases/pinned-hash.json', import.meta.url)));
  assert.equal(pinnedScene(World), pinned);
  const other = pile({ count: 100 });
  assert.equal(
    pinnedScene(World, (world) => (other.step(0.01), findPairs(other.balls), world.pick(100, 100))),
    pinned,
  );
});

test('listening does not change the simulation', () => {
  const [quiet, heard] = times(2, () => pile({ count: 300, perRow: 20, restitution: 0.5 }));
  heard.on('enter', () => {});
  for (const world of [quiet, heard]) run(world, 60);
  assert.deepEqual(heard.balls.y, quiet.balls.y);
});

test('balls and columns share their storage, and a removal fills the hole with the last', () => {
  const world = new World();
  const balls = times(40, (i) => world.add({ x: i * 10, y: 0, r: 2, color: 'red', data: i }));
  const { x } = world.balls;
  x[1] = 7;
  balls[2].x = 23;
  new World().add(circle);
  world.step(0.01);
  assert.deepEqual([balls[1].x, x[2], world.balls.x === x], [7, 23, true]);
  balls[1].remove();
  assert.deepEqual([world.balls.at(1), world.balls.x[1], world.balls.x.length], [balls[39], 390, 39]);
  assert.deepEqual(
    [balls[1].alive, balls[1].x, balls[1].mass, balls[1].color, balls[1].data],
    [false, 7, 4 * Math.PI, 'red', 1],
  );
  for (const write of [() => (balls[1].x = 0), () => (balls[1].data = 0), () => balls[1].moveAndSlide(1, 1)]) {
    assert.throws(write, /ball has been removed/);
  }
});

test('mass follows the area until it is set', () => {
  const ball = new World().add({ ...circle, radius: 0 });
  assert.ok(ball.mass > 0);
  ball.radius = 3;
  assert.equal(ball.mass, 9 * Math.PI);
  ball.mass = 2;
  ball.radius = 4;
  assert.equal(ball.mass, 2);
});

test("an obstacle's shape is a frozen copy that follows its moves", () => {
  const given = [
    { points: [[0, 0], { x: 5, y: 0 }, [0, 5]], score: 3 },
    { x1: 0, y1: 0, x2: 1, y2: 1 },
    { x: 1, y: 1, r: 2 },
  ];
  const obstacle = new World().addObstacle(given);
  given[0].points[0][0] = 99;
  obstacle.moveBy(10, 0);
  assert.deepEqual(obstacle.shape, [
    { points: [[0, 0], { x: 5, y: 0 }, [0, 5]], x: 10 },
    { x1: 10, y1: 0, x2: 11, y2: 1 },
    { x: 11, y: 1, r: 2 },
  ]);
  assert.throws(() => (obstacle.shape[0].points[0][0] = 1), TypeError);
  assert.throws(() => (obstacle.shape = { points: [] }), /obstacle.shape.points is empty/);
  assert.ok(collides(obstacle.shape, { x: 11, y: 1, radius: 0 }));
});

test('a NaN in a column is named and put back, and nothing else is lost', () => {
  const world = new World();
  const balls = times(3, (i) => world.add({ x: i * 10, y: 0, radius: 1, vx: 10 }));
  world.balls.vx[2] = NaN;
  world.balls.y[0] = 5;
  assert.throws(() => world.step(0.1), /^RangeError: world.balls.vx\[2\] must be a finite number, got NaN/);
  assert.deepEqual([balls[0].x, balls[0].y, balls[2].vx], [0, 5, 10]);
  world.step(0.1);
  assert.equal(Math.round(balls[2].x), 21);
});

test('a bad value is refused in every column and row', () => {
  const world = new World();
  const balls = times(3, (i) => world.add({ x: i * 10, y: i, radius: 1 + i, vx: 10, vy: -1 - i }));
  for (const column of ['x', 'y', 'radius', 'vx', 'vy', 'angle', 'angularVelocity']) {
    for (const bad of [NaN, Infinity, column === 'radius' ? -1 : -Infinity]) {
      for (const [row, ball] of balls.entries()) {
        const good = ball[column];
        world.balls[column][row] = bad;
        assert.throws(
          () => world.step(0.1),
          ({ name, message }) => name === 'RangeError' && message.startsWith(`world.balls.${column}[${row}] `),
        );
        assert.equal(ball[column], good);
      }
    }
  }
});

test('a disposed world says so', () => {
  const world = new World();
  const ball = world.add(circle);
  world.dispose();
  world.dispose();
  ball.remove();
  assert.deepEqual([ball.alive, ball.radius, world.balls.count], [false, 1, 0]);
  for (const use of [
    () => world.step(0),
    () => world.add(circle),
    () => world.pick(0, 0),
    () => (ball.x = 1),
    () => world.on('enter', () => {}),
  ]) {
    assert.throws(use, /world has been disposed/);
  }
});

for (const [call, message] of [
  [() => new World({ gravity: 9.8 }), 'TypeError: gravity must be an object with x and y, got 9.8'],
  [() => new World({ bounds: { ...box(1, 1), angle: 1 } }), 'RangeError: bounds.angle must be left out'],
  [(world) => world.add({ ...circle, mass: 0 }), 'RangeError: ball.mass must be positive, got 0'],
  [(world) => world.add({ ...circle, restitution: 2 }), 'RangeError: ball.restitution must be from 0 to 1, got 2'],
  [(world) => world.add({ ...circle, layer: 3 }), 'TypeError: ball.layer must be a string, got 3'],
  [(world) => world.step(-1), 'RangeError: seconds must be 0 or more, got -1'],
  [(world) => world.step(), 'TypeError: seconds must be a number, got undefined'],
  [(world) => world.on('hit', () => {}), "TypeError: type must be 'enter' or 'exit'"],
  [(world) => world.on('enter', 'a', () => {}), 'TypeError: layerB must be a string, got a function'],
  [(world) => world.query(circle, { layer: ['a', 1] }), 'TypeError: filter.layer[1] must be a string, got 1'],
  [(world) => times(300, (i) => world.ignore('a', `${i}`)), 'RangeError: The world has 257 layers'],
]) {
  test(message, () => {
    const world = new World();
    assert.throws(
      () => call(world),
      (error) => (assert.equal(String(error).slice(0, message.length), message), true),
    );
    assert.equal(world.balls.count, 0);
    world.step(0.01);
  });
}

const inChild = (script, ...flags) =>
  JSON.parse(execFileSync(process.execPath, [...flags, fileURLToPath(new URL(`programs/${script}`, import.meta.url))]));

test('when memory runs out the call throws a RangeError, worlds keep their state, and later calls work', () => {
  for (const pages of [120, 200, 330]) {
    const { refused, ...checks } = inChild('out-of-memory.js', `--wasm-max-mem-pages=${pages}`);
    assert.deepEqual(refused, ['findPairs', 'addObstacle', 'add', 'step']);
    assert.deepEqual(checks, { unchangedByFailedStep: true, sameAsTwin: true, picks: true });
  }
});

test("the core's memory stays flat over a million adds and removes, dropped worlds and 100,000 busy frames", () => {
  // A compile job in the background can keep a dropped world alive for a while.
  assert.deepEqual(inChild('soak.js', '--expose-gc', '--no-concurrent-recompilation'), {
    churn: 0,
    dropped: 0,
    frames: 0,
    heard: true,
  });
});

// Obstacles that move, hollow ones, and open walls.

import assert from 'node:assert/strict';
import test from 'node:test';
import { collides, gap, sweep, World } from 'circlide';
import { atMost, near, nearVec } from './support/assert.js';
import { seeded, times } from './support/random.js';
import { makers, moved } from './support/shapes.js';
import { box, GRAVITY, overlap, run, scatter, topSpeed } from './support/worlds.js';

const ring = (count, radius) =>
  times(count, (i) => [radius * Math.cos((2 * Math.PI * i) / count), radius * Math.sin((2 * Math.PI * i) / count)]);
const heightOf = (ball) => (ball.vx ** 2 + ball.vy ** 2) / 2000 - ball.y;

test('a bat passes on its speed, by velocity or by moves under the cap', () => {
  for (const [speed, restitution, byMoves] of [
    [1700, 1],
    [1700, 0.5],
    [40000, 1],
    [30, 0],
    [400, 1, true],
  ]) {
    const world = new World({ restitution });
    const bat = world.addObstacle({ x: 0, y: -50, width: 2, height: 100 }, { vx: byMoves ? 0 : speed });
    const ball = world.add({ x: 20, y: 0, radius: 5 });
    run(world, 60, () => byMoves && bat.moveBy(speed / 60, 0));
    near(ball.vx, speed * (1 + restitution), speed * 1e-5);
    near(ball.x, 20 + ball.vx * (1 - 13 / speed), speed * 1e-4);
    near(bat.shape.x, speed, 1e-6);
  }
});

test('friction drags a ball along a platform, at the rate that it allows', () => {
  const world = new World({ gravity: GRAVITY, friction: 0.2 });
  world.addObstacle({ x: -1000, y: 0, width: 2000, height: 10 }, { vx: 200 });
  const ball = world.add({ x: 0, y: -5, radius: 5 });
  run(world, 30);
  near(ball.vx, 100, 1);
  run(world, 60);
  near(ball.vx, 200, 1e-3);
});

test('a ball rides a platform that sinks or rises, however that moves', () => {
  for (const speed of [-240, 60, 240]) {
    for (const how of ['velocity', 'moves', 'carry']) {
      const world = new World({ gravity: GRAVITY });
      const lift = world.addObstacle({ x: -100, y: 0, width: 200, height: 10 }, { vy: how === 'velocity' ? speed : 0 });
      const ball = world.add({ x: 0, y: -50, radius: 10 });
      run(world, 400, (step) => {
        if (step > 300) near(lift.shape.y - ball.y, 10, 0.1, `${speed} ${how}`);
        if (how !== 'velocity') lift.moveBy(0, speed / 60, { carry: how === 'carry' });
      });
    }
  }
});

test('a lift does not crush its heap, also above the cap of moveBy', () => {
  for (const speed of [120, 450, 700]) {
    const world = new World({ gravity: GRAVITY, bounds: box(200, 9000) });
    const lift = world.addObstacle({ x: -10, y: 8500, width: 220, height: 20 });
    scatter(world, 300, { x: 0, y: 8100, width: 200, height: 400 }, () => ({ radius: 5 }));
    run(world, 180);
    const height = () => lift.shape.y - Math.min(...world.balls.y);
    const before = height();
    run(world, 240, () => lift.moveBy(0, -speed / 60));
    atMost(before - height(), 8, `${speed}`);
    atMost(overlap(world, 1), speed > 500 ? 1.5 : 1, `${speed}`);
  }
});

test('no ball gets through a thin flipper, however it turns', () => {
  const random = seeded(31);
  for (const rate of [30, -30, 150]) {
    for (const how of ['velocity', 'turns', 'carry']) {
      times(20, () => {
        const world = new World({ restitution: random.pick([0, 0.5, 1]) });
        const options = { pivot: { x: 0, y: 0 }, angularVelocity: how === 'velocity' ? rate : 0 };
        const flipper = world.addObstacle({ x1: 0, y1: 0, x2: 150, y2: 0, radius: 1 }, options);
        const [reach, angle] = [random.between(30, 100), Math.sign(rate) * random.between(0.3, 0.45)];
        const ball = world.add({
          x: reach * Math.cos(angle),
          y: reach * Math.sin(angle),
          radius: random.between(1, 6),
        });
        const steps = Math.abs(rate) > 100 ? 1 : 2;
        let hits = 0;
        world.on('enter', () => hits++);
        run(world, steps, () => how !== 'velocity' && flipper.turnBy(rate / 60, { carry: how === 'carry' }));
        near(flipper.angle, (steps * rate) / 60, 1e-12);
        const local = moved({ x: ball.x, y: ball.y }, 0, 0, -flipper.angle);
        assert.ok(hits > 0 && (local.y * rate > 0 || Math.hypot(ball.x, ball.y) > 150), `${rate} ${how}`);
        if (how === 'carry') assert.equal(topSpeed(world), 0);
      });
    }
  }
});

test('no ball gets out of a turning drum, or into it', () => {
  for (const shape of [
    { x: 0, y: 0, radius: 150 },
    { x: -120, y: -120, width: 240, height: 240 },
    { points: ring(5, 170) },
  ]) {
    // The pentagon's corners reach 200 px. A ball that they crushed against a wall would have nowhere to go but in.
    const world = new World({ gravity: GRAVITY, friction: 0.8, bounds: { x: -220, y: -600, width: 440, height: 810 } });
    const drum = world.addObstacle(shape, { hollow: true, angularVelocity: 10 });
    const inside = scatter(world, 150, { x: -80, y: -80, width: 160, height: 160 }, (r) => ({
      radius: r.between(2, 5),
    }));
    const outside = scatter(world, 30, { x: -150, y: -400, width: 300, height: 150 }, () => ({ radius: 4 }));
    run(world, 240, () => {
      for (const ball of inside) atMost(gap({ x: ball.x, y: ball.y, radius: 0 }, drum.shape), 0.3 - ball.radius);
      for (const ball of outside) atMost(-gap(ball, drum.shape), 0.3);
    });
  }
});

test('a frictionless ball keeps its energy in a bowl, at any restitution and frame rate', () => {
  for (const [shape, most] of [
    [{ x: 0, y: 0, radius: 200 }, 0.5],
    [{ x: 0, y: 0, radiusX: 200, radiusY: 120 }, 0.5],
    [{ x: -200, y: -200, width: 400, height: 400, cornerRadius: 60 }, 3],
    [{ points: ring(2048, 200) }, 6],
  ]) {
    for (const [restitution, rate] of [
      [0, 24],
      [0.5, 60],
      [1, 60],
      [0, 240],
    ]) {
      const world = new World({ gravity: GRAVITY, restitution });
      world.addObstacle(shape, { hollow: true });
      const ball = world.add({ x: -189.9, y: 0, radius: 10 });
      times(10 * rate, () => world.step(1 / rate));
      near(heightOf(ball), 0, most, `${restitution} ${rate}`);
    }
  }
});

test('a ball keeps its speed round the inside of a loop', () => {
  for (const speed of [50, 2000, 4000]) {
    const world = new World({ restitution: 0 });
    world.addObstacle({ x: 0, y: 0, radius: 100 }, { hollow: true });
    const ball = world.add({ x: 0, y: 95, radius: 5, vx: speed });
    run(world, 300);
    near(topSpeed(world), speed, speed * 0.02);
    near(Math.hypot(ball.x, ball.y), 95, 0.11);
  }
});

test('a ball stays on its side of a hollow shape that is replaced, and slides along it', () => {
  const world = new World();
  const bowl = world.addObstacle({ x: 0, y: 0, radius: 200 }, { hollow: true });
  const [inner, outer] = [150, 230].map((x) => world.add({ x, y: 0, radius: 5 }));
  for (const radius of [100, 300]) {
    bowl.shape = { x: 0, y: 0, radius };
    run(world, 1);
    assert.ok(inner.x < radius - 4.99 && outer.x > radius + 4.99);
  }
  inner.moveAndSlide(300, 0);
  times(30, () => inner.moveAndSlide(5, 5));
  near(Math.hypot(inner.x, inner.y), 295, 0.1);
  assert.ok(inner.y > 100);
});

test('queries see the outline of a hollow shape', () => {
  const world = new World();
  const bowl = world.addObstacle({ x: 0, y: 0, radius: 100 }, { hollow: true });
  const ball = world.add({ x: 30, y: 0, radius: 5 });
  assert.deepEqual([world.pick(0, 0), world.nearest(0, 0), world.nearest(-60, 0)], [null, ball, bowl]);
  nearVec(world.raycast({ x: 0, y: 0 }, { x: 0, y: 400 }).normal, { x: 0, y: -1 }, 1e-12);
  near(world.raycast({ x: 0, y: -400 }, { x: 0, y: 0 }).fraction, 0.75, 1e-12);
  const sees = (shape) => world.query(shape).includes(bowl);
  assert.ok(!sees({ x: -50, y: -50, width: 100, height: 100 }) && !sees({ x: 0, y: 0, radius: 99 }));
  assert.ok(sees({ x: -80, y: -80, width: 160, height: 160 }) && sees({ x: 0, y: 0, radius: 101 }));
  assert.ok(sees({ x1: 0, y1: 0, x2: 200, y2: 10 }) && !sees({ x1: 0, y1: 0, x2: 20, y2: 10 }));
});

test('shape shows where a turned obstacle is, and queries agree with it', () => {
  const random = seeded(32);
  const point = () => ({ x: random.between(-80, 80), y: random.between(-80, 80) });
  for (const make of Object.values(makers)) {
    const world = new World();
    const given = make(random);
    const obstacle = world.addObstacle(given, { pivot: { x: 0, y: 0 }, vx: 60, angularVelocity: 3 });
    obstacle.turnBy(0.5);
    run(world, 10);
    nearVec(obstacle.pivot, { x: 10, y: 0 }, 1e-9);
    times(60, () => {
      const [probe, from, to] = [
        moved(random.pick(Object.values(makers))(random), point().x, 0),
        { ...point(), radius: 0 },
        point(),
      ];
      near(gap(from, obstacle.shape), gap(from, moved(given, 10, 0, 1)), 0.01);
      assert.equal(world.query(probe).length === 1, collides(probe, obstacle.shape));
      const expected = sweep(from, { x: to.x - from.x, y: to.y - from.y }, obstacle.shape);
      near(world.raycast(from, to)?.fraction ?? 2, expected?.fraction ?? 2, 1e-6);
    });
  }
});

test('assigning a shape resets the angle and a default pivot, and a removed obstacle keeps its place', () => {
  const world = new World();
  const [plain, hinged] = [{}, { pivot: { x: 1, y: 2 } }].map((options) =>
    world.addObstacle({ ...box(10, 20), cornerRadius: [9, 0, 0, 0] }, options),
  );
  nearVec(plain.pivot, { x: 5, y: 10 }, 1e-12);
  for (const obstacle of [plain, hinged]) {
    obstacle.turnBy(1);
    obstacle.moveBy(10, 0);
    obstacle.shape = { points: ring(3, 9), x: 7, y: 8 };
  }
  assert.deepEqual([plain.angle, plain.pivot, hinged.pivot], [0, { x: 7, y: 8 }, { x: 11, y: 2 }]);
  plain.vx = hinged.vx = 60;
  run(world, 3);
  plain.remove();
  world.dispose();
  for (const obstacle of [plain, hinged]) near(obstacle.shape.x, 10, 1e-9);
});

test('balls are put out of a floor of abutting tiles', () => {
  const world = new World({ gravity: GRAVITY, bounds: box(320, 640) });
  times(80, (i) => world.addObstacle({ x: (i % 10) * 32, y: 384 + Math.floor(i / 10) * 32, width: 32, height: 32 }));
  const random = seeded(33);
  for (const wait of [0, 60]) {
    run(world, wait);
    times(40, () => world.add({ x: random.between(0, 320), y: random.between(384, 640), radius: 5 }));
    run(world, 1);
    atMost(Math.max(...world.balls.y), 379.2);
  }
});

test('an open side lets balls out, and the walls beside it go on', () => {
  const world = new World({ bounds: box(100, 100), walls: { top: false }, restitution: 1 });
  const ball = world.add({ x: 50, y: 50, radius: 5, vx: 300, vy: -300 });
  run(world, 120, () => atMost(Math.abs(ball.x - 50), 45));
  near(ball.y, -550, 0.01);
  assert.deepEqual(world.walls, { top: false, right: true, bottom: true, left: true });
  world.walls.top = true;
  run(world, 1);
  atMost(-ball.y, -5);
});

for (const [call, message] of [
  [(world) => world.addObstacle(box(1, 1), { hollow: true, sensor: true }), /options.hollow and options.sensor/],
  [(world) => world.addObstacle(box(1, 1), { pivot: { x: 1 } }), /options.pivot.y must be a number/],
  [(world) => world.addObstacle(box(1, 1), { angularVelocity: NaN }), /options.angularVelocity must be a finite/],
  [() => new World().addObstacle(box(1, 1)).turnBy('1'), /angle must be a number/],
  [() => (new World().addObstacle(box(1, 1), { hollow: true }).sensor = true), /obstacle.hollow and obstacle.sensor/],
  [(world) => (world.walls = { top: 0 }), /walls.top must be true or false/],
  [(world) => (world.sleep = 1), /sleep must be true or false/],
]) {
  test(`refused: ${message.source}`, () => {
    const world = new World();
    assert.throws(() => call(world), message);
    assert.deepEqual([[...world.obstacles], world.walls.top, world.sleep], [[], true, true]);
  });
}

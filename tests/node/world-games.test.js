// Impulses, forces, damping, contacts, bouncing rays and the names of options.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findPairs, gap, sweep, World } from 'circlide';
import { about, near, nearVec } from './support/assert.js';
import { falling, MAKERS } from './support/bodies.js';
import { seeded, times } from './support/random.js';
import { box, card, pile, run } from './support/worlds.js';

const ORIGIN = { x: 0, y: 0 };

for (const [name, make] of Object.entries(MAKERS)) {
  test(`${name}: an impulse acts at once, and forces add up and act through one step`, () => {
    for (const spin of [true, false]) {
      const world = new World({ spin });
      const body = make(world, ORIGIN, { mass: 2 });
      body.applyImpulse({ x: 6, y: 0 }, { x: 0, y: -5 });
      assert.deepEqual([body.vx, body.angularVelocity], [3, 30 / body.inertia]);
      Object.assign(body, { vx: 0, angularVelocity: 0 });
      run(world, 60);
      assert.ok(body.resting);
      body.applyForce({ x: 0, y: 100 });
      body.applyForce({ x: 0, y: 100 }, { x: 2, y: 0 });
      body.applyTorque(300);
      world.step(0);
      world.step(0.1);
      near(body.y, 0.5, 1e-3);
      world.step(0.1);
      about(body.vy, 10, 1e-3);
      about(body.angularVelocity, 50 / body.inertia, 1e-3);
    }
  });

  test(`${name}: damping is its own, or else the world's`, () => {
    times(4, (trial) => {
      const world = falling({ damping: 1, spin: trial % 2 === 0 });
      const options = [{}, { damping: 3 }, { damping: 0, angularDamping: 2 }];
      const bodies = options.map((each, i) =>
        make(world, { x: 900 * i, y: 0 }, { vx: 100, angularVelocity: 5, ...each }),
      );
      assert.deepEqual(
        bodies.map((body) => [body.damping, body.angularDamping]),
        [
          [1, 1],
          [3, 3],
          [0, 2],
        ],
      );
      times(30 * (trial + 1), () => world.step(1 / (30 * (trial + 1))));
      for (const { vx, vy, angularVelocity, damping, angularDamping } of bodies) {
        about(vx, 100 * Math.exp(-damping), 0.01);
        about(vy, damping ? (1000 * (1 - Math.exp(-damping))) / damping : 1000, 0.005);
        about(angularVelocity, 5 * Math.exp(-angularDamping), 0.01);
      }
    });
  });

  test(`${name}: an enter tells the size of the blow`, () => {
    for (const mass of [3, Infinity]) {
      const world = new World({ restitution: 0.5 });
      make(world, ORIGIN, { vy: 200, mass: 2 });
      mass === Infinity ? world.addObstacle(card({ x: 0, y: 50 }, 99, 20)) : make(world, { x: 0, y: 50 }, { mass });
      const blows = [];
      for (const type of ['enter', 'exit']) world.on(type, (a, b, { impulse }) => blows.push(Math.round(impulse)));
      run(world, 30);
      assert.deepEqual(blows, [Math.round((1.5 * 200) / (1 / 2 + 1 / mass)), 0]);
    }
  });

  test(`${name}: contacts gives each side that it touches, asleep too, and nothing that has gone`, () => {
    const world = new World({ gravity: { x: -900, y: 1000 }, restitution: 0 });
    const corner = world.addObstacle({
      points: [
        [0, -90],
        [0, 0],
        [90, 0],
        [90, 9],
        [-9, 9],
        [-9, -90],
      ],
    });
    const body = make(world, { x: 21, y: -11 });
    run(world, 180);
    assert.ok(body.resting);
    const [wall, floor, ...rest] = body.contacts().sort((a, b) => a.normal.x - b.normal.x);
    assert.deepEqual([wall.body, floor.body, rest], [corner, corner, []]);
    nearVec(floor.normal, { x: 0, y: 1 }, 1e-3);
    nearVec(floor.point, { x: body.x, y: 0 }, 0.1);
    nearVec(wall.point, { x: 0, y: -10 }, 0.1);
    corner.remove();
    assert.deepEqual(body.contacts(), []);
  });
}

test('the contacts of a changing pile are those that brute force finds', () => {
  const world = pile({ count: 300, perRow: 20 });
  times(6, (round) => {
    world.balls.at(7 * round).remove();
    run(world, 20);
    const balls = [...world.balls];
    for (const ball of balls) {
      const listed = ball.contacts().flatMap(({ body }) => (body.kind === 'ball' ? body : []));
      assert.ok(listed.every((other) => gap(ball, other) <= 0.5));
      assert.ok(balls.every((other) => other === ball || gap(ball, other) > -0.01 || listed.includes(other)));
    }
  });
});

test('a ray that is reflected from its hit point leaves the surface, with no nudge', () => {
  const { between } = seeded(3);
  times(600, (trial) => {
    const shift = trial % 2 ? 0 : 5000;
    const mirror = {
      x1: shift + between(-90, -50),
      y1: between(-40, 40),
      x2: shift + between(50, 90),
      y2: between(-40, 40),
    };
    const shape = [mirror, card({ x: shift, y: 0 }, 150, 9, { angle: between(-0.4, 0.4) })][trial % 3 ? 0 : 1];
    const world = new World();
    const obstacle = world.addObstacle(shape, { hollow: trial % 4 === 0 });
    if (trial % 5 === 0) obstacle.turnBy(0.2);
    const from = { x: shift + between(-20, 20), y: -100 };
    const { point, normal } = world.raycast(from, { x: from.x, y: 100 });
    const away = { x: -2 * normal.y * normal.x * 300, y: (1 - 2 * normal.y * normal.y) * 300 };
    assert.equal(world.raycast(point, { x: point.x + away.x, y: point.y + away.y }), null, `trial ${trial}`);
    if (trial % 5) assert.equal(sweep({ ...point, radius: 0 }, away, shape), null, `trial ${trial}`);
    world.dispose();
  });
});

test('a ray bounces round the inside of a hollow curve, and off its outside, with no nudge', () => {
  const circle = { x: 400, y: 300, radius: 250 };
  const shapes = [
    circle,
    { x: 400, y: 300, radiusX: 300, radiusY: 200 },
    { x: 100, y: 100, width: 600, height: 400, cornerRadius: 100 },
    { x1: 300, y1: 300, x2: 500, y2: 300, radius: 150 },
  ];
  for (const shape of shapes) {
    const world = new World();
    world.addObstacle(shape, { hollow: true });
    const cast = (from, way) => world.raycast(from, { x: from.x + 2000 * way.x, y: from.y + 2000 * way.y });
    times(50, (angle) => {
      let way = { x: Math.cos(angle), y: Math.sin(angle) };
      const outside = cast({ x: 400 - 900 * way.x, y: 300 - 900 * way.y }, way);
      assert.equal(cast(outside.point, outside.normal), null);
      let hit = cast({ x: 350, y: 320 }, way);
      times(20, () => {
        const inward = -(way.x * hit.normal.x + way.y * hit.normal.y);
        way = { x: way.x + 2 * inward * hit.normal.x, y: way.y + 2 * inward * hit.normal.y };
        hit = cast(hit.point, way);
        assert.ok(hit.fraction > 1e-6);
        if (shape === circle) near(2000 * hit.fraction, 2 * circle.radius * inward, 1e-6);
      });
    });
  }
});

test('an unknown option is refused, with the nearest name or what does its job', () => {
  const world = new World();
  const circle = { x: 0, y: 0, radius: 1, mine: 1 };
  const ball = world.add(circle);
  for (const [call, message] of [
    [() => new World({ gravty: ORIGIN }), /options\.gravty is not an option\. Did you mean gravity\?/],
    [() => new World({ walls: { botom: false } }), /walls\.botom .* bottom/],
    [() => world.addRigidBody(box(9, 9), { isStatic: true }), /isStatic .*addObstacle/],
    [() => world.add(circle, { frictionAir: 0.1 }), /frictionAir .* damping/],
    [() => world.add(circle, { density: 1 }), /mass/],
    [() => world.addObstacle(box(9, 9), { isSensor: true }), /Use sensor/],
    [() => world.addHinge(ball, null, { motorspeed: 1 }), /motorSpeed/],
    [() => world.addHinge(ball, null, { lowerAngle: 1 }), /minAngle/],
    [() => world.addField({ x: 0, y: 0, strength: 1, fallof: 'none' }), /falloff/],
    [() => world.pick(0, 0, { layers: 'a' }), /filter\.layers .* layer/],
    [() => findPairs([], { gap: true }), /gaps/],
  ])
    assert.throws(call, message);
  assert.equal(world.balls.count, 1);
  assert.deepEqual([...world.rigidBodies, ...world.obstacles, ...world.joints, ...world.fields], []);
});

test("any handle's JSON serves as options, and a save may have fields that are not known", () => {
  const world = new World({ spin: true });
  const [ball, body] = [MAKERS.ball(world, ORIGIN), MAKERS.box(world, ORIGIN)];
  const joints = ['addSpring', 'addHinge', 'addSlider', 'addWheel', 'addWeld'].map((add) => world[add](ball, body));
  const others = [world.addObstacle(box(9, 9)), world.addField({ x: 0, y: 0, strength: 1 }), world.grab(ball)];
  for (const handle of [ball, body, ...joints, ...others])
    assert.equal(world.add({ x: 0, y: 0, radius: 1 }, handle.toJSON()).alive, true);
  const text = JSON.stringify(world);
  const copy = World.fromJSON(
    JSON.parse(text, (_, value) => (value?.constructor === Object ? { ...value, isStatic: true } : value)),
  );
  assert.deepEqual([copy.balls.count, [...copy.joints].length], [world.balls.count, 4]);
});

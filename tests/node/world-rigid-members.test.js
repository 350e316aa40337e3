import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gap, World } from 'circlide';
import { about, near } from './support/assert.js';
import { anyKind, CUP, deepest, falling, KINDS, speedOf, STAR } from './support/bodies.js';
import { seeded, times } from './support/random.js';
import { box, card, run } from './support/worlds.js';

test('bodies that are added in an obstacle, out of bounds or on each other are put right with no speed', () => {
  const world = new World({ bounds: box(600, 600) });
  const rock = world.addObstacle({ ...STAR, x: 300, y: 400, points: STAR.points.map(([x, y]) => [x / 2, y / 2]) });
  const bodies = [
    ...times(8, (i) => world.addRigidBody(anyKind(i, { x: 100, y: 100 }), { angle: i })),
    world.addRigidBody(KINDS.card({ x: 300, y: 400 })),
    world.addRigidBody(KINDS.pill({ x: 900, y: -50 })),
  ];
  run(world, 60);
  assert.ok(deepest(bodies, [...bodies, rock]) < 0.2);
  assert.ok(bodies.every((body) => speedOf(body) < 1 && body.x < 571 && body.y > 9));
});

test('fixedRotation, gravityScale and an infinite mass', () => {
  const world = falling();
  world.addObstacle({ x: 25, y: 100, width: 50, height: 10 });
  const level = world.addRigidBody(card({ x: 0, y: 50 }, 60, 20), { fixedRotation: true });
  const rising = world.addRigidBody(card({ x: 300, y: 0 }, 60, 20), { gravityScale: -0.5 });
  const floating = world.add({ x: 500, y: 0, radius: 5 }, { gravityScale: 0 });
  const paddle = world.addRigidBody(card({ x: 800, y: 0 }, 100, 4), { mass: Infinity, angularVelocity: 3 });
  const hit = world.add({ x: 800, y: 40, radius: 5 }, { gravityScale: 0 });
  run(world, 60);
  near(level.y, 90, 0.06);
  assert.deepEqual([level.angle, floating.y, paddle.y], [0, 0, 0]);
  about(rising.y, -250, 1e-9);
  about(paddle.angle, 3, 1e-9);
  assert.ok(speedOf(hit) > 100);
});

test("rollingFriction starts as the world's, is checked, and is rewound", () => {
  const world = new World();
  const add = (options) => world.addRigidBody(box(10, 10), options);
  const body = add();
  world.rollingFriction = 0.2;
  assert.deepEqual(
    [body, add(), add({ rollingFriction: 0 })].map(({ rollingFriction }) => rollingFriction),
    [0.01, 0.2, 0],
  );
  assert.throws(() => add({ rollingFriction: -1 }), /RangeError: options\.rollingFriction must be 0 or more/);
  assert.throws(() => (body.rollingFriction = '1'), /TypeError: body\.rollingFriction must be a number/);
  const start = world.snapshot();
  body.rollingFriction = 0.5;
  assert.equal(body.rollingFriction, 0.5);
  world.restore(start);
  assert.equal(body.rollingFriction, 0.01);
});

test('a sleeping stack wakes as it would if nothing slept', () => {
  const changes = {
    removal: (_, boxes) => boxes[0].remove(),
    write: (_, boxes) => (boxes[4].vx = 150),
    hit: (world) => world.add({ x: 100, y: 215, radius: 12, vx: 900 }, { gravityScale: 0, friction: 0 }),
    gravity: (world) => (world.gravity.y = -300),
    floor: (world) => [...world.obstacles][0].remove(),
    field: (world) => world.addField({ x: 200, y: -500, strength: 2000 }),
  };
  for (const [name, change] of Object.entries(changes)) {
    const [asleep, awake] = [true, false].map((sleep) => {
      const world = falling({ sleep });
      world.addObstacle({ x: 0, y: 300, width: 900, height: 10 });
      const boxes = times(5, (i) => world.addRigidBody(card({ x: 200, y: 290 - 20 * i }, 60, 20)));
      run(world, 120);
      assert.equal(world.resting, sleep);
      change(world, boxes);
      run(world, 20);
      return boxes;
    });
    asleep.forEach((body, i) => assert.ok(Math.hypot(body.x - awake[i].x, body.y - awake[i].y) < 1.5, name));
  }
});

test('events name a ball first, then a rigid body, and match', () => {
  const world = falling({ bounds: box(200, 200), restitution: 0 });
  const body = world.addRigidBody({ x: 50, y: 95, width: 100, height: 20 });
  const ball = world.add({ x: 100, y: 10, radius: 5 });
  const heard = [];
  world.on('enter', (a, b, { normal, point, speed }) =>
    heard.push([a.kind, b.kind, ...[normal.y, point.y, speed / 10].map(Math.round)]),
  );
  world.on('exit', (a, b) => heard.push(['exit', a.kind, b.kind]));
  run(world, 120);
  assert.deepEqual(heard.splice(0), [
    ['rigid', 'wall', 1, 200, 41],
    ['ball', 'rigid', 1, 180, 57],
  ]);
  ball.remove();
  body.remove();
  run(world, 1);
  assert.deepEqual(heard.sort(), [
    ['exit', 'ball', 'rigid'],
    ['exit', 'rigid', 'wall'],
  ]);
});

test('sensors go by the true shape, at any speed, whichever of the two is the sensor', () => {
  const others = {
    obstacle: (world, y, sensor) => world.addObstacle({ x: 300, y, width: 2, height: 10 }, { sensor }),
    ball: (world, y, sensor) => world.add({ x: 300, y: y + 2, radius: 2, sensor }),
    rigid: (world, y, sensor) => world.addRigidBody({ x: 300, y, width: 2, height: 10 }, { sensor }),
  };
  for (const [name, add] of Object.entries(others)) {
    for (const [vx, y, sensor] of [300, 9000].flatMap((vx) =>
      [9.5, 10.5].flatMap((y) => [
        [vx, y, true],
        [vx, y, false],
      ]),
    )) {
      const world = new World();
      const body = world.addRigidBody(KINDS.pill({ x: 0, y: 0 }), { vx, sensor: !sensor });
      add(world, y, sensor);
      const heard = [];
      for (const type of ['enter', 'exit']) world.on(type, () => heard.push(type));
      run(world, 90);
      assert.deepEqual(heard, y < 10 ? ['enter', 'exit'] : [], `${name} ${vx} ${sensor}`);
      assert.equal(body.vx, vx);
    }
  }
});

test('queries agree with the tests of two shapes, while balls and bodies come and go', () => {
  const random = seeded(8);
  const world = new World();
  const place = () => ({ x: random.between(0, 400), y: random.between(0, 400) });
  times(300, (round) => {
    if (round % 2) world.add({ ...place(), radius: 9 });
    else world.addRigidBody(anyKind(round / 2, place()), { angle: random.between(0, 7) });
    const all = () => [...world.balls, ...world.rigidBodies];
    if (round % 3 === 2) all()[Math.floor(random.between(0, all().length))].remove();
    if (round % 50 === 49) world.step(1 / 60);
    const probe = card(place(), 40, 10, { angle: round });
    const gapTo = (body, shape) => gap(body.shape ?? body, shape);
    assert.deepEqual(
      world.query(probe),
      all().filter((body) => gapTo(body, probe) < 0),
    );
    const point = { ...place(), radius: 0 };
    assert.equal(world.pick(point.x, point.y), all().findLast((body) => gapTo(body, point) <= 0) ?? null);
    near(gapTo(world.nearest(point.x, point.y), point), Math.min(...all().map((body) => gapTo(body, point))), 0.01);
    const hit = world.raycast({ x: -100, y: point.y }, { x: 500, y: point.y });
    if (hit) near(gapTo(hit.body, { ...hit.point, radius: 0 }), 0, 0.01);
  });
});

test('a shape that cannot be a body is refused by name, and changes nothing', () => {
  const world = new World();
  const square = box(10, 10);
  const refusals = [
    [{ points: CUP.points, holes: [CUP.points] }, undefined, /all hole/],
    [{ points: times(10_001, (i) => [i, i % 2 ? 9 : i / 99]) }, undefined, /10001 points.*limit is 10,000/],
    [box(10, 0), undefined, /flat/],
    [{ x1: 0, y1: 0, x2: 9, y2: 9 }, undefined, /flat/],
    [[square, { x: 0, y: 0, radius: 0 }], undefined, /flat/],
    [[], undefined, /empty group/],
    [times(10_001, () => square), undefined, /limit is 10,000/],
    [box(1e6, 1), undefined, /too large/],
    [{ ...square, x: NaN }, undefined, /shape\.x/],
    [square, { angularVelocity: NaN }, /options\.angularVelocity/],
    [square, { gravityScale: '2' }, /options\.gravityScale/],
    [square, { image: 'me.png' }, /options\.image/],
  ];
  for (const [shape, options, message] of refusals) assert.throws(() => world.addRigidBody(shape, options), message);
  assert.deepEqual([...world.rigidBodies], []);
  const body = world.addRigidBody(square, { vx: 60 });
  assert.throws(() => (body.angle = NaN), /body\.angle/);
  assert.throws(() => (body.shape = box(10, 0)), /flat/);
  run(world, 1);
  body.remove();
  assert.throws(() => (body.x = 0), /removed/);
  assert.deepEqual([body.x, body.shape.x, body.alive], [6, 1, false]);
});

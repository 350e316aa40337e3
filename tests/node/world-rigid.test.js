import assert from 'node:assert/strict';
import { test } from 'node:test';
import { collides, gap, World } from 'circlide';
import { about, near } from './support/assert.js';
import { anyKind, CUP, deepest, falling, KINDS, speedOf, STAR } from './support/bodies.js';
import { seeded, times } from './support/random.js';
import { box, card, run, slope } from './support/worlds.js';

/** The moment of inertia over the mass, from what a known impulse does. */
function gyrationOf(shape) {
  const world = new World({ restitution: 0, friction: 0 });
  const body = world.addRigidBody(shape);
  const { x, y } = body;
  world.addSpring(body, { x: x + 50, y: y + 1e6 }, { anchorA: { x: x + 50, y }, frequency: 1e-3, dampingRatio: 0 });
  world.step(1 / 240);
  return (50 * body.vy) / body.angularVelocity;
}

test('mass, centre and inertia are those of the closed forms', () => {
  const cases = [
    [{ x: 10, y: 20, width: 80, height: 30, angle: 1 }, 2400, [50, 35], (80 ** 2 + 30 ** 2) / 12],
    [{ x: 3, y: 4, radius: 20 }, 400 * Math.PI, [3, 4], 200],
    [{ x: 0, y: 0, radiusX: 40, radiusY: 10 }, 400 * Math.PI, [0, 0], (1600 + 100) / 4],
    [
      {
        points: [
          [0, 0],
          [0, 30],
          [60, 0],
        ],
      },
      900,
      [20, 10],
      (60 ** 2 + 30 ** 2) / 18,
    ],
    [
      { x1: 0, y1: 0, x2: 40, y2: 0, radius: 10 },
      800 + 100 * Math.PI,
      [20, 0],
      ((800 * 2000) / 12 + 100 * Math.PI * (50 + 400 + (2 * 20 * 40) / (3 * Math.PI))) / (800 + 100 * Math.PI),
    ],
    // Overlapping, abutting and repeated parts make one rectangle.
    [[box(50, 20), { ...box(40, 20), x: 30 }, { ...box(30, 20), x: 70 }, box(50, 20)], 2000, [50, 10], 10400 / 12],
  ];
  for (const [shape, area, [x, y], gyration] of cases) {
    const body = new World().addRigidBody(shape);
    about(body.mass, area, 1e-4);
    near(Math.hypot(body.x - x, body.y - y), 0, 1e-6);
    about(gyrationOf(shape), gyration, 1e-3);
  }
});

test('in flight a body follows a parabola and turns steadily, and its shape shows where it is', () => {
  const world = falling();
  const body = world.addRigidBody(card({ x: 0, y: 0 }, 80, 20, { angle: 0.5 }), { vx: 30, angularVelocity: 2 });
  assert.deepEqual([body.kind, body.angle, body.friction, body.restitution], ['rigid', 0.5, 0.4, 0.2]);
  run(world, 60);
  for (const [field, value] of Object.entries({ x: -10, y: 490, angle: 2.5, width: 80 }))
    about(body.shape[field], value, 1e-9);
  const tip = { x: 30 + 39 * Math.cos(2.5), y: 500 + 39 * Math.sin(2.5), radius: 0.1 };
  assert.ok(collides(body.shape, tip));
  assert.equal(world.pick(tip.x, tip.y), body);
  assert.equal(world.pick(30 + 39, 500), null);
});

test('a box stays on a slope below its angle of friction, and slides at g (sin θ - μ cos θ) above it', () => {
  for (const angle of [0.35, 0.45, 0.8]) {
    const world = falling();
    const start = slope(world, angle).at(0, 10);
    const body = world.addRigidBody(card(start, 60, 20, { angle }));
    run(world, 60);
    const acceleration = Math.max(1000 * (Math.sin(angle) - 0.4 * Math.cos(angle)), 0);
    near(speedOf(body), acceleration, 0.01 * acceleration + 0.01);
    near(Math.hypot(body.x - start.x, body.y - start.y), acceleration / 2, 0.01 * acceleration + 0.05);
    near(body.angle, angle, 1e-3);
  }
});

test('a box tips on a slope only when its centre is beyond its corner', () => {
  const turned = (angle) => {
    const world = falling({ friction: 2 });
    const body = world.addRigidBody(card(slope(world, angle).at(0, 40), 20, 80, { angle }));
    run(world, 120);
    return body.angle - angle;
  };
  near(turned(Math.atan(0.25) - 0.01), 0, 1e-3);
  assert.ok(turned(Math.atan(0.25) + 0.01) > 1);
});

test('a box that is thrown along a floor stops after v² / 2 μ g', () => {
  const world = falling({ bounds: box(1000, 100) });
  const body = world.addRigidBody({ x: 0, y: 80, width: 60, height: 20 }, { vx: 400 });
  run(world, 120);
  about(body.x - 30, 200, 0.01);
  assert.ok(world.resting);
});

test('a box that lands flat bounces to e² of its height, and does not turn', () => {
  const world = falling({ bounds: box(200, 420), restitution: 0.5 });
  const body = world.addRigidBody({ x: 50, y: 0, width: 80, height: 20 });
  run(world, 60);
  let top = Infinity;
  run(world, 40, () => (top = Math.min(top, body.y)));
  about(410 - top, 100, 0.01);
  near(body.angle, 0, 1e-3);
});

test('a ball that hits a free stick off its centre gives it the speed and spin of the closed form', () => {
  const world = new World({ restitution: 1, friction: 0 });
  const stick = world.addRigidBody(card({ x: 0, y: 0 }, 100, 10), { mass: 3 });
  const ball = world.add({ x: 30, y: -80, radius: 5, vy: 900, mass: 1 });
  run(world, 6);
  const inertia = (3 * (100 ** 2 + 10 ** 2)) / 12;
  const impulse = (2 * 900) / (1 + 1 / 3 + 30 ** 2 / inertia);
  about(ball.vy, 900 - impulse, 1e-3);
  about(stick.vy, impulse / 3, 1e-3);
  about(stick.angularVelocity, (impulse * 30) / inertia, 1e-3);
});

test('bodies and balls that collide in free space keep their momentum, and gain no energy', () => {
  for (const restitution of [0, 0.6, 1]) {
    const random = seeded(5);
    const world = new World({ restitution, friction: 0.3, spin: true, rollingFriction: 0 });
    const all = times(36, (i) => {
      const at = { x: (i % 6) * 80 - 200, y: Math.floor(i / 6) * 80 - 200 };
      const motion = { vx: 30 - 2 * at.x, vy: 20 - 2 * at.y + at.x / 2, angularVelocity: random.between(-5, 5) };
      if (i % 5 === 0) return [world.add({ ...at, radius: 12 }, motion), 72];
      return [world.addRigidBody(anyKind(i, at), motion), gyrationOf(anyKind(i, at))];
    });
    const sum = (of) => all.reduce((total, [body, gyration]) => total + body.mass * of(body, gyration), 0);
    const totals = () => [
      sum((body) => body.vx),
      sum((body, gyration) => body.x * body.vy - body.y * body.vx + gyration * body.angularVelocity),
      sum((body, gyration) => speedOf(body) ** 2 + gyration * body.angularVelocity ** 2),
    ];
    const start = totals();
    run(world, 90, () => assert.ok(totals()[2] <= start[2] * 1.001));
    about(totals()[0], start[0], 1e-3);
    about(totals()[1], start[1], 1e-2);
  }
});

for (const size of [16, 40]) {
  test(`12 boxes of ${size} px stay stacked, awake or asleep`, () => {
    for (const sleep of [false, true]) {
      const world = falling({ bounds: box(400, 600), sleep });
      const xOf = (i) => 200 + ((i % 3) * size) / 20;
      const boxes = times(12, (i) =>
        world.addRigidBody(card({ x: xOf(i), y: 600 - (i + 0.5) * (size + 0.5) }, size, size)),
      );
      run(world, 600);
      boxes.forEach((body, i) => near(Math.hypot(body.x - xOf(i), body.y - 600 + (i + 0.5) * size), 0, 1));
      assert.ok(boxes.every((body) => speedOf(body) < 0.1));
      assert.equal(world.resting, sleep);
    }
  });
}

test('every kind comes to rest on a floor, and lies on it', () => {
  for (const [kind, make] of Object.entries(KINDS)) {
    const world = falling({ damping: kind === 'ellipse' || kind === 'disc' ? 4 : 0 });
    const floor = world.addObstacle({ x: -2000, y: 200, width: 4000, height: 10 });
    const body = world.addRigidBody(make({ x: 0, y: 0 }), { angle: 0.6 });
    run(world, 900);
    assert.ok(world.resting, kind);
    near(gap(body.shape, floor.shape), 0, 0.06);
  }
});

test('a box and a pill slide over the seams of a floor as if it had none', () => {
  const tiles = times(60, (i) => ({ x: i * 25 - 100, y: 0, width: 25, height: 25 }));
  const floors = [tiles, [tiles], [{ points: [...tiles, { x: 1400, y: 30 }, { x: -100, y: 30 }] }]];
  for (const [kind, height] of [
    ['box', 12],
    ['pill', 10],
    ['card', 15],
  ]) {
    for (const floor of floors) {
      for (const vx of [20, 500]) {
        const world = falling({ friction: 0 });
        for (const shape of floor) world.addObstacle(shape);
        const body = world.addRigidBody(KINDS[kind]({ x: 0, y: -height - 2 }), { vx });
        run(world, 120);
        about(body.vx, vx, 0.005);
        near(body.y, -height, 0.1);
        near(body.angle, 0, 0.005);
      }
    }
  }
});

test('thrown at 5,000 px/s and spinning, nothing passes a 2 px obstacle or leaves a thin drum', () => {
  const random = seeded(6);
  times(160, (trial) => {
    const world = new World({ restitution: random.between(0, 1), friction: random.between(0, 1) });
    const inDrum = trial % 16 >= 8;
    if (inDrum) world.addObstacle({ x: 0, y: 0, radius: 200 }, { hollow: true, angularVelocity: 3 });
    else world.addObstacle({ x: 200, y: -5000, width: 2, height: 10000 });
    const heading = random.between(-1, 1);
    const body = world.addRigidBody(anyKind(trial, { x: random.between(0, 90), y: 0 }), {
      vx: 5000 * Math.cos(heading),
      vy: 5000 * Math.sin(heading),
      angle: random.between(0, 7),
      angularVelocity: random.between(-40, 40),
    });
    const [obstacle] = world.obstacles;
    run(world, 20, () => {
      assert.ok(inDrum ? Math.hypot(body.x, body.y) < 200 : body.x < 200, `trial ${trial}`);
      if (!inDrum) assert.ok(gap(body.shape, obstacle.shape) > -1, `trial ${trial}`);
    });
  });
});

test('a fast stick is stopped by the end of a thin obstacle, and a fast ball by a thin body', () => {
  const world = new World();
  world.addObstacle({ x: 200, y: -1, width: 300, height: 2 });
  const stick = world.addRigidBody(card({ x: 0, y: 0 }, 3, 80), { vx: 5000 });
  const plate = world.addRigidBody(card({ x: 200, y: 500 }, 2, 80), { mass: 1e6 });
  const ball = world.add({ x: 0, y: 500, radius: 1, vx: 50000 });
  run(world, 10);
  about(stick.vx, -1000, 0.01);
  assert.ok(ball.x < plate.x);
});

test('moving obstacles hit, carry and turn bodies', () => {
  const space = new World({ restitution: 1 });
  space.addObstacle({ x: 0, y: -50, width: 2, height: 100 }, { vx: 1700 });
  const struck = space.addRigidBody(card({ x: 50, y: 0 }, 20, 20));
  run(space, 3);
  about(struck.vx, 3400, 1e-3);

  const world = falling();
  const lift = world.addObstacle({ x: -200, y: 0, width: 400, height: 10 }, { vx: 60, vy: -40 });
  const rider = world.addRigidBody(card({ x: 0, y: -10 }, 60, 20), { vy: -40 });
  const ball = world.add({ x: 0, y: -25, radius: 5, vy: -40, friction: 1 });
  run(world, 120);
  about(rider.vx, 60, 0.005);
  near(gap(rider.shape, lift.shape), 0, 0.06);

  Object.assign(lift, { vx: 0, vy: 0 });
  run(world, 120);
  const before = [rider.x, rider.y, ball.y];
  lift.moveBy(30, 400, { carry: true });
  run(world, 1);
  [rider.x - 30, rider.y - 400, ball.y - 400].forEach((value, i) => near(value, before[i], 0.1));
  assert.ok(speedOf(rider) < 1);
});

for (const [name, shape, options] of [
  ['a concave cup', CUP],
  ['a bowl', { x: 0, y: 0, radiusX: 200, radiusY: 170 }, { hollow: true }],
  ['a hollow star that turns', STAR, { hollow: true, angularVelocity: 1 }],
]) {
  test(`a heap of every kind, with balls, stays in ${name}`, () => {
    const world = falling({ spin: true, damping: 0.5 });
    world.addObstacle(shape, options);
    const bodies = times(9, (i) =>
      world.addRigidBody(anyKind(i, { x: (i % 3) * 62 - 62, y: Math.floor(i / 3) * 50 - 60 })),
    );
    const balls = times(12, (i) => world.add({ x: i * 12 - 66, y: 75, radius: 5 }));
    run(world, options?.angularVelocity ? 1200 : 1800);
    const [obstacle] = world.obstacles;
    for (const { x, y } of [...bodies, ...balls])
      assert.ok(options ? collides(obstacle.shape, { x, y, radius: 0 }) : y < 150);
    assert.ok(deepest(bodies, [...bodies, ...balls]) < (options?.angularVelocity ? 1 : 0.6));
    if (!options) assert.ok(deepest(bodies, [obstacle]) < 0.5);
    if (!options?.angularVelocity) assert.ok(world.resting);
  });
}

for (const mass of [undefined, 20, 1]) {
  test(`a card of ${mass ? `mass ${mass}` : 'its own mass'} under 3,000 balls neither sinks nor shakes`, () => {
    const world = falling({ bounds: box(400, 1000), restitution: 0, sleep: false });
    const body = world.addRigidBody({ x: 150, y: 956, width: 100, height: 44, cornerRadius: 8 }, { mass });
    const random = seeded(7);
    times(3000, (i) =>
      world.add({ x: 6 + (i % 44) * 9 + random.between(-0.4, 0.4), y: 950 - Math.floor(i / 44) * 9, radius: 4 }),
    );
    run(world, 360);
    const rest = { x: body.x, y: body.y };
    run(world, 60, () => near(Math.hypot(body.x - rest.x, body.y - rest.y), 0, 0.1));
    near(body.y, 978, 0.5);
    // Only a card over 100 times lighter than its load may be sunk into, and no ball gets through it.
    assert.ok(deepest([body], [...world.balls]) < (mass ? 22 : 1));
  });
}

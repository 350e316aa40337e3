import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspect } from 'node:util';
import { World } from 'circlide';
import { about } from './support/assert.js';
import { times } from './support/random.js';
import { box, card, GRAVITY, overlap, pile, run, scatter, topSpeed } from './support/worlds.js';

const ORIGIN = { x: 0, y: 0 };
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const ballAt = (world, x, y, options) => world.add({ x, y, radius: 4 }, options);

/** The mean time between the moments at which a value rises through 0, and its greatest size in the last of them. */
function swing(world, value, seconds, rate = 60) {
  const rises = [];
  let [last, size, lastSize] = [value(), 0, 0];
  times(seconds * rate, (step) => {
    world.step(1 / rate);
    const now = value();
    size = Math.max(size, Math.abs(now));
    if (last < 0 && now >= 0) {
      rises.push((step + last / (last - now)) / rate);
      [lastSize, size] = [size, 0];
    }
    last = now;
  });
  return { period: (rises.at(-1) - rises[0]) / (rises.length - 1), size: lastSize };
}

test('a field accelerates by its strength, as its falloff, radius and layer allow', () => {
  const pullAt = (x, options, own) => {
    const world = new World();
    const ball = world.add({ x, y: 0, radius: 10, ...own });
    world.addField({ ...ORIGIN, strength: 800, ...options });
    world.step(1 / 500);
    return Math.round(-ball.vx * 500) + 0;
  };
  assert.equal(pullAt(300), 800);
  assert.equal(pullAt(300, { strength: -800 }, { mass: 1e6 }), -800);
  assert.equal(pullAt(300, { radius: 299 }), 0);
  assert.equal(pullAt(300, { radius: 400, falloff: 'linear' }), 200);
  assert.equal(pullAt(200, { falloff: 'inverse-square' }), 200);
  assert.equal(pullAt(5), 400);
  assert.equal(pullAt(0), 0);
  assert.equal(pullAt(300, { layer: 'iron' }), 0);
  assert.equal(pullAt(300, { layer: ['tin', 'iron'] }, { layer: 'iron' }), 800);
  assert.equal(pullAt(300, {}, { mass: Infinity }), 0);
});

test("an orbit keeps Kepler's period and its size", () => {
  const world = new World();
  world.addField({ ...ORIGIN, strength: 1000, falloff: 'inverse-square' });
  const ball = ballAt(world, 150, 0, { vy: 200 });
  const major = 1 / (2 / 150 - 200 ** 2 / 1e7);
  const { period, size } = swing(world, () => ball.x, 30);
  about(period, 2 * Math.PI * Math.sqrt(major ** 3 / 1e7), 0.002);
  about(size, 150, 0.005);
});

test('bubbles that are drawn to a point come to rest, sleep, and follow it when it moves', () => {
  for (const options of [{ damping: 1 }, { damping: 0.5, spin: true }]) {
    const world = new World(options);
    scatter(world, 150, box(800, 600), (random) => ({ radius: random.between(6, 20) }));
    const field = world.addField({ x: 400, y: 300, strength: 800 });
    run(world, 1200);
    assert.ok(world.resting);
    assert.ok(overlap(world, 1) < 0.5);
    field.x = 900;
    assert.ok(!world.resting);
    run(world, 1200);
    about(world.balls.x.reduce((sum, x) => sum + x) / 150, 900, 0.02);
  }
});

test('a spring has its frequency at any mass and frame rate, and with no damping keeps its swing', () => {
  for (const [frequency, rate] of [
    [0.5, 30],
    [2, 60],
    [4, 144],
    [9, 240],
    [20, 1000],
  ]) {
    const world = new World();
    const tied = ballAt(world, 50, 0, { mass: 7 });
    world.addSpring(tied, ORIGIN, { frequency, dampingRatio: 0 });
    const { period, size } = swing(world, () => tied.x, 8, rate);
    about(period, 1 / frequency, 0.01);
    about(size, 50, 0.02);

    const [light, heavy] = [ballAt(world, 0, 500, { mass: 1 }), ballAt(world, 130, 500, { mass: 9 })];
    world.addSpring(light, heavy, { frequency, dampingRatio: 0, length: 100 });
    about(swing(world, () => heavy.x - light.x - 100, 8, rate).period, 1 / frequency, 0.01);
    about(light.x + 9 * heavy.x, 9 * 130, 1e-3);
  }
});

test('a damped spring dies away by its ratio, hangs by g / ω², and sleeps', () => {
  const world = new World({ gravity: GRAVITY });
  const sag = 1000 / (2 * Math.PI) ** 2;
  const ball = ballAt(world, 100, sag);
  const spring = world.addSpring(ball, ORIGIN, { frequency: 1, dampingRatio: 0.2 });
  const period = 1 / Math.sqrt(1 - 0.2 ** 2);
  times(60, () => world.step(period / 60));
  about(ball.x, 100 * Math.exp(-0.2 * 2 * Math.PI * period), 0.01);
  run(world, 600);
  about(ball.y, sag, 1e-3);
  assert.ok(world.resting);
  spring.target.x = 40;
  spring.dampingRatio = 1;
  run(world, 180);
  about(ball.x, 40, 1e-3);
  spring.remove();
  run(world, 60);
  about(ball.y, sag + 500, 1e-3);
});

test('a pendulum on a rod, and a plank on a hinge, have the periods of theory and keep swinging', () => {
  const world = new World({ gravity: GRAVITY });
  const bob = ballAt(world, 200 * Math.sin(0.5), 200 * Math.cos(0.5));
  world.addSpring(bob, ORIGIN, { frequency: Infinity });
  const wide = 1 + 0.5 ** 2 / 16 + (11 * 0.5 ** 4) / 3072;
  const ofBob = swing(world, () => bob.x, 20);
  about(ofBob.period, 2 * Math.PI * Math.sqrt(0.2) * wide, 0.002);
  about(ofBob.size, 200 * Math.sin(0.5), 0.01);

  const pin = { x: 900, y: 0 };
  const plank = world.addRigidBody(
    card({ x: 900 - 60 * Math.sin(0.5), y: 60 * Math.cos(0.5) }, 10, 120, { angle: 0.5 }),
  );
  const hinge = world.addSpring(plank, pin, { frequency: Infinity, anchorA: pin });
  const ofPlank = swing(world, () => plank.angle, 20);
  about(ofPlank.period, 2 * Math.PI * Math.sqrt(((100 + 14400) / 12 + 3600) / 60000) * wide, 0.002);
  about(ofPlank.size, 0.5, 0.02);
  assert.ok(distance(hinge.anchorA, pin) < 0.01);
});

for (const link of [10, 25]) {
  test(`a chain of 30 rods of ${link} px, with an end 20 times heavier, stretches under 5%`, () => {
    const world = new World({ gravity: GRAVITY });
    const beads = times(30, (i) => ballAt(world, link * (i + 1), 0, { mass: i === 29 ? 20 : 1 }));
    const rods = beads.map((bead, i) => world.addSpring(bead, beads[i - 1] ?? ORIGIN, { frequency: Infinity }));
    run(world, 600, () => {
      const length = rods.reduce((sum, rod) => sum + distance(rod.anchorA, rod.anchorB), 0);
      about(length, 30 * link, 0.05);
      const energy = beads.reduce((sum, { mass, vx, vy, y }) => sum + mass * ((vx * vx + vy * vy) / 2 - 1000 * y), 0);
      assert.ok(energy < 49 * 1000, 'it gains no energy');
    });
    world.damping = 2;
    run(world, 1200);
    assert.ok(world.resting);
    beads[29].vx = 300;
    run(world, 30);
    assert.ok(beads[15].x > 10);
  });
}

test('a rope only pulls', () => {
  for (const frequency of [Infinity, 10]) {
    const world = new World({ gravity: GRAVITY });
    const ball = ballAt(world, 0, -50);
    world.addSpring(ball, ORIGIN, { frequency, length: 100, slack: true });
    run(world, 30);
    about(ball.y, 75, 1e-4);
    run(world, 240);
    about(ball.y, 100, 0.005);
  }
});

test('the two bodies of a hinge pass through each other with no event, unless they collide', () => {
  const world = new World();
  const [a, b] = [0, 40].map((x) => world.addRigidBody({ x, y: 0, width: 50, height: 10 }));
  const pin = { x: 45, y: 5 };
  const hinge = world.addSpring(a, b, { frequency: Infinity, anchorA: pin, anchorB: pin });
  let heard = 0;
  world.on('enter', () => heard++);
  b.angularVelocity = 20;
  run(world, 120);
  assert.deepEqual([hinge.length, hinge.collide, heard], [0, false, 0]);
  assert.ok(b.angle - a.angle > 2 * Math.PI && distance(hinge.anchorA, hinge.anchorB) < 0.05);
  hinge.remove();
  run(world, 2);
  assert.equal(heard, 1);
});

test('springs have their defaults, and go when a body does', () => {
  const world = new World();
  const [a, b] = [ballAt(world, 0, 0), ballAt(world, 30, 40)];
  const springs = [
    world.addSpring(a, b),
    world.addSpring(b, ORIGIN),
    world.addSpring(b, ORIGIN, { frequency: Infinity }),
  ];
  assert.deepEqual(
    springs.map(({ length }) => length),
    [50, 0, 50],
  );
  const { frequency, dampingRatio, slack, collide } = springs[0];
  assert.deepEqual([frequency, dampingRatio, slack, collide], [4, 0.7, false, true]);
  const hand = world.grab(a);
  a.remove();
  assert.deepEqual([springs[0].alive, hand.alive, springs[0].length], [false, false, 50]);
  assert.deepEqual(new Set(world.springs), new Set(springs.slice(1)));
  assert.throws(() => (springs[0].length = 1), /removed/);
  hand.release();
  run(world, 10);
  about(distance(b, ORIGIN), 50, 0.01);
});

const HELD = {
  ball: (world, at) => world.add({ ...at, radius: 20 }),
  tag: (world, at) => world.addRigidBody(card(at, 90, 28, { cornerRadius: 14 })),
};

for (const [kind, add] of Object.entries(HELD)) {
  test(`a grabbed ${kind} follows the hand, and is thrown with its speed`, () => {
    const world = new World({ gravity: GRAVITY });
    const body = add(world, ORIGIN);
    const hand = world.grab(body, ORIGIN);
    hand.moveTo(300, -100);
    run(world, 30);
    assert.ok(distance(body, hand) < 0.1);
    run(world, 20, () => hand.moveTo(hand.x + 20, hand.y));
    hand.release();
    run(world, 6);
    about(body.vx, 1200, 0.02);
    about(body.vy, 100, 0.05);
  });

  test(`a ${kind} that is dragged hard into a heap or a thin wall flings and loses nothing`, () => {
    const world = pile({ count: 600, perRow: 40, restitution: 0.5, walls: { top: false } });
    world.addObstacle({ x: 0, y: 1500, width: 500, height: 2 });
    const body = add(world, { x: 200, y: 1600 });
    run(world, 180);
    const hand = world.grab(body);
    const places = [
      [200, 1600],
      [200, 5000],
      [-900, 2100],
      [3000, 1990],
      [200, -3000],
    ];
    for (const [x, y] of places) {
      hand.moveTo(x, y);
      run(world, 60, () => {
        const others = [...world.balls].filter((ball) => ball !== body);
        assert.ok(topSpeed({ balls: { vx: others.map(({ vx }) => vx), vy: others.map(({ vy }) => vy) } }) < 2000);
        assert.ok([body, ...others].every(({ x, y }) => x > 0 && x < 444 && y > 1502 && y < 2000));
      });
    }
    assert.ok(body.y < 1560);
  });
}

test('a card that is held by a corner hangs from it', () => {
  const world = new World({ gravity: GRAVITY });
  const body = world.addRigidBody(box(80, 60));
  world.grab(body, ORIGIN);
  run(world, 600);
  assert.ok(distance(body, { x: 0, y: 50 }) < 0.1);
  assert.ok(world.resting);
});

test('bad forces are refused by name, and change nothing', () => {
  const world = new World();
  const [a, b, gone] = times(3, (i) => ballAt(world, 20 * i, 0));
  gone.remove();
  const field = { ...ORIGIN, strength: 1 };
  const refusals = [
    [() => world.addSpring(a, gone), /b has been removed/],
    [() => world.addSpring(a, a), /to itself/],
    [() => world.addSpring(ballAt(new World(), 0, 0), b), /a belongs to another world/],
    [() => world.addSpring(ORIGIN, b), /a must be a ball or a rigid body/],
    [() => world.addSpring(a, world.addObstacle(box(1, 1))), /b must be a ball or a rigid body/],
    [() => world.addSpring(a, { x: NaN, y: 0 }), /b\.x/],
    [() => world.addSpring(a, b, { frequency: 0 }), /options\.frequency must be positive/],
    [() => world.addSpring(a, b, { length: NaN }), /options\.length/],
    [() => world.addSpring(a, b, { anchorB: { x: 0 } }), /options\.anchorB\.y/],
    [() => world.addField(ORIGIN), /options\.strength/],
    [() => world.addField({ ...field, falloff: 'square' }), /options\.falloff/],
    [() => world.addField({ ...field, radius: NaN }), /options\.radius/],
    [() => world.grab(gone), /body has been removed/],
    [() => world.grab(a, { x: 0, y: NaN }), /point\.y/],
    [() => world.grab(ballAt(world, 0, 90, { mass: Infinity })), /infinite mass/],
  ];
  for (const [call, message] of refusals) assert.throws(call, message);
  assert.deepEqual([...world.springs, ...world.fields], []);
  assert.throws(() => (world.addField(field).x = NaN), /field\.x/);
  assert.throws(() => (world.addSpring(a, b).target = ORIGIN), /joins two bodies/);
  assert.throws(() => world.grab(a).moveTo(NaN, 0), /x must be/);
});

test('every handle shows its fields, and its JSON leaves out data and images', () => {
  const world = new World();
  const ball = world.add({ x: 1, y: 2, radius: 3, vx: 4, data: 'mine' }, { image: {} });
  const body = world.addRigidBody(box(2, 2), { mass: Infinity });
  const spring = world.addSpring(ball, { x: 5, y: 6 });
  const handles = [
    [ball, { kind: 'ball', x: 1, radius: 3, vx: 4, angle: 0, layer: 'default', data: undefined, image: undefined }],
    [body, { kind: 'rigid', x: 1, mass: 'Infinity', shape: box(2, 2), radius: undefined }],
    [world.addObstacle(box(4, 4)), { kind: 'obstacle', shape: box(4, 4), pivot: { x: 2, y: 2 }, hollow: false }],
    [world.addField({ x: 7, y: 8, strength: 9 }), { kind: 'field', x: 7, strength: 9, falloff: 'none' }],
    [spring, { kind: 'spring', target: { x: 5, y: 6 }, frequency: 4 }],
    [world.grab(ball), { kind: 'grab', x: 1, y: 2 }],
  ];
  for (const [handle, expected] of handles) {
    const json = JSON.parse(JSON.stringify(handle));
    for (const [field, value] of Object.entries(expected)) assert.deepEqual(json[field], value, field);
  }
  assert.match(inspect(ball), /radius: 3,[^]*data: 'mine'/);
  assert.equal(JSON.stringify(world.add(JSON.parse(JSON.stringify(ball)))), JSON.stringify(ball));
});

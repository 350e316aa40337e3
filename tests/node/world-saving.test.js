import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { World } from 'circlide';
import { atMost } from './support/assert.js';
import { anyKind } from './support/bodies.js';
import { play, roomyWorld } from './support/programs.js';
import { times } from './support/random.js';
import { box, pile, run } from './support/worlds.js';

const SAMPLE = readFileSync(new URL('cases/saved-version-1.json', import.meta.url), 'utf8');
const SAMPLE_2 = readFileSync(new URL('cases/saved-version-2.json', import.meta.url), 'utf8');
const bodiesOf = (world) => [...world.balls, ...world.rigidBodies];
const reopened = (world) => World.fromJSON(JSON.stringify(world));

const pairsOf = (touching) => touching.map((pair) => pair.map(String).sort().join()).sort();

/** Every field of `expected` is in `actual`, within rounding. Pairs that touch are in no order. */
function assertHolds(actual, expected, place = 'json') {
  if (place === 'json.touching') return assert.deepEqual(pairsOf(actual), pairsOf(expected));
  if (typeof expected === 'number')
    return assert.ok(Math.abs(actual - expected) < 1e-9, `${place}: ${actual}, not ${expected}`);
  if (typeof expected !== 'object' || !expected) return assert.equal(actual, expected, place);
  if (Array.isArray(expected)) assert.equal(actual.length, expected.length, place);
  for (const key of Object.keys(expected))
    assertHolds(actual[key] ?? (expected[key] === 0 ? 0 : actual[key]), expected[key], `${place}.${key}`);
}

test('the sample of version 1 opens whole', () => {
  const world = World.fromJSON(SAMPLE);
  assertHolds(world.toJSON(), { ...JSON.parse(SAMPLE), version: 2 });
  const [[field], [rod], paddle] = [world.fields, world.springs, world.balls.at(-1)];
  assert.deepEqual([field.radius, rod.frequency, paddle.mass], [Infinity, Infinity, Infinity]);
  assert.deepEqual(Object.keys(world.balls.at(0).data), ['__proto__', 'name']);
  assert.equal({}.polluted, undefined);
  run(world, 60);
});

const rollingFrictionsOf = (world) => Array.from(world.rigidBodies, (body) => body.rollingFriction);

test('the sample of version 2 opens whole', () => {
  const world = World.fromJSON(SAMPLE_2);
  assertHolds(world.toJSON(), JSON.parse(SAMPLE_2));
  assert.deepEqual(rollingFrictionsOf(world), [0.02, 0.3, 0]);
  run(world, 60);
});

test("a rigid body of version 1 takes the saved world's rolling friction, whatever stray field it has", () => {
  const saved = JSON.parse(SAMPLE);
  saved.rigidBodies[1].rollingFriction = 0.3;
  saved.rigidBodies[2].rollingFriction = 'mine';
  const world = World.fromJSON(saved);
  assert.deepEqual(rollingFrictionsOf(world), [0.02, 0.02, 0.02]);
  assert.deepEqual(world.toJSON(), World.fromJSON(SAMPLE).toJSON());
  assert.equal(saved.rigidBodies[1].rollingFriction, 0.3);
});

test("version 2 checks a rigid body's rolling friction, and gives the world's to one without", () => {
  const saved = JSON.parse(SAMPLE_2);
  delete saved.rigidBodies[1].rollingFriction;
  assert.deepEqual(rollingFrictionsOf(World.fromJSON(saved)), [0.02, 0.02, 0]);
  saved.rigidBodies[1].rollingFriction = -1;
  assert.throws(() => World.fromJSON(saved), /json\.rigidBodies\[1\]\.rollingFriction must be 0 or more/);
  for (const version of [0, 1.5, '2'])
    assert.throws(() => World.fromJSON({ ...saved, version }), /json\.version must be 1 or 2/);
});

const sortKeys = (_, value) =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

test('a save opens the same after an editor has saved it again', () => {
  for (const sample of [SAMPLE, SAMPLE_2]) {
    const windows = `\uFEFF${JSON.stringify(JSON.parse(sample), null, '\t').replaceAll('\n', '\r\n')}\r\n\r\n`;
    const texts = [`\uFEFF${sample}`, windows, JSON.stringify(JSON.parse(sample), sortKeys, 2)];
    for (const text of texts) assert.deepEqual(World.fromJSON(text).toJSON(), World.fromJSON(sample).toJSON());
  }
});

test('a byte order mark inside a save is kept, and a file that is empty or not decoded is refused as such', () => {
  const world = new World();
  world.add({ x: 0, y: 0, radius: 1, data: '\uFEFFmine' });
  for (const start of ['', '\uFEFF'])
    assert.equal(World.fromJSON(start + JSON.stringify(world)).balls.at(0).data, '\uFEFFmine');
  assert.throws(() => World.fromJSON('\uFEFF'), /json is cut short/);
  assert.throws(() => World.fromJSON(Buffer.from(SAMPLE)), /a saved world, or its text, got a Uint8Array/);
  assert.throws(() => World.fromJSON(new ArrayBuffer(8)), /a saved world, or its text, got an ArrayBuffer/);
});

test('any world opens as it was saved', () => {
  times(12, (seed) => {
    const world = roomyWorld();
    const grabs = [];
    play(world, seed, 250, grabs);
    for (const grab of grabs) grab.release();
    world.step(1 / 60);
    const copy = reopened(world);
    const motionOf = (from) =>
      bodiesOf(from).map(({ x, y, vx, vy, angle, angularVelocity }) => [x, y, vx, vy, angle, angularVelocity].join());
    assert.deepEqual(motionOf(copy), motionOf(world));
    assertHolds(copy.toJSON(), JSON.parse(JSON.stringify(world)));
    play(copy, seed, 30);
  });
});

test('options that were unset stay so', () => {
  const world = new World();
  world.add({ x: 0, y: 0, radius: 1 });
  world.addObstacle(box(10, 10)).turnBy(1);
  const copy = reopened(world);
  const [[ball], [obstacle]] = [copy.balls, copy.obstacles];
  ball.radius = 2;
  assert.deepEqual([ball.mass, obstacle.friction, obstacle.angle], [4 * Math.PI, undefined, 1]);
  assert.equal(copy.addRigidBody(box(1, 1)).restitution, 0.2);
  obstacle.shape = box(40, 40);
  assert.deepEqual([obstacle.pivot, obstacle.angle], [{ x: 20, y: 20 }, 0]);
});

const HEAPS = {
  pile: () => pile({ count: 1500 }),
  'pile with friction': () => pile({ count: 1500, spin: true }),
  'heap of every kind': () => {
    const world = roomyWorld({ damping: 1 });
    world.addObstacle({ x: 100, y: 380, radius: 40 });
    world.addObstacle(box(400, 400), { sensor: true });
    times(24, (i) => world.addRigidBody(anyKind(i, { x: 50 + (i % 5) * 70, y: 60 + 50 * Math.floor(i / 5) })));
    times(60, (i) => world.add({ x: 10 + (i % 30) * 13, y: 10 + 13 * Math.floor(i / 30), radius: 6 }));
    return world;
  },
};

/** The furthest that any body goes in a second, and how many pairs enter. */
function stirOf(world) {
  let [moved, enters] = [0, 0];
  world.on('enter', () => enters++);
  const bodies = bodiesOf(world);
  const starts = bodies.map(({ x, y }) => ({ x, y }));
  run(world, 60, () => {
    moved = bodies.reduce((most, { x, y }, i) => Math.max(most, Math.hypot(x - starts[i].x, y - starts[i].y)), moved);
  });
  return { moved, enters };
}

for (const [name, make] of Object.entries(HEAPS)) {
  test(`a ${name} that was saved at rest stays at rest, and stirs no more than the original when woken`, () => {
    const world = make();
    for (let step = 0; step < 3000 && !world.resting; step++) world.step(1 / 60);
    const [asleep, woken] = [reopened(world), reopened(world)];
    assert.ok(asleep.resting);
    assert.deepEqual(stirOf(asleep), { moved: 0, enters: 0 });
    // A few loose balls of a frictionless pile slide on when it is woken.
    world.sleep = woken.sleep = false;
    const [original, copy] = [world, woken].map(stirOf);
    atMost(copy.moved, original.moved + 0.5);
    atMost(copy.enters, bodiesOf(world).length / 50);
  });
}

test('a contact that was saved gives its exit, and what is left in mid-air by an edit falls', () => {
  const world = roomyWorld();
  times(2, (i) => world.add({ x: 50 + 100 * i, y: 395, radius: 5 }));
  run(world, 60);
  const saved = world.toJSON();
  saved.balls[1].y = 100;
  const copy = World.fromJSON(saved);
  const exits = [];
  copy.on('exit', (ball, wall) => exits.push([ball.x, wall.side]));
  copy.balls.at(0).remove();
  run(copy, 6);
  assert.deepEqual(exits.sort(), [
    [150, 'bottom'],
    [50, 'bottom'],
  ]);
  assert.ok(copy.balls.at(0).y > 104);
});

test('a bad save is refused by the place of its fault, and unknown fields are ignored', () => {
  const edited = (edit) => {
    const saved = JSON.parse(SAMPLE);
    edit(saved);
    return () => World.fromJSON(saved);
  };
  const refusals = [
    [() => World.fromJSON(SAMPLE.slice(0, -40)), /json is cut short/],
    [() => World.fromJSON(null), /json must be a saved world/],
    [edited((saved) => (saved.version = 3)), /json\.version is 3, which needs a newer/],
    [edited((saved) => delete saved.version), /json\.version must be 1/],
    [edited((saved) => delete saved.springs), /json\.springs must be an array/],
    [edited((saved) => (saved.gravity.y = null)), /json\.gravity\.y must be a number/],
    [edited((saved) => (saved.balls[1].vx = '3')), /json\.balls\[1\]\.vx must be a number/],
    [edited((saved) => (saved.balls[1] = 7)), /json\.balls\[1\] must be an object/],
    [edited((saved) => (saved.balls[2].radius = -1)), /json\.balls\[2\]\.radius must be 0 or more/],
    [edited((saved) => (saved.balls.length = 2e6)), /json\.balls has 2000000 items; the limit/],
    [edited((saved) => (saved.rigidBodies[0].shape.width = 0)), /json\.rigidBodies\[0\]\.shape is flat/],
    [edited((saved) => delete saved.obstacles[0].shape), /json\.obstacles\[0\]\.shape must be a shape/],
    [edited((saved) => (saved.fields[0].falloff = 'x')), /json\.fields\[0\]\.falloff/],
    [edited((saved) => (saved.springs[0].a = ['ball', 99])), /json\.springs\[0\]\.a names ball 99/],
    [edited((saved) => (saved.springs[0].a = ['obstacle', 0])), /json\.springs\[0\]\.a must be a ball or/],
    [edited((saved) => (saved.ignored[0][1] = 5)), /json\.ignored\[0\]/],
    [edited((saved) => (saved.touching[0][1] = saved.touching[0][0])), /json\.touching\[0\] must name two/],
  ];
  for (const [open, message] of refusals) assert.throws(open, message);
  const world = edited((saved) =>
    [saved, ...saved.balls, ...saved.obstacles].forEach((item) => (item.image = item.r = 'mine')),
  )();
  assertHolds(world.toJSON(), { ...JSON.parse(SAMPLE), version: 2 });
});

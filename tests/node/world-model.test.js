// Random calls, valid and not, checked against a plain list of bodies and brute force.

import assert from 'node:assert/strict';
import test from 'node:test';
import { collides, gap, sweep, World } from 'circlide';
import { atMost, near } from './support/assert.js';
import { seeded, times } from './support/random.js';
import { makers, moved } from './support/shapes.js';
import { box } from './support/worlds.js';

const LAYERS = ['default', 'a', 'b'];
const BAD = [NaN, Infinity, -1e300, '1', null, {}];
const COLUMNS = ['x', 'y', 'radius', 'vx', 'vy'];

function play(seed, calls) {
  const random = seeded(seed);
  const world = new World({ bounds: box(300, 300), gravity: { x: 0, y: 500 } });
  const balls = [];
  const obstacles = [];
  const removed = [];
  const touching = new Set();
  let serial = 0;

  const point = () => ({ x: random.between(0, 300), y: random.between(0, 300) });
  const shape = () => moved(random.pick(Object.values(makers))(random), point().x, point().y);
  const options = () => ({ layer: random.pick(LAYERS), sensor: random.next() < 0.1, data: serial++ });
  const valueFor = (field) =>
    field === 'radius' ? random.pick([0, 1, 8, 20]) : field[0] === 'v' ? random.pick([0, 300, -5e3, 1e12]) : point().x;
  const withOne = (list, use) => list.length > 0 && use(random.pick(list));
  const shapeOf = (body) => body.shape ?? body;
  const pairOf = (a, b) => `${[a.data ?? a.side, b.data ?? b.side].sort()}`;

  function remove(body) {
    body.remove();
    const list = body.kind === 'ball' ? balls : obstacles;
    const at = list.findIndex((entry) => entry.body === body);
    if (at >= 0) (removed.push(list[at]), (list[at] = list.at(-1)), list.pop());
  }
  function add() {
    const values = Object.fromEntries(COLUMNS.map((field) => [field, valueFor(field)]));
    const mass = random.pick([undefined, undefined, 1e-9, 1e9]);
    balls.push({ body: world.add({ ...values, ...options(), mass, bullet: random.next() < 0.2 }), values });
  }
  world.on('enter', (a, b) => {
    assert.ok(!touching.has(pairOf(a, b)));
    touching.add(pairOf(a, b));
    if (random.next() < 0.02) remove(a);
  });
  world.on('exit', (a, b) => assert.ok(touching.delete(pairOf(a, b))));

  function step() {
    world.step(random.pick([0, 1e-7, 1 / 144, 1 / 60, 9]));
    for (const entry of balls) {
      entry.values = Object.fromEntries(COLUMNS.map((field) => [field, entry.body[field]]));
      assert.ok(Object.values(entry.values).every(Number.isFinite));
      atMost(gap({ ...entry.values, radius: 0 }, world.bounds), 1e-9 - entry.values.radius);
    }
  }
  function ask() {
    const filter = {
      layer: random.pick([undefined, 'a', ['b', 'default', 'unknown']]),
      except: random.pick(balls)?.body,
    };
    const admitted = [...balls, ...obstacles]
      .map(({ body }) => body)
      .filter((body) => body !== filter.except && [filter.layer ?? LAYERS].flat().includes(body.layer));
    const [area, from, to] = [shape(), { ...point(), radius: 0 }, point()];
    assert.deepEqual(
      world.query(area, filter).map((body) => body.data),
      admitted.filter((body) => collides(area, shapeOf(body))).map((body) => body.data),
    );
    const least = Math.min(...admitted.map((body) => gap(from, shapeOf(body))));
    const nearest = world.nearest(from.x, from.y, filter);
    if (admitted.length > 0) near(gap(from, shapeOf(nearest)), least, 1e-9);
    const picked = world.pick(from.x, from.y, filter);
    assert.equal(picked !== null && gap(from, shapeOf(picked)) <= 0, least <= 0);
    const first = Math.min(
      2,
      ...admitted.map((body) => sweep(from, { x: to.x - from.x, y: to.y - from.y }, shapeOf(body))?.fraction ?? 2),
    );
    near(world.raycast(from, to, filter)?.fraction ?? 2, first, 1e-9);
  }
  const refused = [
    () => world.add({ ...point(), radius: 1, [random.pick(COLUMNS)]: random.pick(BAD) }),
    () => world.addObstacle([shape(), { ...point(), radius: random.pick(BAD) }]),
    () => world.step(random.pick(BAD)),
    () => ((random.pick(balls)?.body ?? null)[random.pick(COLUMNS)] = random.pick(BAD)),
    () => random.pick(obstacles).body.moveBy(1, random.pick(BAD)),
    () => (random.pick(removed).body.layer = 'a'),
    () => (world.bounds = { ...box(9, 9), height: random.pick(BAD) }),
  ];
  const actions = [
    add,
    add,
    add,
    step,
    step,
    ask,
    ask,
    () => assert.throws(random.pick(refused)),
    () => obstacles.length < 16 && obstacles.push({ body: world.addObstacle(shape(), options()) }),
    () => withOne([...balls, ...obstacles, ...removed.slice(-9)], ({ body }) => remove(body)),
    () =>
      withOne(balls, ({ body, values }) =>
        withOne(COLUMNS, (field) => (body[field] = values[field] = valueFor(field))),
      ),
    () =>
      withOne([...balls, ...obstacles], ({ body }) =>
        Object.assign(body, { layer: random.pick(LAYERS), sensor: random.next() < 0.2 }),
      ),
    () =>
      withOne(
        balls,
        ({ body, values }) => (
          body.moveAndSlide(random.between(-99, 99), 20),
          Object.assign(values, { x: body.x, y: body.y })
        ),
      ),
    () =>
      withOne(obstacles, ({ body }) =>
        body.moveBy(random.between(-30, 30), random.between(-30, 30), { carry: random.next() < 0.5 }),
      ),
    () => withOne(obstacles, ({ body }) => (body.shape = shape())),
    () => random.next() < 0.02 && world.ignore(random.pick(LAYERS), random.pick(LAYERS)),
    () => (world.bounds = box(random.between(100, 300), 300)),
  ];
  times(calls, () => {
    random.pick(actions)();
    for (const field of COLUMNS)
      assert.deepEqual(
        [...world.balls[field]],
        balls.map(({ values }) => values[field]),
      );
    assert.equal([...world.obstacles].length, obstacles.length);
  });
  for (const ball of world.balls) remove(ball);
  step();
  assert.equal(touching.size, 0);
}

for (const seed of [1, 2, 3, 4]) test(`random calls agree with a plain model (seed ${seed})`, () => play(seed, 1000));

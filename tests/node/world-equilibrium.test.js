// What is in equilibrium stays there, at any size, gravity and frame rate, and what slides feels no seam.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { collides, World } from 'circlide';
import { about, atMost, near } from './support/assert.js';
import { falling, KINDS, speedOf } from './support/bodies.js';
import { seeded, times } from './support/random.js';
import { box, card, run, runFor } from './support/worlds.js';

const FLOOR = 1000;
const standing = (x, level, width, height, more) => card({ x, y: FLOOR - level - height / 2 }, width, height, more);

const STRUCTURES = {
  stack({ between, pick }) {
    const [height, cornerRadius] = [between(16, 56), pick([0, 4])];
    const width = height * between(1, 3);
    return times(pick([4, 8, 12]), (i) => standing(500, i * height, width, height, { cornerRadius }));
  },
  table({ between }) {
    const [leg, crate] = [between(40, 90), between(40, 120)];
    const legs = [420, 580].map((x) => standing(x, 0, 10, leg));
    return [...legs, standing(500, leg, 200, 20), standing(500, leg + 20, crate, crate)];
  },
  arch({ between, pick }) {
    const [stones, inner] = [pick([5, 9, 13]), between(100, 200)];
    const at = (i, r) => [500 + r * Math.cos((Math.PI * i) / stones), FLOOR - r * Math.sin((Math.PI * i) / stones)];
    return times(stones, (i) => ({
      points: [at(i, inner), at(i, 1.35 * inner), at(i + 1, 1.35 * inner), at(i + 1, inner)],
    }));
  },
  wall({ between }) {
    const side = between(20, 40);
    return times(48, (i) => standing(400 + side * (i % 6), side * Math.floor(i / 6), side, side));
  },
};

for (const [name, build] of Object.entries(STRUCTURES)) {
  test(`any ${name} stands where it was built, awake or asleep`, () => {
    const random = seeded(40);
    times(8, (trial) => {
      const sleep = trial >= 4;
      const gravity = { x: 0, y: random.pick([300, 1000, 2000]) };
      const world = new World({ gravity, bounds: box(1000, FLOOR), friction: 0.7, sleep });
      const bodies = build(random).map((shape) => world.addRigidBody(shape));
      const starts = bodies.map(({ x, y }) => ({ x, y }));
      runFor(world, sleep ? 3 : 10, trial);
      bodies.forEach(({ x, y }, i) => {
        near(x, starts[i].x, 0.25, `trial ${trial}`);
        near(y, starts[i].y, 1, `trial ${trial}`);
      });
      assert.equal(world.resting, sleep, `trial ${trial}`);
    });
  });
}

/** How far a body rises again after it has first been stopped. */
function reboundOf(world, body) {
  let [lowest, rebound] = [-Infinity, 0];
  run(world, 150, () => ([lowest, rebound] = [Math.max(lowest, body.y), Math.max(rebound, lowest - body.y)]));
  return rebound;
}

test('with restitution 0, a heavy cart or box rebounds from light ones by under 40% of its fall, and stays on them', () => {
  for (const ratio of [10, 100, 300]) {
    for (const add of ['add', 'addRigidBody']) {
      const world = falling({ bounds: box(1000, FLOOR), restitution: 0, spin: true });
      const cart = world.addRigidBody(standing(500, 112, 100, 25), { mass: 2 * ratio });
      for (const x of [455, 545]) {
        const axle = { x, y: FLOOR - 105 };
        world.addSpring(cart, world[add]({ ...axle, radius: 5 }, { mass: 1 }), { frequency: Infinity, anchorA: axle });
      }
      atMost(reboundOf(world, cart), 40, `${add} ${ratio}`);
      near(cart.y, FLOOR - 24.5, 0.5);
    }
  }
  const world = falling({ bounds: box(1000, FLOOR), restitution: 0 });
  times(3, (i) => world.addRigidBody(standing(500, 60 * i, 100, 60), { mass: 1 }));
  const heavy = world.addRigidBody(standing(500, 280, 100, 60), { mass: 100 });
  atMost(reboundOf(world, heavy), 40);
  near(heavy.y, FLOOR - 210, 1.5);
});

test('a body that lands flat across a seam bounces to e² of its height, and does not turn', () => {
  const table = ({ x, y }) => [-17, 17].map((dx) => card({ x: x + dx, y }, 6, 24)).concat(card({ x, y: y - 9 }, 40, 6));
  for (const make of [KINDS.box, (at) => card(at, 60, 24, { cornerRadius: 12 }), table]) {
    for (const restitution of [0, 0.5, 0.9]) {
      const world = falling({ restitution });
      for (const x of [-95, 5]) world.addObstacle({ x, y: 12, width: 100, height: 20 });
      const body = world.addRigidBody(make({ x: 0, y: -400 }));
      const landed = body.y + 400;
      run(world, 55);
      let height = 0;
      run(world, 60, () => (height = Math.max(height, landed - body.y)));
      near(height, 400 * restitution ** 2, 0.5);
      near(body.angle, 0, 1e-3);
    }
  }
});

test('a body that is steered into a wall of flush tiles falls freely', () => {
  const wedge = ({ x, y }) => ({ x, y, points: [[-12, -20], [12, -24], [12, 24], [-12, 20]] }); // prettier-ignore
  for (const make of [(at) => card(at, 24, 48), (at) => card(at, 24, 48, { cornerRadius: 12 }), wedge]) {
    times(32, (start) => {
      const world = falling({ friction: 0, restitution: 0 });
      const tiles = times(24, (i) => ({ x: 0, y: 32 * i - 64, width: 32, height: 32 }));
      for (const shape of start % 3 ? tiles : [tiles]) world.addObstacle(shape);
      const body = world.addRigidBody(make({ x: -12, y: start }), { fixedRotation: true });
      const { y } = body;
      run(world, 60, () => (body.vx = 200));
      about(body.y - y, 500, 0.01, `start ${start}`);
    });
  }
});

test('a box slides over a row of flush crates, and is stopped by a step', () => {
  const world = falling({ bounds: box(2000, FLOOR), friction: 0, restitution: 0 });
  times(20, (i) => world.addRigidBody(standing(20 + 40 * i, 0, 40, 40)));
  world.addObstacle(standing(820, 0, 40, 41));
  const slider = world.addRigidBody(standing(50, 40, 60, 20), { vx: 400, fixedRotation: true });
  run(world, 100);
  about(slider.vx, 400, 0.005);
  run(world, 60);
  near(slider.x, 770, 0.1);
});

test('rolling friction slows a rigid disc by two thirds of μ g, and brings an ellipse and a 40-gon to rest', () => {
  const world = falling({ bounds: box(5000, FLOOR) });
  const motion = { vx: 100, angularVelocity: 5, rollingFriction: 0.06 };
  const disc = world.addRigidBody({ x: 1000, y: FLOOR - 20, radius: 20 }, motion);
  world.addRigidBody({ x: 2000, y: FLOOR - 40, radiusX: 30, radiusY: 24, angle: 0.4 });
  const points = times(40, (i) => [30 * Math.cos((i * Math.PI) / 20), 30 * Math.sin((i * Math.PI) / 20)]);
  world.addRigidBody({ x: 3000, y: FLOOR - 40, points }, { vx: 80 });
  run(world, 60);
  about(disc.vx, 60, 0.005);
  run(world, 900);
  assert.ok(world.resting);
});

test('with no rolling friction, an ellipse rocks on but never further', () => {
  for (const angle of [0.05, 0.6]) {
    const world = falling({ bounds: box(800, FLOOR), friction: 1, rollingFriction: 0 });
    const y = FLOOR - Math.hypot(30 * Math.sin(angle), 24 * Math.cos(angle));
    const body = world.addRigidBody({ x: 400, y, radiusX: 30, radiusY: 24, angle });
    const angles = [];
    run(world, 900, () => angles.push(Math.abs(body.angle)));
    atMost(Math.max(...angles), 1.01 * angle);
    assert.ok(Math.max(...angles.slice(-120)) > 0.75 * angle);
  }
});

test('thin, fast sticks of any mass stay in a hollow box, still or turning', () => {
  const { between } = seeded(41);
  for (const angularVelocity of [0, 0, 2, 2]) {
    const world = falling({ restitution: between(0, 1) });
    const walls = world.addObstacle(box(400, 400), { hollow: true, angularVelocity });
    const sticks = times(36, (i) =>
      world.addRigidBody(card({ x: 75 + (i % 6) * 50, y: 75 + 50 * Math.floor(i / 6) }, 40, 1), {
        vx: between(-5000, 5000),
        vy: between(-5000, 5000),
        angularVelocity: between(0, 50),
        mass: 100 ** between(0, 1),
      }),
    );
    run(world, 40);
    assert.ok(sticks.every(({ x, y }) => collides(walls.shape, { x, y, radius: 0 })));
  }
});

test('no box, stick or ball passes through a thin plate that flies toward it', () => {
  const { between, pick } = seeded(42);
  times(90, (trial) => {
    const [world, vx] = [new World({ restitution: pick([0, 0.5, 1]) }), pick([300, 3000, 20000])];
    const plate = world.addRigidBody(card({ x: between(200, 250), y: 0 }, 1, 2000), {
      vx: -vx / 2,
      fixedRotation: true,
    });
    const at = { x: 0, y: 0 };
    const shot =
      trial % 3 === 0
        ? world.add({ ...at, radius: 1, vx })
        : world.addRigidBody(card(at, 20, trial % 3 === 1 ? 20 : 1, { angle: between(0, 7) }), { vx });
    run(world, 40, () => assert.ok(shot.x < plate.x || Math.abs(shot.y - plate.y) > 980, `trial ${trial}`));
  });
});

test('a body that is wider than its bounds falls to the floor and sleeps', () => {
  for (const width of [99.9, 99.5, 98, 60]) {
    const world = falling({ bounds: box(width, 300) });
    const body = world.addRigidBody(card({ x: width / 2, y: 100 }, 100, 20));
    run(world, 240);
    near(body.y, 290, 0.1);
    assert.ok(world.resting && speedOf(body) === 0, `${width}`);
  }
});

test('a world that version 1 saved at rest moves by under 1.5 px when it wakes', () => {
  const world = World.fromJSON(readFileSync(new URL('cases/resting-version-1.json', import.meta.url), 'utf8'));
  assert.ok(world.resting);
  const bodies = [...world.balls, ...world.rigidBodies];
  const starts = bodies.map(({ x, y }) => ({ x, y }));
  world.sleep = false;
  run(world, 180, () => bodies.forEach(({ x, y }, i) => atMost(Math.hypot(x - starts[i].x, y - starts[i].y), 1.5)));
});

test('a step of no time changes nothing of how boxes topple', () => {
  const [plain, paused] = [false, true].map((pauses) => {
    const world = falling({ bounds: box(600, 400) });
    const boxes = times(4, (index) => world.addRigidBody(card({ x: 200 + 14 * index, y: 385 - 30 * index }, 40, 30)));
    run(world, 40, () => pauses && world.step(0));
    return boxes.at(-1);
  });
  about(paused.x, plain.x, 0.05);
  about(paused.angle, plain.angle, 0.005);
});

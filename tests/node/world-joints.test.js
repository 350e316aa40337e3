// Rods, ropes, hinges and springs do no work, in any arrangement and at any frame rate.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World } from 'circlide';
import { about, atMost } from './support/assert.js';
import { falling, speedOf } from './support/bodies.js';
import { seeded, times } from './support/random.js';
import { box, card, run, runFor } from './support/worlds.js';

const ORIGIN = { x: 0, y: 0 };
const ROD = { frequency: Infinity };
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);

/** Each is given a point on the new body, and one midway to the last. */
const JOINTS = {
  rods: (anchorA) => ({ ...ROD, anchorA }),
  ropes: (anchorA) => ({ ...ROD, anchorA, slack: true }),
  hinges: (_, middle) => ({ ...ROD, anchorA: middle, anchorB: middle }),
  springs: (anchorA, _, { pick }) => ({ anchorA, frequency: pick([1, 4, 15]), dampingRatio: pick([0, 0.7]) }),
};

/** A chain of balls and planks with masses from 1 to 100, which hangs from the origin if there is gravity. */
function tangle(random, jointOf, gravity) {
  const { between, pick } = random;
  const world = new World({ gravity: { x: 0, y: gravity }, spin: true, sleep: false });
  world.ignore('default', 'default');
  const speed = pick([100, 500]);
  let last = ORIGIN;
  const links = times(pick([2, 5, 12]), (index) => {
    const [size, heading] = [between(20, 60), between(0, 7)];
    const at = { x: last.x + size * Math.cos(heading), y: last.y + size * Math.sin(heading) };
    const motion = { mass: 100 ** between(0, 1), vx: between(-speed, speed), vy: between(-speed, speed) };
    const isBall = pick([true, false]);
    const body = isBall
      ? world.add({ ...at, radius: size / 2 }, motion)
      : world.addRigidBody(card(at, size, size), motion);
    const middle = { x: (at.x + last.x) / 2, y: (at.y + last.y) / 2 };
    const options = jointOf({ x: at.x + pick([0, size / 3]), y: at.y }, middle, random);
    if (index > 0 || gravity > 0)
      world.addSpring(body, last, { length: options.anchorB ? 0 : distance(options.anchorA, last), ...options });
    last = body;
    return { body, inertia: (body.mass * size ** 2) / (isBall ? 8 : 6) };
  });
  const springs = [...world.springs].filter(({ frequency }) => frequency < Infinity);
  const storedIn = ({ a, b, frequency, anchorA, anchorB, length }) =>
    (2 * Math.PI * frequency * (distance(anchorA, anchorB) - length)) ** 2 / (1 / a.mass + (b ? 1 / b.mass : 0)) / 2;
  const kinetic = () =>
    sum(links, ({ body, inertia }) => body.mass * speedOf(body) ** 2 + inertia * body.angularVelocity ** 2) / 2;
  return {
    world,
    kinetic,
    energy: () => kinetic() - sum(links, ({ body }) => body.mass * gravity * body.y) + sum(springs, storedIn),
    angularMomentum: () =>
      sum(
        links,
        ({ body, inertia }) => body.mass * (body.x * body.vy - body.y * body.vx) + inertia * body.angularVelocity,
      ),
    leverage: sum(links, ({ body }) => body.mass * distance(body, ORIGIN) * speedOf(body)),
  };
}

for (const [name, jointOf] of Object.entries(JOINTS)) {
  test(`no chain of ${name} makes energy or angular momentum`, () => {
    const random = seeded(43);
    times(24, (trial) => {
      const gravity = trial < 12 ? 0 : 1000;
      const { world, kinetic, energy, angularMomentum, leverage } = tangle(random, jointOf, gravity);
      const start = [energy(), angularMomentum()];
      let most = kinetic();
      runFor(world, 8, trial, () => {
        most = Math.max(most, kinetic());
        atMost(energy() - start[0], 0.02 * most, `trial ${trial}`);
        if (gravity === 0) atMost(Math.abs(angularMomentum() - start[1]), 0.01 * leverage, `trial ${trial}`);
      });
    });
  });
}

test('a ball that is whirled on a rod keeps its speed, and on a damped spring its angular momentum', () => {
  for (const [options, share] of [
    [ROD, 0.005],
    [{ length: 50 }, 1e-3],
  ]) {
    const world = new World();
    const ball = world.add({ x: 50, y: 0, radius: 5, vy: 1000 });
    world.addSpring(ball, ORIGIN, options);
    run(world, 1200);
    about(ball.x * ball.vy - ball.y * ball.vx, 50_000, share);
    if (options === ROD) about(speedOf(ball), 1000, share);
  }
});

test('a spring between two bodies dies away by its ratio, or with none swings on', () => {
  for (const dampingRatio of [0, 0.1]) {
    const world = new World();
    const [a, b] = [0, 130].map((x) => world.add({ x, y: 0, radius: 4 }));
    world.addSpring(a, b, { length: 100, frequency: 4, dampingRatio });
    const [cycles, period] = [dampingRatio ? 2 : 8, 0.25 / Math.sqrt(1 - dampingRatio ** 2)];
    times(15 * cycles, () => world.step(period / 15));
    about(b.x - a.x - 100, 30 * Math.exp(-dampingRatio * 8 * Math.PI * cycles * period), 0.01);
  }
});

test('a target beyond a wall flings nothing, while it pulls or once it is let go', () => {
  for (const add of ['add', 'addRigidBody']) {
    for (const length of [0, 50, 120]) {
      for (const pace of [3, 250]) {
        const world = falling({ bounds: box(800, 600) });
        const body = world[add]({ x: 700, y: 300, radius: 15 });
        const rod = world.addSpring(body, { x: 700, y: 300 - length }, ROD);
        run(world, 180, (step) => {
          rod.target.x = 700 + Math.min(step * pace, 250);
          atMost(speedOf(body), 1500, `${add} ${length} ${pace}`);
        });
        about(body.x, 785, 1e-4);
        rod.remove();
        run(world, 1);
        atMost(speedOf(body), 500, 'the speed at which a rod takes up its error');
      }
    }
  }
});

test('a body moves with the velocity of its target, however heavy the load on its chain', () => {
  const world = falling({ damping: 1 });
  const [bead, weight] = [1, 2000].map((mass, i) => world.add({ x: 0, y: 100 * (i + 1), radius: 4, mass }));
  const top = world.addSpring(bead, ORIGIN, ROD);
  world.addSpring(weight, bead, ROD);
  run(world, 120, () => (top.target.y -= 2));
  about(weight.vy, -120, 0.01);
  about(weight.y - top.target.y, 200, 0.02);
});

test('a chain of rods or hinged planks sleeps once it hangs still', () => {
  for (const isPlank of [false, true]) {
    const world = falling({ damping: 2 });
    let last;
    times(20, (i) => {
      const pin = { x: 30 * i, y: 0 };
      const body = isPlank
        ? world.addRigidBody({ x: 30 * i, y: -2, width: 30, height: 4 })
        : world.add({ x: 30 * i + 30, y: 0, radius: 3 });
      world.addSpring(body, last ?? pin, isPlank ? { ...ROD, anchorA: pin, anchorB: pin } : ROD);
      last = body;
    });
    run(world, 1000);
    assert.ok(world.resting);
  }
});

test('joints with the largest numbers that are accepted leave every body finite', () => {
  const { pick } = seeded(44);
  const huge = () => pick([0, 10, 1e15, -1e15]);
  times(40, () => {
    const world = new World({ spin: true });
    const bodies = times(3, (i) => world.add({ x: 30 * i, y: 0, radius: 5, vx: huge(), mass: pick([1e-30, 1, 1e15]) }));
    bodies.forEach((body, i) => {
      const options = {
        frequency: pick([1e-20, 4, 1e15, Infinity]),
        length: Math.abs(huge()),
        anchorA: { x: huge(), y: 0 },
      };
      world.addSpring(body, bodies[i - 1] ?? { x: huge(), y: huge() }, options);
    });
    run(world, 3);
    for (const { x, y, vx, vy, angle } of bodies) assert.ok([x, y, vx, vy, angle].every(Number.isFinite));
  });
});

test('a target that moved while its body could not is not moved a second time', () => {
  const world = new World();
  const ball = world.add({ x: 0, y: 0, radius: 5 }, { mass: Infinity });
  const rod = world.addSpring(ball, { x: 0, y: -50 }, ROD);
  rod.target = { x: 30, y: -40 };
  run(world, 2);
  ball.mass = 1;
  run(world, 2);
  atMost(distance(ball, ORIGIN), 0.01);
});

test('an undamped spring swings on, up to frequencies far above the frame rate', () => {
  for (const frequency of [30, 70, 110, 145]) {
    const world = new World();
    const [a, b] = [0, 110].map((x) => world.add({ x, y: 0, radius: 2 }));
    world.addSpring(a, b, { frequency, dampingRatio: 0, length: 100 });
    run(world, 600);
    let swing = 0;
    run(world, 300, () => (swing = Math.max(swing, Math.abs(distance(a, b) - 100))));
    about(swing, 10, 0.5, `${frequency} Hz`);
  }
});

// Hinges, sliders, wheels and welds, against closed forms.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World } from 'circlide';
import { about, atMost, near, nearVec } from './support/assert.js';
import { falling, speedOf } from './support/bodies.js';
import { addCar, addRagdoll } from './support/machines.js';
import { seeded, times } from './support/random.js';
import { box, card, run, runFor, slope } from './support/worlds.js';

const ORIGIN = { x: 0, y: 0 };
const plank = (world, index, options) => world.addRigidBody({ x: 100 * index, y: -5, width: 100, height: 10 }, options);

/** px. How far the anchors of the joints are apart, at most. */
const widestGap = (world) =>
  Math.max(
    ...world.toJSON().joints.map(({ anchorA, anchorB }) => Math.hypot(anchorA.x - anchorB.x, anchorA.y - anchorB.y)),
  );

/** The mean time between upward crossings of 0, and the last swing's greatest value. */
function swingOf(world, read, seconds) {
  const values = times(240 * seconds, () => (world.step(1 / 240), read()));
  const rises = values.flatMap((value, i) =>
    value >= 0 && values[i - 1] < 0 ? i - value / (value - values[i - 1]) : [],
  );
  return {
    period: (rises.at(-1) - rises[0]) / (rises.length - 1) / 240,
    amplitude: Math.max(...values.slice(rises.at(-2))),
  };
}

test('a hinged plank is a physical pendulum, and a ball is one even without spin', () => {
  for (const make of [
    (world) => world.addRigidBody(card({ x: 0, y: 50 }, 10, 100)),
    (world) => world.add({ x: 0, y: 50, radius: 9 }),
  ]) {
    const world = falling();
    const body = make(world);
    const hinge = world.addHinge(body, null, { at: ORIGIN });
    body.applyImpulse({ x: 10 * body.mass, y: 0 });
    const inertia = body.inertia / body.mass + 50 ** 2;
    about(swingOf(world, () => hinge.angle, 8).period, 2 * Math.PI * Math.sqrt(inertia / (1000 * 50)), 0.003);
  }
});

test('a spring swings at its frequency, and with no damper goes on', () => {
  for (const [add, read] of [
    ['addHinge', 'angle'],
    ['addSlider', 'offset'],
    ['addWheel', 'offset'],
  ]) {
    const world = new World();
    const body = plank(world, 0, { vx: 30, vy: 30 });
    const joint = world[add](body, null, { at: read === 'angle' ? ORIGIN : body, frequency: 3, dampingRatio: 0 });
    const [first, later] = [2, 8].map((seconds) => swingOf(world, () => joint[read], seconds));
    about(later.period, 1 / 3, 0.005, add);
    about(later.amplitude, first.amplitude, 0.03, add);
  }
});

test('limits hold under loads of up to 100 times the mass, at any frame rate', () => {
  times(8, (trial) => {
    const world = falling();
    const [arm, lift] = [plank(world, 0), plank(world, 5)];
    const hinge = world.addHinge(arm, null, { at: ORIGIN, minAngle: -0.2, maxAngle: 0.3 });
    const slider = world.addSlider(lift, null, { axis: { x: 0, y: 2 }, minOffset: -5, maxOffset: 20 });
    const mass = trial < 4 ? 1000 : 100_000;
    world.addWeld(world.addRigidBody(card({ x: 100, y: 0 }, 30, 30), { mass }), arm);
    world.addRigidBody(card({ x: 550, y: -20 }, 30, 30), { mass });
    runFor(world, 3, trial, () => {
      atMost(hinge.angle, 0.32);
      atMost(slider.offset, trial < 4 ? 21 : 21.5);
    });
    near(hinge.angle, 0.3, 0.02);
    near(slider.offset, 20, 1);
    nearVec(lift, { x: 550, y: 20 }, 1);
    near(lift.angle, 0, 0.02);
  });
});

test('a motor reaches its speed at the rate that its strength allows, and stalls at that strength', () => {
  const world = new World();
  const [rotor, piston] = [plank(world, 0), plank(world, 5)];
  const hinge = world.addHinge(rotor, null, { motorSpeed: 4, maxMotorTorque: 8 * rotor.inertia });
  const slider = world.addSlider(piston, null, { motorSpeed: -50, maxMotorForce: 100 * piston.mass });
  run(world, 15);
  about(rotor.angularVelocity, 2, 0.005);
  about(piston.vx, -25, 0.005);
  run(world, 45);
  about(rotor.angularVelocity, 4, 1e-4);
  about(piston.vx, -50, 1e-4);
  about(hinge.angle, 3, 0.005);
  about(slider.offset, -37.5, 0.005);

  world.addObstacle({ x: 400, y: -50, width: 10, height: 100 });
  world.addObstacle({ x: 50, y: 40, radius: 5 });
  run(world, 600);
  about(hinge.torque, hinge.maxMotorTorque, 0.02);
  about(slider.force.x, -slider.maxMotorForce, 0.02);
  assert.ok(world.resting);
});

test('a slow motor does not sleep, and a brake holds a plank level', () => {
  const world = falling();
  const [slow, held] = [0, 5].map((index) =>
    world.addHinge(plank(world, index), null, { at: { x: 100 * index, y: 0 }, motorSpeed: index ? 0 : -1e-4 }),
  );
  run(world, 600);
  about(slow.angle, -1e-3, 0.05);
  near(held.angle, 0, 1e-3);
});

test('welded planks hardly sag, and `force` and `torque` are what they bear, also asleep and after a save', () => {
  const world = falling();
  const planks = [plank(world, 0), plank(world, 1)];
  world.addWeld(planks[0], null, { at: ORIGIN });
  world.addWeld(planks[1], planks[0], { at: { x: 100, y: 0 } });
  world.addSpring(world.add({ x: 500, y: 50, radius: 10 }, { mass: 7 }), { x: 500, y: 0 }, { length: 50 });
  run(world, 300);
  assert.ok(world.resting);
  near(planks[1].angle, 0, 0.005);
  for (const { joints, springs } of [world, World.fromJSON(JSON.stringify(world))]) {
    const [root, middle] = joints;
    nearVec(root.force, { x: 0, y: -2e6 }, 1e4);
    about(root.torque, -2e6 * 100, 0.01);
    about(middle.torque, -1e6 * 50, 0.01);
    about([...springs][0].force.y, -7000, 0.01);
  }
});

test('joints between free bodies keep momentum and angular momentum', () => {
  for (const add of ['addHinge', 'addSlider', 'addWheel', 'addWeld']) {
    const world = new World();
    const bodies = [plank(world, 0, { vy: 80, angularVelocity: 2 }), plank(world, 1, { vx: 30, mass: 5000 })];
    const sum = (term) => bodies.reduce((total, body) => total + term(body), 0);
    const totals = () => [
      sum((b) => b.mass * b.vx),
      sum((b) => b.mass * b.vy),
      sum((b) => b.mass * (b.x * b.vy - b.y * b.vx) + b.inertia * b.angularVelocity),
    ];
    const before = totals();
    world[add](...bodies, {
      at: { x: 100, y: 0 },
      motorSpeed: 1,
      minAngle: -1,
      maxAngle: 1,
      minOffset: -20,
      maxOffset: 20,
    });
    run(world, 180);
    totals().forEach((total, index) => about(total, before[index], 0.01, `${add} ${index}`));
  }
});

test('a car drives at wheel speed times radius, and climbs 30 degrees with its default motors', () => {
  for (const angle of [0, -Math.PI / 6]) {
    const world = falling({ spin: true });
    world.addObstacle({ x: -900, y: 0, width: 900, height: 50 });
    slope(world, angle);
    const { chassis } = addCar(world, -300, 0, { motorSpeed: 10 });
    run(world, 420);
    about(speedOf(chassis), 180, 0.03, `at ${angle}`);
    near(chassis.angle, angle, 0.2);
  }
});

test('a car crosses a bridge of hinged planks, and lands from a jump', () => {
  const world = falling({ spin: true });
  world.addObstacle({ x: -500, y: 0, width: 500, height: 50 });
  world.addObstacle({
    points: [
      [400, 0],
      [600, 0],
      [800, -40],
      [800, 300],
      [400, 300],
    ],
  });
  world.addObstacle({ x: 800, y: 60, width: 3000, height: 50 });
  const planks = times(10, (i) => world.addRigidBody({ x: 40 * i, y: 0, width: 40, height: 10 }));
  times(11, (i) =>
    world.addHinge(planks[Math.min(i, 9)], (i < 10 && planks[i - 1]) || null, { at: { x: 40 * i, y: 5 } }),
  );
  const { chassis, wheels } = addCar(world, -300, 0, { motorSpeed: 20 });
  run(world, 420, () => atMost(Math.abs(chassis.angle), 1.2));
  assert.ok(chassis.x > 1500, `${chassis.x}`);
  for (const { y } of wheels) near(y, 42, 0.5);
});

test('a ragdoll that is thrown hard keeps its limbs, and sleeps', () => {
  times(6, (seed) => {
    const { between } = seeded(seed);
    const world = falling({ bounds: box(800, 600) });
    const { hinges } = addRagdoll(world, 400, 200, { vx: between(-3000, 3000), vy: between(-3000, 3000) });
    run(world, 120, () => atMost(widestGap(world), 4, `seed ${seed}`));
    run(world, 600);
    assert.ok(world.resting, `seed ${seed}`);
    atMost(widestGap(world), 0.5);
    for (const { angle, minAngle, maxAngle } of hinges) assert.ok(angle > minAngle - 0.02 && angle < maxAngle + 0.02);
  });
});

test('a piston and crank runs for ten minutes with no drift', () => {
  const world = falling();
  const [crank, rod, piston] = [
    card({ x: 15, y: 0 }, 30, 8),
    card({ x: 80, y: 0 }, 100, 6),
    card({ x: 130, y: 0 }, 30, 20),
  ].map((shape) => world.addRigidBody(shape));
  const motor = world.addHinge(crank, null, { at: ORIGIN, motorSpeed: 6, maxMotorTorque: 1e9 });
  world.addHinge(rod, crank, { at: { x: 30, y: 0 } });
  world.addHinge(piston, rod);
  world.addSlider(piston, null);
  run(world, 36_000);
  about(motor.angle, 3600, 0.002);
  const x = 30 * Math.cos(motor.angle) + Math.sqrt(100 ** 2 - (30 * Math.sin(motor.angle)) ** 2);
  nearVec(piston, { x, y: 0 }, 0.1);
});

test('nothing explodes with masses of 1 to 100, or with limits that contradict each other', () => {
  times(16, (seed) => {
    const { pick, between } = seeded(seed);
    const world = falling({ bounds: { x: -900, y: -900, width: 1800, height: 1800 } });
    const bodies = times(6, (i) => plank(world, i, { mass: pick([1, 10, 100]) }));
    bodies.forEach((body, i) => {
      const options = { at: { x: 100 * i, y: 0 }, minOffset: -10, maxOffset: 10 };
      world[pick(['addHinge', 'addHinge', 'addSlider', 'addWheel', 'addWeld'])](body, bodies[i - 1] ?? null, {
        ...options,
        minAngle: -0.5,
        maxAngle: between(0, 1),
      });
      if (seed % 2) world.addHinge(body, bodies[i - 1] ?? null, { ...options, minAngle: 1.2, maxAngle: 1.5 });
    });
    // A fall from the top of the room to its floor would end at 1,900 px/s, and the tip of a whip is faster.
    run(world, 600, () => atMost(Math.max(...bodies.map(speedOf)), 6000, `seed ${seed}`));
  });
});

test('options can be read and written, and a removed joint keeps its last values', () => {
  const world = falling();
  const [a, b] = [plank(world, 0), plank(world, 1, { mass: Infinity })];
  const slider = world.addSlider(a, b, { axis: { x: 0, y: 3 }, maxOffset: 10, data: 'mine' });
  run(world, 60);
  assert.deepEqual(
    [slider.kind, slider.b, slider.motorSpeed, slider.minOffset, slider.data, [...world.joints]],
    ['slider', b, null, -Infinity, 'mine', [slider]],
  );
  slider.maxOffset = 30;
  b.shape = card({ x: 300, y: 0 }, 20, 20, { angle: 1 });
  run(world, 60);
  nearVec(a, { x: 50, y: 30 }, 0.1);
  near(a.angle, 0, 1e-3);
  world.addSlider(plank(world, 9), null, JSON.parse(JSON.stringify(slider))).remove();
  b.remove();
  run(world, 30);
  assert.deepEqual(
    [slider.alive, Math.round(slider.offset), Math.round(slider.force.y / 1e4), [...world.joints]],
    [false, 30, -100, []],
  );
  assert.throws(() => (slider.motorSpeed = 1), /removed/);
});

test('bad arguments are refused by name, and change nothing', () => {
  const world = new World();
  const [a, ball] = [plank(world, 0), world.add({ x: 0, y: 90, radius: 5 })];
  const hinge = world.addHinge(a, null, { maxAngle: 1 });
  const saved = JSON.stringify(world);
  for (const [call, message] of [
    [() => world.addHinge(a, plank(new World(), 0)), /b belongs to another world/],
    [() => world.addHinge(a), /b must be .* null/],
    [() => world.addWeld(a, a), /same body/],
    [() => world.addHinge(a, null, { minAngle: 2, maxAngle: 1 }), /options\.minAngle must be at most maxAngle/],
    [() => world.addSlider(a, null, { axis: ORIGIN }), /options\.axis must have a direction/],
    [() => world.addWheel(ball, a), /spin: true/],
    [() => world.addHinge(a, null, { motorSpeed: NaN }), /options\.motorSpeed/],
    [() => (hinge.minAngle = 2), /hinge\.minAngle must be at most maxAngle/],
  ])
    assert.throws(call, message);
  assert.equal(JSON.stringify(world), saved);
});

test('a joint to a speck, far from its anchor, flings nothing', () => {
  for (const kind of ['addHinge', 'addWeld', 'addSlider', 'addWheel']) {
    for (const [radiusA, radiusB, frequency] of [
      [0.1, 8],
      [8, 0.1],
      [0.1, 8, 4],
      [8, 0.1, 4],
    ]) {
      const world = new World({
        gravity: { x: 0, y: 1000 },
        bounds: { x: 0, y: 0, width: 400, height: 400 },
        spin: true,
      });
      const a = world.add({ x: 100, y: 100, radius: radiusA, vx: 200 });
      const b = world.add({ x: 300, y: 200, radius: radiusB, vx: -100 });
      world[kind](a, b, { frequency });
      assert.throws(() => world[kind](a, world.add({ x: 5, y: 5, radius: 0 })), /b is a ball of radius 0, too light/);
      const heavy = radiusA > radiusB ? a : b;
      for (let step = 0; step < 300; step++) {
        world.step(1 / 60);
        // A fall of the whole height gives 900 px/s.
        assert.ok(Math.hypot(heavy.vx, heavy.vy) < 1000, `${kind} of radii ${radiusA} and ${radiusB}`);
      }
    }
  }
});

// Obstacles that are solid only from above.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gap, World } from 'circlide';
import { near } from './support/assert.js';
import { falling, MAKERS } from './support/bodies.js';
import { box, card, run, runFor } from './support/worlds.js';

for (const [name, make] of Object.entries(MAKERS)) {
  test(`${name}: a one-way platform is solid only from above, at any speed and while it moves`, () => {
    const shapes = [card({ x: 0, y: 10 }, 4000, 20), { x1: -2000, y1: 0, x2: 2000, y2: 0 }];
    for (const [trial, speed] of [600, 1500, 9000, 60_000].entries()) {
      for (const [shape, vy] of shapes.flatMap((shape) => [0, -40, 40].map((vy) => [shape, vy]))) {
        // A fast one rebounds from the top wall and lands within the step in which it came through.
        const world = falling({ restitution: 0, bounds: { x: -300, y: -300, width: 600, height: 900 } });
        const platform = world.addObstacle(shape, { oneWay: true, vy });
        const [riser, faller] = [
          make(world, { x: -100, y: 50 }, { vy: -speed, restitution: 0.3 }),
          make(world, { x: 100, y: -50 }, { vy: speed }),
        ];
        runFor(world, 4, trial);
        for (const body of [riser, faller])
          near(gap(body.shape ?? body, platform.shape), 0, 0.6, { speed, vy, y: body.y });
        assert.ok(Math.max(riser.y, faller.y) < 4 * vy);
      }
    }
  });

  test(`${name}: nothing pops up through a one-way platform from half way, or is stopped by its end`, () => {
    for (const height of [-6, 0, 5, 12]) {
      const world = falling();
      world.addObstacle(box(200, 10), { oneWay: true });
      let enters = 0;
      world.on('enter', () => enters++);
      const bodies = [
        make(world, { x: 50, y: 60 }, { vy: -Math.sqrt(2000 * (60 - height)) }),
        make(world, { x: 150, y: height }),
        make(world, { x: 260, y: 7 }, { vx: -200, gravityScale: 0 }),
      ];
      run(world, 20);
      bodies[2].remove();
      run(world, 40, () => assert.ok(bodies.every(({ y }) => y > Math.min(height, 7) - 0.1)));
      assert.deepEqual([bodies[0].y > 100, bodies[1].y > 100, bodies[2].vx, enters], [true, true, -200, 0]);
    }
  });

  test(`${name}: a one-way platform lifts what is on it by moveBy, and its top turns with it, also in a save`, () => {
    const world = falling({ restitution: 0 });
    const platform = world.addObstacle(card({ x: 0, y: 5 }, 200, 10), { oneWay: true });
    const body = make(world, { x: 0, y: -10 });
    run(world, 20, (step) => platform.moveBy(0, step < 10 ? -5 : -12));
    assert.ok(body.y < platform.shape.y - 9);
    body.remove();
    platform.turnBy(Math.PI, { carry: true });
    world.step(1 / 60);
    for (const each of [world, World.fromJSON(JSON.stringify(world))]) {
      const [riser, faller] = [make(each, { x: -50, y: -100 }, { vy: -900 }), make(each, { x: 50, y: -250 })];
      run(each, 60, () => assert.ok(riser.y > -151));
      assert.ok(faller.y > 0);
      assert.equal(each.raycast({ x: 90, y: -900 }, { x: 90, y: 0 }).body.oneWay, true);
    }
  });
}

test('moveAndSlide goes up through a one-way platform, and not down', () => {
  const world = new World();
  world.addObstacle(card({ x: 0, y: 5 }, 200, 10), { oneWay: true });
  const ball = MAKERS.ball(world, { x: 0, y: 50 });
  ball.moveAndSlide(0, -100);
  assert.equal(ball.y, -50);
  ball.moveAndSlide(0, 100);
  near(ball.y, -10, 1e-6);
});

/** Each is 40 px high, and stands on the point. */
const HEROES = {
  ball: (world, { x, y }) => world.add({ x, y: y - 20, radius: 20 }),
  'tall box': (world, { x, y }) => world.addRigidBody(card({ x, y: y - 20 }, 20, 40), { fixedRotation: true }),
  capsule: (world, { x, y }) =>
    world.addRigidBody({ x1: x, y1: y - 32, x2: x, y2: y - 8, radius: 8 }, { fixedRotation: true }),
};

for (const [name, make] of Object.entries(HEROES)) {
  test(`${name}: a one-way lift catches and bears it, however it is raised`, () => {
    const raisers = {
      pushed: (lift, by) => lift.moveBy(0, -by),
      carried: (lift, by) => lift.moveBy(0, -by, { carry: true }),
    };
    const cases = Object.entries(raisers).flatMap((raiser) => [0.5, 4, 12, 90].map((by) => [...raiser, by]));
    const reshape = (lift, by) => (lift.shape = { ...lift.shape, y: lift.shape.y - by });
    for (const [how, raise, by] of [...cases, ...[0.5, 4].map((by) => ['reshaped', reshape, by])]) {
      for (const height of how === 'reshaped' ? [0] : [0, 31, 47, 90]) {
        const world = falling({ restitution: 0 });
        const lift = world.addObstacle({ x: -300, y: 0, width: 600, height: 10 }, { oneWay: true });
        const hero = make(world, { x: 0, y: -height });
        run(world, 2);
        run(world, 60, () => raise(lift, by));
        run(world, 120);
        near(hero.y, lift.shape.y - 20, 0.5, { how, by, height });
      }
    }
  });

  test(`${name}: a lift that carries it down past a one-way platform leaves it there`, () => {
    const world = falling({ restitution: 0 });
    world.addObstacle({ x: -300, y: 50, width: 600, height: 10 }, { oneWay: true });
    const lift = world.addObstacle({ x: -50, y: 0, width: 100, height: 10 });
    const hero = make(world, { x: 0, y: 0 });
    run(world, 10);
    run(world, 40, () => lift.moveBy(0, 7, { carry: true }));
    near(hero.y, 30, 0.5);
  });

  test(`${name}: passing through one part of a one-way group, it still stands on another, and sleeps there`, () => {
    const world = falling();
    const shelf = { x: 200, y: -30, width: 100, height: 8 };
    world.addObstacle([box(600, 8), shelf], { oneWay: true });
    const hero = make(world, { x: 100, y: 0 });
    while (hero.x < 250) {
      hero.vx = 100;
      world.step(1 / 60);
      near(hero.y, -20, 0.5);
    }
    hero.vx = 0;
    run(world, 60);
    assert.ok(hero.resting);
    assert.deepEqual(
      hero.contacts().map(({ normal }) => Math.round(normal.y)),
      [1],
    );
    hero.vy = -300;
    run(world, 240);
    near(hero.y, shelf.y - 20, 0.5);
  });
}

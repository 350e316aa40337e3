import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World } from 'circlide';
import { play, roomyWorld } from './support/programs.js';
import { seeded, times } from './support/random.js';
import { soaker } from './support/soak.js';
import { box, pile, run } from './support/worlds.js';

function listen(world) {
  const heard = [];
  for (const type of ['enter', 'exit']) world.on(type, (a, b, hit) => heard.push(JSON.stringify([type, a, b, hit])));
  return heard;
}

test('after a restore the same calls give the same bits and events, in any order of snapshots', () => {
  times(12, (seed) => {
    const world = roomyWorld({ spin: seed % 3 > 0 });
    const heard = listen(world);
    const grabs = [];
    const outcomeOf = (part, hands) => {
      play(world, 100 * seed + part, 60, hands);
      return [JSON.stringify(world), heard.splice(0), world.resting];
    };
    const parts = times(6, (part) => ({
      hands: [...grabs],
      snapshot: world.snapshot(),
      outcome: outcomeOf(part, grabs),
    }));
    const { between } = seeded(seed);
    times(8, () => {
      const part = Math.floor(between(0, parts.length));
      world.restore(parts[part].snapshot);
      assert.deepEqual(heard, []);
      assert.deepEqual(outcomeOf(part, [...parts[part].hands]), parts[part].outcome, `seed ${seed}, part ${part}`);
    });
  });
});

test('a sleeping pile comes back asleep, and wakes as it did', () => {
  const world = pile({ count: 300, perRow: 15 });
  for (let step = 0; step < 3000 && !world.resting; step++) world.step(1 / 60);
  const snapshot = world.snapshot();
  const [first, second] = times(2, () => {
    world.restore(snapshot);
    assert.ok(world.resting);
    world.balls.at(3).remove();
    run(world, 30);
    return world.balls.y.slice();
  });
  assert.deepEqual(first, second);
});

test('handles come back to life, later ones keep their last values, and listeners stay', () => {
  const world = new World();
  const data = {};
  const old = world.add({ x: 1, y: 0, radius: 5, data });
  const spring = world.addSpring(old, { x: 1, y: 0 });
  const { gravity } = world;
  const snapshot = world.snapshot();
  Object.assign(old, { x: 9, data: 'changed', color: 'red' });
  old.remove();
  gravity.y = 7;
  world.bounds = box(50, 50);
  const [later, wall] = [world.add({ x: 30, y: 20, radius: 1 }), world.addObstacle(box(2, 2))];
  wall.moveBy(4, 0);
  const heard = listen(world);

  world.restore(snapshot);
  assert.deepEqual(
    [old.alive, old.x, old.color, spring.alive, gravity.y, world.bounds],
    [true, 1, undefined, true, 0, null],
  );
  assert.equal(old.data, data);
  assert.deepEqual([later.alive, later.x, wall.alive, wall.shape.x], [false, 30, false, 4]);
  assert.throws(() => (later.x = 0), /removed/);
  world.add({ x: 9, y: 0, radius: 5 });
  run(world, 1);
  assert.equal(heard.length, 1);
  old.remove();
  assert.equal(spring.alive, false);
});

test('rollback is refused for another world, for anything else and inside a step, and changes nothing', () => {
  const world = new World({ bounds: box(20, 20) });
  const snapshot = world.snapshot();
  world.add({ x: 5, y: 5, radius: 5 });
  assert.throws(() => world.restore(new World().snapshot()), /another world/);
  for (const other of [undefined, {}, 5]) assert.throws(() => world.restore(other), /snapshot must be the result of/);
  world.on('enter', () => world.restore(snapshot));
  assert.throws(() => run(world, 1), /restore cannot be called during a step/);
  assert.equal(world.balls.count, 1);
  world.dispose();
  assert.throws(() => world.restore(snapshot), /disposed/);
});

test('a world stays sound through a minute of random calls, rollbacks and saves', () => {
  assert.ok(soaker(2)(60) > 16);
});

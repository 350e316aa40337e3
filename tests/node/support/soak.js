// One world that takes random calls for as long as is asked, and is checked all the while.

import assert from 'node:assert/strict';
import { World } from 'circlide';
import { play, roomyWorld } from './programs.js';

const NUMBERS = ['x', 'y', 'vx', 'vy', 'angle', 'angularVelocity'];

const bodiesOf = (world) => [...world.balls, ...world.rigidBodies];
const motionOf = (world) => bodiesOf(world).map((body) => NUMBERS.map((name) => body[name]));

function assertSound(world) {
  for (const [x, y, ...rest] of motionOf(world)) {
    assert.ok(rest.every(Number.isFinite), `a body has the motion ${rest}`);
    // The centre of mass of a rigid body that is crushed may be a little beyond a wall.
    assert.ok(Math.max(Math.abs(x - 200), Math.abs(y - 200)) <= 201, `a body is out of bounds, at ${x}, ${y}`);
  }
}

/** Returns a function that goes on for so many more simulated seconds. */
export function soaker(seed) {
  const world = roomyWorld();
  const step = world.step.bind(world);
  let [now, round, grabs, heard] = [0, 0, [], 0];
  world.on('enter', () => heard++);
  world.on('exit', () => heard++);
  world.step = (seconds) => {
    const bodies = bodiesOf(world);
    step(seconds);
    now += seconds;
    assert.ok(bodiesOf(world).length === bodies.length && bodies.every(({ alive }) => alive), 'a body was lost');
    assertSound(world);
  };
  function outcomeOf(hands) {
    heard = 0;
    play(world, 1e6 * seed + round, 100, hands);
    return [motionOf(world), heard];
  }

  return (seconds) => {
    for (const end = now + seconds; now < end; round++) {
      if (round % 4 === 0) {
        const [snapshot, then] = [world.snapshot(), now];
        const expected = outcomeOf([...grabs]);
        world.restore(snapshot);
        now = then;
        assert.deepEqual(outcomeOf(grabs), expected, `the rollback of round ${round}`);
      } else {
        outcomeOf(grabs);
      }
      grabs = grabs.filter(({ alive }) => alive);
      if (round % 16 > 0) continue;
      const copy = World.fromJSON(JSON.stringify(world));
      assert.deepEqual(motionOf(copy).join(), motionOf(world).join(), `the save of round ${round}`);
      copy.dispose();
    }
    return round;
  };
}

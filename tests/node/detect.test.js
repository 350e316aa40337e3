import assert from 'node:assert/strict';
import test from 'node:test';
import * as full from 'circlide';
import * as light from 'circlide/detect';
import { seeded, times } from './support/random.js';
import { makers, moved } from './support/shapes.js';

const random = seeded(30);
const circle = () => ({ x: random.between(0, 200), y: random.between(0, 200), radius: random.between(0, 20) });
const shape = () => moved(random.pick(Object.values(makers))(random), random.between(0, 90), random.between(0, 90));

test('circlide/detect gives the same bits as circlide', () => {
  const same = (name, ...given) => assert.deepEqual(light[name](...given), full[name](...given));
  times(200, () => {
    for (const name of ['collides', 'relate', 'gap', 'contact']) same(name, shape(), shape());
    same('measure', circle(), circle());
    same('sweep', circle(), { x: -150, y: -120 }, shape());
  });
  same('findPairs', times(500, circle), { margin: 2, gaps: true });
  same('findPairs', times(500, circle), { against: times(20, shape) });
});

test('a result of one entry serves as `into` for the other', () => {
  const into = full.findPairs(times(100, circle));
  const circles = times(50, circle);
  assert.equal(light.findPairs(circles, { into }), into);
  assert.deepEqual([...into], [...full.findPairs(circles)]);
});

test('an error in the core arrives as a RangeError, any number of times', () => {
  const tangle = { points: times(400, circle), holes: [times(400, circle)] };
  for (const { gap } of [light, full]) {
    times(30, () => assert.throws(() => gap(tangle, circle()), /^RangeError: A polygon crosses itself .* \d+ and \d+/));
    assert.equal(gap({ x: 0, y: 0, radius: 1 }, { x: 3, y: 4, radius: 1 }), 3);
  }
});

import assert from 'node:assert/strict';
import test from 'node:test';
import { collides, findPairs, gap, measure, relate, sweep } from 'circlide';

const circle = { x: 0, y: 0, radius: 1 };
const rect = { x: 0, y: 0, width: 4, height: 4 };
const nested = (depth) => (depth === 0 ? circle : [nested(depth - 1)]);
const doubled = (depth, group = []) => (depth === 0 ? group : doubled(depth - 1, [group, group]));
const column = (...values) => Float64Array.from(values);

for (const [call, message] of [
  [
    () => findPairs([circle, { ...circle, radius: '12' }]),
    'TypeError: circles[1].radius must be a number, got the string "12"',
  ],
  [() => collides(circle, { ...circle, x: NaN }), 'RangeError: b.x must be a finite number, got NaN'],
  [
    () => collides({ ...circle, y: 1e16 }, circle),
    'RangeError: a.y must be at most 2^53 in size, got 10000000000000000',
  ],
  [() => collides({ x: 0, y: 0, r: -1 }, circle), 'RangeError: a.r must be 0 or more, got -1'],
  [() => collides(null, circle), 'TypeError: a must be a shape, got null'],
  [
    () => collides(circle, { x: 0, y: 0, size: 3 }),
    'TypeError: b must be a shape, got an object with x, y, size. Write a circle as',
  ],
  [
    () => collides(circle, { ...rect, radius: 1 }),
    "TypeError: b has the fields of circle and rect. Say which it is with shapeType: 'circle' or 'rect'",
  ],
  [() => collides(circle, { ...rect, shapeType: 'box' }), 'TypeError: b.shapeType must be one of'],
  [() => collides(circle, { x: 0, y: 0, width: 3 }), 'TypeError: b.height must be a number, got undefined'],
  [() => gap(circle, [rect, [{ ...rect, angle: '1' }]]), 'TypeError: b[1][0].angle must be a number'],
  [
    () => gap(circle, { ...rect, cornerRadius: [1, { x: 1, y: -2 }] }),
    'RangeError: b.cornerRadius[1].y must be 0 or more, got -2',
  ],
  [() => gap(circle, { ...rect, cornerRadius: [] }), 'RangeError: b.cornerRadius must be one to four radii'],
  [() => gap(circle, { points: [] }), 'RangeError: b.points is empty'],
  [() => gap(circle, { points: [0, 0, 1, 1] }), 'TypeError: b.points[0] must be { x, y } or [x, y], got 0'],
  [
    () => gap(circle, { points: [[0, 0]], holes: [[[1, Infinity]]] }),
    'RangeError: b.holes[0][0][1] must be a finite number',
  ],
  [() => gap(circle, { points: new Array(100001) }), 'RangeError: b.points has 100001 points; the limit is 100,000'],
  [() => gap(circle, nested(33)), 'RangeError: b nests groups more than 32 deep'],
  [() => gap(circle, doubled(30)), 'RangeError: b has'],
  [() => relate(circle, circle, { tolerance: -1 }), 'RangeError: options.tolerance must be 0 or more'],
  [() => relate(circle, circle, 0.5), 'TypeError: options must be an object, got 0.5'],
  [() => measure(circle, rect), 'TypeError: b.radius must be a number, got undefined'],
  [() => sweep(circle, { x: 1 }, rect), 'TypeError: motion.y must be a number, got undefined'],
  [() => findPairs(new Set()), 'TypeError: circles must be an array of circles, or columns'],
  [() => findPairs(new Array(4194305)), 'RangeError: circles has 4194305 circles; the limit is 4,194,304'],
  [
    () => findPairs({ x: column(0, 1), y: column(0), radius: 1 }),
    'RangeError: circles.y has 1 values, but circles.x has 2',
  ],
  [
    () => findPairs({ x: column(0, 1, NaN), y: column(0, 0, 0), radius: 1 }),
    'RangeError: circles.x[2] must be a finite number, got NaN',
  ],
  [
    () => findPairs({ x: column(0), y: column(0), radius: column(-1e-40) }),
    'RangeError: circles.radius[0] must be 0 or more',
  ],
  [() => findPairs({ x: [0], y: ['0'], radius: 1 }), 'TypeError: circles.y[0] must be a number, got the string "0"'],
  [
    () => findPairs({ x: new BigInt64Array(1), y: [0], radius: 1 }),
    'TypeError: circles.x[0] must be a number, got the bigint 0',
  ],
  [() => findPairs([], { against: [rect, 5] }), 'TypeError: options.against[1] must be a shape, got 5'],
  [() => findPairs([], { against: rect }), 'TypeError: options.against must be an array of shapes'],
  [() => findPairs([], { margin: -1 }), 'RangeError: options.margin must be 0 or more'],
  [() => findPairs([], { into: {} }), 'TypeError: options.into must be an earlier result of findPairs'],
]) {
  test(message, () => {
    assert.throws(call, (error) => {
      assert.equal(String(error).slice(0, message.length), message);
      return true;
    });
    assert.equal(findPairs([circle, circle]).count, 1);
  });
}

test('fields that make no kind are ignored, and shapeType settles a doubt', () => {
  const far = { x: 10, y: 0, radius: 1 };
  assert.equal(gap({ ...circle, points: 100, width: '100%', r: 255 }, far), 8);
  assert.equal(gap({ ...rect, radius: 1, shapeType: 'rect' }, far), 5);
  assert.equal(gap({ ...rect, radius: 1, shapeType: 'circle' }, far), 8);
  assert.equal(measure({ ...rect, radius: 1 }, far).radiusSum, 2);
  assert.equal(gap(nested(32), far), 8);
});

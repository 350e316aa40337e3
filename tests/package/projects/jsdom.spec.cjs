/** @jest-environment jsdom */
/* global expect, test */

const { collides, findPairs, World } = require('circlide');
const { shapeOf, track } = require('circlide/dom');

test("the core runs on jsdom's globals", () => {
  const columns = { x: new Float64Array([0, 15, 100]), y: [20, 20, 20], radius: 10 };
  expect([...findPairs(columns)]).toEqual([[0, 1]]);
  expect(findPairs(columns).a).toBeInstanceOf(Uint32Array);
  expect(collides({ x: 0, y: 0, radius: 1 }, { x: -5, y: -5, width: 10, height: 10 })).toBe(true);
  expect(() => findPairs([{ x: 0, y: 0, radius: '1' }])).toThrow(TypeError);
});

test('elements have no shape, since jsdom lays nothing out', () => {
  document.body.innerHTML = '<button>Go</button>';
  expect(shapeOf(document.querySelector('button'))).toEqual([]);
  const world = new World();
  const ball = world.add({ x: 0, y: 0, radius: 1, vx: 60 });
  const tracker = track(world, 'button');
  world.step(1 / 60);
  tracker.stop();
  expect(ball.x).toBeCloseTo(1);
});

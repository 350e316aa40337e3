// Run with a small --wasm-max-mem-pages. Prints what happened as JSON.

import { isDeepStrictEqual } from 'node:util';
import { findPairs, World } from 'circlide';
import { times } from '../support/random.js';
import { pile, run } from '../support/worlds.js';

const refused = [];
function untilRefused(name, call) {
  try {
    for (let i = 0; i < 1e6; i++) call(i);
  } catch (error) {
    if (!(error instanceof RangeError && /out of memory/.test(error.message))) throw error;
    refused.push(name);
  }
}

const [kept, twin] = times(2, () => pile({ count: 100, perRow: 10 }));
run(twin, 40);
run(kept, 20);

let hog = new World();
const ring = { points: times(2000, (i) => [Math.cos(i / 318.4), Math.sin(i / 318.4)]) };
untilRefused('addObstacle', () => hog.addObstacle(ring));
// Many failures in a row would use up the core's stack if they left anything on it.
const stack = { x: new Float64Array(3000), y: new Float64Array(3000), radius: 1 };
times(2000, () => untilRefused('findPairs', () => findPairs(stack)));
refused.splice(0, Infinity, ...new Set(refused.reverse()));
hog.dispose();

hog = new World({ gravity: { x: 0, y: 100 } });
const addRow = (row) => times(200, (i) => hog.add({ x: i * 2, y: row * 2, radius: 1 }));
addRow(-1);
hog.step(1 / 60);
untilRefused('add', addRow);
const before = hog.balls.y.slice();
untilRefused('step', () => hog.step(1 / 60));
const unchangedByFailedStep = isDeepStrictEqual(hog.balls.y, before);
hog.dispose();

run(kept, 20);
const ball = kept.balls.at(5);
console.log(
  JSON.stringify({
    refused,
    unchangedByFailedStep,
    sameAsTwin: isDeepStrictEqual(kept.balls.y, twin.balls.y),
    picks: kept.pick(ball.x, ball.y) === ball,
  }),
);

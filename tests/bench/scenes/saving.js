// Rollback and saved worlds.

import { World } from 'circlide';
import { pileOf } from '../data/worlds.js';
import { mean, race, stepInTurns, time } from '../support/timing.js';
import { timeTable } from './pairs.js';
import { gasWorld, pileWorld } from './world.js';

/** @typedef {import('../support/types.js').Scene} Scene */

/** @type {Scene} */
function rollback({ smoke }) {
  const [count, steps] = smoke ? [220, 10] : [1000, 120];
  const runs = Array.from({ length: 5 }, () => {
    const world = pileWorld(pileOf(count));
    const times = Array.from({ length: steps }, () => [
      time(() => world.step(1 / 60)),
      time(() => world.restore(world.snapshot())),
    ]);
    world.dispose();
    return times;
  });
  // The first run warms the code up.
  const [step, both] = [0, 1].map((column) => mean(runs.slice(1).flatMap((times) => times.map((row) => row[column]))));
  return {
    about: `${count.toLocaleString('en')} balls of \`pile\`, with a \`snapshot\` and a \`restore\` after each of ${steps} steps.`,
    ...timeTable({ 'A step': step, '`snapshot` and `restore`': both }),
    targets: [{ claim: 'steps for a snapshot and a restore', value: both / step, atMost: 0.5 }],
  };
}

/** @type {Scene} */
function saveScale(settings) {
  const worlds = (settings.smoke ? [100, 1000] : [10_000, 100_000]).map(gasWorld);
  stepInTurns(worlds.map((world) => ({ step: () => world.step(1 / 60), steps: 10 })));
  const ms = race(
    worlds.map((world) => ({
      name: `${world.balls.count.toLocaleString('en')} balls`,
      run: () => World.fromJSON(JSON.stringify(world)).dispose(),
    })),
    settings,
  );
  worlds.forEach((world) => world.dispose());
  const [few, many] = Object.values(ms);
  return {
    about: `A gas of ${Object.keys(ms).join(', and of ')}, is saved as text and opened again.`,
    ...timeTable(ms),
    targets: [{ claim: 'times the time for ten times the balls', value: many / few, atMost: 12 }],
  };
}

export const scenes = { rollback, 'save-scale': saveScale };

/**
 * @template [T=unknown]
 * @typedef {object} Entrant
 * @property {string} name
 * @property {() => T} run The call that is timed.
 * @property {() => void} [before] Runs before each call, off the clock.
 */

const turnMs = 30;
const turns = 15;
/** An entrant that has used this much stops early, but takes three turns if a single one does not use it all. */
const budgetMs = 2500;

/** @param {ArrayLike<number>} values @param {number} fraction */
export function percentile(values, fraction) {
  const sorted = Float64Array.from(values).sort();
  return sorted[Math.min(sorted.length - 1, Math.floor(fraction * sorted.length))] ?? 0;
}

/** @param {ArrayLike<number>} values */
export const median = (values) => percentile(values, 0.5);

/** @param {ArrayLike<number>} values */
export const sum = (values) => Array.from(values).reduce((total, value) => total + value, 0);

/** @param {ArrayLike<number>} values */
export const mean = (values) => sum(values) / values.length;

/** Milliseconds that one call takes. @param {() => unknown} run */
export function time(run) {
  const start = performance.now();
  run();
  return performance.now() - start;
}

/** The mean of a turn's calls, which counts garbage collection and evens out a browser's coarse clock. */
function takeTurn(/** @type {Entrant} */ { before, run }, /** @type {number} */ length) {
  const end = performance.now() + length;
  let total = 0;
  let calls = 0;
  do {
    before?.();
    total += time(run);
    calls++;
  } while (performance.now() < end);
  return total / calls;
}

/**
 * Times the entrants turn by turn, so that a slow spell of the machine falls on all of them.
 * @param {Entrant[]} entrants @param {import('./types.js').Settings} settings
 * @returns {Record<string, number>} The median over each one's turns, in milliseconds a call.
 */
export function race(entrants, { smoke }) {
  const samples = entrants.map(() => /** @type {number[]} */ ([]));
  for (let turn = 0; turn < (smoke ? 1 : turns); turn++) {
    entrants.forEach((entrant, i) => {
      const spent = sum(samples[i]) > budgetMs && (turn >= 3 || samples[i][0] > budgetMs);
      if (!spent) samples[i].push(takeTurn(entrant, smoke ? 1 : turnMs));
    });
  }
  return Object.fromEntries(entrants.map(({ name }, i) => [name, median(samples[i])]));
}

/**
 * Steps simulations in turns of ten steps each.
 * @param {{ step: () => unknown, steps: number }[]} simulations
 * @returns {number[][]} The time of every step of each, in milliseconds.
 */
export function stepInTurns(simulations) {
  const times = simulations.map(() => /** @type {number[]} */ ([]));
  while (simulations.some(({ steps }, i) => times[i].length < steps)) {
    simulations.forEach(({ step, steps }, i) => {
      for (let n = 0; n < 10 && times[i].length < steps; n++) times[i].push(time(step));
    });
  }
  return times;
}

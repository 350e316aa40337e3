// Times three ways to count the colliding pairs, away from the page so that the slow one cannot freeze it.

import { findPairs, type Pairs } from 'circlide';
import { cellsAcross, scatter, type Crowd } from '../kit/scatter.js';

export type Method = 'circlide' | 'grid' | 'every';
export type Lap = { method: Method; milliseconds: number; pairs: number };

/** Browsers blur their clocks to as much as a millisecond, so a quick method is repeated for this many. */
const LEAST_TIME = 25;
const TIME_A_METHOD = 400;

function everyPair({ x, y, radius }: Crowd): number {
  const reachSquared = (2 * radius) ** 2;
  let pairs = 0;
  for (let i = 0; i < x.length; i++) {
    for (let j = i + 1; j < x.length; j++) {
      const dx = x[j] - x[i];
      const dy = y[j] - y[i];
      if (dx * dx + dy * dy < reachSquared) pairs++;
    }
  }
  return pairs;
}

/** Tests each circle against those already in the nine cells around it, and then adds it to its own cell's list. */
function grid(crowd: Crowd): number {
  const { x, y, radius } = crowd;
  const reachSquared = (2 * radius) ** 2;
  const across = cellsAcross(crowd);
  // A border of empty cells saves checking for the edges.
  const stride = across + 2;
  const first = new Int32Array(stride * stride).fill(-1);
  const next = new Int32Array(x.length);
  let pairs = 0;
  for (let i = 0; i < x.length; i++) {
    const cell = (Math.floor(y[i] * across) + 1) * stride + Math.floor(x[i] * across) + 1;
    for (let row = cell - stride; row <= cell + stride; row += stride) {
      for (let near = row - 1; near <= row + 1; near++) {
        for (let j = first[near]; j >= 0; j = next[j]) {
          const dx = x[j] - x[i];
          const dy = y[j] - y[i];
          if (dx * dx + dy * dy < reachSquared) pairs++;
        }
      }
    }
    next[i] = first[cell];
    first[cell] = i;
  }
  return pairs;
}

let reused: Pairs | undefined;
const methods: Record<Method, (crowd: Crowd) => number> = {
  circlide: (crowd) => (reused = findPairs(crowd, { into: reused })).count,
  grid,
  every: everyPair,
};

function lap(method: Method, crowd: Crowd): Lap {
  const start = performance.now();
  let [runs, pairs] = [0, 0];
  // Batches double, so that reading the clock is no part of what is measured.
  for (let batch = 1; performance.now() - start < LEAST_TIME || !runs; batch *= 2) {
    for (let run = 0; run < batch; run++) pairs = methods[method](crowd);
    runs += batch;
  }
  return { method, pairs, milliseconds: (performance.now() - start) / runs };
}

addEventListener('message', ({ data: count }: MessageEvent<number>) => {
  const crowd = scatter(count);
  for (const method of Object.keys(methods) as Method[]) {
    // The first laps also pay for compiling, so the best one counts.
    const end = performance.now() + TIME_A_METHOD;
    const laps = [lap(method, crowd)];
    while (performance.now() < end) laps.push(lap(method, crowd));
    postMessage(laps.reduce((best, next) => (next.milliseconds < best.milliseconds ? next : best)));
  }
});

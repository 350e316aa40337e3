// What an exercise is, and the pairs that its hidden cases are made of.

import { relate } from 'circlide';
import { seeded } from '../kit/random.js';
import type { Box, Disc } from '../kit/vector.js';

export type Case = [Disc, Disc | Box];

/** What the reader's function did: what it returned if that was true or false, and where it left the shapes. */
export type Outcome = {
  value?: boolean;
  returned: string;
  after: Case;
  /** A likely cause, to be told only if the result is wrong. */
  hint?: string;
};

export type Task = {
  /** The function to write, and its two arguments. */
  name: string;
  parameters: [string, string];
  pictured: Record<string, Case>;
  hidden: () => Case[];
  /** What should happen, in a few words. */
  wanted(pair: Case): string;
  /** What is wrong, if anything. */
  fault(pair: Case, outcome: Outcome): string | undefined;
};

const HIDDEN_CASES = 600;

export const disc = (x: number, y: number, radius: number): Disc => ({ x, y, radius });

/** Picks a number between two, in quarters. Those are exact in binary, so right code gets no rounding to blame. */
export type Pick = (low: number, high: number) => number;

/**
 * Seeded pairs. One in five is made by `touching`. Others that happen to touch are left out, since `Math.hypot` can be
 * an ulp off for them.
 */
export function hiddenCases(near: (pick: Pick) => Case, touching: (pick: Pick) => Case): Case[] {
  const random = seeded(17);
  const pick: Pick = (low, high) => Math.round(4 * (low + (high - low) * random())) / 4;
  return Array.from({ length: HIDDEN_CASES }, (_, index) => {
    if (index % 5 === 4) return touching(pick);
    for (;;) {
      const pair = near(pick);
      if (relate(...pair) !== 'touching') return pair;
    }
  });
}

/** An offset of this length along an axis or a 3-4-5 triangle, which is exact if the length is a multiple of 1.25. */
export function exactOffset(pick: Pick, length: number): [number, number] {
  const ways = [
    [5, 0],
    [0, 5],
    [3, 4],
    [4, 3],
  ];
  const [x, y] = ways[4 * pick(0, 0.75)].map((part) => ((pick(0, 0.25) ? 1 : -1) * part * length) / 5);
  return [x, y];
}

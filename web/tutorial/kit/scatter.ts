import { seeded } from './random.js';

export type Crowd = { x: Float64Array; y: Float64Array; radius: number };

/** The share of the square that the circles would cover if none overlapped. */
const COVER = 0.22;

/** Equal circles strewn over a square of side 1. It is seeded, so the picture and the timer see the same ones. */
export function scatter(count: number): Crowd {
  const random = seeded(20);
  const radius = Math.sqrt(COVER / count / Math.PI);
  const column = () => Float64Array.from({ length: count }, () => radius + random() * (1 - 2 * radius));
  return { x: column(), y: column(), radius };
}

/** How many cells fit across the square, if none may be narrower than a circle. */
export const cellsAcross = ({ radius }: Crowd): number => Math.floor(1 / (2 * radius));

import { seeded } from './random.js';
import { generate } from './spreads.js';

/**
 * Balls in a box whose top-left corner is the origin.
 * @typedef {{ width: number, height: number, gravity: number, circles: import('../support/types.js').Circles }} Pile
 */

/** Balls of radius 3 to 5 at rest on a slightly jittered lattice. @param {number} count @returns {Pile} */
export function pileOf(count) {
  const [width, height] = [1200, 2000];
  const circles = generate(count, ({ between }, i) => [
    11.4 + 10.8 * (i % 110) + between(-0.2, 0.2),
    height - 5.5 - 10.5 * Math.floor(i / 110) + between(-0.2, 0.2),
    between(3, 5),
  ]);
  return { width, height, gravity: 1000, circles };
}

/** Balls of radius 1.5 to 2.5 in staggered rows, about 60 deep. @param {number} count @returns {Pile} */
export function snowOf(count) {
  const [width, height] = [count * 0.08, 800];
  const perRow = Math.floor(width / 5) - 1;
  const circles = generate(count, ({ between }, i) => {
    const row = Math.floor(i / perRow);
    return [2.5 + 5 * (i % perRow) + 2.5 * (row % 2), height - 2.5 - 4.4 * row, between(1.5, 2.5)];
  });
  return { width, height, gravity: 1000, circles };
}

/** Balls of radius 3 to 8, apart from each other, in a box that gives 2,000 of them 1200 x 750. @param {number} count */
export function gasOf(count) {
  const { between, next } = seeded(count);
  const [width, height] = [1200, 750].map((side) => side * Math.sqrt(count / 2000));
  const columns = Math.ceil(Math.sqrt((count * width) / height));
  const [cellWidth, cellHeight] = [width / columns, height / Math.ceil(count / columns)];
  const balls = Array.from({ length: count }, (_, i) => {
    const radius = between(3, 8);
    const x = cellWidth * (i % columns) + between(radius, cellWidth - radius);
    const y = cellHeight * Math.floor(i / columns) + between(radius, cellHeight - radius);
    return { x, y, radius, vx: between(-200, 200), vy: between(-200, 200), order: next() };
  });
  // Shuffled, because balls added row by row would be kinder to the cache than a gas that has mixed.
  return { bounds: { x: 0, y: 0, width, height }, balls: balls.sort((a, b) => a.order - b.order) };
}

/**
 * Pills and cards, by their centres, in rows at the bottom of a box.
 * @typedef {{ x: number, y: number, width: number, height: number, cornerRadius: number, angle: number }} Tag
 * @param {number} count
 */
export function tagsOf(count) {
  const { between } = seeded(15);
  const [width, height] = [1200, 3000];
  const tags = Array.from({ length: count }, (_, i) => ({
    x: 72 + 132 * (i % 9),
    y: height - 50 - 75 * Math.floor(i / 9),
    width: between(50, 100),
    ...(i % 3 === 2 ? { height: 44, cornerRadius: 8 } : { height: 28, cornerRadius: 14 }),
    angle: between(-0.5, 0.5),
  }));
  return { width, height, gravity: 1000, tags };
}

/** Circles of radius 2 to 14, normally spread; the deviation is 250 px for 5,000. @param {number} count */
export function bubblesOf(count) {
  const deviation = 250 * Math.sqrt(count / 5000);
  return generate(count, ({ normal, next }) => [deviation * normal(), deviation * normal(), 2 + 12 * next() ** 2]);
}

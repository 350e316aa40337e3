// Ways to spread circles for the pair scenes. All keep about as many pairs a circle as `uniform`.

import { seeded } from './random.js';

/** @typedef {import('../support/types.js').Circles} Circles */
/** @typedef {ReturnType<typeof seeded>} Random */

const coverage = 0.3;
const stripWidth = 20;

/** The ground that circles of radius 2 to 6 need; their mean squared radius is 52/3. @param {number} count */
export const areaFor = (count) => (count * Math.PI * 52) / 3 / coverage;

/**
 * @param {number} count
 * @param {(random: Random, index: number) => number[]} place Gives x, y and, unless it is 2 to 6, the radius.
 * @returns {Circles}
 */
export function generate(count, place) {
  const random = seeded(count);
  const [x, y, radius] = [0, 1, 2].map(() => new Float64Array(count));
  for (let i = 0; i < count; i++) [x[i], y[i], radius[i] = random.between(2, 6)] = place(random, i);
  return { x, y, radius };
}

/** @param {Random} random @param {number} area */
const inSquare = (random, area) => [random.next() * Math.sqrt(area), random.next() * Math.sqrt(area)];

/** @param {Random} random @param {number} count */
const inStrip = (random, count) => [random.next() * stripWidth, (random.next() * areaFor(count)) / stripWidth];

/** @param {Random} random @param {number} distance */
function around(random, distance) {
  const angle = 2 * Math.PI * random.next();
  return [distance * Math.cos(angle), distance * Math.sin(angle)];
}

/** @satisfies {Record<string, (count: number) => Circles>} */
export const spreads = {
  uniform: (count) => generate(count, (random) => inSquare(random, areaFor(count))),

  mixed: (count) =>
    generate(count, (random, i) => {
      const place = inSquare(random, areaFor(count));
      if (i === count >> 1) return [...place, 2000];
      return i % 1000 === 1 ? [...place, random.between(20, 200)] : place;
    }),

  islands(count) {
    const centres = generate(100, (random) => [random.next() * 1e9, random.next() * 1e9]);
    return generate(count, (random, i) => {
      const [x, y] = inSquare(random, areaFor(count / 100));
      return [centres.x[i % 100] + x, centres.y[i % 100] + y];
    });
  },

  column: (count) => generate(count, (random) => inStrip(random, count)),

  sizes(count) {
    // Radii from 0.1 to 100, even in their logarithm, have a mean square of 100² / (2 ln 1000).
    const area = (count * Math.PI * 100 ** 2) / (2 * Math.log(1000)) / coverage;
    return generate(count, (random) => [...inSquare(random, area), 0.1 * 1000 ** random.next()]);
  },

  halo(count) {
    const core = Math.sqrt(areaFor(0.8 * count) / Math.PI);
    return generate(count, (random, i) =>
      around(random, core * (i % 5 === 0 ? 1 / (1 - random.next()) ** 1.5 : Math.sqrt(random.next()))),
    );
  },

  diagonal: (count) =>
    generate(count, (random) => {
      const [across, along] = inStrip(random, count);
      return [(along + across) * Math.SQRT1_2, (along - across) * Math.SQRT1_2];
    }),

  ring: (count) =>
    generate(count, (random) =>
      around(random, areaFor(count) / stripWidth / (2 * Math.PI) + random.next() * stripWidth),
    ),

  outlier: (count) => generate(count, (random, i) => (i === 7 ? [1e12, -1e12] : inSquare(random, areaFor(count)))),
};

/**
 * Returns a function that puts each circle somewhere new within half a pixel of where it began.
 * @param {Circles} circles
 */
export function jiggler({ x, y }) {
  const [homeX, homeY] = [x.slice(), y.slice()];
  const random = seeded(1);
  const offsets = Float64Array.from({ length: 1024 }, () => random.between(-0.5, 0.5));
  let frame = 0;
  return () => {
    frame++;
    for (let i = 0; i < x.length; i++) {
      x[i] = homeX[i] + offsets[(i + frame) & 1023];
      y[i] = homeY[i] + offsets[(7 * i + 3 * frame + 1) & 1023];
    }
  };
}

/** The circles as plain objects, and a function that brings those up to date. @param {Circles} circles */
export function asObjects({ x, y, radius }) {
  const objects = Array.from(x, (_, i) => ({ x: x[i], y: y[i], radius: radius[i] }));
  function refresh() {
    for (let i = 0; i < objects.length; i++) {
      objects[i].x = x[i];
      objects[i].y = y[i];
    }
  }
  return { objects, refresh };
}

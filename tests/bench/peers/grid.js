// The baseline: a counting-sort grid in plain JavaScript, as fast as we could make it. It checks no input, keeps its
// arrays between calls and has one cell size, so it suits only circles of like size on compact ground.

import { PairList } from '../support/answers.js';

/** @param {import('../support/types.js').Circles} circles */
export function createGrid({ x, y, radius }, { margin = 0, gaps = false } = {}) {
  const count = x.length;
  const cellOf = new Int32Array(count);
  const sorted = new Float64Array(3 * count);
  const ids = new Uint32Array(count);
  const pairs = new PairList(gaps);
  let starts = new Int32Array(0);

  /** Sorts into row-major cells, with an empty border so that the scan needs no edge cases. Returns a row's length. */
  function sort() {
    let left = Infinity;
    let top = Infinity;
    let right = -Infinity;
    let bottom = -Infinity;
    let largest = 0;
    for (let i = 0; i < count; i++) {
      if (x[i] < left) left = x[i];
      if (x[i] > right) right = x[i];
      if (y[i] < top) top = y[i];
      if (y[i] > bottom) bottom = y[i];
      if (radius[i] > largest) largest = radius[i];
    }
    const scale = 1 / (2 * largest + margin);
    const columns = (((right - left) * scale) | 0) + 3;
    const cells = columns * ((((bottom - top) * scale) | 0) + 2) + 1;
    if (starts.length < cells) starts = new Int32Array(cells + (cells >> 3));
    const ends = starts.fill(0, 0, cells);
    for (let i = 0; i < count; i++) {
      const cell = (Math.imul(((y[i] - top) * scale) | 0, columns) + (((x[i] - left) * scale) | 0) + 1) | 0;
      cellOf[i] = cell;
      ends[cell]++;
    }
    for (let cell = 0, total = 0; cell < cells; cell++) ends[cell] = total += ends[cell];
    // Filling each cell from its end turns the ends into starts.
    for (let i = 0; i < count; i++) {
      const slot = --ends[cellOf[i]];
      sorted[3 * slot] = x[i];
      sorted[3 * slot + 1] = y[i];
      sorted[3 * slot + 2] = radius[i];
      ids[slot] = i;
    }
    return columns;
  }

  /** Tests each circle against two runs: the rest of its cell with the next, and the three cells below. */
  function scan(/** @type {Int32Array} */ starts, /** @type {number} */ columns) {
    let { a, b, gap } = pairs;
    let found = 0;
    for (let i = 0; i < count; i++) {
      const id = ids[i];
      const cell = cellOf[id];
      const cx = sorted[3 * i];
      const cy = sorted[3 * i + 1];
      const reach = sorted[3 * i + 2] + margin;
      const endBeside = starts[cell + 2];
      const startBelow = starts[cell + columns - 1];
      const beside = endBeside - i - 1;
      const candidates = beside + starts[cell + columns + 2] - startBelow;
      if (found + candidates > a.length) {
        pairs.reserve(found + candidates);
        ({ a, b, gap } = pairs);
      }
      // One loop for both runs, and a write that a miss takes back, leave the processor few branches to guess.
      for (let k = 0; k < candidates; k++) {
        const j = i + 1 + k + (((beside - 1 - k) >> 31) & (startBelow - endBeside));
        const dx = sorted[3 * j] - cx;
        const dy = sorted[3 * j + 1] - cy;
        const limit = sorted[3 * j + 2] + reach;
        const squared = dx * dx + dy * dy;
        a[found] = id;
        b[found] = ids[j];
        if (gap) gap[found] = Math.sqrt(squared) - limit + margin;
        found += +(squared < limit * limit);
      }
    }
    pairs.count = found;
  }

  return () => {
    const columns = sort();
    scan(starts, columns);
    return pairs;
  };
}

/** How deep each overlapping pair is, by a method that owes nothing to the library that placed the circles. */
export function overlapDepths(/** @type {import('../support/types.js').Circles} */ circles) {
  const { count, gap = new Float64Array() } = createGrid(circles, { gaps: true })();
  return gap.subarray(0, count).map((value) => -value);
}

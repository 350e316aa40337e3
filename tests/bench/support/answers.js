/** @typedef {import('./types.js').PairsFound} PairsFound */

/** Collects a peer's pairs in arrays that it keeps from call to call. */
export class PairList {
  count = 0;
  a = new Uint32Array(1024);
  b = new Uint32Array(1024);

  /** @param {boolean} [withGaps] */
  constructor(withGaps) {
    this.gap = withGaps ? new Float64Array(1024) : undefined;
  }

  /** Makes room for `total` pairs. @param {number} total */
  reserve(total) {
    if (total <= this.a.length) return;
    const { a, b, gap } = this;
    (this.a = new Uint32Array(2 * total)).set(a);
    (this.b = new Uint32Array(2 * total)).set(b);
    if (gap) (this.gap = new Float64Array(2 * total)).set(gap);
  }

  /** @param {number} i @param {number} j */
  add(i, j, gap = 0) {
    this.reserve(this.count + 1);
    if (this.gap) this.gap[this.count] = gap;
    this.a[this.count] = i;
    this.b[this.count++] = j;
  }
}

/** A sorted key for each pair. @param {PairsFound} pairs @param {boolean} ordered */
function keysOf({ count, a, b }, ordered) {
  const keys = new Float64Array(count);
  for (let i = 0; i < count; i++) keys[i] = ordered || a[i] < b[i] ? a[i] * 2 ** 24 + b[i] : b[i] * 2 ** 24 + a[i];
  return keys.sort();
}

/** @param {PairsFound} pairs */
const totalGap = ({ count, gap }) => gap?.subarray(0, count).reduce((total, value) => total + value, 0) ?? 0;

/**
 * Throws unless every entrant finds the same pairs as the first, and returns how many that is.
 * @param {import('./timing.js').Entrant<PairsFound>[]} entrants
 * @param {{ ordered?: boolean, slack?: number }} [options] `ordered` where `a` and `b` index different lists;
 *   `slack` is the share of pairs that may differ, for a peer that only approximates some shapes.
 */
export function checkPairs([first, ...others], { ordered = false, slack = 0 } = {}) {
  const expected = first.run();
  const keys = keysOf(expected, ordered);
  for (const { name, run } of others) {
    const found = run();
    const foundKeys = keysOf(found, ordered);
    let shared = 0;
    for (let i = 0, j = 0; i < keys.length && j < foundKeys.length;) {
      if (keys[i] < foundKeys[j]) i++;
      else if (keys[i] === foundKeys[j++]) [i, shared] = [i + 1, shared + 1];
    }
    const differing = expected.count + found.count - 2 * shared;
    if (differing > slack * expected.count) {
      throw new Error(`${first.name} finds ${expected.count} pairs and ${name} ${found.count}; ${differing} differ`);
    }
    if (Math.abs(totalGap(found) - totalGap(expected)) > 1e-6 * expected.count) {
      throw new Error(`${first.name} and ${name} give different gaps`);
    }
  }
  return expected.count;
}

import assert from 'node:assert/strict';

export function near(actual, expected, tolerance, context = '') {
  if (Math.abs(actual - expected) <= tolerance) return;
  const about = typeof context === 'string' ? context : JSON.stringify(context);
  assert.fail(`${actual} is not within ${tolerance} of ${expected} ${about}`);
}

export function nearVec(actual, expected, tolerance, context) {
  near(actual.x, expected.x, tolerance, context);
  near(actual.y, expected.y, tolerance, context);
}

export function atMost(actual, limit, what = '') {
  assert.ok(actual <= limit, `${what} ${actual} is over ${limit}`);
}

/** Within a share of what was expected. */
export const about = (actual, expected, share, context) => near(actual, expected, share * Math.abs(expected), context);

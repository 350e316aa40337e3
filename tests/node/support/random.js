/** A seeded source of test data (xorshift32). */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  const next = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
  const between = (low, high) => low + (high - low) * (next() + next() / 2 ** 32);
  const whole = (low, high) => low + Math.floor(next() * (high - low + 1));
  return { next, between, whole, pick: (items) => items[whole(0, items.length - 1)] };
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

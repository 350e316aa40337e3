/** Numbers from 0 to 1, the same for each reader. It is Lehmer's generator, whose products stay exact in a double. */
export function seeded(state: number): () => number {
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

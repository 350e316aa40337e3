import type { Follower } from './follower.js';

/** An element that leaves or arrives. `gap` counts the elements before it that do neither. */
type Candidate = { follower: Follower; gap: number };

/**
 * What a replacement may have in common with the original, from the surest sign to the least. Without an id it must be
 * between the same neighbours, or a list that drops rows at one end and adds them at the other would move heaps across.
 */
const LIKENESSES: ((follower: Follower, gap: number) => string)[] = [
  ({ element }) => element.getAttribute('id') ?? '',
  ({ element }, gap) => (element.textContent ? `${gap} ${element.textContent}` : ''),
  ({ element }, gap) => `${gap} ${element.getAttribute('class')}`,
  (follower, gap) => `${gap} ${follower.size()}`,
];

function candidatesIn(list: Follower[], stays: Set<Follower>, counts: (follower: Follower) => boolean): Set<Candidate> {
  const candidates = new Set<Candidate>();
  let gap = 0;
  for (const follower of list) {
    if (stays.has(follower)) gap++;
    else if (counts(follower)) candidates.add({ follower, gap });
  }
  return candidates;
}

/** Pairs elements that have just gone with like ones that have just come, as when a framework renders them anew. */
export function findReplacements(before: Follower[], after: Follower[]): [gone: Follower, come: Follower][] {
  if (!after.some((follower) => follower.shows() && !follower.showed())) return [];
  const stays = new Set(after.filter((follower) => follower.shows() && follower.showed()));
  const gone = candidatesIn(before, stays, (follower) => follower.showed());
  const come = candidatesIn(after, stays, (follower) => follower.shows());
  const pairs: [Follower, Follower][] = [];
  for (const likeness of LIKENESSES) {
    if (!gone.size) break;
    const keyOf = ({ follower, gap }: Candidate): string => {
      const key = likeness(follower, gap);
      return key && `${follower.element.localName} ${key}`;
    };
    // Filled from the back, so that equals are paired in the order of the page.
    const waiting = new Map<string, Candidate[]>();
    for (const old of [...gone].reverse()) {
      const key = keyOf(old);
      if (key && !waiting.get(key)?.push(old)) waiting.set(key, [old]);
    }
    for (const fresh of come) {
      const old = waiting.get(keyOf(fresh))?.pop();
      if (!old) continue;
      gone.delete(old);
      come.delete(fresh);
      pairs.push([old.follower, fresh.follower]);
    }
  }
  return pairs;
}

// The page's own animations and transitions, as they concern attached elements.

import { isHeld } from '../held.js';
import { startReading } from '../measure/page.js';

export const targetOf = ({ effect }: Animation): Element | undefined =>
  (effect as KeyframeEffect | null)?.target ?? undefined;

export const animationsIn = (roots: Iterable<DocumentOrShadowRoot>): Animation[] =>
  [...roots].flatMap((root) => root.getAnimations().filter((animation) => !isHeld(animation)));

/** ms. It is not finite for one that repeats for ever, or that scrolling drives. */
function endOf({ effect, playbackRate }: Animation): number {
  const endTime = effect?.getComputedTiming().endTime;
  return typeof endTime !== 'number' ? NaN : playbackRate < 0 ? 0 : endTime;
}

/** Whether it is on its way to an end, as an entrance is. */
export const isPassing = (animation: Animation): boolean =>
  animation.playState === 'running' && animation.playbackRate !== 0 && Number.isFinite(endOf(animation));

/** ms. A transition that got to its very end would be over for good. */
const SHORT_OF_END = 1e-2;

/** Reads the page as it will be when these have ended. They go on afterwards, and fire no event for it. */
export function atEndOf<Result>(passing: Animation[], read: () => Result): Result {
  if (!passing.length) return read();
  const times = passing.map(({ startTime, currentTime }) => (startTime === null ? { currentTime } : { startTime }));
  for (const animation of passing)
    animation.currentTime = endOf(animation) - ('transitionProperty' in animation ? SHORT_OF_END : 0);
  try {
    startReading();
    return read();
  } finally {
    // Splitting its text cancels an element's transitions, and a time would bring one back for good.
    passing.forEach((animation, index) => animation.playState !== 'idle' && Object.assign(animation, times[index]));
    startReading();
  }
}

// Styles by way of Web Animations. Unlike inline styles they start no transition, survive a framework's rendering, and
// leave nothing behind.

import type { Undo } from '../core/listen.js';

const held = /* @__PURE__ */ new WeakSet<Animation>();

export const isHeld = (animation: Animation): boolean => held.has(animation);

/** An animation that stays at the time that it is given. Screenshot tools finish all that play, but skip a rate of 0. */
export function hold(element: Element, keyframes: Keyframe[], timing: KeyframeEffectOptions): Animation {
  const effect = new KeyframeEffect(element, keyframes, { ...timing, fill: 'both' });
  const animation = new Animation(effect, element.ownerDocument.timeline);
  animation.pause();
  animation.playbackRate = 0;
  animation.currentTime = 0;
  held.add(animation);
  return animation;
}

/** Lays styles over an element's own. */
export function impose(element: Element, styles: Keyframe): Undo {
  const animation = hold(element, [styles, styles], { duration: 1 });
  return () => animation.cancel();
}

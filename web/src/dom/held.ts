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

/**
 * The same for what cannot be animated, such as `display`, by inline styles, which must be longhands. The attribute comes
 * back as it was, apart from what the page has written meanwhile.
 */
export function restyle(element: Element, styles: Record<string, string>): Undo {
  const { style } = element as HTMLElement;
  const [attribute, { cssText }] = [element.getAttribute('style'), style];
  const former = Object.keys(styles).map((name) => [
    name,
    style.getPropertyValue(name),
    style.getPropertyPriority(name),
  ]);
  for (const [name, value] of Object.entries(styles)) style.setProperty(name, value, 'important');
  return () => {
    for (const [name, value, priority] of former)
      if (style.getPropertyPriority(name)) style.setProperty(name, value, priority);
    if (style.cssText !== cssText || element.getAttribute('style') === attribute) return;
    if (attribute === null) element.removeAttribute('style');
    else element.setAttribute('style', attribute);
  };
}

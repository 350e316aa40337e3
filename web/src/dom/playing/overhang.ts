import type { Walls } from '../../index.js';

/** px. How far the box of a turned element may reach beyond its round corners. */
const OVERHANG = 100;

/**
 * The corners of a turned pill's box reach through the wall that it leans on. At the right or the bottom of a page that
 * would bring scroll bars, and with them a reflow, so there the container clips what overflows it.
 */
export function keepFromScrolling(container: Element) {
  let clipping: Animation | undefined;
  const stop = (): void => clipping?.cancel();
  return {
    stop,
    update(walls: Walls): void {
      stop();
      const { documentElement: root, body } = container.ownerDocument;
      if (getComputedStyle(container).overflow !== 'visible') return;
      const { right, bottom } = container.getBoundingClientRect();
      const styles = {
        ...(walls.left &&
          walls.right &&
          right + root.scrollLeft + OVERHANG > root.clientWidth && { overflowX: 'clip' }),
        ...(walls.bottom && bottom + root.scrollTop + OVERHANG > root.scrollHeight && { overflowY: 'clip' }),
      };
      // The overflow of these two belongs to the viewport.
      if (container !== root && container !== body)
        clipping = Element.prototype.animate.call(container, [styles, styles], { fill: 'forwards' });
    },
  };
}

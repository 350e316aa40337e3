/** Tells whether a share of an element has been in view: of the most of it that the window could show. */
export function watchThreshold(element: Element, threshold: number) {
  let isReached = threshold === 0;
  const observer = new IntersectionObserver((entries) => {
    const { clientWidth, clientHeight } =
      element.ownerDocument.scrollingElement ?? element.ownerDocument.documentElement;
    isReached ||= entries.some(({ intersectionRect: seen, boundingClientRect: { width, height } }) => {
      // Edges are rounded, so a pixel is spared on each axis.
      const most = (Math.min(width, clientWidth) - 1) * (Math.min(height, clientHeight) - 1);
      return seen.width * seen.height >= threshold * most;
    });
    observer.disconnect();
  });
  return {
    stop: (): void => observer.disconnect(),

    /** An observer reports once when it starts, whatever the share, so it is started for each frame that waits. */
    isReached(): boolean {
      if (!isReached) observer.observe(element);
      return isReached;
    },
  };
}

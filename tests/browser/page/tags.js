// Runs in the browser: checks on elements that have become bodies.

import { gap } from 'circlide';
import { shapeOf } from 'circlide/dom';

export const all = (selector) => [...document.querySelectorAll(selector)];

export const rectsOf = (selector) =>
  all(selector).map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x, y, width, height].map((value) => Math.round(10 * value) / 10);
  });

/** px. How far the elements are painted from their bodies, at most, judged by their distances to points around. */
export function mostAstray(elements, bodyOf, relativeTo) {
  const points = [-500, 150, 900].flatMap((x) => [-500, 900].map((y) => ({ x, y, radius: 0 })));
  return Math.max(
    ...elements.flatMap((element) => {
      const [painted, body] = [shapeOf(element, { relativeTo }), bodyOf(element)];
      return points.map((point) => Math.abs(gap(point, painted) - gap(point, body.shape ?? body)));
    }),
  );
}

/** px. How deep the elements are painted in each other or in their container's walls, at most. */
export function deepestOverlap(elements, container) {
  const [width, height] = [container.clientWidth, container.clientHeight];
  const walls = [-1, 1].flatMap((side) => [
    { x: side * width, y: -height, width, height: 3 * height },
    { x: -width, y: side * height, width: 3 * width, height },
  ]);
  const shapes = elements.map((element) => shapeOf(element, { relativeTo: container }));
  return Math.max(...shapes.flatMap((a, index) => [...shapes.slice(0, index), ...walls].map((b) => -gap(a, b))));
}

/** Hands out frames at 60 Hz. */
export function playFor(frames, seconds) {
  for (let frame = 0; frame < 60 * seconds; frame++) frames.advance(1000 / 60);
}

import { gap } from 'circlide';

/**
 * px. How deep a corner of one of two traced shapes is in the other, at most. Between concave shapes that are wedged
 * together, `gap` gives only an upper bound.
 * @param {import('circlide').Shape[]} pair
 */
export function depthBetween(...pair) {
  if (gap(pair[0], pair[1]) >= 0) return 0;
  const depths = pair.flatMap((shape, index) =>
    /** @type {import('circlide').Polygon[]} */ ([shape].flat()).flatMap(
      ({ points, holes = [], x = 0, y = 0, angle = 0 }) => {
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
        const corners = /** @type {import('circlide').Vec[]} */ ([points, ...holes].flat());
        return corners.map(
          (at) => -gap({ x: x + at.x * cos - at.y * sin, y: y + at.x * sin + at.y * cos, radius: 0 }, pair[1 - index]),
        );
      },
    ),
  );
  return Math.max(0, ...depths);
}

/** @typedef {ReturnType<typeof import('./random.js').seeded>} Random */

/**
 * A ring of points about the origin, at even angles.
 * @param {number} count @param {(index: number, angle: number) => number} distance
 */
export function ring(count, distance, turn = 0) {
  return Array.from({ length: count }, (_, i) => {
    const angle = turn + (2 * Math.PI * i) / count;
    const length = distance(i, angle);
    return { x: length * Math.cos(angle), y: length * Math.sin(angle) };
  });
}

/**
 * The outline of a rounded box about the origin, with six edges to a corner.
 * @param {number} width @param {number} height @param {number} radius
 */
function roundedOutline(width, height, radius) {
  return [0, 1, 2, 3].flatMap((corner) =>
    Array.from({ length: 7 }, (_, i) => {
      const angle = ((corner + i / 6) * Math.PI) / 2;
      return {
        x: (corner % 3 === 0 ? 1 : -1) * (width / 2 - radius) + radius * Math.cos(angle),
        y: (corner < 2 ? 1 : -1) * (height / 2 - radius) + radius * Math.sin(angle),
      };
    }),
  );
}

/**
 * One of eight kinds of shape, 40 to 200 px across, and the same for a library that has only circles and polygons.
 * @param {Random} random @param {number} kind @param {number} x @param {number} y
 * @returns {{ shape: import('circlide').Shape, plain: { radius?: number, points?: import('circlide').Vec[], angle?: number } }}
 */
export function mixedShape(random, kind, x, y) {
  const [width, height, angle] = [random.between(80, 200), random.between(40, 70), random.between(0, Math.PI)];
  const box = { x: x - width / 2, y: y - height / 2, width, height };
  const corners = roundedOutline(width, height, 0).filter((_, i) => i % 7 === 0);
  const oval = ring(32, () => 1).map((point) => ({ x: (point.x * width) / 2, y: (point.y * height) / 2 }));
  const octagon = ring(8, () => width / 2);
  const star = ring(10, (i) => width / (i % 2 ? 4 : 2));
  const capsule = { x1: x - width / 2, y1: y, x2: x + width / 2, y2: y, radius: 20 };
  const stadium = roundedOutline(width + 40, 40, 20).filter((_, i) => i !== 0 && i !== 14);
  return [
    { shape: { x, y, radius: width / 2 }, plain: { radius: width / 2 } },
    { shape: box, plain: { points: corners } },
    { shape: { ...box, angle }, plain: { points: corners, angle } },
    { shape: { ...box, cornerRadius: 16 }, plain: { points: roundedOutline(width, height, 16) } },
    { shape: { x, y, radiusX: width / 2, radiusY: height / 2, angle }, plain: { points: oval, angle } },
    { shape: capsule, plain: { points: stadium } },
    { shape: { x, y, angle, points: octagon }, plain: { points: octagon, angle } },
    { shape: { x, y, angle, points: star }, plain: { points: star, angle } },
  ][kind % 8];
}

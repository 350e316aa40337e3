// The right triangle under the line between the centres.

import { measure, type Vec } from 'circlide';
import { drawBodies, nameCircles } from '../kit/bodies.js';
import { announceCircles, decimal, difference, equalsSign, show, unlike } from '../kit/readout.js';
import { addSnappingCircle, forgiving } from '../kit/snap.js';
import { createStage, usualArea } from '../kit/stage.js';
import { drawTriangle } from '../kit/triangle.js';
import { plus, vec } from '../kit/vector.js';

export function distance(figure: HTMLElement): void {
  const a = { x: 4, y: 4, radius: 3 };
  const b = { x: 12, y: 8, radius: 2 };

  const stage = createStage(figure, usualArea, (pen) => {
    const { dx, dy, distance, radiusSum, relation } = measure(a, b, forgiving);
    const distanceText = unlike(distance, radiusSum);
    const [across, down] = [difference(decimal(b.x), decimal(a.x)), difference(decimal(b.y), decimal(a.y))];

    drawBodies(pen, a, b, ['body faint reach', 'body faint reach']);
    const corner = drawTriangle(pen, a, b);
    // A flat triangle has no inside to keep away from, so its labels take opposite sides.
    const inside = (point: Vec, side = 1) => (dx && dy ? point : plus(a, vec(-1, 1), side));
    if (dx) pen.labelLine(a, corner, `dx = ${across}`, 'dx', inside(b));
    if (dy) pen.labelLine(corner, b, `dy = ${down}`, 'dy', inside(a));
    pen.labelLine(a, b, distanceText, 'distance', inside(corner, -1));
    nameCircles(pen, a, b);

    show(figure, { ax: a.x, ay: a.y, bx: b.x, by: b.y, dx: across, dy: down, reach: radiusSum });
    show(figure, { distance: distanceText, equals: equalsSign(distance) });
    announceCircles(figure, relation);
  });
  addSnappingCircle(stage, 'Circle a', a, b);
  addSnappingCircle(stage, 'Circle b', b, a);
}

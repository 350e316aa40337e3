// The test in plain JavaScript, with each line's value and the branch that is taken.

import { measure, relate } from 'circlide';
import { drawBodies, nameCircles } from '../kit/bodies.js';
import { annotate, lightUp } from '../kit/listing.js';
import { announceCircles, decimal, unlike } from '../kit/readout.js';
import { createStage } from '../kit/stage.js';
import { drawTriangle } from '../kit/triangle.js';
import { onGrid, vec, type Disc } from '../kit/vector.js';

export function code(figure: HTMLElement): void {
  const a = { x: 4, y: 4, radius: 3 };
  const b = { x: 10, y: 8, radius: 2 };

  const stage = createStage(figure, { x: 0, y: 0, width: 14, height: 11 }, (pen) => {
    const { dx, dy, distance, radiusSum, relation } = measure(a, b);
    drawBodies(pen, a, b);
    drawTriangle(pen, a, b);
    nameCircles(pen, a, b, [`a (${a.x}, ${a.y})`, `b (${b.x}, ${b.y})`]);

    annotate(figure, {
      'const dx': decimal(dx),
      'const dy': decimal(dy),
      'const squared': decimal(distance ** 2),
      'const distance': unlike(distance, radiusSum),
      'const reach': decimal(radiusSum),
      'distance > reach': String(relation === 'apart'),
      'distance === reach': relation === 'apart' ? '' : String(relation === 'touching'),
    });
    lightUp(figure, `'${relation}'`);
    announceCircles(figure, relation);
  });

  // Halves are exact in binary, so the listing's `===` is true whenever the circles touch.
  const addCircle = (name: string, circle: Disc, other: Disc) =>
    stage.handle({
      name,
      at: () => vec(circle.x, circle.y),
      radius: () => circle.radius,
      move(to, by) {
        const touches = by === 'pointer' && relate({ ...circle, ...onGrid(to, 1) }, other) === 'touching';
        Object.assign(circle, onGrid(to, touches ? 1 : 0.5));
      },
    });
  addCircle('Circle a', a, b);
  addCircle('Circle b', b, a);
}

// The longer of two lengths has the larger square, so comparing the squares is enough.

import { measure } from 'circlide';
import { drawBodies } from '../kit/bodies.js';
import { annotate } from '../kit/listing.js';
import { announce, comparison, decimal, show } from '../kit/readout.js';
import { createStage } from '../kit/stage.js';
import { clamp, roundTo, vec } from '../kit/vector.js';

const reasons = {
  apart: 'The distance has the larger square.',
  touching: 'The two squares are the same.',
  overlapping: 'The distance has the smaller square.',
};

export function noRoot(figure: HTMLElement): void {
  const a = { x: 0, y: 0, radius: 3 };
  const b = { x: 7, y: 0, radius: 2 };

  const stage = createStage(figure, { x: -4, y: -8.5, width: 15, height: 12 }, (pen) => {
    const { dx, dy, distance, radiusSum, relation } = measure(a, b);
    drawBodies(pen, a, b, ['body faint reach', 'body faint reach']);
    pen.shape({ x: 0, y: 0, width: distance, height: -distance }, 'tile distance');
    pen.shape({ x: 0, y: 0, width: radiusSum, height: -radiusSum }, 'outline reach');
    pen.line([a, b], 'distance');
    pen.dot(a, 'ink');
    pen.label(vec(distance, -distance), decimal(distance ** 2), 'large distance', vec(1, 0), 12);
    pen.label(vec(0, -radiusSum), decimal(radiusSum ** 2), 'large reach', vec(-1, 0), 12);

    annotate(figure, {
      'const dx': decimal(dx),
      'const dy': decimal(dy),
      'const squared': decimal(distance ** 2),
      'const reach': decimal(radiusSum),
      return: String(relation === 'overlapping'),
    });
    show(figure, { distance, reach: radiusSum, squared: distance ** 2, 'reach-squared': radiusSum ** 2 });
    show(figure, { sign: comparison[relation] });
    announce(figure, relation, reasons[relation]);
  });
  stage.handle({
    name: 'Circle b',
    at: () => vec(b.x, b.y),
    radius: () => b.radius,
    move: ({ x }) => (b.x = roundTo(x, 0.5) === a.radius + b.radius ? roundTo(x, 0.5) : clamp(roundTo(x, 0.1), 2, 8)),
  });
}

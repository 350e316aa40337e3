// A circle meets a box if the box's nearest point is within its radius.

import { gap } from 'circlide';
import { drawBodies } from '../kit/bodies.js';
import { annotate } from '../kit/listing.js';
import { announce, decimal, unlike } from '../kit/readout.js';
import { addSnappingCircle } from '../kit/snap.js';
import { createStage } from '../kit/stage.js';
import { keptIn, minus, plus, vec } from '../kit/vector.js';

const reasons = {
  apart: 'The nearest point is outside the circle.',
  touching: 'The nearest point is on the circle.',
  overlapping: 'The nearest point is inside the circle.',
};

export function nearestPoint(figure: HTMLElement): void {
  const box = { x: 3, y: 5, width: 6, height: 4 };
  const circle = { x: 11.5, y: 2.5, radius: 2 };

  const stage = createStage(figure, { x: 0, y: 0, width: 14, height: 12 }, (pen) => {
    const nearest = keptIn(circle, box);
    const distance = Math.max(0, gap({ ...circle, radius: 0 }, box));
    for (const x of [box.x, box.x + box.width]) pen.line([vec(x, -20), vec(x, 30)], 'thin dashed muted');
    for (const y of [box.y, box.y + box.height]) pen.line([vec(-20, y), vec(30, y)], 'thin dashed muted');
    const relation = drawBodies(pen, circle, box);
    pen.line([circle, nearest], 'distance');
    pen.dot(nearest, 'distance', 5.5);
    if (distance > 0) {
      pen.labelLine(circle, nearest, unlike(distance, circle.radius), 'distance', plus(circle, vec(0.01, 1)));
      pen.label(nearest, 'nearest', 'distance', minus(nearest, circle), 11);
    }

    annotate(figure, {
      'const x': decimal(nearest.x),
      'const y': decimal(nearest.y),
      'const dx': decimal(nearest.x - circle.x),
      'const dy': decimal(nearest.y - circle.y),
      'const distance': unlike(distance, circle.radius),
      'return distance': String(relation === 'overlapping'),
    });
    announce(figure, relation, reasons[relation]);
  });
  addSnappingCircle(stage, 'Circle', circle, box);
}

// The depth and the normal of an overlap, and the push that ends it.

import { contact, measure } from 'circlide';
import { drawBodies } from '../kit/bodies.js';
import { control, onClick } from '../kit/dom.js';
import { announce, decimal, difference, show, unlike } from '../kit/readout.js';
import { addSnappingCircle, forgiving } from '../kit/snap.js';
import { createStage } from '../kit/stage.js';
import { keptIn, lengthOf, minus, plus, quarterTurn } from '../kit/vector.js';

const area = { x: 0, y: 0, width: 12, height: 9 };
const reasons = {
  apart: 'There is nothing to push.',
  touching: 'The depth is 0, so the push is done.',
  overlapping: 'Each must move back by half the depth.',
};

export function pushApart(figure: HTMLElement): void {
  const a = { x: 5, y: 5, radius: 3 };
  const b = { x: 8, y: 4, radius: 2 };

  /** Where the push would leave the two circles. If that is out of reach, both come back together. */
  function pushed() {
    const { depth, normal } = contact(a, b) ?? { depth: 0, normal: { x: 0, y: 0 } };
    let places = [plus(a, normal, -depth / 2), plus(b, normal, depth / 2)];
    let isAtEdge = false;
    for (const index of [0, 1]) {
      const back = minus(keptIn(places[index], area, 0.5), places[index]);
      places = places.map((place) => plus(place, back));
      isAtEdge ||= lengthOf(back) > 0;
    }
    return { places, isAtEdge };
  }

  const stage = createStage(figure, area, (pen) => {
    const { distance, radiusSum } = measure(a, b, forgiving);
    const relation = drawBodies(pen, a, b);
    const hit = relation === 'overlapping' ? contact(a, b) : null;
    const distanceText = unlike(distance, radiusSum);
    const depth = difference(decimal(radiusSum), distanceText);
    if (hit) {
      pushed().places.forEach((place, index) => {
        const circle = [a, b][index];
        pen.shape({ ...circle, ...place }, 'ghost reach');
        pen.arrow(circle, place, 'ink');
      });
      const [from, to] = [plus(b, hit.normal, -b.radius), plus(a, hit.normal, a.radius)];
      pen.line([from, to], 'hit');
      pen.labelLine(from, to, depth, 'hit', plus(from, quarterTurn(hit.normal)));
    }

    const normal = hit ? `(${decimal(hit.normal.x)}, ${decimal(hit.normal.y)})` : 'none';
    show(figure, { reach: radiusSum, distance: distanceText, normal });
    show(figure, { depth: relation === 'apart' ? 'none' : depth });
    control(figure, 'push').setAttribute('aria-disabled', String(!hit));
    announce(figure, relation, reasons[relation] + (hit && pushed().isAtEdge ? ' The edge moves both.' : ''));
  });
  addSnappingCircle(stage, 'Circle a', a, b);
  addSnappingCircle(stage, 'Circle b', b, a);

  onClick(figure, 'push', () => {
    pushed().places.forEach((place, index) => Object.assign([a, b][index], place));
    stage.redraw();
  });
}

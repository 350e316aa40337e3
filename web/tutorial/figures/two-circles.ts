// The distance between the centres, set beside the sum of the radii.

import { measure, type Vec } from 'circlide';
import { drawBodies, nameCircles } from '../kit/bodies.js';
import { control } from '../kit/dom.js';
import { announceCircles, comparison, setBar, show, unlike } from '../kit/readout.js';
import { addSnappingCircle, forgiving, snapped } from '../kit/snap.js';
import { createStage, usualArea, type Stage } from '../kit/stage.js';
import { direction, minus, plus, quarterTurn, scaled, vec, type Disc } from '../kit/vector.js';

/** The length that fills a bar. */
const LONGEST_BAR = 11;

/** `b` follows a mouse until a click puts it down, and goes back to where it was put when the mouse leaves. */
function followMouse(stage: Stage, b: Disc, a: Disc): void {
  let resting: Vec | undefined;
  let following = true;
  const listen = (type: `pointer${'move' | 'up' | 'leave'}`, action: (event: PointerEvent) => void) =>
    stage.element.addEventListener(type, (event) => {
      action(event);
      stage.redraw();
    });
  const goTo = (event: PointerEvent) => Object.assign(b, snapped({ ...b, ...stage.pointAt(event) }, a));

  listen('pointermove', (event) => {
    if (!following || event.pointerType === 'touch' || event.buttons) return;
    resting ??= vec(b.x, b.y);
    goTo(event);
  });
  listen('pointerup', (event) => {
    if (!(event.target as Element).matches('.handle')) goTo(event);
    [resting, following] = [undefined, false];
  });
  listen('pointerleave', () => {
    Object.assign(b, resting);
    [resting, following] = [undefined, true];
  });
  stage.element.addEventListener('keydown', () => (resting = undefined));
}

export function twoCircles(figure: HTMLElement): void {
  const a = { x: 6, y: 6, radius: 3 };
  const b = { x: 12, y: 3.5, radius: 2 };

  const stage = createStage(figure, usualArea, (pen) => {
    a.radius = control(figure, 'radius-a').valueAsNumber;
    b.radius = control(figure, 'radius-b').valueAsNumber;
    const { distance, radiusSum, relation } = measure(a, b, forgiving);
    const distanceText = unlike(distance, radiusSum);

    drawBodies(pen, a, b);
    // The radii run just beside the distance, so that the eye can compare them.
    const along = direction(minus(b, a));
    const below = scaled(quarterTurn(along), along.x < 0 ? -1 : 1);
    const labelsFit = Math.abs(distance - radiusSum / 2) > pen.pixels(24);
    for (const [circle, sign] of [[a, 1] as const, [b, -1] as const]) {
      const lane = relation === 'overlapping' && circle === b ? 13 : 7;
      const start = plus(circle, below, pen.pixels(lane));
      const end = plus(start, along, sign * circle.radius);
      pen.line([start, end], 'reach');
      if (labelsFit) pen.labelLine(start, end, String(circle.radius), 'reach', circle);
    }
    pen.line([a, b], 'distance');
    pen.labelLine(a, b, distanceText, 'distance', plus(a, below));
    pen.dot(a, 'ink');
    nameCircles(pen, a, b);

    show(figure, { distance: distanceText, a: a.radius, b: b.radius, reach: radiusSum, sign: comparison[relation] });
    setBar(figure, 'distance', distance / LONGEST_BAR);
    setBar(figure, 'a', a.radius / LONGEST_BAR);
    setBar(figure, 'b', b.radius / LONGEST_BAR);
    announceCircles(figure, relation);
  });
  addSnappingCircle(stage, 'Circle b', b, a);
  followMouse(stage, b, a);
}

import { contact, relate, type Relation } from 'circlide';
import type { Drawable, Pen } from './pen.js';
import { forgiving } from './snap.js';
import { minus, vec, type Disc } from './vector.js';

const lookOf = (shape: Drawable): string => ('radius' in shape ? 'body reach' : 'body muted');

/** Draws two shapes and how they meet: the overlap painted, or the point where they touch ringed. */
export function drawBodies(pen: Pen, a: Drawable, b: Drawable, looks = [lookOf(a), lookOf(b)]): Relation {
  const relation = relate(a, b, forgiving);
  pen.shape(a, looks[0]);
  pen.shape(b, looks[1]);
  if (relation === 'overlapping') pen.overlap(a, b);
  if (relation === 'touching' && 'radius' in a) {
    const meeting = contact({ ...a, radius: a.radius + 2 * forgiving.tolerance }, b);
    if (meeting) pen.spark(meeting.point);
  }
  return relation;
}

/** Names two circles beside their centres, each on the side away from the other. */
export function nameCircles(pen: Pen, a: Disc, b: Disc, names = ['a', 'b']): void {
  const way = a.x === b.x && a.y === b.y ? vec(1, 0) : minus(b, a);
  pen.label(a, names[0], 'name', vec(-way.x, -way.y), 14);
  pen.label(b, names[1], 'name', way, 14);
}

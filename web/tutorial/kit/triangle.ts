import type { Vec } from 'circlide';
import type { Pen } from './pen.js';
import { vec } from './vector.js';

/** Draws dx, dy and the distance from `a` to `b`, and returns the corner that has the right angle. */
export function drawTriangle(pen: Pen, a: Vec, b: Vec): Vec {
  const corner = vec(b.x, a.y);
  pen.shape({ points: [a, corner, b] }, 'wash');
  pen.rightAngle(corner, a, b);
  pen.line([a, corner], 'dx');
  pen.line([corner, b], 'dy');
  pen.line([a, b], 'distance');
  return corner;
}

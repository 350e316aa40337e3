import { gap, type Vec } from 'circlide';
import type { Pen } from './pen.js';
import { decimal } from './readout.js';
import { dot, plus, quarterTurn, scaled } from './vector.js';

/** The stretch of a line that a shape covers when it is lit square on. */
export type Shadow = { start: number; end: number };

export function shadowOf(points: Vec[], axis: Vec): Shadow {
  const places = points.map((point) => dot(point, axis));
  return { start: Math.min(...places), end: Math.max(...places) };
}

/** The gap between two shadows, or minus their overlap. They go to circlide as bars too tall to part any other way. */
export function shadowGap(...shadows: Shadow[]): number {
  const [a, b] = shadows.map(({ start, end }) => ({ x: start, y: 0, width: end - start, height: 1000 }));
  return gap(a, b);
}

export function describeGap(size: number): string {
  if (Math.abs(size) < 1e-9) return 'just meet';
  return size > 0 ? `gap of ${decimal(size, size < 0.01 ? 4 : 2)}` : 'overlap';
}

/** Draws two shapes' shadows on the line along `axis` that lies `offset` to the side of (0, 0). */
export function drawShadows(pen: Pen, shapes: Vec[][], axis: Vec, offset: number, look: string): void {
  const side = quarterTurn(axis);
  const at = (place: number, lane = 0) => plus(scaled(axis, place), side, offset + pen.pixels(lane));
  const shadows = shapes.map((points) => shadowOf(points, axis));
  pen.line([at(-40), at(40)], 'thin muted');

  shadows.forEach(({ start, end }, index) => {
    const lane = index ? 4 : -4;
    for (const place of [start, end]) {
      const source = shapes[index].find((point) => dot(point, axis) === place);
      if (source) pen.line([source, at(place, lane)], `thin dashed ${look}`);
    }
    pen.line([at(start, lane), at(end, lane)], `bar ${look}`);
  });
  if (shadowGap(...shadows) > -1e-9) return;
  const shared = [Math.max(shadows[0].start, shadows[1].start), Math.min(shadows[0].end, shadows[1].end)];
  for (const lane of [-4, 4]) pen.line([at(shared[0], lane), at(shared[1], lane)], 'bar hit');
}

// A square on each side of the triangle, with its area.

import { measure, type Vec } from 'circlide';
import type { Pen } from '../kit/pen.js';
import { decimal, equalsSign, setBar, show } from '../kit/readout.js';
import { createStage } from '../kit/stage.js';
import { drawTriangle } from '../kit/triangle.js';
import { between, keptIn, lengthOf, minus, onGrid, plus, quarterTurn, vec } from '../kit/vector.js';

const area = { x: -8.25, y: -8.25, width: 16.5, height: 16.5 };
const allowed = { x: -4, y: -4, width: 8, height: 8 };
const LARGEST_AREA = 32;

/** Draws the square on one side of the triangle, ruled in whole units so that they can be counted. */
function drawSquare(pen: Pen, from: Vec, to: Vec, look: string): void {
  const side = minus(to, from);
  const out = quarterTurn(side);
  const length = lengthOf(side);
  pen.shape({ points: [from, to, plus(to, out), plus(from, out)] }, `tile ${look}`);
  for (let units = 1; units < length; units++) {
    const [onSide, onEnd] = [side, out].map((way) => plus(from, way, units / length));
    pen.line([onSide, plus(onSide, out)], `hair ${look}`);
    pen.line([onEnd, plus(onEnd, side)], `hair ${look}`);
  }
  pen.label(between(from, plus(to, out)), decimal(length ** 2), length < 2.5 ? look : `large ${look}`);
}

/** The minus sign is squared too. */
const asBase = (value: number): string => (value < 0 ? `(${decimal(value)})` : decimal(value));

export function squares(figure: HTMLElement): void {
  const a = vec(0, 0);
  let b = vec(4, 3);

  const stage = createStage(figure, area, (pen) => {
    const { dx, dy, distance } = measure({ ...a, radius: 0 }, { ...b, radius: 0 });
    const corner = vec(b.x, a.y);
    for (const [look, [from, to]] of Object.entries({ distance: [a, b], dx: [corner, a], dy: [b, corner] })) {
      // A mirrored triangle is gone round the other way, so that its squares stay outside it.
      if (dx * dy < 0) drawSquare(pen, to, from, look);
      else drawSquare(pen, from, to, look);
    }
    drawTriangle(pen, a, b);

    const areas = { 'dx-squared': dx ** 2, 'dy-squared': dy ** 2, squared: distance ** 2 };
    show(figure, { dx: asBase(dx), dy: asBase(dy), distance, equals: equalsSign(distance), ...areas });
    for (const [name, value] of Object.entries(areas)) setBar(figure, name, value / LARGEST_AREA);
  });
  stage.handle({
    name: 'Corner of the triangle',
    at: () => b,
    move(to) {
      const nearWhole = lengthOf(minus(onGrid(to, 1), to)) < 0.25;
      b = keptIn(onGrid(to, nearWhole ? 1 : 0.1), allowed);
    },
  });
}

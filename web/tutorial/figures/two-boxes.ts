// Two boxes collide only if their shadows overlap on both axes.

import { drawBodies } from '../kit/bodies.js';
import { announce, show } from '../kit/readout.js';
import { describeGap, drawShadows, shadowGap, shadowOf } from '../kit/shadows.js';
import { createStage, usualArea } from '../kit/stage.js';
import { keptIn, minus, onGrid, plus, vec, type Box } from '../kit/vector.js';

const [across, down] = [vec(1, 0), vec(0, 1)];
const cornersOf = (box: Box) => [vec(box.x, box.y + box.height), vec(box.x + box.width, box.y)];

function reasonFor(gapAcross: number, gapDown: number): string {
  if (gapAcross > 0 && gapDown > 0) return 'There is a gap in both directions.';
  if (gapAcross > 0 || gapDown > 0) return `There is a gap ${gapAcross > 0 ? 'across' : 'down'}, and one is enough.`;
  return gapAcross < 0 && gapDown < 0 ? 'Both pairs of shadows overlap.' : 'One pair of shadows only just meets.';
}

export function twoBoxes(figure: HTMLElement): void {
  const a = { x: 4, y: 4, width: 5, height: 3 };
  const b = { x: 10, y: 2, width: 4, height: 3 };
  const half = vec(b.width / 2, b.height / 2);

  const stage = createStage(figure, usualArea, (pen) => {
    const corners = [a, b].map(cornersOf);
    drawShadows(pen, corners, across, 10.25, 'dx');
    drawShadows(pen, corners, down, -0.75, 'dy');
    const relation = drawBodies(pen, a, b);

    const [gapAcross, gapDown] = [across, down].map((axis) => shadowGap(...corners.map((box) => shadowOf(box, axis))));
    show(figure, { across: describeGap(gapAcross), down: describeGap(gapDown) });
    announce(figure, relation, reasonFor(gapAcross, gapDown));
  });
  stage.handle({
    name: 'Box',
    at: () => plus(b, half),
    radius: () => half.x,
    move: (to) => Object.assign(b, keptIn(onGrid(minus(to, half), 0.25), { x: 1.5, y: 0.5, width: 10, height: 6 })),
  });
}

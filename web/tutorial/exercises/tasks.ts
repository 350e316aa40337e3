// The three exercises. What is right is always asked of circlide.

import { collides, contact, gap } from 'circlide';
import { decimal } from '../kit/readout.js';
import { between, lengthOf, minus, plus, type Disc } from '../kit/vector.js';
import { disc, exactOffset, hiddenCases, type Case, type Outcome, type Pick, type Task } from './task.js';

const yesOrNo = {
  wanted: (pair: Case): string => `Should be ${collides(...pair)}`,
  fault(pair: Case, { value, returned }: Outcome): string | undefined {
    if (value === undefined) return `You returned ${returned}, not true or false`;
    return value === collides(...pair) ? undefined : `You said ${value}`;
  },
};

function nearCircles(pick: Pick): Case {
  const [a, radius] = [disc(pick(-9, 9), pick(-9, 9), pick(0.5, 6)), pick(0.5, 6)];
  const spread = 1.1 * (a.radius + radius);
  return [a, disc(a.x + pick(-spread, spread), a.y + pick(-spread, spread), radius)];
}

function touchingCircles(pick: Pick): Case {
  const reach = 5 * pick(0.5, 2);
  const [a, [dx, dy]] = [disc(pick(-9, 9), pick(-9, 9), pick(0.5, reach - 0.5)), exactOffset(pick, reach)];
  return [a, disc(a.x + dx, a.y + dy, reach - a.radius)];
}

export const circleTask: Task = {
  ...yesOrNo,
  name: 'collides',
  parameters: ['a', 'b'],
  pictured: {
    'Far apart': [disc(1, 4, 2), disc(8, 4, 2)],
    'Side by side': [disc(2, 4, 3), disc(6, 4, 2)],
    'One above the other': [disc(4, 7, 2), disc(4, 2, 2)],
    'Just touching': [disc(2, 2, 3), disc(6, 5, 2)],
    'A near miss': [disc(7, 2, 3), disc(3, 6, 2)],
    'Small meets large': [disc(1, 5, 1), disc(5, 4, 4)],
    'One inside the other': [disc(4, 4, 4), disc(5, 5, 1)],
    'Large misses small': [disc(3, 4, 4), disc(9, 5, 1)],
  },
  hidden: () => hiddenCases(nearCircles, touchingCircles),
};

const box = { x: 2, y: 1, width: 6, height: 4 };
const anyBox = (pick: Pick) => ({ x: pick(-9, 9), y: pick(-9, 9), width: pick(1, 9), height: pick(1, 9) });

function nearBox(pick: Pick): Case {
  const [box, radius] = [anyBox(pick), pick(0.5, 5)];
  const along = (length: number): number => pick(-1.3 * radius, length + 1.3 * radius);
  return [disc(box.x + along(box.width), box.y + along(box.height), radius), box];
}

function touchingBox(pick: Pick): Case {
  const [box, radius] = [anyBox(pick), 5 * pick(0.25, 1)];
  const [dx, dy] = exactOffset(pick, radius);
  const beyond = (offset: number, length: number): number =>
    offset ? offset + (offset > 0 ? length : 0) : pick(0, length);
  return [disc(box.x + beyond(dx, box.width), box.y + beyond(dy, box.height), radius), box];
}

export const boxTask: Task = {
  ...yesOrNo,
  name: 'hitsBox',
  parameters: ['c', 'box'],
  pictured: {
    'In the left side': [disc(1, 3, 2), box],
    'Clear of the right': [disc(11, 3, 2), box],
    'Clear of the bottom': [disc(5, 8, 2), box],
    'Just touching': [disc(5, -1, 2), box],
    'Past a corner': [disc(9.5, 6.5, 2), box],
    'Wholly inside': [disc(5, 3, 1), box],
  },
  hidden: () => hiddenCases(nearBox, touchingBox),
};

/** Allows for a small margin, which games often add. A greater error always shows in two decimals. */
const isNear = (error: number): boolean => Math.abs(error) < 0.011;

export const pushTask: Task = {
  name: 'pushApart',
  parameters: ['a', 'b'],
  pictured: {
    'Side by side': [disc(2, 4, 2), disc(5, 4, 2)],
    'On a slant': [disc(6, 2, 3), disc(4, 4, 2)],
    'Far apart': [disc(1, 4, 2), disc(8, 4, 2)],
    'One inside the other': [disc(4, 4, 4), disc(4, 5, 1)],
    'Just touching': [disc(2, 2, 3), disc(6, 5, 2)],
    'On the same centre': [disc(4, 4, 3), disc(4, 4, 2)],
  },
  hidden: () => hiddenCases(nearCircles, touchingCircles),
  wanted(pair) {
    const hit = contact(...pair);
    return hit?.depth ? `Each should move by ${decimal(hit.depth / 2)}` : 'Neither should move';
  },
  fault(pair, { after }) {
    const [[a, b], [movedA, movedB]] = [pair, after] as Disc[][];
    if (!Number.isFinite(movedA.x + movedA.y + movedB.x + movedB.y)) return 'A centre is no longer a number';
    if (movedA.radius !== a.radius || movedB.radius !== b.radius) return 'A radius changed';
    const { depth, normal } = contact(a, b) ?? { depth: 0, normal: { x: 0, y: 0 } };
    const moves = [lengthOf(minus(movedA, a)), lengthOf(minus(movedB, b))];
    if (!moves.every((move) => isNear(move - depth / 2)))
      return `They moved by ${moves.map((it) => decimal(it)).join(' and ')}`;
    // From one centre, any direction will do.
    const isAlongNormal = lengthOf(minus(a, b))
      ? isNear(lengthOf(minus(movedB, plus(b, normal, depth / 2))))
      : isNear(gap(movedA, movedB) / 2);
    const isEven = isNear(lengthOf(minus(between(movedA, movedB), between(a, b))));
    return isAlongNormal && isEven ? undefined : 'They moved the wrong way';
  },
};

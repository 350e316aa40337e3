// Four copies of the triangle slide about in a frame. What they leave bare is first one square, and then two.

import type { Vec } from 'circlide';
import { control } from '../kit/dom.js';
import type { Drawable } from '../kit/pen.js';
import { announce, decimal, show } from '../kit/readout.js';
import { createStage } from '../kit/stage.js';
import { clamp, plus, roundTo, vec } from '../kit/vector.js';

/** dx + dy. */
const SIDE = 7;
const area = { x: -1.5, y: -1, width: 10, height: 8.7 };

/** Each triangle's right angle, the ends of its dx and dy sides, and where it slides in which third of the slider. */
function triangles(dx: number, dy: number) {
  return [
    { corner: vec(SIDE, SIDE), ends: [vec(dy, SIDE), vec(SIDE, dx)], slide: vec(0, 0), turn: 0 },
    { corner: vec(0, 0), ends: [vec(dx, 0), vec(0, dy)], slide: vec(dy, dx), turn: 0 },
    { corner: vec(0, SIDE), ends: [vec(0, dy), vec(dy, SIDE)], slide: vec(0, -dy), turn: 1 },
    { corner: vec(SIDE, 0), ends: [vec(SIDE, dx), vec(dx, 0)], slide: vec(-dx, 0), turn: 2 },
  ];
}

export function proof(figure: HTMLElement): void {
  let dx = 4;

  const stage = createStage(figure, area, (pen) => {
    const dy = SIDE - dx;
    const progress = control(figure, 'slide').valueAsNumber / 100;
    const bare = SIDE ** 2 - 4 * ((dx * dy) / 2);
    const drawBare = (opacity: number, square: Drawable, middle: Vec, size: number, look: string) => {
      if (opacity <= 0) return;
      for (const element of [pen.shape(square, `tile ${look}`), pen.label(middle, decimal(size), `large ${look}`)])
        element.style.opacity = String(Math.min(opacity, 1));
    };

    const tilted = { points: [vec(dx, 0), vec(SIDE, dx), vec(dy, SIDE), vec(0, dy)] };
    drawBare(1 - 6 * progress, tilted, vec(SIDE / 2, SIDE / 2), bare, 'distance');
    for (const [x, y, side, look] of [[dy, 0, dx, 'dx'] as const, [0, dx, dy, 'dy'] as const])
      drawBare(6 * progress - 5, { x, y, width: side, height: side }, vec(x + side / 2, y + side / 2), side ** 2, look);

    triangles(dx, dy).forEach(({ corner, ends, slide, turn }, index) => {
      const points = [corner, ...ends].map((point) => plus(point, slide, clamp(3 * progress - turn, 0, 1)));
      pen.shape({ points }, 'card');
      pen.line([points[0], points[1]], 'dx');
      pen.line([points[0], points[2]], 'dy');
      pen.line([points[1], points[2]], 'distance');
      // The two that start along the top carry the labels.
      if (index === 1) pen.labelLine(points[0], points[1], `dx = ${decimal(dx)}`, 'dx', points[2]);
      if (index === 3) pen.labelLine(points[0], points[2], `dy = ${decimal(dy)}`, 'dy', points[1]);
    });
    pen.shape({ x: -0.1, y: -0.1, width: SIDE + 0.2, height: SIDE + 0.2 }, 'frame');

    show(figure, { frame: SIDE ** 2, triangles: 2 * dx * dy, bare });
    if (progress === 0) announce(figure, 'apart', `It is distance², ${decimal(bare)}.`, 'One square');
    else if (progress < 1) announce(figure, 'apart', 'The bare part changes shape, but not size.', 'Sliding');
    else announce(figure, 'touching', `They are dx² + dy², ${decimal(dx ** 2)} + ${decimal(dy ** 2)}.`, 'Two squares');
  });
  // The knob is where the top of the frame is divided, which is first after dx and at the end after dy.
  const divided = (length: number) => (control(figure, 'slide').valueAsNumber < 50 ? length : SIDE - length);
  stage.handle({
    name: 'Shape of the triangles',
    at: () => vec(divided(dx), 0),
    move: (to) => (dx = clamp(roundTo(divided(to.x), 0.1), 1.5, SIDE - 1.5)),
  });
}

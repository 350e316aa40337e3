// Four copies of the triangle slide about in a frame. What they leave bare is first one square, and then two.

import { control } from '../kit/dom.js';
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
    const fade = (opacity: number, ...elements: SVGElement[]) =>
      elements.forEach((element) => (element.style.opacity = String(clamp(opacity, 0, 1))));

    const tilted = { points: [vec(dx, 0), vec(SIDE, dx), vec(dy, SIDE), vec(0, dy)] };
    const middle = vec(SIDE / 2, SIDE / 2);
    fade(1 - 6 * progress, pen.shape(tilted, 'tile distance'), pen.label(middle, decimal(bare), 'large distance'));
    for (const [x, y, side, look] of [[dy, 0, dx, 'dx'] as const, [0, dx, dy, 'dy'] as const]) {
      const tile = pen.shape({ x, y, width: side, height: side }, `tile ${look}`);
      fade(6 * progress - 5, tile, pen.label(vec(x + side / 2, y + side / 2), decimal(side ** 2), `large ${look}`));
    }

    for (const { corner, ends, slide, turn } of triangles(dx, dy)) {
      const points = [corner, ...ends].map((point) => plus(point, slide, clamp(3 * progress - turn, 0, 1)));
      pen.shape({ points }, 'card');
      pen.line([points[0], points[1]], 'dx');
      pen.line([points[0], points[2]], 'dy');
      pen.line([points[1], points[2]], 'distance');
    }
    pen.shape({ x: -0.1, y: -0.1, width: SIDE + 0.2, height: SIDE + 0.2 }, 'frame');
    pen.label(vec(dx / 2, -0.1), `dx = ${decimal(dx)}`, 'dx', vec(0, -1));
    pen.label(vec(dx + dy / 2, -0.1), `dy = ${decimal(dy)}`, 'dy', vec(0, -1));

    show(figure, { frame: SIDE ** 2, triangles: 2 * dx * dy, bare });
    if (progress === 0) announce(figure, 'apart', `It is distance², ${decimal(bare)}.`, 'One square');
    else if (progress < 1) announce(figure, 'apart', 'The bare part changes shape, but not size.', 'Sliding');
    else announce(figure, 'touching', `They are dx² + dy², ${decimal(dx ** 2)} + ${decimal(dy ** 2)}.`, 'Two squares');
  });
  stage.handle({
    name: 'Shape of the triangles',
    at: () => vec(dx, 0),
    move: (to) => (dx = clamp(roundTo(to.x, 0.1), 1.5, SIDE - 1.5)),
  });
}

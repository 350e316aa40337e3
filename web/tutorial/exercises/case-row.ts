// One case of an exercise, as a picture with its result.

import { drawBodies } from '../kit/bodies.js';
import { create, setText } from '../kit/dom.js';
import { Pen, svgElement } from '../kit/pen.js';
import { decimal } from '../kit/readout.js';
import { between, plus, vec } from '../kit/vector.js';
import type { Case, Task } from './task.js';

const SIZE = { width: 72, height: 60 };

function pictureOf(pair: Case): SVGElement {
  const corners = pair.flatMap((shape) =>
    'radius' in shape
      ? [-1, 1].map((side) => plus(shape, vec(side, side), shape.radius))
      : [shape, plus(shape, vec(shape.width, shape.height))],
  );
  const [low, high] = [Math.min, Math.max].map((most) =>
    vec(most(...corners.map(({ x }) => x)), most(...corners.map(({ y }) => y))),
  );
  const unit = Math.min(6, (SIZE.width - 4) / (high.x - low.x), (SIZE.height - 4) / (high.y - low.y));
  const origin = plus(vec(SIZE.width / 2, SIZE.height / 2), between(low, high), -unit);
  const picture = svgElement('svg', { ...SIZE, 'aria-hidden': 'true' });
  drawBodies(new Pen(picture, { ...SIZE, unit, origin }), ...pair);
  return picture;
}

export function addCaseRow(list: Element, task: Task, name: string, pair: Case) {
  const item = list.appendChild(create('li'));
  const result = create('span', 'result');
  item.append(pictureOf(pair), create('b', '', name), create('span', '', task.wanted(pair)), result);
  return {
    mark(state: 'waiting' | 'right' | 'wrong', text: string): void {
      item.dataset.state = state;
      setText(result, text);
    },
    showNumbers(): void {
      item.classList.add('found');
      pair.forEach((shape, index) => {
        const fields = Object.entries(shape).map(([key, value]) => `${key}: ${decimal(value).replace('−', '-')}`);
        item.append(create('code', '', `${task.parameters[index]} = { ${fields.join(', ')} }`));
      });
    },
  };
}

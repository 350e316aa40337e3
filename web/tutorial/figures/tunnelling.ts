// A circle that is tested only once a frame can step over a thin wall.

import { collides, sweep } from 'circlide';
import { control } from '../kit/dom.js';
import { announce, show } from '../kit/readout.js';
import { slimmed } from '../kit/snap.js';
import { createStage } from '../kit/stage.js';
import { clamp, roundTo, vec } from '../kit/vector.js';

const area = { x: 0, y: 0, width: 16, height: 7 };
const wall = { x: 9, y: 0.75, width: 0.25, height: 5.5 };
const start = { x: 1, y: 3.5, radius: 0.6 };

export function tunnelling(figure: HTMLElement): void {
  const slider = control(figure, 'speed');

  const stage = createStage(figure, area, (pen) => {
    const speed = slider.valueAsNumber;
    const frames = [start];
    let last = start;
    while (!collides(slimmed(last), wall) && last.x + speed < area.width) {
      frames.push((last = { ...start, x: start.x + frames.length * speed }));
    }
    const caught = collides(slimmed(last), wall);

    pen.shape(wall, 'body muted');
    frames.forEach((circle, index) => {
      pen.shape(circle, caught && circle === last ? 'body hit' : 'body reach');
      if (speed >= 1 || index % 2 === 0)
        pen.label(vec(circle.x, circle.y + 0.7), String(index + 1), 'small muted', vec(0, 1));
      const [from, to] = [circle.x + 0.8, circle.x + speed - 0.8].map((x) => vec(x, circle.y));
      if (circle !== last && speed > 2) pen.arrow(from, to, 'thin muted');
    });

    show(figure, { speed });
    const before = frames.findIndex((circle) => sweep(slimmed(circle), vec(speed, 0), wall)) + 1;
    if (caught) announce(figure, 'touching', `Frame ${frames.length} lands on the wall.`, 'Caught');
    else announce(figure, 'overlapping', `It crossed the wall after frame ${before}, and no test saw it.`, 'Missed');
  });
  stage.handle({
    name: 'Circle in frame 2',
    at: () => vec(start.x + slider.valueAsNumber, start.y),
    step: 0.1,
    move: ({ x }) => (slider.valueAsNumber = clamp(roundTo(x - start.x, 0.1), Number(slider.min), Number(slider.max))),
  });
}

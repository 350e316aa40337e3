// Testing the whole path of a frame finds the first contact, at any speed.

import { collides, sweep } from 'circlide';
import { announce, show } from '../kit/readout.js';
import { slimmed } from '../kit/snap.js';
import { createStage, usualArea } from '../kit/stage.js';
import { minus, onGrid, plus, vec } from '../kit/vector.js';

const wall = { x: 9, y: 2.5, width: 0.25, height: 6 };

export function sweepFigure(figure: HTMLElement): void {
  const start = { x: 2, y: 7, radius: 1 };
  const end = { x: 14, y: 4, radius: 1 };

  const stage = createStage(figure, usualArea, (pen) => {
    const motion = minus(end, start);
    const startsInside = collides(slimmed(start), wall);
    const hit = startsInside ? null : sweep(slimmed(start), motion, wall);
    const stop = { ...start, ...plus(start, motion, hit?.fraction ?? 1) };

    pen.line([start, end], 'swath reach').style.strokeWidth = `${(2 * start.radius) / pen.pixels(1)}px`;
    pen.shape(wall, 'body muted');
    pen.shape(start, startsInside ? 'body hit' : 'body reach');
    pen.shape(end, hit ? 'ghost reach' : 'body reach');
    pen.line([stop, end], 'thin dashed muted');
    pen.arrow(start, stop, 'ink');
    if (hit) {
      pen.shape(stop, 'body hit');
      pen.spark(hit.point);
    }
    pen.label(vec(start.x, start.y + 1), 'this frame', 'small muted', vec(0, 1));
    pen.label(vec(end.x, end.y + 1), 'next frame', 'small muted', vec(0, 1));

    show(figure, { ends: String(startsInside || collides(slimmed(end), wall)), fraction: hit?.fraction ?? 'none' });
    if (startsInside)
      announce(figure, 'overlapping', 'It starts in the wall. Push it out before a sweep.', 'Colliding');
    else if (hit)
      announce(figure, 'touching', `It meets the wall ${Math.round(100 * hit.fraction)}% of the way along.`, 'Caught');
    else announce(figure, 'apart', 'It runs into nothing on the way.', 'Clear');
  });
  for (const [name, circle] of Object.entries({ Start: start, End: end })) {
    stage.handle({
      name,
      at: () => vec(circle.x, circle.y),
      radius: () => circle.radius,
      move: (to) => Object.assign(circle, onGrid(to, 0.1)),
    });
  }
}

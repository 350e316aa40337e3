// One ball strikes another. A World plays the shot once, and the figure shows the paths and replays them.

import { World, type Vec } from 'circlide';
import { control } from '../kit/dom.js';
import { whilePlaying } from '../kit/motion.js';
import { announce, decimal, show } from '../kit/readout.js';
import { createStage, usualArea } from '../kit/stage.js';
import { between, direction, keptIn, lengthOf, minus, onGrid, plus, scaled, vec } from '../kit/vector.js';

/** A World is tuned for pixels, so the figure's units are scaled up for it. */
const PIXELS = 40;
const RADIUS = 1;
const SPEED = 5;
const STEP = 1 / 60;
const STEPS = 170;
/** How long an arrow is for each unit of speed. */
const ARROW = 0.6;
const start = vec(2, 5.5);

function playShot(target: Vec, restitution: number) {
  const world = new World({ restitution });
  const balls = [start, target].map((at) => world.add({ ...scaled(at, PIXELS), radius: RADIUS * PIXELS }));
  balls[0].vx = SPEED * PIXELS;
  const places = () => balls.map((ball) => scaled(ball, 1 / PIXELS));
  let hit: { point: Vec; normal: Vec } | undefined;
  world.on('enter', (a, _, { point, normal }) => {
    hit ??= { point: scaled(point, 1 / PIXELS), normal: scaled(normal, a === balls[0] ? 1 : -1) };
  });
  const frames = [places()];
  while (frames.length < STEPS) {
    world.step(STEP);
    frames.push(places());
  }
  const velocities = balls.map(({ vx, vy }) => vec(vx / PIXELS, vy / PIXELS));
  world.dispose();
  return { frames, hit, velocities };
}

export function bounce(figure: HTMLElement): void {
  const slider = control(figure, 'restitution');
  let target = vec(9, 6.5);
  let shot = playShot(target, slider.valueAsNumber);
  let time = 0;

  function replay(): void {
    shot = playShot(target, slider.valueAsNumber);
    time = 0;
  }
  slider.addEventListener('input', replay);

  const stage = createStage(figure, usualArea, (pen) => {
    const { frames, hit, velocities } = shot;
    for (const ball of [0, 1])
      pen.line(
        frames.map((places) => places[ball]),
        'thin dashed muted',
      );
    const atImpact = hit ? [plus(target, hit.normal, -2 * RADIUS), target] : [];
    for (const place of [...atImpact.slice(0, 1), target]) pen.shape({ ...place, radius: RADIUS }, 'ghost reach');

    const frame = Math.min(time / STEP, STEPS - 1);
    for (const ball of [0, 1]) {
      const place = between(frames[Math.floor(frame)][ball], frames[Math.ceil(frame)][ball], frame % 1);
      pen.shape({ ...place, radius: RADIUS }, 'body reach');
    }
    pen.arrow(start, plus(start, vec(SPEED, 0), ARROW), 'ink');
    pen.label(plus(start, vec(SPEED, 0), ARROW * 0.65), String(SPEED), 'ink', vec(0, -1));
    if (hit) {
      pen.line([plus(hit.point, hit.normal, -3.5), plus(hit.point, hit.normal, 1)], 'thin muted');
      pen.label(plus(hit.point, hit.normal, -3.5), 'normal', 'small muted', scaled(hit.normal, -1));
      atImpact.forEach((place, ball) => {
        if (lengthOf(velocities[ball]) < 0.05) return;
        const tip = plus(place, velocities[ball], ARROW);
        pen.arrow(place, tip, 'ink');
        pen.label(tip, decimal(lengthOf(velocities[ball]), 1), 'ink', direction(velocities[ball]));
      });
    }

    const [first, second] = velocities.map((velocity) => decimal(lengthOf(velocity), 1));
    show(figure, { first, second, restitution: slider.valueAsNumber });
    if (!hit) announce(figure, 'apart', 'The first ball goes by.', 'A miss');
    else if (second === '0') announce(figure, 'touching', 'None of the speed is along the normal.', 'A graze');
    else if (minus(target, start).y === 0)
      announce(figure, 'touching', 'All of the speed is along the normal.', 'Head on');
    else announce(figure, 'touching', 'The struck ball leaves along the normal.', 'A glancing hit');
  });
  stage.handle({
    name: 'Resting ball',
    at: () => target,
    radius: () => RADIUS,
    move(to) {
      target = keptIn(onGrid(to, Math.abs(to.y - start.y) < 0.2 ? 0.5 : 0.1), { x: 7, y: 2.5, width: 5, height: 6 });
      replay();
    },
  });
  whilePlaying(figure, (seconds) => {
    time = (time + seconds) % (STEPS * STEP + 0.5);
    stage.redraw();
  });
}

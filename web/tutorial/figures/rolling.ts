// Two balls race down a slope, one on ice and one with friction. A World runs the race, and the figure replays it.

import { World } from 'circlide';
import { control } from '../kit/dom.js';
import { whilePlaying } from '../kit/motion.js';
import { announce, decimal, show } from '../kit/readout.js';
import { createStage, usualArea } from '../kit/stage.js';
import { plus, polar, quarterTurn, vec } from '../kit/vector.js';

/** A World is tuned for pixels, so the figure's units are scaled up for it. */
const PIXELS = 40;
const RADIUS = 1;
const GRAVITY = 10;
/** A disc rolls if the friction is a third of the slope's tangent, which here is 0.1. */
const SLOPE = Math.atan(0.3);
const STEP = 1 / 60;
const STEPS = 175;
const downhill = polar(SLOPE);
const upward = quarterTurn(polar(SLOPE, -1));

/** How far the ball has gone and turned at each step, and its speeds at the end. Gravity is tilted, not the floor. */
function runDown(friction: number) {
  const gravity = vec(Math.sin(SLOPE) * GRAVITY * PIXELS, Math.cos(SLOPE) * GRAVITY * PIXELS);
  const bounds = { x: -1000, y: -1000, width: 4000, height: 1000 + RADIUS * PIXELS };
  const world = new World({ gravity, bounds, spin: true, friction, rollingFriction: 0 });
  const ball = world.add({ x: 0, y: 0, radius: RADIUS * PIXELS });
  const frames = Array.from({ length: STEPS }, () => {
    world.step(STEP);
    return { along: ball.x / PIXELS, angle: ball.angle };
  });
  const [speed, rim] = [ball.vx / PIXELS, ball.angularVelocity * RADIUS];
  world.dispose();
  return { frames, speed, rim };
}

export function rolling(figure: HTMLElement): void {
  const slider = control(figure, 'friction');
  const onIce = runDown(0);
  let withFriction = runDown(slider.valueAsNumber);
  // A still picture shows the finish.
  let time = STEPS * STEP;
  slider.addEventListener('input', () => (withFriction = runDown(slider.valueAsNumber)));

  const stage = createStage(figure, usualArea, (pen) => {
    [onIce, withFriction].forEach(({ frames }, lane) => {
      const top = vec(1.5, 2.6 + 3.8 * lane);
      const { along, angle } = frames[Math.min(Math.round(time / STEP), STEPS - 1)];
      const centre = plus(plus(top, downhill, along), upward, RADIUS);
      pen.line([plus(top, downhill, -2), plus(top, downhill, 16)], lane ? 'muted' : 'thin distance');
      pen.label(plus(top, downhill, 1), lane ? 'with friction' : 'on ice', 'small muted', vec(-0.3, 1));
      pen.shape({ ...centre, radius: RADIUS }, 'body reach');
      pen.line([centre, plus(centre, polar(angle - Math.PI / 2, RADIUS))], 'ink');
    });

    const { speed, rim } = withFriction;
    show(figure, { friction: slider.valueAsNumber, ice: decimal(onIce.speed, 1) });
    show(figure, { speed: decimal(speed, 1), rim: decimal(rim, 1) });
    if (rim < 0.01) announce(figure, 'apart', 'Nothing turns it, so the race is a tie.', 'It slides');
    else if (speed - rim > 0.05) announce(figure, 'apart', 'It turns, but its rim cannot keep up.', 'It skids');
    else announce(figure, 'touching', 'A third of the fall goes into turning.', 'It rolls');
  });
  whilePlaying(figure, (seconds) => {
    time = (time + seconds) % (STEPS * STEP + 1);
    stage.redraw();
  });
}

// Two convex polygons are apart if their shadows have a gap along any one of their edges' normals.

import { contact, gap, type Vec } from 'circlide';
import { drawBodies } from '../kit/bodies.js';
import { control, create, find, setText } from '../kit/dom.js';
import { announce, show } from '../kit/readout.js';
import { describeGap, drawShadows, shadowGap, shadowOf } from '../kit/shadows.js';
import { createStage } from '../kit/stage.js';
import { between, direction, keptIn, minus, plus, polar, quarterTurn, scaled, vec } from '../kit/vector.js';

const fixed = [vec(-3.9, -0.4), vec(-1.2, -2.4), vec(0.4, 0.7), vec(-3, 1.9)];
const allowed = { x: -4, y: -2.5, width: 8, height: 5 };
/** How far the line of shadows is from the middle, and how near a drag must come to touching to snap. */
const WALL_DISTANCE = 4.8;
const PULL = 0.2;

/** Each edge, with the direction square to it and the gap between the shadows in that direction. */
function trialsOf(polygons: Vec[][]) {
  const edges = polygons.flatMap((points) => points.map((from, i) => [from, points[(i + 1) % points.length]]));
  return edges.map(([from, to]) => {
    const normal = quarterTurn(direction(minus(from, to)));
    const axis = scaled(normal, normal.x < 0 ? -1 : 1);
    return { from, to, normal, axis, gap: shadowGap(...polygons.map((points) => shadowOf(points, axis))) };
  });
}

export function separatingAxes(figure: HTMLElement): void {
  let centre = vec(2.5, -1);
  let chosen: number | undefined;
  const degrees = () => control(figure, 'turn').valueAsNumber;
  const triangleAt = (at: Vec) =>
    [0, 120, 240].map((turn) => plus(at, polar(((degrees() + turn) * Math.PI) / 180, 1.9)));

  const buttons = trialsOf([fixed, triangleAt(centre)]).map((_, index) => {
    const button = find(figure, '.edges').appendChild(create('button'));
    button.append(create('b', '', `Edge ${index + 1}`), ' ', create('span'));
    button.addEventListener('click', () => {
      chosen = chosen === index ? undefined : index;
      stage.redraw();
    });
    return button;
  });

  const stage = createStage(figure, { x: -7, y: -4.5, width: 14, height: 11.5 }, (pen) => {
    const polygons = [fixed, triangleAt(centre)];
    const trials = trialsOf(polygons);
    const best = trials.reduce((best, trial, index) => (trial.gap > trials[best].gap ? index : best), 0);
    const shown = trials[chosen ?? best];

    drawShadows(pen, polygons, shown.axis, WALL_DISTANCE, 'distance');
    const relation = drawBodies(pen, { points: polygons[0] }, { points: polygons[1] });
    pen.line([shown.from, shown.to], 'distance');
    trials.forEach((trial, index) => {
      const look = trial === shown ? 'distance' : 'small muted';
      pen.label(between(trial.from, trial.to), String(index + 1), look, trial.normal, 3);
      setText(find(buttons[index], 'span'), describeGap(trial.gap));
      buttons[index].setAttribute('aria-pressed', String(trial === shown));
      buttons[index].classList.toggle('parted', trial.gap > 1e-9);
    });

    const reasons = {
      apart: `The shadows have a gap for edge ${best + 1}.`,
      touching: `The shadows just meet for edge ${best + 1}.`,
      overlapping: 'The shadows overlap for every edge.',
    };
    show(figure, { turn: `${degrees()}°` });
    announce(figure, relation, reasons[relation]);
  });

  /** Slides a triangle that has only just gone in, or nearly has, to where it touches. */
  function snap(to: Vec): Vec {
    const shapes = [{ points: fixed }, { points: triangleAt(to) }] as const;
    const distance = gap(...shapes);
    if (Math.abs(distance) > PULL) return to;
    const towards = direction(minus(vec(-1.7, 0), to));
    const normal = contact(shapes[0], { points: triangleAt(plus(to, towards, Math.max(0, 2 * distance))) })?.normal;
    return normal ? plus(to, normal, -distance) : to;
  }

  stage.handle({
    name: 'Triangle',
    at: () => centre,
    radius: () => 1.5,
    move(to, by) {
      centre = by === 'key' ? keptIn(to, allowed) : snap(keptIn(to, allowed));
      chosen = undefined;
    },
  });
}

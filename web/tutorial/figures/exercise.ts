// The reader mends a test, and each edit is checked against what circlide says of the same circles.

import { collides } from 'circlide';
import { drawBodies } from '../kit/bodies.js';
import { control, create, find, onClick, setText } from '../kit/dom.js';
import { watchVisibility } from '../kit/motion.js';
import { Pen, svgElement } from '../kit/pen.js';
import { announce } from '../kit/readout.js';
import { plus, vec, type Disc } from '../kit/vector.js';
import type { Job, Report } from '../workers/exercise.js';

/** Milliseconds that the reader's code may run, and that typing must rest before it is run. */
const TIME_LIMIT = 2000;
const TYPING_PAUSE = 700;
const TICK = 200;

const disc = (x: number, y: number, radius: number): Disc => ({ x, y, radius });
const cases: Record<string, [Disc, Disc]> = {
  'Far apart': [disc(1, 4, 2), disc(8, 4, 2)],
  'Side by side': [disc(2, 4, 3), disc(6, 4, 2)],
  'One above the other': [disc(4, 7, 2), disc(4, 2, 2)],
  'Just touching': [disc(2, 2, 3), disc(6, 5, 2)],
  'A near miss': [disc(7, 2, 3), disc(3, 6, 2)],
  'Small meets large': [disc(1, 5, 1), disc(5, 4, 4)],
  'One inside the other': [disc(4, 4, 4), disc(5, 5, 1)],
  'Large misses small': [disc(3, 4, 4), disc(9, 5, 1)],
};

function addCase(list: Element, name: string, [a, b]: [Disc, Disc]) {
  const expected = collides(a, b);
  const picture = svgElement('svg', { width: 72, height: 60, 'aria-hidden': 'true' });
  const middle = (axis: 'x' | 'y') =>
    (Math.min(a[axis] - a.radius, b[axis] - b.radius) + Math.max(a[axis] + a.radius, b[axis] + b.radius)) / 2;
  const origin = plus(vec(36, 30), vec(middle('x'), middle('y')), -6);
  drawBodies(new Pen(picture, { unit: 6, origin, width: 72, height: 60 }), a, b);

  const item = list.appendChild(create('li'));
  const result = create('span', 'result');
  item.append(picture, create('b', '', name), create('span', '', `Should be ${expected}`), result);
  const mark = (state: 'waiting' | 'right' | 'wrong', text: string) => {
    item.dataset.state = state;
    setText(result, text);
  };
  return { expected, mark };
}

export function exercise(figure: HTMLElement): void {
  const editor = control<HTMLTextAreaElement>(figure, 'source');
  const rows = Object.entries(cases).map(([name, pair]) => addCase(find(figure, '.cases'), name, pair));
  let stop: (() => void) | undefined;
  let typingTimer = 0;

  function check(): void {
    clearTimeout(typingTimer);
    stop?.();
    for (const row of rows) row.mark('waiting', 'Not run');
    announce(figure, 'apart', 'Running your code.', 'Checking');
    const worker = new Worker(new URL('workers/exercise.js', import.meta.url), { type: 'module' });
    const { port1: reports, port2 } = new MessageChannel();
    let [answered, right, limitTimer, waited] = [0, 0, 0, 0];

    stop = () => {
      clearInterval(limitTimer);
      reports.onmessage = null;
      reports.close();
      worker.terminate();
    };
    const finish = (title: string, reason: string, solved = false) => {
      stop?.();
      announce(figure, solved ? 'touching' : 'overlapping', reason, title);
    };
    // Counted in ticks, so that a stall of the page itself is not blamed on the reader.
    const wait = () => {
      if ((waited += TICK) < TIME_LIMIT) return;
      rows[answered].mark('wrong', 'No answer');
      finish('Stopped', `Your code was still running after ${TIME_LIMIT / 1000} seconds. Look for an endless loop.`);
    };

    worker.onerror = (event) => {
      event.preventDefault();
      if (!limitTimer) finish('Cannot run', 'The checker did not load. Try again.');
    };
    reports.onmessage = ({ data: report }: MessageEvent<Report>) => {
      if (report.type === 'started') return void (limitTimer = setInterval(wait, TICK));
      if (report.type === 'broken') return finish('Cannot run', report.message);
      const row = rows[answered++];
      const isRight = report.value === row.expected;
      row.mark(isRight ? 'right' : 'wrong', isRight ? 'Right' : report.text);
      right += Number(isRight);
      if (answered < rows.length) return;
      const solved = right === rows.length;
      const reason = solved
        ? 'Your test agrees with circlide on every case.'
        : 'The cases marked with a cross show what is missing.';
      finish(`${right} of ${rows.length} right`, reason, solved);
    };
    worker.postMessage({ source: editor.value, cases: Object.values(cases) } satisfies Job, [port2]);
  }

  function load(source: string): void {
    editor.value = source;
    check();
  }

  editor.addEventListener('input', () => {
    clearTimeout(typingTimer);
    typingTimer = setTimeout(check, TYPING_PAUSE);
  });
  onClick(figure, 'check', check);
  onClick(figure, 'reset', () => load(editor.defaultValue));
  onClick(figure, 'solve', () =>
    load(find<HTMLTemplateElement>(figure, 'template').content.textContent.trim().replace('export ', '')),
  );
  watchVisibility(figure, (visible) => visible && !stop && check());
}

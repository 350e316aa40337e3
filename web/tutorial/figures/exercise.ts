// The reader mends a function. Each edit is checked on the pictured cases, and then on hundreds that are not shown.

import { addCaseRow } from '../exercises/case-row.js';
import { keepDrafts } from '../exercises/drafts.js';
import type { Task } from '../exercises/task.js';
import { control, find, onClick } from '../kit/dom.js';
import { watchVisibility } from '../kit/motion.js';
import { announce } from '../kit/readout.js';
import type { Job, Report } from '../workers/exercise.js';

/** Milliseconds that the reader's code may run, and that typing must rest before it is run. */
const TIME_LIMIT = 2000;
const TYPING_PAUSE = 700;
const TICK = 200;

/** Runs a job in a worker of its own, and returns the way to end it. */
function startJob(job: Job, listener: (report: Report | { type: 'stuck' }) => void): () => void {
  const worker = new Worker(new URL('workers/exercise.js', import.meta.url), { type: 'module' });
  const { port1: reports, port2 } = new MessageChannel();
  let [timer, waited] = [0, 0];
  worker.onerror = (event) => {
    event.preventDefault();
    if (!timer) listener({ type: 'broken', message: 'The checker did not load. Try again.' });
  };
  reports.onmessage = ({ data: report }: MessageEvent<Report>) => {
    // Counted in ticks, so that a stall of the page itself is not blamed on the reader.
    timer ||= setInterval(() => (waited += TICK) >= TIME_LIMIT && listener({ type: 'stuck' }), TICK);
    listener(report);
  };
  worker.postMessage(job, [port2]);
  return () => {
    clearInterval(timer);
    worker.onerror = reports.onmessage = null;
    reports.close();
    worker.terminate();
  };
}

export const exercise = (task: Task) => (figure: HTMLElement) => {
  const editor = control<HTMLTextAreaElement>(figure, 'source');
  const list = find(figure, '.cases');
  const rows = Object.entries(task.pictured).map(([name, pair]) => addCaseRow(list, task, name, pair));
  let stop: (() => void) | undefined;
  let typingTimer = 0;

  function finish(title: string, reason: string, solved = false): void {
    stop?.();
    announce(figure, solved ? 'touching' : 'overlapping', reason, title);
  }

  function check(): void {
    clearTimeout(typingTimer);
    stop?.();
    list.querySelector('.found')?.remove();
    for (const row of rows) row.mark('waiting', 'Not run');
    announce(figure, 'apart', 'Running your code.', 'Checking');
    const cases = [...Object.values(task.pictured), ...task.hidden()];
    let [index, right] = [0, 0];

    function markWrong(fault: string): void {
      const row = rows[index] ?? addCaseRow(list, task, 'A hidden case', cases[index]);
      if (index >= rows.length) row.showNumbers();
      row.mark('wrong', fault);
    }

    function judge(fault: string | undefined): void {
      if (fault) markWrong(fault);
      else rows[index]?.mark('right', 'Right');
      right += Number(!fault);
      const score = `${Math.min(right, rows.length)} of ${rows.length} right`;
      if (++index > rows.length && fault)
        finish('Not yet', 'The pictured cases pass, but here is another that does not.');
      else if (index === rows.length && right < index)
        finish(score, 'The cases marked with a cross show what is missing.');
      else if (index === cases.length)
        finish(score, `Your code agrees with circlide on these, and on ${index - rows.length} more.`, true);
    }

    stop = startJob({ source: editor.value, name: task.name, parameters: task.parameters, cases }, (report) => {
      if (report.type === 'ran') {
        const fault = task.fault(cases[index], report);
        judge(fault && report.hint ? `${fault}. ${report.hint}` : fault);
      }
      if (report.type === 'threw') judge(report.message);
      if (report.type === 'broken') finish('Cannot run', report.message);
      if (report.type !== 'stuck') return;
      markWrong('No answer');
      finish('Stopped', `Your code was still running after ${TIME_LIMIT / 1000} seconds. Look for an endless loop.`);
    });
  }

  const answer = find<HTMLTemplateElement>(figure, 'template').content.textContent.trim().replace('export ', '');
  keepDrafts(figure, answer, check);
  editor.addEventListener('input', () => {
    clearTimeout(typingTimer);
    typingTimer = setTimeout(check, TYPING_PAUSE);
  });
  onClick(figure, 'check', check);
  watchVisibility(figure, (visible) => visible && !stop && check());
};

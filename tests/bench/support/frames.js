import { time } from './timing.js';

export function addCanvas() {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style.cssText = 'position: fixed; inset: 0; width: 100%; height: 100%; pointer-events: none';
  return canvas;
}

/**
 * Runs animations on one page, in turns of ten frames, and returns the time in the callbacks of each, by frame. They
 * are told that frames come at 60 Hz, however slowly the machine paints, so every run simulates the same thing.
 * @param {number} frames @param {(() => () => void)[]} starts Each starts an animation, and returns the way to stop it.
 */
export async function scriptTimes(frames, starts) {
  const request = window.requestAnimationFrame;
  const runs = starts.map((start) => {
    /** @type {FrameRequestCallback[]} */
    const waiting = [];
    const takeOver = () => (window.requestAnimationFrame = (callback) => waiting.push(callback));
    takeOver();
    return { waiting, takeOver, stop: start(), times: /** @type {number[]} */ ([]) };
  });
  for (let end = 10; end < frames + 10; end += 10) {
    for (const { waiting, takeOver, times } of runs) {
      takeOver();
      while (times.length < Math.min(end, frames)) {
        const run = () => waiting.splice(0).forEach((callback) => callback((times.length * 1000) / 60));
        times.push(await new Promise((resolve) => request(() => resolve(time(run)))));
      }
    }
  }
  window.requestAnimationFrame = request;
  for (const { stop } of runs) stop();
  return runs.map(({ times }) => times);
}

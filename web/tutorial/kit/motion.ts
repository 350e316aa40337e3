// When things may move: not off screen, not once paused, and not unasked for a reader who prefers reduced motion.

import { control, setText } from './dom.js';

const prefersStill = matchMedia('(prefers-reduced-motion: reduce)');

/** A slow frame is played as a shorter one, in seconds. */
const LONGEST_FRAME = 0.05;

export function watchVisibility(element: Element, listener: (visible: boolean) => void): void {
  new IntersectionObserver((entries) => listener(entries[entries.length - 1].isIntersecting)).observe(element);
}

/** Runs a figure's Play and Pause button, and tells `listener` its state at once and on each change. */
export function playButton(figure: Element, listener: (playing: boolean) => void): void {
  const button = control(figure, 'play');
  let playing = false;
  const set = (wanted: boolean) => {
    playing = wanted;
    setText(button, playing ? 'Pause' : 'Play');
    listener(playing);
  };
  button.addEventListener('click', () => set(!playing));
  prefersStill.addEventListener('change', () => set(!prefersStill.matches));
  set(!prefersStill.matches);
}

/** Calls `frame` with the seconds that have passed, for as long as the figure is playing and on screen. */
export function whilePlaying(figure: Element, frame: (seconds: number) => void): void {
  const state = { playing: false, visible: false };
  let request = 0;

  function tick(time: number, lastTime = time): void {
    request = requestAnimationFrame((next) => tick(next, time));
    frame(Math.min((time - lastTime) / 1000, LONGEST_FRAME));
  }

  function update(change: Partial<typeof state>): void {
    Object.assign(state, change);
    cancelAnimationFrame(request);
    if (state.playing && state.visible) request = requestAnimationFrame(tick);
  }

  playButton(figure, (playing) => update({ playing }));
  watchVisibility(figure, (visible) => update({ visible }));
}

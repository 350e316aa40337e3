// Runs in the browser: small tools for tests that drive a world on a page.

export const byId = (id) => document.getElementById(id);

/** What each call throws. */
export const errorsOf = (calls) =>
  calls.map((call) => {
    try {
      call();
      return 'nothing was thrown';
    } catch (error) {
      return String(error);
    }
  });

export async function nextFrames(count = 1) {
  while (count-- > 0) await new Promise(requestAnimationFrame);
}

/** Steps a world at 60 Hz, and returns the highest speed that any ball had after any step. */
export function run(world, seconds) {
  let fastest = 0;
  for (let step = 0; step < Math.round(60 * seconds); step++) {
    world.step(1 / 60);
    for (const { vx, vy } of world.balls) fastest = Math.max(fastest, Math.hypot(vx, vy));
  }
  return fastest;
}

/** The ids of the elements that are obstacles. */
export const trackedIds = (world) => [...world.obstacles].map(({ element }) => element.id).sort();

/** Replaces animation frames with ones that the test hands out: `advance(milliseconds)` runs one. */
export function takeOverFrames() {
  const waiting = new Map();
  let [time, lastId] = [1000, 0];
  window.requestAnimationFrame = (callback) => (waiting.set(++lastId, callback), lastId);
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  return {
    waiting,
    advance(milliseconds) {
      time += milliseconds;
      for (const [id, callback] of [...waiting]) if (waiting.delete(id)) callback(time);
    },
  };
}

/** Counts listeners and observers from now on. The function returned gives how many are still in place. */
export function countWatchers() {
  const listeners = [];
  const observers = new Set();
  const spy = (owner, method, note) => {
    const original = owner[method];
    owner[method] = function (...args) {
      note(this ?? window, ...args);
      return original.apply(this, args);
    };
  };
  const identify = (target, type, listener, options) => [target, type, listener, !!(options?.capture ?? options)];
  spy(EventTarget.prototype, 'addEventListener', (...args) => listeners.push(identify(...args)));
  spy(EventTarget.prototype, 'removeEventListener', (...args) => {
    const index = listeners.findIndex((entry) => identify(...args).every((part, at) => part === entry[at]));
    if (index >= 0) listeners.splice(index, 1);
  });
  for (const { prototype } of [MutationObserver, ResizeObserver, IntersectionObserver]) {
    spy(prototype, 'observe', (observer) => observers.add(observer));
    spy(prototype, 'disconnect', (observer) => observers.delete(observer));
  }
  return () => listeners.length + observers.size;
}

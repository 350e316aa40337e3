// Takes one measure of memory or start-up in a process of its own, and prints it: `node --expose-gc probe.js name count`.

import { setImmediate } from 'node:timers/promises';
import * as circlide from 'circlide';
import { jiggler, spreads } from '../data/spreads.js';
import { bubblesOf, gasOf } from '../data/worlds.js';
import { time } from './timing.js';

/** The library hides its WebAssembly memory, so it is caught as the core starts. @type {WebAssembly.Memory[]} */
const memories = [];
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(target, args) {
    const instance = Reflect.construct(target, args);
    memories.push(...Object.values(instance.exports).filter((value) => value instanceof WebAssembly.Memory));
    return instance;
  },
});

async function bytesInUse() {
  // Buffers are freed some time after the collection that finds them dead.
  for (let i = 0; i < 3; i++) await setImmediate(globalThis.gc?.());
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  const buffers = memories.reduce((total, { buffer }) => total + buffer.byteLength, arrayBuffers);
  return { buffers, all: buffers + heapUsed };
}

/** What `work` adds to the memory in use, with its result still alive. @template T @param {() => T} work */
async function growth(work) {
  circlide.findPairs(spreads.uniform(10));
  if (memories.length === 0) throw new Error('The core was not seen to start');
  const before = await bytesInUse();
  const result = work();
  const after = await bytesInUse();
  return { result, buffers: after.buffers - before.buffers, all: after.all - before.all };
}

/** @param {ReturnType<typeof gasOf>} gas @param {number} steps */
function runGas({ bounds, balls }, steps) {
  const world = new circlide.World({ bounds, gravity: { x: 0, y: 1000 } });
  for (const ball of balls) world.add(ball);
  for (let i = 0; i < steps; i++) world.step(1 / 60);
  return world;
}

/** Inputs stay here, so that their collection does not hide growth. @type {unknown[]} */
const inputs = [];
/** @template T @param {T} input */
const kept = (input) => (inputs.push(input), input);

/** @type {Record<string, (count: number) => number | Promise<number>>} */
const probes = {
  async pairs(count) {
    const circles = kept(spreads.uniform(count));
    const { result, all } = await growth(() => circlide.findPairs(circles));
    return (all - result.a.byteLength - result.b.byteLength) / count;
  },

  async into(count) {
    const circles = kept(spreads.uniform(count));
    const jiggle = kept(jiggler(circles));
    const options = kept({ into: circlide.findPairs(circles) });
    const frames = 300;
    function play() {
      for (let i = 0; i < frames; i++) circlide.findPairs((jiggle(), circles), options);
    }
    play();
    return (await growth(play)).buffers / frames;
  },

  async world(count) {
    const gas = kept(gasOf(count));
    return (await growth(() => runGas(gas, 240))).all / count;
  },

  async churn(count) {
    const world = kept(runGas(gasOf(1000), 1));
    function churn() {
      for (let i = 0; i < count; i++) {
        world.balls.at(i % 1000)?.remove();
        world.add({ x: (i * 37) % 800, y: (i * 11) % 500, radius: 3 });
        if (i % 1000 === 0) world.step(1 / 60);
      }
    }
    churn();
    return (await growth(churn)).all / count;
  },

  garbage(steps) {
    const world = runGas(gasOf(50), steps);
    function allocated() {
      globalThis.gc?.();
      // The young generation is too large to fill, so the heap grows by whatever is allocated.
      const before = process.memoryUsage().heapUsed;
      for (let i = 0; i < steps; i++) world.step(1 / 60);
      return (process.memoryUsage().heapUsed - before) / steps;
    }
    // The least of a few rounds, since compiling the loop allocates too.
    return Math.min(allocated(), allocated(), allocated());
  },

  async separate(count) {
    const circles = kept(bubblesOf(count));
    return (await growth(() => circlide.separate(circles))).all / count;
  },

  async soak(seconds) {
    // By its address, which keeps the untyped tests from the type checker.
    const { soaker } = await import(new URL('../../node/support/soak.js', import.meta.url).href);
    const soakFor = kept(soaker(1));
    soakFor(seconds / 2);
    return (await growth(() => soakFor(seconds / 2))).all / 1000;
  },

  'first-call'() {
    const circles = [0, 5].map((x) => ({ x, y: 0, radius: 3 }));
    return time(() => circlide.findPairs(circles));
  },
};

console.log(await probes[process.argv[2]](Number(process.argv[3])));

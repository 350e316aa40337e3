// Run with --expose-gc. Prints as JSON how many bytes the core's memory grew by in each workload, once warm.

import { setTimeout } from 'node:timers/promises';
import { World } from 'circlide';
import { times } from '../support/random.js';
import { box, GRAVITY, pile } from '../support/worlds.js';

let memory;
const { Instance } = WebAssembly;
WebAssembly.Instance = function (...args) {
  const instance = new Instance(...args);
  memory = Object.values(instance.exports).find((value) => value instanceof WebAssembly.Memory);
  return instance;
};

async function growth(rounds, work) {
  let warm;
  for (let round = 0; round < rounds; round++) {
    if (round === rounds / 5) warm = memory.buffer.byteLength;
    await work();
  }
  return memory.buffer.byteLength - warm;
}

const world = new World({ gravity: GRAVITY, bounds: box(60, 60) });
const churn = await growth(10, () => times(100000, () => world.add({ x: 0, y: 0, radius: 1 }).remove()));

let heard = 0;
world.on('enter', (ball) => ++heard % 7 === 0 && ball.remove());
world.on('exit', () => heard++);
const frames = await growth(10, () =>
  times(10000, (frame) => {
    world.add({ x: frame % 60, y: 5, radius: 4 });
    if (world.balls.count > 8) world.balls.at(0).remove();
    const obstacle = frame % 10 === 0 && world.addObstacle({ x: 30, y: 40, radius: 5 });
    world.step(1 / 240);
    if (obstacle) obstacle.remove();
  }),
);

const dropped = await growth(50, async () => {
  pile({ count: 2000 }).step(1 / 60);
  for (let pass = 0; pass < 2; pass++) {
    globalThis.gc();
    await setTimeout(1);
  }
});

console.log(JSON.stringify({ churn, dropped, frames, heard: heard > 10000 }));

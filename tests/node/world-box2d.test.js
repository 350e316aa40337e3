// Where there is no closed form, Box2D is the oracle. It runs at a far finer step than its default.

import { test } from 'node:test';
import { World } from 'circlide';
import { box2dWorld } from '../bench/peers/box2d.js';
import { near } from './support/assert.js';
import { times } from './support/random.js';
import { box, card, GRAVITY } from './support/worlds.js';

const tag = (x, y, width, height, cornerRadius, angle = 0) => ({ x, y, width, height, cornerRadius, angle });

const SCENES = {
  'a card that lands on a corner': [tag(300, 300, 100, 44, 8, 0.6)],
  'a pill that lands on its end and topples': [tag(300, 330, 100, 28, 14, 1.2)],
  'a plank that slides down a wall': [tag(73, 348, 170, 10, 2, 0.6)],
  'a card that tips off another': [tag(300, 378, 100, 44, 8), tag(365, 340, 90, 28, 4)],
  'a domino that leans on the next': [tag(285, 359, 12, 80, 0, 0.3), tag(330, 360, 12, 80, 0)],
  'a box that lands on the end of a seesaw': [
    tag(300, 385, 20, 30, 0),
    tag(300, 365, 240, 10, 0),
    tag(390, 335, 30, 30, 0),
  ],
  'a ball that rolls off a leaning plank': [
    tag(200, 380, 40, 40, 2),
    tag(260, 367, 200, 10, 2, 0.27),
    { x: 200, y: 325, radius: 15 },
  ],
};

for (const [name, bodies] of Object.entries(SCENES)) {
  test(`${name} moves as in Box2D`, async () => {
    const oracle = await box2dWorld({ width: 900, height: 400, gravity: 1000 }, 0.4, { substeps: 4, hertz: 240 });
    const world = new World({
      gravity: GRAVITY,
      bounds: box(900, 400),
      restitution: 0,
      spin: true,
      rollingFriction: 0,
    });
    const ours = bodies.map(({ x, y, radius, width, height, ...rest }, index) => {
      if (radius) oracle.addCircle(x, y, radius);
      else oracle.addTag(bodies[index]);
      return radius ? world.add({ x, y, radius }) : world.addRigidBody(card({ x, y }, width, height, rest));
    });
    times(90, () => {
      world.step(1 / 60);
      times(32, () => oracle.step(1 / 60 / 32));
      oracle.read().forEach(({ x, y, angle }, index) => {
        near(Math.hypot(ours[index].x - x, ours[index].y - y), 0, 3);
        near(Math.sin((ours[index].angle - angle) / 2), 0, 0.08);
      });
    });
    oracle.free();
  });
}

import { collides, findPairs, World } from 'circlide';
import { animate } from 'circlide/canvas';
import { forceCollide } from 'circlide/d3';
import { shapeOf, track } from 'circlide/dom';

const circles = [0, 15, 100].map((x) => ({ x, y: 20, radius: 10 }));

/** What needs no page, so that a server and a worker can do it too. */
export function findCollisions() {
  const world = new World({ gravity: { x: 0, y: 1000 }, bounds: { x: 0, y: 0, width: 200, height: 100 } });
  const ball = world.add({ x: 50, y: 50, radius: 10, restitution: 0 });
  for (let i = 0; i < 60; i++) world.step(1 / 60);
  return { pairs: [...findPairs(circles)], restsAt: Math.round(ball.y), force: typeof forceCollide(5) };
}

/** Which circles hit a button, and whether the other entries accept the first one's `World`. */
export function hitPage() {
  const button = document.body.appendChild(document.createElement('button'));
  button.style.cssText = 'position: fixed; left: 90px; top: 0; width: 60px; height: 40px';
  const world = new World();
  const tracker = track(world, button);
  world.step(1 / 60);
  const picked = world.pick(120, 20)?.element === button;
  tracker.stop();
  animate(document.body.appendChild(document.createElement('canvas')), world).stop();
  return { hits: circles.map((circle) => collides(circle, shapeOf(button))), picked };
}

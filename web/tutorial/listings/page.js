import { World } from 'circlide';
import { animate } from 'circlide/canvas';

const world = new World({ gravity: { x: 0, y: 900 } });
for (let i = 0; i < 50; i++) {
  world.add({ x: 10 + 12 * i, y: 10, radius: 5 });
}

animate(document.querySelector('canvas'), world, {
  obstacles: 'h1, button, .card',
  debug: true, // draw the outlines
});

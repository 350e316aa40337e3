import { World } from 'circlide';
import { animate } from 'circlide/canvas';

const canvas = document.querySelector('canvas');
const world = new World({ gravity: { x: 0, y: 1000 } });

function rain() {
  // Smaller balls for a small window, which these would fill.
  const radius = Math.min(4, Math.sqrt(innerWidth * innerHeight) / 290);
  for (const ball of world.balls) ball.remove();
  for (let i = 0; i < 3000; i++)
    world.add({ x: Math.random() * innerWidth, y: scrollY + Math.random() * Math.min(200, innerHeight / 4), radius });
}

rain();
const player = animate(canvas, world, { space: 'page', obstacles: 'h1, .card, button', pointer: { radius: 40 } });

// Not for a change of height alone, which on a phone comes with every scroll.
let width = innerWidth;
window.onresize = () => width !== (width = innerWidth) && rain();
document.querySelector('#again').onclick = () => {
  rain();
  player.play();
  label();
};

// A change of the reader's preference for reduced motion pauses and plays too.
const pause = document.querySelector('#pause');
const label = () => (pause.textContent = player.playing ? 'Pause' : 'Play');
pause.onclick = () => {
  if (player.playing) player.pause();
  else player.play();
  label();
};
matchMedia('(prefers-reduced-motion: reduce)').onchange = label;
label();

import { World } from 'circlide';
import { animate } from 'circlide/canvas';

const [input, canvas] = document.querySelectorAll('input, canvas');
const world = new World();
// Particles pass through each other, so no pairs are sought.
world.ignore('default', 'default');
const pointer = world.addField({ x: 0, y: 0, strength: 0, radius: 110, falloff: 'linear' });

/** Points on a grid that the word's letters cover. */
function placesIn(word, width, height, spacing) {
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
  context.font = 'bold 100px sans-serif';
  const size = Math.min(height / 2, (90 * width) / context.measureText(word).width);
  Object.assign(context, { font: `bold ${size}px sans-serif`, textAlign: 'center', textBaseline: 'middle' });
  context.fillText(word, width / 2, height / 2);
  const { data } = context.getImageData(0, 0, width, height);
  const places = [];
  for (let x = 0; x < width; x += spacing)
    for (let y = 0; y < height; y += spacing) if (data[4 * (y * width + x) + 3] > 127) places.push({ x, y });
  return places;
}

function spell() {
  const [width, height] = [innerWidth, innerHeight];
  const spacing = Math.ceil(width / 250);
  // Each particle sets out from where an old one was. A removed ball takes its spring with it.
  const old = [...world.balls];
  for (const ball of old) ball.remove();
  placesIn(input.value, width, height, spacing).forEach((home, index) => {
    const anywhere = { x: Math.random() * width, y: Math.random() * height };
    const { x, y } = player.playing ? (old[index] ?? anywhere) : home;
    const color = `hsl(${Math.round(170 + (160 * home.x) / width)} 90% 70%)`;
    world.addSpring(world.add({ x, y, radius: 0.42 * spacing, color }), home, { frequency: 1, dampingRatio: 0.5 });
  });
  // This draws a paused picture again.
  if (!player.playing) player.pause();
}

canvas.onpointermove = ({ clientX: x, clientY: y }) => Object.assign(pointer, { x, y, strength: -9000 });
canvas.onpointerleave = () => (pointer.strength = 0);
input.oninput = window.onresize = spell;

const player = animate(canvas, world, { bounds: false });
spell();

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

import { World } from 'circlide';
import { animate } from 'circlide/canvas';

const [WIDTH, HEIGHT, BRIM] = [340, 500, 80];
const COLORS = ['#ef476a', '#b07cff', '#ffd23f', '#ff9636', '#7ccf4d', '#ffb3a1', '#45d3bb', '#2f9e57'];
const [title, restart, canvas] = document.querySelectorAll('h1, #restart, canvas');

// Any image will do. These have a face, so that you see them turn.
const images = COLORS.map((color) => {
  const image = Object.assign(document.createElement('canvas'), { width: 200, height: 200 });
  const context = Object.assign(image.getContext('2d'), { fillStyle: color, lineWidth: 14, lineCap: 'round' });
  context.fill(new Path2D('M0 100a100 100 0 0 0 200 0a100 100 0 0 0-200 0'));
  context.stroke(new Path2D('M68 75v10M132 75v10M70 125q30 28 60 0'));
  return image;
});

function open() {
  try {
    return World.fromJSON(localStorage.getItem('fruit'));
  } catch {
    const bounds = { x: 0, y: 0, width: WIDTH, height: HEIGHT };
    return new World({ gravity: { x: 0, y: 1400 }, bounds, spin: true, restitution: 0.2 });
  }
}

// A save has each fruit's `data` but not its image. The fruit in hand has no weight, and keeps the score.
const world = open();
for (const fruit of world.balls) fruit.image = images[fruit.data.size];
const add = (size, place, options) =>
  world.add({ ...place, radius: 14 * 1.3 ** size }, { image: images[size], data: { size }, ...options });
let next = [...world.balls].find(({ sensor }) => sensor) ?? takeNext(WIDTH / 2, 0);
let wait = 0;

function takeNext(x, score) {
  const size = Math.floor(3 * Math.random());
  return add(size, { x, y: BRIM / 2 }, { sensor: true, gravityScale: 0, data: { size, score } });
}

const isFull = () => [...world.balls].some((fruit) => !fruit.sensor && fruit.y < BRIM && Math.abs(fruit.vy) < 5);
const aim = (x) => (next.x = Math.max(next.radius, Math.min(x, WIDTH - next.radius)));
const tell = (words) => (title.textContent = `${words} ${next.data.score}`);

function letGo() {
  if (!player.playing || wait > 0) return;
  if (isFull()) return tell('Full at');
  Object.assign(next, { sensor: false, gravityScale: 1, vx: 4 * Math.random() - 2 });
  [next, wait] = [takeNext(next.x, next.data.score), 0.4];
}

world.on('enter', (a, b) => {
  const size = a.data.size + 1;
  if (!a.alive || !b.alive || a.sensor || b.sensor || a.data.size !== b.data?.size) return;
  if (size < COLORS.length) add(size, { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, { angle: a.angle });
  a.remove();
  b.remove();
  next.data.score += 2 ** size;
  tell('Score');
});

canvas.onpointerdown = canvas.onpointermove = (event) => aim(event.offsetX);
canvas.onpointerup = letGo;
canvas.onkeydown = (event) => {
  const way = { ArrowLeft: -15, ArrowRight: 15, ' ': 0 }[event.key];
  if (way === undefined) return;
  event.preventDefault();
  if (way) aim(next.x + way);
  else letGo();
};
restart.onclick = () => {
  for (const fruit of world.balls) fruit.remove();
  next = takeNext(WIDTH / 2, 0);
  tell('Score');
  player.play();
  label();
};
// A phone may close a hidden tab with no further event.
document.onvisibilitychange = window.onpagehide = () => localStorage.setItem('fruit', JSON.stringify(world));
window.onresize = () => (canvas.style.scale = Math.min(1, innerWidth / WIDTH, (innerHeight - 116) / HEIGHT));
window.onresize();

tell('Score');
const player = animate(canvas, world, { update: (seconds) => (wait -= seconds) });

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

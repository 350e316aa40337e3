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

// A tab keeps its own game through a reload, and a new tab goes on with the one that was played last.
function open() {
  try {
    return World.fromJSON(sessionStorage.getItem('fruit') ?? localStorage.getItem('fruit'));
  } catch {
    const bounds = { x: 0, y: 0, width: WIDTH, height: HEIGHT };
    return new World({ gravity: { x: 0, y: 1400 }, bounds, spin: true, restitution: 0.2 });
  }
}

// A save has each fruit's `data` but not its image. The fruit in hand has no weight, and keeps the score and
// whether the game is over.
const world = open();
for (const fruit of world.balls) fruit.image = images[fruit.data.size];
const add = (size, place, options) =>
  world.add({ ...place, radius: 14 * 1.3 ** size }, { image: images[size], data: { size }, ...options });
let next = [...world.balls].find(({ sensor }) => sensor) ?? takeNext(WIDTH / 2, 0);
let [wait, fullFor, hasPlayed] = [0, 0, false];

function takeNext(x, score) {
  const size = Math.floor(3 * Math.random());
  return add(size, { x, y: BRIM / 2 }, { sensor: true, gravityScale: 0, data: { size, score } });
}

const isFull = () => [...world.balls].some((fruit) => !fruit.sensor && fruit.y < BRIM);
const aim = (x) => (next.x = Math.max(next.radius, Math.min(x, WIDTH - next.radius)));
const tell = () => (title.textContent = `${next.data.isOver ? 'Game over:' : 'Score'} ${next.data.score}`);

function save() {
  sessionStorage.setItem('fruit', JSON.stringify(world));
  if (hasPlayed) localStorage.setItem('fruit', JSON.stringify(world));
  hasPlayed = false;
}

function update(seconds) {
  wait -= seconds;
  fullFor = isFull() ? fullFor + seconds : 0;
  if (fullFor < 1 || next.data.isOver) return;
  next.data.isOver = hasPlayed = true;
  tell();
  save();
}

function letGo() {
  if (!player.playing || wait > 0 || next.data.isOver) return;
  hasPlayed = true;
  Object.assign(next, { sensor: false, gravityScale: 1, vx: 4 * Math.random() - 2 });
  [next, wait] = [takeNext(next.x, next.data.score), 0.4];
}

world.on('enter', (a, b) => {
  const size = a.data.size + 1;
  if (next.data.isOver || !a.alive || !b.alive || a.sensor || b.sensor || a.data.size !== b.data?.size) return;
  if (size < COLORS.length) add(size, { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, { angle: a.angle });
  a.remove();
  b.remove();
  next.data.score += 2 ** size;
  tell();
});

canvas.onpointerdown = canvas.onpointermove = (event) => aim(event.offsetX / player.camera.zoom);
canvas.onpointerup = ({ button }) => button === 0 && letGo();
window.onkeydown = (event) => {
  const way = { ArrowLeft: -15, ArrowRight: 15, ' ': 0 }[event.key];
  // Space on a button presses the button.
  if (way === undefined || (!way && event.target.matches('button'))) return;
  event.preventDefault();
  canvas.focus();
  if (way) aim(next.x + way);
  else letGo();
};
restart.onclick = () => {
  for (const fruit of world.balls) fruit.remove();
  [next, hasPlayed] = [takeNext(WIDTH / 2, 0), true];
  tell();
  canvas.focus();
  player.play();
  label();
};
// A phone may close a hidden tab with no further event.
document.onvisibilitychange = window.onpagehide = save;

tell();
const player = animate(canvas, world, { update });
window.onresize = () => (player.camera.zoom = canvas.clientWidth / WIDTH);
window.onresize();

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

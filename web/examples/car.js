import { World } from 'circlide';
import { animate } from 'circlide/canvas';

const [ROAD, METRE] = [20000, 40];
const [title, canvas] = document.querySelectorAll('h1, canvas');
const bounds = { x: 0, y: -2000, width: ROAD, height: 3000 };
const world = new World({ gravity: { x: 0, y: 1000 }, bounds, spin: true, friction: 0.9, restitution: 0 });

// The hills grow as the road goes on.
const heightAt = (x) => (0.3 + x / ROAD) * (90 * Math.sin(x / 400) + 25 * Math.sin(x / 130));
const road = Array.from({ length: ROAD / 25 + 1 }, (_, index) => [25 * index, heightAt(25 * index)]);
world.addObstacle({ points: [...road, [ROAD, 1000], [0, 1000]] }, { color: '#4c9a5a' });

// Spokes, so that you see the wheels turn.
const image = Object.assign(document.createElement('canvas'), { width: 100, height: 100 });
const context = Object.assign(image.getContext('2d'), { lineWidth: 16, strokeStyle: '#6b7280' });
context.stroke(new Path2D('M8 50a42 42 0 0 0 84 0a42 42 0 0 0-84 0h84M50 8v84'));

const body = [
  [-65, 10],
  [-65, -14],
  [-42, -18],
  [-28, -42],
  [14, -42],
  [32, -18],
  [65, -10],
  [65, 10],
];
const car = world.addRigidBody({ x: 400, y: -80, points: body }, { color: '#ef476a', mass: 2000 });
const axles = [-45, 45].map((x) => {
  const wheel = world.add({ x: 400 + x, y: -56, radius: 20 }, { image });
  return world.addWheel(wheel, car, { minOffset: -12, maxOffset: 12, maxMotorTorque: 3e7 });
});
const start = world.snapshot();

const held = new Map();
const ways = { ArrowLeft: -1, ArrowRight: 1 };
window.onkeydown = ({ key }) => void (key in ways && held.set(key, ways[key]));
window.onkeyup = ({ key }) => void held.delete(key);
canvas.onpointerdown = ({ pointerId, offsetX }) => void held.set(pointerId, offsetX < canvas.clientWidth / 2 ? -1 : 1);
window.onpointerup = window.onpointercancel = ({ pointerId }) => void held.delete(pointerId);
window.onblur = () => held.clear();

function follow() {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const zoom = Math.min(width / 600, height / 500);
  player.camera = {
    x: Math.max(0, Math.min(car.x - (0.35 * width) / zoom, ROAD - width / zoom)),
    y: car.y - (0.6 * height) / zoom,
    zoom,
  };
}

function update() {
  // With nothing held, a speed of 0 is the brake.
  for (const axle of axles) axle.motorSpeed = 30 * ([...held.values()].at(-1) ?? 0);
  title.textContent = car.x > ROAD - 200 ? 'You made it' : `${Math.max(0, Math.round((car.x - 400) / METRE))} m`;
  follow();
}

const player = animate(canvas, world, { update });
window.onresize = follow;
follow();
document.querySelector('#restart').onclick = () => {
  world.restore(start);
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

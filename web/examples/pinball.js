import { World } from 'circlide';
import { animate } from 'circlide/canvas';

// The table is 360 by 600 whatever the window, and only the drawing is scaled.
const [title, restart, canvas] = document.querySelectorAll('h1, #restart, canvas');
const bounds = { x: 0, y: 0, width: 360, height: 600 };
const world = new World({ gravity: { x: 0, y: 900 }, bounds, walls: { bottom: false }, spin: true, friction: 0.1 });
const ball = world.add({ x: 0, y: 700, radius: 10 }, { restitution: 0.35 });
const bar = (x1, y1, x2, y2, radius) => ({ x1, y1, x2, y2, radius });
const pressed = new Set();
const BALLS = 3;
let [score, served] = [0, 0];

const tell = () => (title.textContent = served > BALLS ? `Game over: ${score}` : `Score ${score} · ball ${served}`);

function serve() {
  if (++served <= BALLS) Object.assign(ball, { x: 120 + 120 * Math.random(), y: 30, vx: 0, vy: 0 });
  tell();
}

for (const [x, y] of [
  [110, 170],
  [250, 170],
  [180, 270],
])
  world.addObstacle({ x, y, radius: 26 }, { layer: 'bumper', data: { glow: 0 } });

const flippers = [1, -1].map((side) => {
  const at = (x) => 180 - side * x;
  world.addObstacle(bar(at(180), 70, at(110), 0, 5));
  world.addObstacle(bar(at(180), 440, at(92), 501, 5));
  const shape = bar(at(85), 510, at(25), 540, 8);
  return world.addObstacle(shape, { pivot: { x: at(85), y: 510 }, data: { side }, friction: 0.5 });
});

world.on('enter', 'default', 'bumper', (_, bumper, { normal }) => {
  ball.vx -= 350 * normal.x;
  ball.vy -= 350 * normal.y;
  bumper.data.glow = 1;
  score += 10;
  tell();
});

function update(seconds) {
  for (const flipper of flippers) {
    const { side } = flipper.data;
    const [toGo, most] = [(pressed.has(side) ? -side : 0) - flipper.angle, 16 * seconds];
    flipper.turnBy(Math.max(-most, Math.min(toGo, most)));
  }
  for (const { data } of world.obstacles) if (data?.glow) data.glow = Math.max(0, data.glow - 4 * seconds);
  if (ball.y < 700) return;
  // A lost ball waits below the table.
  Object.assign(ball, { y: 700, vy: 0 });
  if (served <= BALLS) serve();
}

function draw(context) {
  const line = ({ x, y, x1 = x, y1 = y, x2 = x + 0.01, y2 = y, radius }, color) => {
    Object.assign(context, { lineWidth: 2 * radius, strokeStyle: color, lineCap: 'round' });
    context.stroke(new Path2D(`M${x1} ${y1}L${x2} ${y2}`));
  };
  context.scale(canvas.clientWidth / 360, canvas.clientWidth / 360);
  Object.assign(context, { fillStyle: '#1a2038' }).fillRect(0, 0, 360, 600);
  for (const { shape, data } of world.obstacles)
    line(shape, data?.side ? '#f7b84b' : data ? `hsl(345 100% ${65 + 30 * data.glow}%)` : '#566080');
  line(ball, 'white');
}

const sides = { ArrowLeft: 1, ArrowRight: -1 };
const fingers = new Map();
window.onkeydown = ({ key }) => void pressed.add(sides[key]);
window.onkeyup = ({ key }) => void pressed.delete(sides[key]);
window.onblur = () => pressed.clear();
canvas.onpointerdown = ({ pointerId, offsetX }) => {
  fingers.set(pointerId, offsetX < canvas.clientWidth / 2 ? 1 : -1);
  pressed.add(fingers.get(pointerId));
};
window.onpointerup = window.onpointercancel = ({ pointerId }) => void pressed.delete(fingers.get(pointerId));

serve();
const player = animate(canvas, world, { update, draw });
restart.onclick = () => {
  [score, served] = [0, 0];
  serve();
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

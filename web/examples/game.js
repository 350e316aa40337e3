import { World } from 'circlide';
import { animate } from 'circlide/canvas';

const SHOT_SPEED = 1800; // 30 pixels a frame, at walls that are 6 thick
const [canvas, scoreText, menu, title, button, pause] = document.querySelectorAll('canvas, #score, #menu, h1, button');
const world = new World({ restitution: 1 });
const ship = world.add({ x: 0, y: 0, radius: 16, mass: Infinity, layer: 'ship', color: '#79adff' });
const walls = [0, 1, 2, 3].map(() => world.addObstacle([]));
const keys = new Set();
let [aim, score, untilRock, calmTimer] = [0, 0, 0, 0];
world.ignore('shot', 'ship');
world.ignore('shot', 'shot');

const toward = (angle, length) => [length * Math.cos(angle), length * Math.sin(angle)];

// The ship is in the middle, with a slanted wall toward each corner.
function layOut() {
  const [x, y] = [innerWidth / 2, innerHeight / 2];
  const size = Math.min(x, y) / 6;
  Object.assign(ship, { x, y });
  walls.forEach((wall, i) => {
    const [across, down] = [i % 2 ? 1 : -1, i < 2 ? 1 : -1];
    const [midX, midY] = [x + 0.55 * across * x, y + 0.55 * down * y];
    const [dx, dy] = [across * size, -down * size];
    wall.shape = { x1: midX - dx, y1: midY - dy, x2: midX + dx, y2: midY + dy, radius: 3 };
  });
}

function addRock() {
  const [along, side] = [Math.random(), Math.round(Math.random())];
  const [x, y] = Math.random() < 0.5 ? [along, side] : [side, along];
  const radius = 12 + 14 * Math.random();
  world.add({ x: x * innerWidth, y: y * innerHeight, radius, layer: 'rock', color: '#ff8095' });
}

function fire() {
  if (!player.playing) return;
  const [vx, vy] = toward(aim, SHOT_SPEED);
  const shot = { x: ship.x, y: ship.y, radius: 3, vx, vy };
  world.add({ ...shot, layer: 'shot', color: '#f7b84b', data: { secondsLeft: 0.7 } });
}

function update(seconds) {
  aim += 3.5 * seconds * (keys.has('ArrowRight') - keys.has('ArrowLeft'));
  if ((untilRock -= seconds) < 0) {
    addRock();
    untilRock = 1.6 / (1 + score / 15);
  }
  for (const ball of world.balls) {
    if (ball.layer === 'shot' && (ball.data.secondsLeft -= seconds) < 0) ball.remove();
    if (ball.layer !== 'rock') continue;
    // Rocks steer for the ship, and take about five seconds to arrive.
    const [vx, vy] = toward(Math.atan2(ship.y - ball.y, ship.x - ball.x), (ship.x + ship.y) / 10);
    ball.vx += (vx - ball.vx) * seconds;
    ball.vy += (vy - ball.vy) * seconds;
  }
}

function draw(context) {
  const line = (x1, y1, x2, y2, width, color) => {
    Object.assign(context, { lineWidth: width, strokeStyle: color, lineCap: 'round' });
    context.stroke(new Path2D(`M${x1} ${y1}L${x2} ${y2}`));
  };
  const [dx, dy] = toward(aim, 28);
  for (const { shape } of walls) line(shape.x1, shape.y1, shape.x2, shape.y2, 6, '#8a94b2');
  if (menu.hidden) line(ship.x, ship.y, ship.x + 40 * dx, ship.y + 40 * dy, 1, '#79adff40');
  line(ship.x, ship.y, ship.x + dx, ship.y + dy, 8, ship.color);
  for (const { x, y, vx, vy, radius, color, layer } of world.balls) {
    if (layer === 'shot') line(x, y, x - vx / 60, y - vy / 60, 3, '#f7b84b80');
    context.fillStyle = color;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  }
}

world.on('enter', 'shot', 'rock', (shot, rock) => {
  if (rock.alive) scoreText.textContent = ++score;
  shot.remove();
  rock.remove();
});
world.on('enter', 'rock', 'ship', (rock) => {
  if (!rock.alive) return;
  setPlaying(false);
  [title.textContent, button.textContent, menu.hidden] = ['Game over', 'Play again', false];
  waitForCalm();
});

// A shot that was meant for a rock must not start a new game, so the button waits until the firing has stopped.
function waitForCalm() {
  button.disabled = true;
  clearTimeout(calmTimer);
  calmTimer = setTimeout(() => {
    button.disabled = false;
    button.focus({ preventScroll: true });
  }, 800);
}
for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => button.disabled && waitForCalm());
// A press on the menu leaves the focus where it is.
menu.onmousedown = (event) => event.preventDefault();

function setPlaying(playing) {
  if (playing) player.play();
  else player.pause();
  if (playing) canvas.focus({ preventScroll: true });
  canvas.classList.toggle('in-play', playing);
  pause.textContent = playing ? 'Pause' : 'Play';
}
pause.onclick = () => setPlaying(!player.playing);

button.onclick = () => {
  for (const ball of world.balls) if (ball !== ship) ball.remove();
  [score, scoreText.textContent, untilRock, menu.hidden] = [0, 0, 0, true];
  setPlaying(true);
};
canvas.onpointermove = (event) => (aim = Math.atan2(event.clientY - ship.y, event.clientX - ship.x));
canvas.onpointerdown = (event) => {
  canvas.onpointermove(event);
  fire();
};
canvas.onkeydown = (event) => {
  if (![' ', 'ArrowLeft', 'ArrowRight'].includes(event.key)) return;
  event.preventDefault();
  keys.add(event.key);
  if (event.key === ' ' && !event.repeat) fire();
};
canvas.onkeyup = (event) => keys.delete(event.key);
canvas.onblur = () => keys.clear();
addEventListener('resize', layOut);

layOut();
const player = animate(canvas, world, { update, draw });
player.pause();

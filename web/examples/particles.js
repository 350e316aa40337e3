import { World, findPairs } from 'circlide';
import { animate } from 'circlide/canvas';

const LINK = 55; // particles nearer than this are joined
const DRIFT = 35; // pixels a second
const colors = ['#79adff', '#45d3bb', '#d09cff', '#f7b84b'];
const random = (low, high) => low + Math.random() * (high - low);
const [canvas, stir, count] = document.querySelectorAll('canvas, #stir, #links');
const world = new World({ restitution: 1 });

function kick(ball, speed) {
  const angle = random(0, 2 * Math.PI);
  ball.vx = speed * Math.cos(angle);
  ball.vy = speed * Math.sin(angle);
}

function scatter() {
  for (const ball of world.balls) ball.remove();
  for (let i = 0; i < Math.min(600, (innerWidth * innerHeight) / 2200); i++) {
    const place = { x: random(0, innerWidth), y: random(0, innerHeight) };
    kick(world.add({ ...place, radius: random(2, 4.5), color: colors[i % colors.length] }), DRIFT);
  }
}
scatter();
window.onresize = scatter;

// However hard a particle is hit, it eases back to a drift.
function update(seconds) {
  for (const ball of world.balls) {
    const speed = Math.hypot(ball.vx, ball.vy) || 1;
    const scale = 1 + (DRIFT / speed - 1) * 2 * seconds;
    ball.vx *= scale;
    ball.vy *= scale;
  }
}

let links;
function draw(context) {
  const { x, y } = world.balls;
  links = findPairs(world.balls, { margin: LINK, gaps: true, into: links });
  context.strokeStyle = '#8fb4ff';
  for (let i = 0; i < links.count; i++) {
    context.globalAlpha = 0.7 * (1 - links.gap[i] / LINK);
    context.beginPath();
    context.moveTo(x[links.a[i]], y[links.a[i]]);
    context.lineTo(x[links.b[i]], y[links.b[i]]);
    context.stroke();
  }
  context.globalAlpha = 1;
  for (const ball of world.balls) {
    context.fillStyle = ball.color;
    context.beginPath();
    context.arc(ball.x, ball.y, ball.radius, 0, 2 * Math.PI);
    context.fill();
  }
  count.textContent = `${links.count} links`;
}

const player = animate(canvas, world, { update, draw, obstacles: 'h1', fit: 'glyphs', pointer: { radius: 50 } });

stir.onclick = () => {
  for (const ball of world.balls) kick(ball, 400);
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

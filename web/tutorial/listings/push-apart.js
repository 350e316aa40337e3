export function pushApart(a, b) {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const distance = Math.hypot(dx, dy);
  const depth = a.radius + b.radius - distance;
  if (depth <= 0) return;

  // On one centre, any normal will do.
  const nx = distance ? dx / distance : 1;
  const ny = distance ? dy / distance : 0;
  a.x -= (nx * depth) / 2;
  a.y -= (ny * depth) / 2;
  b.x += (nx * depth) / 2;
  b.y += (ny * depth) / 2;
}

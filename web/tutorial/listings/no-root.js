export function collides(a, b) {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const squared = dx * dx + dy * dy;
  const reach = a.radius + b.radius;
  return squared < reach * reach;
}

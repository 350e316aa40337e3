export function relation(a, b) {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const squared = dx * dx + dy * dy;
  const distance = Math.sqrt(squared);
  const reach = a.radius + b.radius;

  if (distance > reach) {
    return 'apart';
  } else if (distance === reach) {
    return 'touching';
  } else {
    return 'overlapping';
  }
}

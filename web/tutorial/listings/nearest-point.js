const clamp = (n, low, high) => {
  return Math.max(low, Math.min(n, high));
};

export function hitsBox(c, box) {
  const right = box.x + box.width;
  const bottom = box.y + box.height;
  const x = clamp(c.x, box.x, right);
  const y = clamp(c.y, box.y, bottom);
  const dx = x - c.x;
  const dy = y - c.y;
  const distance = Math.hypot(dx, dy);
  return distance < c.radius;
}

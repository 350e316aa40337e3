// Whether a shape holds a point, as the browser's own canvas has it. Runs in the page.

const context = document.createElement('canvas').getContext('2d');

/** @returns {(x: number, y: number) => boolean} */
function filled(draw, { x = 0, y = 0, angle = 0 } = {}) {
  const [local, path] = [new Path2D(), new Path2D()];
  draw(local);
  path.addPath(local, new DOMMatrix().translate(x, y).rotate((angle * 180) / Math.PI));
  return (x, y) => context.isPointInPath(path, x, y);
}

function ring(points, placement) {
  return filled((path) => {
    for (const point of points) path.lineTo(point.x ?? point[0], point.y ?? point[1]);
    path.closePath();
  }, placement);
}

function capsule({ x1, y1, x2, y2, radius }) {
  const direction = Math.atan2(y2 - y1, x2 - x1);
  return filled((path) => {
    path.arc(x2, y2, radius, direction - Math.PI / 2, direction + Math.PI / 2);
    path.arc(x1, y1, radius, direction + Math.PI / 2, direction - Math.PI / 2);
  });
}

function rectangle({ x, y, width, height, angle, cornerRadius = 0 }) {
  const draw = (path) => path.roundRect(-width / 2, -height / 2, width, height, cornerRadius);
  return filled(draw, { x: x + width / 2, y: y + height / 2, angle });
}

export function holdsOnCanvas(shape) {
  if (Array.isArray(shape)) {
    const parts = shape.map(holdsOnCanvas);
    return (x, y) => parts.some((holds) => holds(x, y));
  }
  if ('points' in shape) {
    const [outer, ...holes] = [shape.points, ...(shape.holes ?? [])].map((points) => ring(points, shape));
    return (x, y) => outer(x, y) && !holes.some((holds) => holds(x, y));
  }
  if ('x1' in shape) return capsule(shape);
  if ('width' in shape) return rectangle(shape);
  const { radius, radiusX = radius, radiusY = radius } = shape;
  return filled((path) => path.ellipse(0, 0, radiusX, radiusY, 0, 0, 2 * Math.PI), shape);
}

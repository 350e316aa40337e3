// Runs in the browser. Judges shapes with the canvas's own point tests, which share nothing with the package.

const context = document.createElement('canvas').getContext('2d');

function ringPath(ring, { x: dx = 0, y: dy = 0, angle = 0 }) {
  const [path, cos, sin] = [new Path2D(), Math.cos(angle), Math.sin(angle)];
  for (const { x, y } of ring) path.lineTo(x * cos - y * sin + dx, x * sin + y * cos + dy);
  path.closePath();
  return path;
}

function partsOf(shape) {
  if (Array.isArray(shape)) return shape.flatMap(partsOf);
  if (shape.points)
    return [{ path: ringPath(shape.points, shape), holes: (shape.holes ?? []).map((hole) => ringPath(hole, shape)) }];
  const path = new Path2D();
  if ('radius' in shape) path.arc(shape.x, shape.y, shape.radius, 0, 2 * Math.PI);
  else {
    const { x, y, width, height, angle = 0, cornerRadius = 0 } = shape;
    const upright = new Path2D();
    upright.roundRect(-width / 2, -height / 2, width, height, cornerRadius);
    path.addPath(upright, new DOMMatrix().translate(x + width / 2, y + height / 2).rotate((angle * 180) / Math.PI));
  }
  return [{ path, holes: [] }];
}

/** `has` says whether a point is in the shape, and `isNear` whether it is within `distance` of an outline. */
export function probe(shape) {
  const parts = partsOf(shape);
  const outlines = parts.flatMap(({ path, holes }) => [path, ...holes]);
  const fills = (path, x, y) => context.isPointInPath(path, x, y);
  return {
    has: (x, y) => parts.some(({ path, holes }) => fills(path, x, y) && !holes.some((hole) => fills(hole, x, y))),
    isNear(x, y, distance) {
      Object.assign(context, { lineWidth: 2 * distance, lineJoin: 'round' });
      return outlines.some((path) => context.isPointInStroke(path, x, y));
    },
  };
}

/** The element called `#it`, in the document or in a shadow root. */
export const subject = (root = document) =>
  root.querySelector('#it') ??
  [...root.querySelectorAll('*')].map((host) => host.shadowRoot && subject(host.shadowRoot)).find(Boolean);

/** Replaces the page's content, with any shadow roots that it declares, and runs its `<script>`. */
export async function show(html) {
  document.body.setHTMLUnsafe(html);
  scrollTo(0, 0);
  new Function(document.body.querySelector('script')?.textContent ?? '')();
  document.body.getBoundingClientRect();
  await document.fonts.ready;
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
}

/** The rectangle round a shape of any kind that `shapeOf` gives, if it is not turned. */
export function boundsOf(shape) {
  const corners = [shape].flat(Infinity).flatMap(({ points, x = 0, y = 0, radius = 0, width = 0, height = 0 }) => {
    return (
      points?.map((point) => ({ x: x + point.x, y: y + point.y })) ?? [
        { x: x - radius, y: y - radius },
        { x: x + radius + width, y: y + radius + height },
      ]
    );
  });
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

import earcut, { lastDeviation, refine } from 'earcut';
import type { Vec } from '../shapes/types.js';
import { boundsOf, boxFigure } from './figure.js';
import { intersect, type Island } from './intersect.js';
import { translation } from './matrix.js';
import { clockwise, mapRings, type Ring } from './rings.js';

/** An outline is untangled at about this size, where what `intersect` rounds away is too little to change a mass. */
const FINE_SIZE = 2 ** 30;

/** At that size. A corner that stands out by less could be turned inward by rounding. */
const STRAIGHT = 1 / 64;

/** How far `b` stands out from the line between its neighbours, in a clockwise ring. */
function bulgeOf(a: Vec, b: Vec, c: Vec): number {
  const [dx, dy] = [c.x - a.x, c.y - a.y];
  return ((b.x - a.x) * dy - (b.y - a.y) * dx) / Math.sqrt(dx * dx + dy * dy);
}

/** A side of a piece, which starts at `point`. One that is a diagonal has a twin in the next piece. */
type HalfEdge = { point: Vec; before: HalfEdge; after: HalfEdge; twin?: HalfEdge; isTaken?: boolean };

function triangulate({ points, holes }: Island): HalfEdge[] {
  const corners = [points, ...holes].flat();
  const coordinates = corners.flatMap(({ x, y }) => [x, y]);
  let count = 0;
  const holeStarts = [points, ...holes].slice(0, -1).map(({ length }) => (count += length));
  const triangles = earcut(coordinates, holeStarts);
  refine(triangles, coordinates);

  const edges = triangles.map((corner) => ({ point: corners[corner] }) as HalfEdge);
  const byEnds = new Map<number, HalfEdge>();
  edges.forEach((edge, index) => {
    const next = index % 3 === 2 ? index - 2 : index + 1;
    (edge.after = edges[next]).before = edge;
    byEnds.set(triangles[index] * corners.length + triangles[next], edge);
    edge.twin = byEnds.get(triangles[next] * corners.length + triangles[index]);
  });
  return edges;
}

function squaredLengthOf({ point, after }: HalfEdge): number {
  const [dx, dy] = [after.point.x - point.x, after.point.y - point.y];
  return dx * dx + dy * dy;
}

/** Takes out each diagonal that leaves both of its ends convex (Hertel and Mehlhorn), the longest first. */
function merge(edges: HalfEdge[]): void {
  const staysConvex = (edge: HalfEdge, twin: HalfEdge): boolean =>
    bulgeOf(edge.before.point, edge.point, twin.after.after.point) >= 0;
  for (const edge of edges.filter(({ twin }) => twin).sort((a, b) => squaredLengthOf(b) - squaredLengthOf(a))) {
    const twin = edge.twin as HalfEdge;
    if (!staysConvex(edge, twin) || !staysConvex(twin, edge)) continue;
    (edge.before.after = twin.after).before = edge.before;
    (twin.before.after = edge.after).before = twin.before;
    edge.isTaken = twin.isTaken = true;
  }
}

function takeRing(first: HalfEdge): Ring {
  const ring = [];
  for (let edge = first; !edge.isTaken; edge = edge.after) {
    edge.isTaken = true;
    ring.push(edge.point);
  }
  for (let index = ring.length - 1; index >= 0 && ring.length > 2; index--) {
    if (!(bulgeOf(ring.at(index - 1) as Vec, ring[index], ring[(index + 1) % ring.length]) > STRAIGHT))
      ring.splice(index, 1);
  }
  return ring;
}

/** Outlines that touch each other can lead earcut astray. Such an island is cut across, until the touch is on a cut. */
function piecesOf(island: Island): Ring[] {
  const edges = triangulate(island);
  const rings = [island.points, ...island.holes];
  const heights = lastDeviation() > 1e-9 ? [...new Set(rings.flat().map(({ y }) => Math.round(y)))] : [];
  if (heights.length > 2) {
    const y = heights.sort((a, b) => a - b)[heights.length >> 1];
    const { rings: upper } = boxFigure({ matrix: translation(-1, -1), width: 4 * FINE_SIZE, height: y + 1 });
    return [false, true]
      .flatMap((isCutOut) =>
        intersect([
          { rings, evenOdd: true },
          { rings: upper, isCutOut },
        ]),
      )
      .flatMap(piecesOf);
  }
  merge(edges);
  return edges.map(takeRing).filter(({ length }) => length > 2);
}

/** Few convex pieces that fill an outline less its holes. Any of those may cross itself or the others. */
export function convexPiecesOf([outline, ...holes]: Ring[]): Ring[] {
  const [top, right, bottom, left] = boundsOf([outline]);
  // A power of two, so that scaling rounds nothing.
  let scale = 1;
  while (scale < 2 ** 60 && scale * Math.max(right - left, bottom - top) < FINE_SIZE) scale *= 2;
  const enlarged = (rings: Ring[]): Ring[] => mapRings(rings, [scale, 0, 0, scale, -left * scale, -top * scale]);
  const islands = intersect([
    { rings: enlarged([outline]) },
    { rings: enlarged(holes).map(clockwise), isCutOut: true },
  ]);
  return mapRings(islands.flatMap(piecesOf), [1 / scale, 0, 0, 1 / scale, left, top]);
}

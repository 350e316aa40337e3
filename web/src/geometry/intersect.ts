import type { Vec } from '../shapes/types.js';
import { simplify, unlink, type Link, type Ring } from './rings.js';

/** The inside of some rings, by the non-zero rule unless `evenOdd` is set. With `isCutOut` it is their outside. */
export type Region = { rings: Ring[]; evenOdd?: boolean; isCutOut?: boolean };

export type Island = { points: Ring; holes: Ring[] };

/** `top` and `bottom` hold its x at either end of the current band. */
type Edge = { from: Vec; to: Vec; winding: number; region: number; top: number; bottom: number };

/** Heights are multiples of this, in pixels, so every band makes progress. Narrower gaps and slivers vanish. */
const GRAIN = 1 / 1024;

const snap = (y: number): number => Math.floor(y / GRAIN) * GRAIN;

const xAt = ({ from, to }: Edge, y: number): number => from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y);

function edgesOf(regions: Region[]): Edge[] {
  const edges: Edge[] = [];
  regions.forEach(({ rings }, region) => {
    for (const ring of rings) {
      const points = ring.map(({ x, y }) => ({ x, y: snap(y) }));
      points.forEach((a, index) => {
        const b = points[(index + 1) % points.length];
        const winding = Math.sign(b.y - a.y);
        const [from, to] = winding > 0 ? [a, b] : [b, a];
        if (winding) edges.push({ from, to, winding, region, top: 0, bottom: 0 });
      });
    }
  });
  return edges.sort((a, b) => b.from.y - a.from.y);
}

/** Ends the band that starts at `top` before any two edges cross, and sorts them from left to right within it. */
function fitBand(edges: Edge[], top: number, limit: number): number {
  for (const edge of edges) limit = Math.min(limit, edge.to.y);
  for (const edge of edges) {
    edge.top = xAt(edge, top);
    edge.bottom = xAt(edge, limit);
  }
  edges.sort((a, b) => a.top - b.top || a.bottom - b.bottom);
  let bottom = limit;
  for (let index = 1; index < edges.length; index++) {
    const lead = edges[index].top - edges[index - 1].top;
    const lag = edges[index - 1].bottom - edges[index].bottom;
    if (lag > 0) bottom = Math.min(bottom, top + Math.max(GRAIN, snap(((limit - top) * lead) / (lead + lag))));
  }
  for (const edge of edges) edge.bottom = xAt(edge, bottom);
  edges.sort((a, b) => a.top + a.bottom - b.top - b.bottom);
  return bottom;
}

/** Those of a band's sorted edges where the common inside begins or ends: a left side, a right side, and so on. */
function sidesOf(edges: Edge[], regions: Region[]): Edge[] {
  const windings = regions.map(() => 0);
  const sides: Edge[] = [];
  for (const edge of edges) {
    windings[edge.region] += edge.winding;
    const inside = regions.every(
      ({ evenOdd, isCutOut = false }, index) => !(evenOdd ? windings[index] % 2 : windings[index]) === isCutOut,
    );
    if (inside === (sides.length % 2 === 1)) continue;
    const last = sides.at(-1);
    if (last && edge.top + edge.bottom - last.top - last.bottom < GRAIN) sides.pop();
    else sides.push(edge);
  }
  return sides;
}

/**
 * What lies inside all the regions, as plain outlines with holes.
 *
 * The plane is cut into level bands in which no edges cross, so the inside of a band is a row of trapezoids. Left
 * sides are linked upwards and right sides downwards. Where two bands meet, the outline runs along whatever only one
 * of them covers, which is between the first and second of their corners, the third and fourth, and so on. Every
 * corner thus gets one way in and one way out, however edges coincide.
 */
export function intersect(regions: Region[]): Island[] {
  const waiting = edgesOf(regions);
  const starts: Link[] = [];
  let active: Edge[] = [];
  let above: Link[] = [];
  for (let top = -Infinity; top < Infinity;) {
    active = active.filter((edge) => edge.to.y > top);
    while (waiting.at(-1)?.from.y === top) active.push(waiting.pop() as Edge);
    const bottom = fitBand(active, top, waiting.at(-1)?.from.y ?? Infinity);
    const corners = above;
    above = [];
    let upper: Link = { x: -Infinity, y: top };
    let lower = upper;
    sidesOf(active, regions).forEach((side, index) => {
      // Edges may still cross inside a band one grain high. The sides must not.
      upper = { x: Math.max(upper.x, side.top), y: top, next: undefined };
      lower = { x: Math.max(lower.x, side.bottom), y: bottom, next: undefined };
      if (index % 2) upper.next = lower;
      else lower.next = upper;
      starts.push(upper);
      corners.push(upper);
      above.push(lower);
    });
    corners.sort((a, b) => a.x - b.x);
    for (let index = 0; index < corners.length; index += 2) {
      if (corners[index].next) corners[index + 1].next = corners[index];
      else corners[index].next = corners[index + 1];
    }
    top = bottom;
  }
  return gatherIslands(starts);
}

/** A loop first met at a left side is a shore. One first met at a right side is a hole in the island on its left. */
function gatherIslands(starts: (Link & { island?: Island })[]): Island[] {
  const islands: Island[] = [];
  starts.forEach((start, index) => {
    if (!start.next) return;
    const links: typeof starts = unlink(start);
    const points = simplify(links, 0.01);
    const island = index % 2 ? starts[index - 1].island : { points, holes: [] };
    for (const link of links) link.island = island;
    if (!island || points.length < 3) return;
    if (index % 2) island.holes.push(points);
    else islands.push(island);
  });
  return islands;
}

import type { Vec } from '../shapes/types.js';
import { apply, type Matrix } from './matrix.js';

/** A closed outline. The last point joins the first. */
export type Ring = Vec[];

/** A point of an outline that is still being pieced together. */
export type Link = Vec & { next?: Link };

/** How far a chord may stray from the curve that it stands for, in pixels on the screen. */
export const FLATNESS = 0.04;

export const mapRing = (ring: Ring, matrix: Matrix): Ring => ring.map(({ x, y }) => apply(matrix, x, y));

export const mapRings = (rings: Ring[], matrix: Matrix): Ring[] => rings.map((ring) => mapRing(ring, matrix));

/** Points along an upright ellipse, from the angle `start` through `turn`, with both ends. */
export function arc(x: number, y: number, radius: Vec, start: number, turn: number, tolerance: number): Ring {
  // A chord across the angle t strays by about r t² / 8.
  const needed = Math.abs(turn) * Math.sqrt(Math.max(radius.x, radius.y) / (8 * tolerance));
  const steps = Math.min(Math.ceil(needed), 2000) || 0;
  const points = [];
  for (let step = 0; step <= steps; step++) {
    const angle = start + (turn * step) / (steps || 1);
    points.push({ x: x + radius.x * Math.cos(angle), y: y + radius.y * Math.sin(angle) });
  }
  return points;
}

/** Walks a loop of links and takes it apart, so that each loop is found once. */
export function unlink(first: Link): Ring {
  const ring = [];
  for (let link = first, next; (next = link.next); link = next) {
    link.next = undefined;
    ring.push(link);
  }
  return ring;
}

/** Drops the points that move the outline by less than `tolerance` (Ramer, Douglas and Peucker). */
export function simplify(ring: Ring, tolerance: number): Ring {
  const kept = [];
  const ends = [ring.length];
  for (let start = 0; start < ring.length;) {
    const end = ends[ends.length - 1];
    const { x, y } = ring[start];
    const dx = ring[end % ring.length].x - x;
    const dy = ring[end % ring.length].y - y;
    let farthest = 0;
    let most = tolerance ** 2;
    for (let index = start + 1; index < end; index++) {
      const px = ring[index].x - x;
      const py = ring[index].y - y;
      const along = Math.max(0, Math.min(1, (px * dx + py * dy) / (dx * dx + dy * dy) || 0));
      const squared = (px - along * dx) ** 2 + (py - along * dy) ** 2;
      if (squared > most) [most, farthest] = [squared, index];
    }
    if (farthest) ends.push(farthest);
    else {
      kept.push({ x, y });
      start = end;
      ends.pop();
    }
  }
  return kept;
}

/** Positive if it runs clockwise on a screen. */
export const areaOf = (ring: Ring): number =>
  ring.reduce(
    (sum, { x, y }, index) => sum + x * ring[(index + 1) % ring.length].y - y * ring[(index + 1) % ring.length].x,
    0,
  ) / 2;

/** Rings that overlap fill as one only if they wind the same way. It may reverse the one given. */
export const clockwise = (ring: Ring): Ring => (areaOf(ring) < 0 ? ring.reverse() : ring);

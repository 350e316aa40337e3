// The walls put a body that is outside them straight back in. Many would land on each other, in a line that jams.

import { boundsOf } from '../../geometry/figure.js';
import { filledRingsOf } from '../../geometry/shape-rings.js';
import type { Ball, Rect, RigidBody, World } from '../../index.js';
import { isParked } from '../../world/hooks.js';
import type { Rider } from '../attaching/rider.js';

const SIDES = ['left', 'right', 'top', 'bottom'] as const;

/** px. One that reaches no further through a wall is left to the wall. */
const MAX_OVERHANG = 16;

const TRIES = 100;

/** Multiples of these, less their whole parts, cover a square evenly: they are the powers of 1 over the plastic number. */
const SPREAD = [0.754878, 0.56984];

const clamp = (value: number, low: number, high: number): number => Math.max(low, Math.min(value, high));

/** Gives a body that lies outside the walls the nearest free place inside, or else the least crowded one. */
function rehouse(world: World, body: Ball | RigidBody, room: Rect, isNew: boolean): void {
  const [top, right, bottom, left] = boundsOf(filledRingsOf(body.kind === 'ball' ? body : body.shape));
  // The shifts that leave it inside.
  const low = { x: room.x - left, y: room.y - top };
  const high = { x: room.x + room.width - right, y: room.y + room.height - bottom };
  const overhangs = { left: low.x, right: -high.x, top: low.y, bottom: -high.y };
  if (SIDES.some((side) => !world.walls[side] && overhangs[side] > 0)) return;
  // A heap rises with its floor, and gives way to a wall that has come only a little nearer.
  const isStray = isNew
    ? SIDES.some((side) => overhangs[side] > MAX_OVERHANG)
    : Math.max(overhangs.left, overhangs.right) > Math.max((right - left) / 2, MAX_OVERHANG);
  if (!isStray) return;

  const shifts = Array.from({ length: TRIES }, (_, index) => ({
    x: low.x + (high.x - low.x) * ((index * SPREAD[0]) % 1),
    y: low.y + (high.y - low.y) * ((index * SPREAD[1]) % 1),
  })).sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));
  let best = { x: 0, y: 0, count: Infinity };
  for (const { x, y } of [{ x: clamp(0, low.x, high.x), y: clamp(0, low.y, high.y) }, ...shifts]) {
    const box = { x: left + x, y: top + y, width: right - left, height: bottom - top };
    const count = world.query(box, { except: body }).length;
    if (count < best.count) best = { x, y, count };
    if (!count) break;
  }
  body.x += best.x;
  body.y += best.y;
}

/** Looks at each body as it starts, and at all when the walls have moved. */
export class Strays {
  readonly #new = new Set<Ball | RigidBody>();
  #room: Rect | null = null;

  constructor(private readonly world: World) {}

  add(body: Ball | RigidBody): void {
    this.#new.add(body);
  }

  bringIn(riders: readonly Rider[]): void {
    const room = this.world.bounds;
    const due = room === this.#room ? this.#new : riders.flatMap(({ body }) => body ?? []);
    this.#room = room;
    for (const body of due) {
      if (body.alive && isParked(body)) continue;
      const isNew = this.#new.delete(body);
      if (room && body.alive && body.mass < Infinity) rehouse(this.world, body, room, isNew);
    }
  }
}

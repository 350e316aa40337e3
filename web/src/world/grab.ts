import { checkNumber, checkVec } from '../core/check.js';
import { entryOf, ForceHandle } from './force.js';
import { own } from './handle.js';
import { checkBody, type Ends, link, refasten, unlink } from './link.js';
import { type MovingHandle, toLocal } from './moving.js';
import type { WorldState } from './state.js';
import type { Grab } from './force-types.js';

class GrabHandle extends ForceHandle<Ends> {
  readonly kind = 'grab';

  get body(): MovingHandle {
    return entryOf(this).values.a;
  }
  get x(): number {
    return entryOf(this).values.anchorB.x;
  }
  get y(): number {
    return entryOf(this).values.anchorB.y;
  }

  moveTo(x: number, y: number): void {
    refasten(entryOf(this), { anchorB: { x: checkNumber(x, 'x'), y: checkNumber(y, 'y') } });
  }

  release(): void {
    unlink(entryOf(this));
  }
}

export function grab(state: WorldState, body: unknown, point: unknown): Grab {
  const given = point === undefined ? undefined : checkVec(point, 'point');
  const a = checkBody(state, body, 'body');
  if (own(a).traits.mass === Infinity) throw new RangeError('body has an infinite mass, so no hand can move it');
  const hand = given ?? checkVec(a, 'body');
  const handle = new GrabHandle(state, state.links.length, {
    a,
    b: undefined,
    anchorA: toLocal(a, hand),
    anchorB: hand,
  });
  link(handle);
  return handle as unknown as Grab;
}

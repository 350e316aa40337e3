// What springs and grabs share. The core keeps both in one list.

import { isObject, overLimit, wrongType } from '../core/check.js';
import type { Vec } from '../shapes/types.js';
import { coreOf, dropFrom, type Entry, entryOf, type ForceHandle } from './force.js';
import { memberOf, own } from './handle.js';
import type { MovingHandle } from './moving.js';
import type { WorldState } from './state.js';

export const MAX_LINKS = 1_048_576;

/** The anchors are offsets from the unturned bodies. With no `b`, the second is the point itself. */
export type Ends = { a: MovingHandle; b: MovingHandle | undefined; anchorA: Vec; anchorB: Vec };

export function checkBody(state: WorldState, body: unknown, name: string): MovingHandle {
  const member = isObject(body) ? memberOf(body) : undefined;
  if (!member || member.body.kind === 'obstacle') throw wrongType(name, 'a ball or a rigid body', body);
  state.core();
  if (member.state !== state) throw new RangeError(`${name} belongs to another world`);
  if (!member.alive) throw new RangeError(`${name} has been removed from its world`);
  return body as MovingHandle;
}

/** Adds a handle whose index is the length of the world's list. */
export function link(handle: ForceHandle<Ends>): void {
  const entry = entryOf(handle);
  const { state, index, values } = entry;
  const { a, b, anchorA, anchorB } = values;
  if (index === MAX_LINKS) throw overLimit('The world', index + 1, 'springs and grabs with this one', MAX_LINKS);
  const ids = [own(a).id, b ? own(b).id : -1] as const;
  state.core().addSpring(...ids, anchorA.x, anchorA.y, anchorB.x, anchorB.y, handle.kind === 'grab');
  state.links.push(entry);
  fasten(entry);
  if (b) state.appearance++;
}

/** Tells its bodies of it. */
export function fasten(entry: Entry<Ends>): void {
  const { a, b } = entry.values;
  for (const body of b ? [a, b] : [a]) (own(body).links ??= new Set()).add(entry);
}

/** The anchors must have been checked. */
export function refasten(entry: Entry<Ends>, anchors: Partial<Ends>): void {
  const values = { ...entry.values, ...anchors };
  const { anchorA, anchorB } = values;
  coreOf(entry).anchorSpring(entry.index, anchorA.x, anchorA.y, anchorB.x, anchorB.y);
  entry.values = values;
}

export function unlink(entry: Entry<Ends>): void {
  if (!entry.alive) return;
  const { a, b } = entry.values;
  entry.state.core().removeSpring(entry.index);
  dropFrom(entry.state.links, entry);
  if (b) entry.state.appearance++;
  for (const body of b ? [a, b] : [a]) own(body).links?.delete(entry);
}

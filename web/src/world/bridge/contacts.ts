import { answer, doublesAt } from '../../core/load.js';
import type { BodyRecord, WorldState } from '../state.js';
import type { Body, BodyContact, Wall } from '../types.js';
import { SIDES } from './settings.js';

const WALLS = /* @__PURE__ */ SIDES.map((side): Wall => Object.freeze({ kind: 'wall', layer: 'bounds', side }));

export const bodyOrWall = (state: WorldState, id: number): Body => state.ids.get(id)?.body ?? WALLS[id];

/** The numbers of a Touches::Listed in cpp/world/queries/touches.hpp. */
const LENGTH = 6;

export function contactsOf({ state, id, alive }: BodyRecord): BodyContact[] {
  if (!alive) return [];
  state.catchUp();
  const count = state.core().listTouches(id);
  const numbers = doublesAt(answer(0), count * LENGTH);
  const vecAt = (at: number) => ({ x: numbers[at] + 0, y: numbers[at + 1] + 0 });
  return Array.from({ length: count }, (_, index) => ({
    body: bodyOrWall(state, numbers[LENGTH * index + 4]),
    point: vecAt(LENGTH * index),
    normal: vecAt(LENGTH * index + 2),
  }));
}

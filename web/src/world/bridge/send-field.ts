import { core } from '../../core/load.js';
import type { Field } from '../bodies/fields.js';
import type { BodyRecord } from '../state.js';

/** Gives the core a value of a body, which has been checked. */
export function sendField({ state, body, index }: BodyRecord, field: Field, value: unknown): void {
  const world = state.core();
  const unset = field === 'mass' ? 0 : -1;
  const number = field === 'layer' ? state.layers.numberOf(value as string) : Number(value ?? unset);
  if (body.kind === 'ball') world.writeBall(index, core().Field[field], number);
  else if (body.kind === 'rigid') world.writeRigidBody(index, core().Field[field], number);
  else world.writeObstacle(index, core().Field[field], number);
}

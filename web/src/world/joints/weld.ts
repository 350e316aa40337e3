import type { Weld, WeldOptions } from '../joint-types.js';
import type { WorldState } from '../state.js';
import { addArticulated, ArticulatedHandle, defineOptions, type Definition } from './articulated.js';

class WeldHandle extends ArticulatedHandle {
  readonly kind = 'weld';

  static {
    defineOptions(this.prototype);
  }

  definition(): Definition {
    return { kind: 'weld', frequency: Infinity };
  }
}

export function addWeld(state: WorldState, a: unknown, b: unknown, options?: WeldOptions): Weld {
  return addArticulated(WeldHandle, state, [a, b], options) as unknown as Weld;
}

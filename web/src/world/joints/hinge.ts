import type { Hinge, HingeOptions } from '../joint-types.js';
import type { WorldState } from '../state.js';
import { addArticulated, ArticulatedHandle, defineOptions, type Definition } from './articulated.js';

class HingeHandle extends ArticulatedHandle {
  readonly kind = 'hinge';

  static {
    defineOptions(this.prototype);
  }

  definition(): Definition {
    return { kind: 'hinge', limits: ['minAngle', 'maxAngle'], maxMotor: 'maxMotorTorque', frequency: 0 };
  }

  get angle(): number {
    return this.pose().angle;
  }
}

export function addHinge(state: WorldState, a: unknown, b: unknown, options?: HingeOptions): Hinge {
  return addArticulated(HingeHandle, state, [a, b], options) as unknown as Hinge;
}

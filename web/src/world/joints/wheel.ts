import type { Vec } from '../../shapes/types.js';
import { checkDynamicBody } from '../bodies/dynamic.js';
import type { Wheel, WheelOptions } from '../joint-types.js';
import type { WorldState } from '../state.js';
import { addArticulated, ArticulatedHandle, defineOptions, type Definition } from './articulated.js';

class WheelHandle extends ArticulatedHandle {
  readonly kind = 'wheel';

  static {
    defineOptions(this.prototype);
  }

  definition(): Definition {
    return {
      kind: 'wheel',
      limits: ['minOffset', 'maxOffset'],
      maxMotor: 'maxMotorTorque',
      frequency: 4,
      axis: { x: 0, y: 1 },
    };
  }

  get offset(): number {
    return this.pose().offset;
  }

  get axis(): Vec {
    return this.pose().axis;
  }
  set axis(axis: Vec) {
    this.turnAxis(axis);
  }
}

export function addWheel(state: WorldState, a: unknown, b: unknown, options?: WheelOptions): Wheel {
  if (checkDynamicBody(state, a, 'a').body.kind === 'ball' && !state.spin)
    throw new RangeError('a is a ball, which can be a wheel only in a world made with spin: true');
  return addArticulated(WheelHandle, state, [a, b], options) as unknown as Wheel;
}

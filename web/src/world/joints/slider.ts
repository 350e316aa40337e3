import type { Vec } from '../../shapes/types.js';
import type { Slider, SliderOptions } from '../joint-types.js';
import type { WorldState } from '../state.js';
import { addArticulated, ArticulatedHandle, defineOptions, type Definition } from './articulated.js';

class SliderHandle extends ArticulatedHandle {
  readonly kind = 'slider';

  static {
    defineOptions(this.prototype);
  }

  definition(): Definition {
    return {
      kind: 'slider',
      limits: ['minOffset', 'maxOffset'],
      maxMotor: 'maxMotorForce',
      frequency: 0,
      axis: { x: 1, y: 0 },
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

export function addSlider(state: WorldState, a: unknown, b: unknown, options?: SliderOptions): Slider {
  return addArticulated(SliderHandle, state, [a, b], options) as unknown as Slider;
}

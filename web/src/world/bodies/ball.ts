import { checkNumber } from '../../core/check.js';
import { answer, core } from '../../core/load.js';
import type { BodyRecord } from '../state.js';
import type { Ball } from '../types.js';
import { defineColumns, DynamicHandle, UNSET_DAMPINGS } from './dynamic.js';
import { BALL_TRAITS, COLUMNS } from './fields.js';
import { coreForBody, defineTraits, recordOf } from './handle.js';

class BallHandle extends DynamicHandle {
  readonly kind = 'ball';
  declare radius: number;

  static {
    defineColumns(this.prototype, 'ball');
    defineTraits(this.prototype, BALL_TRAITS, { ...UNSET_DAMPINGS, mass: (ball) => core().massOfArea(ball.radius) });
  }

  protected gyration(): number {
    return core().massOfArea(this.radius) / (2 * Math.PI);
  }

  moveAndSlide(dx: number, dy: number): void {
    const record = recordOf(this);
    const { state, index } = record;
    const world = coreForBody(record);
    state.catchUp();
    // A write to the columns may be newer than what the core has.
    const [x, y, radius] = state.columns.arrays;
    COLUMNS.x(x[index], 'ball.x');
    COLUMNS.y(y[index], 'ball.y');
    COLUMNS.radius(radius[index], 'ball.radius');
    state.configure();
    world.moveAndSlide(index, x[index], y[index], radius[index], checkNumber(dx, 'dx'), checkNumber(dy, 'dy'));
    x[index] = answer(0);
    y[index] = answer(1);
  }
}

export const makeBall = (record: BodyRecord): Ball => new BallHandle(record) as unknown as Ball;

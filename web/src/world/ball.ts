import { checkNumber } from '../core/check.js';
import { answer, core } from '../core/load.js';
import { BALL_TRAITS, checkColor, COLUMNS, type Field } from './fields.js';
import { coreFor, defineTraits, Handle, own } from './handle.js';
import type { Member } from './members.js';
import type { Ball } from './types.js';

class BallHandle extends Handle {
  readonly kind = 'ball';

  static {
    defineTraits(this.prototype, BALL_TRAITS, { mass: (ball) => core().massOfArea((ball as unknown as Ball).radius) });
    Object.entries(COLUMNS).forEach(([field, check], column) => {
      const name = `ball.${field}`;
      Object.defineProperty(this.prototype, field, {
        configurable: true,
        get(this: BallHandle) {
          const { columns, index } = own(this);
          return columns.arrays[column][index];
        },
        set(this: BallHandle, value: unknown) {
          const member = own(this);
          coreFor(member);
          member.state.send(member, field as Field, check(value, name));
          member.state.columns.arrays[column][member.index] = value as number;
        },
      });
    });
  }

  get color(): string | undefined {
    return own(this).traits.color;
  }
  set color(value: string | undefined) {
    const member = own(this);
    coreFor(member);
    if (value === this.color) return;
    member.traits = { ...member.traits, color: checkColor(value) };
    member.state.appearance++;
  }

  moveAndSlide(dx: number, dy: number): void {
    const member = own(this);
    const { state, index } = member;
    const world = coreFor(member);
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

export const makeBall = (member: Member): Ball => new BallHandle(member) as unknown as Ball;

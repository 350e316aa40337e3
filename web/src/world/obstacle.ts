import { checkBoolean, checkNumber, checkOptions, checkVec, type Fields } from '../core/check.js';
import { answer } from '../core/load.js';
import { Tape } from '../core/tape.js';
import { frozenCopy, type Pose, UNMOVED } from '../shapes/copy.js';
import { encodeShape } from '../shapes/encode.js';
import { kindOf } from '../shapes/kind.js';
import type { Polygon, Shape, Vec } from '../shapes/types.js';
import { type Form, OBSTACLE_TRAITS } from './fields.js';
import { coreFor, defineTraits, Handle, own } from './handle.js';
import type { Member } from './members.js';
import type { MoveOptions, Obstacle } from './types.js';

/** A polygon's own origin, if it was given one. Other shapes turn about the middle of their box. */
function originOf(shape: Shape): Vec | undefined {
  if (Array.isArray(shape) || kindOf(shape as Fields) !== 'polygon') return undefined;
  const { x, y } = shape as Polygon;
  return x === undefined && y === undefined ? undefined : { x: x ?? 0, y: y ?? 0 };
}

function carries(options: MoveOptions | undefined): boolean {
  const { carry = false } = checkOptions(options, 'options');
  return checkBoolean(carry, 'options.carry');
}

export class ObstacleHandle extends Handle {
  readonly kind = 'obstacle';
  /** Where it was last seen, and the copy that users last read. */
  #pose = UNMOVED;
  #shown: { given: Shape; shape: Shape } | undefined;

  static {
    defineTraits(this.prototype, OBSTACLE_TRAITS);
  }

  get #form(): Form {
    return own(this).traits.form as Form;
  }
  #reform(changes: Partial<Form>): void {
    own(this).traits = { ...own(this).traits, form: { ...this.#form, ...changes } };
  }

  get shape(): Shape {
    const pose = this.readPose();
    const given = this.#form.shape;
    if (this.#shown?.given !== given) {
      const hasMoved = pose.angle !== 0 || pose.shift.x !== 0 || pose.shift.y !== 0;
      this.#shown = { given, shape: hasMoved ? frozenCopy(given, pose) : given };
    }
    return this.#shown.shape;
  }
  set shape(shape: Shape) {
    const tape = Tape.take();
    encodeShape(tape, shape, 'obstacle.shape');
    const copy = frozenCopy(shape);
    const pivot = this.#form.hasOwnPivot ? this.pivot : undefined;
    tape.send();
    coreFor(own(this)).replaceShape(own(this).index);
    this.#reform({ shape: copy, angle: 0 });
    this.pivot = pivot;
  }

  get angle(): number {
    return this.#form.angle + this.readPose().angle;
  }

  get pivot(): Vec {
    const { anchor, shift } = this.readPose();
    return Object.freeze({ x: anchor.x + shift.x, y: anchor.y + shift.y });
  }
  set pivot(pivot: Vec | undefined) {
    const point = pivot === undefined ? originOf(this.shape) : checkVec(pivot, 'obstacle.pivot');
    const world = coreFor(own(this));
    if (point) world.setPivot(own(this).index, point.x, point.y);
    else world.centrePivot(own(this).index);
    this.#reform({ hasOwnPivot: pivot !== undefined });
  }

  moveBy(dx: number, dy: number, options?: MoveOptions): void {
    const carry = carries(options);
    const world = coreFor(own(this));
    checkNumber(dx, 'dx');
    checkNumber(dy, 'dy');
    if (dx !== 0 || dy !== 0) world.moveObstacle(own(this).index, dx, dy, carry);
  }

  turnBy(angle: number, options?: MoveOptions): void {
    const carry = carries(options);
    const world = coreFor(own(this));
    if (checkNumber(angle, 'angle') !== 0) world.turnObstacle(own(this).index, angle, carry);
  }

  override remove(): void {
    this.readPose();
    super.remove();
  }

  /**
   * Takes up a saved obstacle, whose shape is where it had got to. A default pivot travelled with it.
   * @internal
   */
  resume(angle: number, defaultPivot: Vec | undefined): void {
    this.#reform({ angle });
    if (defaultPivot) coreFor(own(this)).setPivot(own(this).index, defaultPivot.x, defaultPivot.y);
  }

  /**
   * Once it has been removed, the last one that was read.
   * @internal
   */
  readPose(): Pose {
    const { alive, state, index } = own(this);
    if (!alive) return this.#pose;
    state.core().readPose(index);
    const [anchor, shift, turn] = [0, 2, 4].map((at) => ({ x: answer(at), y: answer(at + 1) }));
    const last = this.#pose;
    if (shift.x !== last.shift.x || shift.y !== last.shift.y || answer(6) !== last.angle) this.#shown = undefined;
    return (this.#pose = { anchor, shift, turn, angle: answer(6) });
  }
}

export const makeObstacle = (member: Member): Obstacle => new ObstacleHandle(member) as unknown as Obstacle;

import { checkBoolean, checkNumber, checkVec, type Fields } from '../../core/check.js';
import { answer } from '../../core/load.js';
import { Tape } from '../../core/tape.js';
import { frozenCopy, type Pose, UNMOVED } from '../../shapes/copy.js';
import { encodeShape } from '../../shapes/encode.js';
import { kindOf } from '../../shapes/kind.js';
import type { Polygon, Shape, Vec } from '../../shapes/types.js';
import { sendField } from '../bridge/send-field.js';
import { checkOptions } from '../option-names.js';
import type { BodyRecord } from '../state.js';
import type { MoveOptions, Obstacle } from '../types.js';
import { OBSTACLE_TRAITS, type ObstacleGeometry } from './fields.js';
import { BodyHandle, coreForBody, defineTraits, recordOf } from './handle.js';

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

export class ObstacleHandle extends BodyHandle {
  readonly kind = 'obstacle';
  /** Where it was last seen, and the copy that users last read. */
  #pose = UNMOVED;
  #cached: { given: Shape; shape: Shape } | undefined;

  static {
    defineTraits(this.prototype, OBSTACLE_TRAITS);
  }

  get #geometry(): ObstacleGeometry {
    return recordOf(this).traits.obstacleGeometry as ObstacleGeometry;
  }
  #changeGeometry(changes: Partial<ObstacleGeometry>): void {
    recordOf(this).traits = { ...recordOf(this).traits, obstacleGeometry: { ...this.#geometry, ...changes } };
  }

  get shape(): Shape {
    const pose = this.readPose();
    const given = this.#geometry.shape;
    if (this.#cached?.given !== given) {
      const hasMoved = pose.angle !== 0 || pose.shift.x !== 0 || pose.shift.y !== 0;
      this.#cached = { given, shape: hasMoved ? frozenCopy(given, pose) : given };
    }
    return this.#cached.shape;
  }
  set shape(shape: Shape) {
    const tape = Tape.take();
    encodeShape(tape, shape, 'obstacle.shape');
    const copy = frozenCopy(shape);
    const pivot = this.#geometry.hasOwnPivot ? this.pivot : undefined;
    tape.send();
    coreForBody(recordOf(this)).replaceShape(recordOf(this).index);
    this.#changeGeometry({ shape: copy, angle: 0 });
    this.pivot = pivot;
    if (this.color !== undefined) recordOf(this).state.appearance++;
  }

  get angle(): number {
    return this.#geometry.angle + this.readPose().angle;
  }

  get pivot(): Vec {
    const { anchor, shift } = this.readPose();
    return Object.freeze({ x: anchor.x + shift.x, y: anchor.y + shift.y });
  }
  set pivot(pivot: Vec | undefined) {
    const point = pivot === undefined ? originOf(this.shape) : checkVec(pivot, 'obstacle.pivot');
    const world = coreForBody(recordOf(this));
    if (point) world.setPivot(recordOf(this).index, point.x, point.y);
    else world.centrePivot(recordOf(this).index);
    this.#changeGeometry({ hasOwnPivot: pivot !== undefined });
  }

  moveBy(dx: number, dy: number, options?: MoveOptions): void {
    const carry = carries(options);
    const world = coreForBody(recordOf(this));
    checkNumber(dx, 'dx');
    checkNumber(dy, 'dy');
    if (dx !== 0 || dy !== 0) world.moveObstacle(recordOf(this).index, dx, dy, carry);
  }

  turnBy(angle: number, options?: MoveOptions): void {
    const carry = carries(options);
    const world = coreForBody(recordOf(this));
    if (checkNumber(angle, 'angle') !== 0) world.turnObstacle(recordOf(this).index, angle, carry);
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
    this.#changeGeometry({ angle });
    sendField(recordOf(this), 'angle', angle);
    if (defaultPivot) coreForBody(recordOf(this)).setPivot(recordOf(this).index, defaultPivot.x, defaultPivot.y);
  }

  /**
   * Once it has been removed, the last one that was read.
   * @internal
   */
  readPose(): Pose {
    const { alive, state, index } = recordOf(this);
    if (!alive) return this.#pose;
    state.core().readPose(index);
    const [anchor, shift, turn] = [0, 2, 4].map((at) => ({ x: answer(at), y: answer(at + 1) }));
    const last = this.#pose;
    if (shift.x !== last.shift.x || shift.y !== last.shift.y || answer(6) !== last.angle) this.#cached = undefined;
    return (this.#pose = { anchor, shift, turn, angle: answer(6) });
  }
}

export const makeObstacle = (record: BodyRecord): Obstacle => new ObstacleHandle(record) as unknown as Obstacle;

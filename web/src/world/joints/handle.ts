import { LARGEST } from '../../core/check.js';
import { answer } from '../../core/load.js';
import type { Vec } from '../../shapes/types.js';
import { checkColor } from '../bodies/fields.js';
import { toLocal, toWorld, type Transform } from '../bodies/transform.js';
import { coreForForce, ForceHandle, forceRecordOf } from '../forces/handle.js';
import type { BodyRecord, JointEnds } from '../state.js';
import type { Ball, RigidBody } from '../types.js';
import { removeJoint, setAnchors } from './joint.js';

export type JointValues = JointEnds & { color: string | undefined; data: unknown };

/** Where the anchors are in the world. */
export const anchorsOf = ({ a, b, anchorA, anchorB }: JointEnds): [Vec, Vec] => [
  toWorld(a.body, anchorA),
  b ? toWorld(b.body, anchorB) : { ...anchorB },
];

/** The reverse. */
export const fastenedAt = ({ a, b }: Pick<JointEnds, 'a' | 'b'>, onA: Vec, onB: Vec) => ({
  anchorA: toLocal(a.body, onA),
  anchorB: b ? toLocal(b.body, onB) : onB,
});

/** What springs share with hinges and the like. */
export abstract class JointHandle<Values extends JointValues = JointValues> extends ForceHandle<Values> {
  #load = { x: 0, y: 0, torque: 0 };

  get a(): Ball | RigidBody {
    return forceRecordOf(this).values.a.body;
  }

  get color(): string | undefined {
    return forceRecordOf(this).values.color;
  }
  set color(value: string | undefined) {
    const color = checkColor(value, `${this.kind}.color`);
    if (color !== this.color) forceRecordOf(this).state.appearance++;
    this.#change({ color });
  }

  get data(): unknown {
    return forceRecordOf(this).values.data;
  }
  set data(data: unknown) {
    this.#change({ data });
  }

  get force(): Vec {
    this.keepLast();
    return Object.freeze({ x: this.#load.x, y: this.#load.y });
  }
  get torque(): number {
    this.keepLast();
    return this.#load.torque;
  }

  remove(): void {
    removeJoint(forceRecordOf(this));
  }

  keepLast(): void {
    const { alive, state, index } = forceRecordOf(this);
    if (!alive) return;
    state.core().readLoad(index);
    // The core has what acts on b. A save must be able to hold it.
    const [x, y, torque] = [0, 1, 2].map((index) => 0 - Math.max(-LARGEST, Math.min(answer(index), LARGEST)));
    this.#load = { x, y, torque };
  }

  /** Takes up the load that a save holds. */
  resume({ x, y }: Vec, torque: number): void {
    coreForForce(forceRecordOf(this)).writeLoad(forceRecordOf(this).index, -x, -y, -torque);
  }

  /** One of its bodies has turned by this much without moving it, since it has a new shape. */
  allowForTurn?(isA: boolean, turn: number): void;

  #change(changes: Partial<JointValues>): void {
    const record = forceRecordOf(this);
    coreForForce(record);
    record.values = { ...record.values, ...changes };
  }
}

/** Keeps a body's joints as they are in the world, when its centre and angle have become those of a new shape. */
export function refastenJoints(record: BodyRecord, former: Transform): void {
  const body = record.body as Transform;
  for (const joint of record.joints ?? []) {
    const end = joint.values.a === record ? 'anchorA' : 'anchorB';
    setAnchors(joint, { [end]: toLocal(body, toWorld(former, joint.values[end])) });
    (joint.handle as JointHandle).allowForTurn?.(end === 'anchorA', body.angle - former.angle);
  }
}

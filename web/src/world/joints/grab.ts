import { checkNumber, checkVec } from '../../core/check.js';
import { checkDynamicBody } from '../bodies/dynamic.js';
import { toLocal } from '../bodies/transform.js';
import { ForceHandle, forceRecordOf } from '../forces/handle.js';
import type { Grab } from '../joint-types.js';
import type { JointEnds, WorldState } from '../state.js';
import type { Ball, RigidBody } from '../types.js';
import { addJoint, removeJoint, setAnchors } from './joint.js';

class GrabHandle extends ForceHandle<JointEnds> {
  readonly kind = 'grab';

  get body(): Ball | RigidBody {
    return forceRecordOf(this).values.a.body;
  }
  get x(): number {
    return forceRecordOf(this).values.anchorB.x;
  }
  get y(): number {
    return forceRecordOf(this).values.anchorB.y;
  }

  moveTo(x: number, y: number): void {
    setAnchors(forceRecordOf(this), { anchorB: { x: checkNumber(x, 'x'), y: checkNumber(y, 'y') } });
  }

  release(): void {
    removeJoint(forceRecordOf(this));
  }
}

export function grab(state: WorldState, body: unknown, point: unknown): Grab {
  const given = point === undefined ? undefined : checkVec(point, 'point');
  const a = checkDynamicBody(state, body, 'body');
  if (a.traits.mass === Infinity) throw new RangeError('body has an infinite mass, so no hand can move it');
  const hand = given ?? checkVec(a.body, 'body');
  const handle = new GrabHandle(state, state.joints.length, {
    a,
    b: undefined,
    anchorA: toLocal(a.body, hand),
    anchorB: hand,
  });
  addJoint(forceRecordOf(handle));
  return handle;
}

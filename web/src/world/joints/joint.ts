// What every kind of joint shares.

import { overLimit } from '../../core/check.js';
import { toLocal, toWorld, type Transform } from '../bodies/transform.js';
import { swapRemove } from '../bridge/swap-remove.js';
import { coreForForce } from '../forces/handle.js';
import type { BodyRecord, JointEnds, JointRecord } from '../state.js';

export const MAX_JOINTS = 1_048_576;

/** Adds a joint whose index is the length of the world's list. */
export function addJoint(joint: JointRecord): void {
  const { state, handle, index, values } = joint;
  const { a, b, anchorA, anchorB } = values;
  if (index === MAX_JOINTS) throw overLimit('The world', index + 1, 'springs and grabs with this one', MAX_JOINTS);
  state.core().addSpring(a.id, b ? b.id : -1, anchorA.x, anchorA.y, anchorB.x, anchorB.y, handle.kind === 'grab');
  state.joints.push(joint);
  registerWithBodies(joint);
  if (b) state.appearance++;
}

export function registerWithBodies(joint: JointRecord): void {
  const { a, b } = joint.values;
  for (const body of b ? [a, b] : [a]) (body.joints ??= new Set()).add(joint);
}

/** The anchors must have been checked. */
export function setAnchors(joint: JointRecord, anchors: Partial<JointEnds>): void {
  const values = { ...joint.values, ...anchors };
  const { anchorA, anchorB } = values;
  coreForForce(joint).anchorSpring(joint.index, anchorA.x, anchorA.y, anchorB.x, anchorB.y);
  joint.values = values;
}

/** Keeps a body's joints at their points of the world, when its centre and angle have become those of a new shape. */
export function refastenJoints(record: BodyRecord, former: Transform): void {
  for (const joint of record.joints ?? []) {
    const end = joint.values.a === record ? 'anchorA' : 'anchorB';
    setAnchors(joint, { [end]: toLocal(record.body as Transform, toWorld(former, joint.values[end])) });
  }
}

export function removeJoint(joint: JointRecord): void {
  if (!joint.alive) return;
  const { a, b } = joint.values;
  joint.state.core().removeSpring(joint.index);
  swapRemove(joint.state.joints, joint);
  if (b) joint.state.appearance++;
  for (const body of b ? [a, b] : [a]) body.joints?.delete(joint);
}

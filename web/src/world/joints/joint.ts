// What every kind of joint shares.

import { overLimit } from '../../core/check.js';
import { type Core, core } from '../../core/load.js';
import { swapRemove } from '../bridge/swap-remove.js';
import { coreForForce } from '../forces/handle.js';
import type { JointEnds, JointRecord } from '../state.js';

export const MAX_JOINTS = 1_048_576;

const isDrawn = ({ values }: JointRecord): boolean => !!values.b || (values as { color?: string }).color !== undefined;

/** Adds a joint whose index is the length of the world's list. */
export function addJoint(joint: JointRecord): void {
  const { state, handle, index, values } = joint;
  const { a, b, anchorA, anchorB } = values;
  if (index === MAX_JOINTS)
    throw overLimit('The world', index + 1, 'joints, springs and grabs with this one', MAX_JOINTS);
  const kind = core().JointKind[handle.kind as keyof Core['JointKind']];
  state.core().addJoint(kind, a.id, b ? b.id : -1, anchorA.x, anchorA.y, anchorB.x, anchorB.y);
  state.joints.push(joint);
  registerWithBodies(joint);
  if (isDrawn(joint)) state.appearance++;
}

export function registerWithBodies(joint: JointRecord): void {
  const { a, b } = joint.values;
  for (const body of b ? [a, b] : [a]) (body.joints ??= new Set()).add(joint);
}

/** The anchors must have been checked. */
export function setAnchors(joint: JointRecord, anchors: Partial<JointEnds>): void {
  const values = { ...joint.values, ...anchors };
  const { anchorA, anchorB } = values;
  coreForForce(joint).anchorJoint(joint.index, anchorA.x, anchorA.y, anchorB.x, anchorB.y);
  joint.values = values;
}

export function removeJoint(joint: JointRecord): void {
  if (!joint.alive) return;
  const { a, b } = joint.values;
  joint.handle.keepLast?.();
  joint.state.core().removeJoint(joint.index);
  swapRemove(joint.state.joints, joint);
  if (isDrawn(joint)) joint.state.appearance++;
  for (const body of b ? [a, b] : [a]) body.joints?.delete(joint);
}

import type { ColumnStore } from '../bridge/columns.js';
import { swapRemove } from '../bridge/swap-remove.js';
import { removeJoint } from '../joints/joint.js';
import type { BodyRecord } from '../state.js';

/** Its joints go with it. */
export function removeBody(record: BodyRecord): void {
  if (!record.alive) return;
  const { state, index, body } = record;
  const world = state.core();
  // In the order of the world's list, which unlike that of the set is the same after a rollback.
  if (record.joints) [...record.joints].sort((a, b) => b.index - a.index).forEach(removeJoint);
  if (body.kind === 'obstacle') {
    world.removeObstacle(index);
    swapRemove(state.obstacles, record);
    if (record.traits.color !== undefined) state.appearance++;
  } else {
    if (body.kind === 'ball') world.removeBall(index);
    else world.removeRigidBody(index);
    swapRemove(body.kind === 'ball' ? state.balls : state.rigidBodies, record);
    record.columns = (record.columns as ColumnStore).removeAt(index);
    record.index = 0;
    state.appearance++;
  }
  state.ids.remove(record);
}

// Rollback. Values that are not in columns are replaced and never changed, so a snapshot only has to refer to them.

import { wrongType } from '../../core/check.js';
import { answer, bytesAt } from '../../core/load.js';
import { reserveTape } from '../../core/tape.js';
import type { ObstacleHandle } from '../bodies/obstacle.js';
import { removeBody } from '../bodies/remove.js';
import type { ColumnStore } from '../bridge/columns.js';
import { registerWithBodies, removeJoint } from '../joints/joint.js';
import type { BodyRecord, ForceRecord, WorldState } from '../state.js';
import type { Snapshot } from '../types.js';
import type { Rewind } from './rewind.js';

const snapshots = new WeakMap<object, { state: WorldState; rewind: Rewind }>();

/** Makes `list` hold the items again, alive and in their places. */
function refill(list: { index: number; alive: boolean }[], items: typeof list): void {
  for (const item of list) item.alive = false;
  list.length = 0;
  items.forEach((item, index) => {
    item.alive = true;
    item.index = index;
    list.push(item);
  });
}

function keepBodies(list: BodyRecord[], columns: ColumnStore | undefined): Rewind {
  const records = list.slice();
  const traits = records.map((record) => record.traits);
  const rewindColumns = columns?.keep();
  return () => {
    const before = list.slice();
    refill(list, records);
    for (const record of before) {
      if (record.alive || !columns) continue;
      record.columns = columns.copyOfRow(record.index);
      record.index = 0;
    }
    rewindColumns?.();
    records.forEach((record, index) => {
      record.traits = traits[index];
      record.joints?.clear();
      if (columns) record.columns = columns;
    });
  };
}

function keepForces(list: ForceRecord[]): Rewind {
  const records = list.slice();
  const values = records.map((record) => record.values);
  return () => {
    refill(list, records);
    records.forEach((record, index) => (record.values = values[index]));
  };
}

function keepCore(state: WorldState): Rewind {
  const length = state.core().snapshot();
  const bytes = bytesAt(answer(0), length).slice();
  return () => {
    bytesAt(8 * reserveTape(Math.ceil(length / 8)), length).set(bytes);
    state.core().restore();
  };
}

export function takeSnapshot(state: WorldState, others: Rewind): Snapshot {
  state.catchUp();
  // The core comes first, since only it can fail.
  const rewinds = [
    keepCore(state),
    state.settings.keep(),
    state.layers.keep(),
    state.ids.keep(),
    keepBodies(state.balls, state.columns),
    keepBodies(state.rigidBodies, state.rigidColumns),
    keepBodies(state.obstacles, undefined),
    keepForces(state.fields),
    keepForces(state.joints),
    others,
  ];
  const snapshot = Object.freeze({}) as Snapshot;
  snapshots.set(snapshot, { state, rewind: () => rewinds.forEach((rewind) => rewind()) });
  return snapshot;
}

export function restoreSnapshot(state: WorldState, snapshot: Snapshot): void {
  const kept = snapshots.get(snapshot);
  if (!kept) throw wrongType('snapshot', 'the result of world.snapshot()', snapshot);
  if (kept.state !== state) throw new RangeError('snapshot belongs to another world');
  // Each that goes keeps its last place.
  for (const { body } of state.obstacles) (body as unknown as ObstacleHandle).readPose();
  for (const { handle } of state.joints) handle.keepLast?.();
  kept.rewind();
  for (const record of state.joints) registerWithBodies(record);
  // The pointers that made these have moved on.
  for (const record of state.joints.filter(({ handle }) => state.borrowed.has(handle))) removeJoint(record);
  for (const record of state.obstacles.filter(({ body }) => state.borrowed.has(body))) removeBody(record);
  state.appearance++;
  state.motions++;
}

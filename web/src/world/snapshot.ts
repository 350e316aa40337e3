// Rollback. Values that are not in columns are replaced and never changed, so a snapshot only has to refer to them.

import { wrongType } from '../core/check.js';
import { answer, bytesAt } from '../core/load.js';
import { reserveTape } from '../core/tape.js';
import type { Entry } from './force.js';
import { type Ends, fasten, unlink } from './link.js';
import type { Member } from './members.js';
import type { ObstacleHandle } from './obstacle.js';
import type { WorldState } from './state.js';
import type { Snapshot } from './types.js';

/** Puts back one part of a world, as often as it is called. */
export type Rewind = () => void;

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

function keepMembers(list: Member[], columns: WorldState['columns'] | undefined): Rewind {
  const members = list.slice();
  const traits = members.map((member) => member.traits);
  const rewindColumns = columns?.keep();
  return () => {
    const before = list.slice();
    refill(list, members);
    for (const member of before) {
      if (member.alive || !columns) continue;
      member.columns = columns.copyOfRow(member.index);
      member.index = 0;
    }
    rewindColumns?.();
    members.forEach((member, index) => {
      member.traits = traits[index];
      member.links?.clear();
      if (columns) member.columns = columns;
    });
  };
}

function keepEntries(list: Entry[]): Rewind {
  const entries = list.slice();
  const values = entries.map((entry) => entry.values);
  return () => {
    refill(list, entries);
    entries.forEach((entry, index) => (entry.values = values[index]));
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
    state.roster.keep(),
    keepMembers(state.balls, state.columns),
    keepMembers(state.rigidBodies, state.rigidColumns),
    keepMembers(state.obstacles, undefined),
    keepEntries(state.fields),
    keepEntries(state.links),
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
  kept.rewind();
  for (const entry of state.links) fasten(entry as Entry<Ends>);
  // The pointers that made these have moved on.
  for (const entry of state.links.filter(({ handle }) => state.borrowed.has(handle))) unlink(entry as Entry<Ends>);
  for (const member of state.obstacles.filter(({ body }) => state.borrowed.has(body))) state.remove(member);
  state.appearance++;
  state.motions++;
}

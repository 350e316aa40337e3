// Puts bodies that have been checked into a world, on both sides.

import type { Tape } from '../../core/tape.js';

import type { ColumnStore } from '../bridge/columns.js';
import { sendField } from '../bridge/send-field.js';
import type { BodyRecord, WorldState } from '../state.js';
import type { Ball, Obstacle, RigidBody } from '../types.js';
import { makeBall } from './ball.js';
import {
  BALL_TRAITS,
  type Checks,
  COLUMN_FIELDS,
  type Field,
  OBSTACLE_TRAITS,
  RIGID_TRAITS,
  type Traits,
} from './fields.js';
import { makeObstacle } from './obstacle.js';
import { makeRigidBody } from './rigid-body.js';
import { readGeometry, type RigidShape } from './rigid-shape.js';

function addRecord(state: WorldState, list: BodyRecord[], traits: Traits, columns: ColumnStore): BodyRecord {
  const { ids } = state;
  const record: BodyRecord = {
    state,
    body: undefined as never,
    id: ids.nextId(),
    index: list.length,
    alive: true,
    addedAt: ids.steps,
    traits,
    columns,
  };
  ids.add(record);
  list.push(record);
  return record;
}

/** Fills in a new ball or rigid body. */
function initialise(record: BodyRecord, values: number[], checks: Checks): void {
  (record.columns as ColumnStore).push(values);
  record.state.appearance++;
  COLUMN_FIELDS.forEach((field, column) => sendField(record, field, values[column]));
  for (const field in checks) {
    const value = record.traits[field as Field];
    if (value !== undefined) sendField(record, field as Field, value);
  }
}

/** `values` are those of its columns. */
export function insertBall(state: WorldState, values: number[], traits: Traits): Ball {
  state.layers.numberOf(traits.layer);
  state.columns.makeRoom();
  state.core().addBall(state.ids.nextId());
  const record = addRecord(state, state.balls, traits, state.columns);
  const ball = (record.body = makeBall(record));
  initialise(record, values, BALL_TRAITS);
  return ball;
}

/** `motion` holds the columns after the radius. The core works out the others. */
export function insertRigidBody(state: WorldState, given: RigidShape, motion: number[], traits: Traits): RigidBody {
  state.layers.numberOf(traits.layer);
  state.rigidColumns.makeRoom();
  given.tape.send();
  state.core().addRigidBody(state.ids.nextId(), given.angle, given.isSplit);
  const geometry = readGeometry(given);
  const record = addRecord(state, state.rigidBodies, { ...traits, rigidGeometry: geometry }, state.rigidColumns);
  const body = (record.body = makeRigidBody(record));
  const { x, y } = given.centre ?? geometry.centre;
  initialise(record, [x, y, geometry.radius, ...motion], RIGID_TRAITS);
  return body;
}

export function insertObstacle(state: WorldState, shape: Tape, traits: Traits): Obstacle {
  state.layers.numberOf(traits.layer);
  shape.send();
  state.core().addObstacle(state.ids.nextId());
  const record = addRecord(state, state.obstacles, traits, state.columns);
  const obstacle = (record.body = makeObstacle(record));
  for (const field in OBSTACLE_TRAITS) sendField(record, field as Field, traits[field as Field]);
  if (traits.color !== undefined) state.appearance++;
  return obstacle;
}

// Puts bodies that have been checked into a world, on both sides.

import { answer } from '../../core/load.js';
import type { Tape } from '../../core/tape.js';
import type { Shape, Vec } from '../../shapes/types.js';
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
  type RigidGeometry,
  type Traits,
} from './fields.js';
import { makeObstacle } from './obstacle.js';
import { makeRigidBody } from './rigid-body.js';

/** A rigid body's shape, checked and copied, and the angle that it was given at. A saved one knows its centre. */
export type RigidShape = { tape: Tape; shape: Shape; angle: number; centre?: Vec };

/** px. A saved centre that is this near the shape's own differs by rounding, and not because the save was edited. */
const SAME_CENTRE = 1e-6;

/** From what the core has just answered. */
function readGeometry({ shape, angle, centre }: RigidShape): { geometry: RigidGeometry; radius: number } {
  const [x, y, radius, area] = [0, 1, 2, 3].map((index) => answer(index) + 0);
  const isSame = centre && Math.abs(centre.x - x) + Math.abs(centre.y - y) < SAME_CENTRE;
  return { geometry: { shape, centre: isSame ? centre : { x, y }, angle, area }, radius };
}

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
  for (const field in checks) sendField(record, field as Field, record.traits[field as Field]);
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
  state.core().addRigidBody(state.ids.nextId(), given.angle);
  const { geometry, radius } = readGeometry(given);
  const record = addRecord(state, state.rigidBodies, { ...traits, rigidGeometry: geometry }, state.rigidColumns);
  const body = (record.body = makeRigidBody(record));
  const { x, y } = given.centre ?? geometry.centre;
  initialise(record, [x, y, radius, ...motion], RIGID_TRAITS);
  return body;
}

export function reshapeRigidBody(record: BodyRecord, given: RigidShape): void {
  const { state } = record;
  given.tape.send();
  state.core().reshapeRigidBody(record.index, given.angle);
  const { geometry, radius } = readGeometry(given);
  record.traits = { ...record.traits, rigidGeometry: geometry };
  for (const [field, value] of Object.entries({ ...geometry.centre, radius, angle: geometry.angle }))
    record.columns.arrays[COLUMN_FIELDS.indexOf(field as Field)][record.index] = value;
  sendField(record, 'mass', record.traits.mass);
  state.appearance++;
}

export function insertObstacle(state: WorldState, shape: Tape, traits: Traits): Obstacle {
  state.layers.numberOf(traits.layer);
  shape.send();
  state.core().addObstacle(state.ids.nextId());
  const record = addRecord(state, state.obstacles, traits, state.columns);
  const obstacle = (record.body = makeObstacle(record));
  for (const field in OBSTACLE_TRAITS) sendField(record, field as Field, traits[field as Field]);
  return obstacle;
}

// A rigid body's shape on its way into the core, which takes only convex parts.

import { overLimit } from '../../core/check.js';
import { answer, integersAt } from '../../core/load.js';
import { Tape } from '../../core/tape.js';
import { convexPiecesOf } from '../../geometry/convex-pieces.js';
import type { Ring } from '../../geometry/rings.js';
import { ringOf } from '../../geometry/shape-rings.js';
import { frozenCopy } from '../../shapes/copy.js';
import { encodeShape } from '../../shapes/encode.js';
import type { Polygon, Shape, Vec } from '../../shapes/types.js';
import { sendField } from '../bridge/send-field.js';
import type { BodyRecord, WorldState } from '../state.js';
import { COLUMN_FIELDS, type Field, type RigidGeometry } from './fields.js';

/** Checked and copied, with the angle that it was given at. A saved one knows its centre. */
export type RigidShape = { tape: Tape; shape: Shape; angle: number; isSplit: boolean; centre?: Vec };

const MAX_CONCAVE_POINTS = 10_000;

/** px. A saved centre that is this near the shape's own differs by rounding, and not because the save was edited. */
const SAME_CENTRE = 1e-6;

/** Many bodies often have one outline. */
const splits = new Map<string, Ring[]>();
const MAX_REMEMBERED_SPLITS = 200;
const MAX_REMEMBERED_POINTS = 500;

const partsOf = (shape: Shape): Shape[] => ('length' in shape ? shape.flatMap(partsOf) : [shape]);

function encoded(shape: Shape, name: string): Tape {
  const tape = Tape.take();
  encodeShape(tape, shape, name);
  return tape;
}

function split({ points, holes = [], x, y, angle }: Polygon, name: string): Polygon[] {
  const rings = [points, ...holes].map(ringOf);
  const { length } = rings.flat();
  if (length > MAX_CONCAVE_POINTS) throw overLimit(name, length, 'points in a concave polygon', MAX_CONCAVE_POINTS);
  const key = JSON.stringify(rings);
  const pieces = splits.get(key) ?? convexPiecesOf(rings);
  if (splits.size >= MAX_REMEMBERED_SPLITS) splits.clear();
  if (length < MAX_REMEMBERED_POINTS) splits.set(key, pieces);
  if (!pieces.length) throw new RangeError(`${name} is flat or all hole, but every part of a rigid body needs an area`);
  return pieces.map((piece) => ({ points: piece, x, y, angle }));
}

export function readRigidShape(state: WorldState, given: Shape, name: string): RigidShape {
  const tape = encoded(given, name);
  const shape = frozenCopy(given);
  const { angle = 0 } = shape as { angle?: number };
  const parts = partsOf(shape);
  if (!parts.some((part) => 'points' in part)) return { tape, shape, angle, isSplit: false };
  tape.send();
  const count = state.core().listConcaveParts();
  const concave = new Set(integersAt(answer(0), count));
  const pieces = parts.flatMap((part, index) => (concave.has(index) ? split(part as Polygon, name) : [part]));
  return { tape: encoded(pieces, name), shape, angle, isSplit: count > 0 };
}

/** From what the core has just answered. */
export function readGeometry({ shape, angle, centre }: RigidShape): RigidGeometry {
  const [x, y, radius, area, gyration] = [0, 1, 2, 3, 4].map((index) => answer(index) + 0);
  const isSame = centre && Math.abs(centre.x - x) + Math.abs(centre.y - y) < SAME_CENTRE;
  return { shape, centre: isSame ? centre : { x, y }, angle, radius, area, gyration };
}

/** Its centre and angle become those of the new shape. */
export function reshapeRigidBody(record: BodyRecord, given: RigidShape): void {
  const { state } = record;
  given.tape.send();
  state.core().reshapeRigidBody(record.index, given.angle, given.isSplit);
  const geometry = readGeometry(given);
  const { centre, radius, angle } = geometry;
  record.traits = { ...record.traits, rigidGeometry: geometry };
  for (const [field, value] of Object.entries({ ...centre, radius, angle }))
    record.columns.arrays[COLUMN_FIELDS.indexOf(field as Field)][record.index] = value;
  sendField(record, 'mass', record.traits.mass);
  state.appearance++;
}

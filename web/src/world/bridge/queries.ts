import { checkNumber, checkString, checkVec, isObject, wrongType } from '../../core/check.js';
import { answer, integersAt } from '../../core/load.js';
import { Tape } from '../../core/tape.js';
import { encodeShape } from '../../shapes/encode.js';
import { answeredVec } from '../../shapes/two-shapes.js';
import type { Shape, Vec } from '../../shapes/types.js';
import { findRecord } from '../bodies/handle.js';
import { KIND_ORDER } from '../bodies/lists.js';
import { checkOptions } from '../option-names.js';
import type { BodyRecord, WorldState } from '../state.js';
import type { Body, Filter, RaycastHit } from '../types.js';

/** A tape that begins as Filter::read in cpp/world/queries/queries.hpp expects. */
export function encodeFilter(state: WorldState, filter: Filter | undefined): Tape {
  const { layer, except } = checkOptions(filter, 'filter');
  const excepted = isObject(except) ? findRecord(except) : undefined;
  if (except != null && !excepted && except.kind !== 'wall')
    throw wrongType('filter.except', 'a ball, a rigid body or an obstacle', except);
  state.catchUp();
  const tape = Tape.take();
  tape.push(excepted && state.ids.get(excepted.id) === excepted ? excepted.id : 0);
  tape.push(+(layer !== undefined));
  tape.push(0);
  if (layer === undefined) return tape;
  const isList = Array.isArray(layer);
  (isList ? layer : [layer]).forEach((name: unknown, index) => {
    const number = state.layers.find(checkString(name, isList ? `filter.layer[${index}]` : 'filter.layer'));
    if (number === undefined) return;
    tape.push(number);
    tape.numbers[2]++;
  });
  return tape;
}

const bodyOf = (state: WorldState, id: number): Body | null => state.ids.get(id)?.body ?? null;

/** `pick` or `nearest`. */
export function askAtPoint(
  state: WorldState,
  question: 'pick' | 'nearest',
  x: number,
  y: number,
  filter?: Filter,
): Body | null {
  checkNumber(x, 'x');
  checkNumber(y, 'y');
  encodeFilter(state, filter).send();
  return bodyOf(state, state.core()[question](x, y));
}

export function raycast(state: WorldState, from: Vec, to: Vec, filter?: Filter): RaycastHit | null {
  const start = checkVec(from, 'from');
  const end = checkVec(to, 'to');
  encodeFilter(state, filter).send();
  const body = bodyOf(state, state.core().raycast(start.x, start.y, end.x, end.y));
  return body && { body, fraction: answer(4) + 0, point: answeredVec(2), normal: answeredVec(0) };
}

export function query(state: WorldState, shape: Shape, filter?: Filter): Body[] {
  const tape = encodeFilter(state, filter);
  encodeShape(tape, shape, 'shape');
  tape.send();
  const count = state.core().overlapping();
  const place = ({ body, index }: BodyRecord): number => KIND_ORDER[body.kind] * 2 ** 32 + index;
  return Array.from(integersAt(answer(0), count), (id) => state.ids.get(id) as BodyRecord)
    .sort((a, b) => place(a) - place(b))
    .map(({ body }) => body);
}

import { checkChoice, checkNumber, checkSize, checkString, isObject, overLimit, wrongType } from '../../core/check.js';
import { core } from '../../core/load.js';
import { readFields } from '../bodies/fields.js';
import { encodeFilter } from '../bridge/queries.js';
import { swapRemove } from '../bridge/swap-remove.js';
import type { Field, FieldOptions } from '../force-types.js';
import { checkOptions } from '../option-names.js';
import type { ForceRecord, WorldState } from '../state.js';
import { defineValues, ForceHandle, forceRecordOf, type ValueChecks } from './handle.js';

export const MAX_FIELDS = 1024;

type Values = Pick<Field, 'x' | 'y' | 'strength' | 'radius' | 'falloff' | 'layer'>;

const FALLOFFS = { none: 'none', linear: 'linear', 'inverse-square': 'inverseSquare' } as const;

function checkLayers(value: unknown, name: string): Values['layer'] {
  if (!Array.isArray(value)) return value === undefined ? value : checkString(value, name);
  return Object.freeze(Array.from(value, (layer, index) => checkString(layer, `${name}[${index}]`)));
}

const CHECKS: ValueChecks<Values> = {
  x: checkNumber,
  y: checkNumber,
  strength: checkNumber,
  radius: (value, name) => (value === Infinity ? value : checkSize(value, name)),
  falloff: (value, name) => checkChoice(value, name, Object.keys(FALLOFFS) as Values['falloff'][]),
  layer: checkLayers,
};

function send(
  { state, index }: Pick<ForceRecord, 'state' | 'index'>,
  { x, y, strength, radius, falloff, layer }: Values,
): void {
  // Bodies of these layers may come later.
  for (const name of [layer ?? []].flat()) state.layers.numberOf(name);
  encodeFilter(state, { layer }).send();
  state.core().setField(index, x, y, strength, radius, core().Falloff[FALLOFFS[falloff]]);
}

class FieldHandle extends ForceHandle<Values> {
  readonly kind = 'field';

  static {
    defineValues(this.prototype, CHECKS, send);
  }

  remove(): void {
    const record = forceRecordOf(this);
    if (!record.alive) return;
    record.state.core().removeField(record.index);
    swapRemove(record.state.fields, record);
  }
}

export function addField(state: WorldState, options: FieldOptions): Field {
  if (!isObject(options)) throw wrongType('options', 'an object such as { x, y, strength }', options);
  const values = readFields(checkOptions(options, 'options'), CHECKS, 'options', {
    radius: Infinity,
    falloff: 'none',
    layer: undefined,
  } as Values);
  for (const name of ['x', 'y', 'strength'] as const) checkNumber(values[name], `options.${name}`);
  const index = state.fields.length;
  if (index === MAX_FIELDS) throw overLimit('The world', index + 1, 'fields with this one', MAX_FIELDS);
  send({ state, index }, values);
  const field = new FieldHandle(state, index, values);
  state.fields.push(forceRecordOf(field));
  return field as unknown as Field;
}

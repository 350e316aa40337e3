import { checkChoice, checkNumber, checkSize, checkString, isObject, overLimit, wrongType } from '../core/check.js';
import { core } from '../core/load.js';
import { readFields } from './fields.js';
import { defineValues, dropFrom, type Entry, entryOf, ForceHandle, type ValueChecks } from './force.js';
import { encodeFilter } from './queries.js';
import type { WorldState } from './state.js';
import type { Field, FieldOptions } from './force-types.js';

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
  { state, index }: Pick<Entry, 'state' | 'index'>,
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
    const entry = entryOf(this);
    if (!entry.alive) return;
    entry.state.core().removeField(entry.index);
    dropFrom(entry.state.fields, entry);
  }
}

export function addField(state: WorldState, options: FieldOptions): Field {
  if (!isObject(options)) throw wrongType('options', 'an object such as { x, y, strength }', options);
  const values = readFields(options, CHECKS, 'options', {
    radius: Infinity,
    falloff: 'none',
    layer: undefined,
  } as Values);
  for (const name of ['x', 'y', 'strength'] as const) checkNumber(values[name], `options.${name}`);
  const index = state.fields.length;
  if (index === MAX_FIELDS) throw overLimit('The world', index + 1, 'fields with this one', MAX_FIELDS);
  send({ state, index }, values);
  const field = new FieldHandle(state, index, values);
  state.fields.push(entryOf(field));
  return field as unknown as Field;
}

import { isObject, wrongType } from '../../core/check.js';
import { sendField } from '../bridge/send-field.js';
import type { DynamicRecord, WorldState } from '../state.js';
import type { BodyImage } from '../types.js';
import { checkColor, checkImage, COLUMNS, type Field } from './fields.js';
import { BodyHandle, coreForBody, findRecord, recordOf } from './handle.js';

/** What balls and rigid bodies share: a row of some columns, and a look. */
export abstract class DynamicHandle extends BodyHandle {
  declare x: number;
  declare y: number;
  declare angle: number;

  get color(): string | undefined {
    return recordOf(this).traits.color;
  }
  set color(value: string | undefined) {
    this.#restyle('color', checkColor(value, `${this.kind}.color`));
  }

  get image(): BodyImage | undefined {
    return recordOf(this).traits.image;
  }
  set image(value: BodyImage | undefined) {
    this.#restyle('image', checkImage(value, `${this.kind}.image`));
  }

  #restyle(field: 'color' | 'image', value: unknown): void {
    const record = recordOf(this);
    coreForBody(record);
    if (value === record.traits[field]) return;
    record.traits = { ...record.traits, [field]: value };
    record.state.appearance++;
  }
}

/** Makes a property of each column but those that are hidden. */
export function defineColumns(prototype: DynamicHandle, kind: string, hidden: Field[] = []): void {
  Object.entries(COLUMNS).forEach(([field, check], column) => {
    if (hidden.includes(field as Field)) return;
    const name = `${kind}.${field}`;
    Object.defineProperty(prototype, field, {
      configurable: true,
      get(this: DynamicHandle) {
        const { columns, index } = recordOf(this);
        return columns.arrays[column][index];
      },
      set(this: DynamicHandle, value: unknown) {
        const record = recordOf(this);
        coreForBody(record);
        sendField(record, field as Field, check(value, name));
        record.columns.arrays[column][record.index] = value as number;
      },
    });
  });
}

export function checkDynamicBody(state: WorldState, body: unknown, name: string): DynamicRecord {
  const record = isObject(body) ? findRecord(body) : undefined;
  if (!record || record.body.kind === 'obstacle') throw wrongType(name, 'a ball or a rigid body', body);
  state.core();
  if (record.state !== state) throw new RangeError(`${name} belongs to another world`);
  if (!record.alive) throw new RangeError(`${name} has been removed from its world`);
  return record as DynamicRecord;
}

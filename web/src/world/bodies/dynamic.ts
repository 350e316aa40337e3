import { checkNumber, checkVec, isObject, wrongType } from '../../core/check.js';
import type { Vec } from '../../shapes/types.js';
import { contactsOf } from '../bridge/contacts.js';
import { sendField } from '../bridge/send-field.js';
import type { DynamicRecord, WorldState } from '../state.js';
import type { BodyContact, BodyImage } from '../types.js';
import { checkImage, COLUMNS, type Field } from './fields.js';
import { BodyHandle, coreForBody, findRecord, recordOf } from './handle.js';

/** What balls and rigid bodies share: a row of some columns, and a look. */
export abstract class DynamicHandle extends BodyHandle {
  declare x: number;
  declare y: number;
  declare angle: number;
  declare vx: number;
  declare vy: number;
  declare angularVelocity: number;
  declare mass: number;
  declare fixedRotation: boolean;
  declare damping: number;

  /** px². Its moment of inertia, over its mass. */
  protected abstract gyration(): number;

  get inertia(): number {
    return this.fixedRotation ? Infinity : this.mass * this.gyration();
  }

  get resting(): boolean {
    const { alive, state, id } = recordOf(this);
    return alive && state.core().isAsleep(id);
  }

  applyImpulse(impulse: Vec, point?: Vec): void {
    const { x, y, torque } = this.#atPoint(checkVec(impulse, 'impulse'), point);
    const [vx, vy, angularVelocity] = [
      this.vx + x / this.mass,
      this.vy + y / this.mass,
      this.angularVelocity + torque / this.inertia,
    ].map((speed) => checkNumber(speed, 'The speed after the impulse'));
    Object.assign(this, { vx, vy, angularVelocity });
  }

  applyForce(force: Vec, point?: Vec): void {
    const { x, y, torque } = this.#atPoint(checkVec(force, 'force'), point);
    this.#applyLoad(x, y, torque);
  }

  applyTorque(torque: number): void {
    this.#applyLoad(0, 0, checkNumber(torque, 'torque'));
  }

  contacts(): BodyContact[] {
    return contactsOf(recordOf(this));
  }

  #atPoint({ x, y }: Vec, point: Vec | undefined): Vec & { torque: number } {
    const at = point === undefined ? this : checkVec(point, 'point');
    return { x, y, torque: (at.x - this.x) * y - (at.y - this.y) * x };
  }

  #applyLoad(x: number, y: number, torque: number): void {
    const world = coreForBody(recordOf(this));
    if (x || y || torque) world.applyLoad(recordOf(this).id, x, y, torque);
  }

  get image(): BodyImage | undefined {
    return recordOf(this).traits.image;
  }
  set image(value: BodyImage | undefined) {
    this.restyle('image', checkImage(value, `${this.kind}.image`));
  }
}

/** The values of the traits that are left to the world. */
export const UNSET_DAMPINGS = {
  damping: (body: DynamicHandle): number => recordOf(body).state.settings.damping,
  angularDamping: (body: DynamicHandle): number => body.damping,
};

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

import { frozenCopy } from '../../shapes/copy.js';
import type { Shape } from '../../shapes/types.js';
import { refastenJoints } from '../joints/handle.js';
import type { BodyRecord } from '../state.js';
import type { RigidBody } from '../types.js';
import { defineColumns, DynamicHandle, UNSET_DAMPINGS } from './dynamic.js';
import { RIGID_TRAITS, type RigidGeometry } from './fields.js';
import { coreForBody, defineTraits, recordOf } from './handle.js';
import { readRigidShape, reshapeRigidBody } from './rigid-shape.js';
import { turnOf } from './transform.js';

class RigidBodyHandle extends DynamicHandle {
  readonly kind = 'rigid';
  /** The copy that users last read, and what it was made from. */
  #cached: { shape: Shape; geometry: RigidGeometry; x: number; y: number; angle: number } | undefined;

  static {
    // Its row has the radius that holds it, which only the core needs.
    defineColumns(this.prototype, 'body', ['radius']);
    defineTraits(this.prototype, RIGID_TRAITS, {
      ...UNSET_DAMPINGS,
      mass: (body) => recordOf(body).traits.rigidGeometry?.area,
    });
  }

  protected gyration(): number {
    return (recordOf(this).traits.rigidGeometry as RigidGeometry).gyration;
  }

  get shape(): Shape {
    const { x, y, angle } = this;
    const geometry = recordOf(this).traits.rigidGeometry as RigidGeometry;
    const cached = this.#cached;
    if (cached?.geometry === geometry && x === cached.x && y === cached.y && angle === cached.angle)
      return cached.shape;
    const { shape, centre } = geometry;
    const turn = angle - geometry.angle;
    const pose = { anchor: centre, shift: { x: x - centre.x, y: y - centre.y }, turn: turnOf(turn), angle: turn };
    return (this.#cached = { shape: frozenCopy(shape, pose), geometry, x, y, angle }).shape;
  }
  set shape(shape: Shape) {
    const record = recordOf(this);
    coreForBody(record);
    const given = readRigidShape(record.state, shape, 'body.shape');
    const former = { x: this.x, y: this.y, angle: this.angle };
    reshapeRigidBody(record, given);
    refastenJoints(record, former);
  }
}

export const makeRigidBody = (record: BodyRecord): RigidBody => new RigidBodyHandle(record) as unknown as RigidBody;

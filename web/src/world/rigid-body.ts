import { frozenCopy } from '../shapes/copy.js';
import type { Shape } from '../shapes/types.js';
import { type Build, RIGID_TRAITS } from './fields.js';
import { defineTraits, own } from './handle.js';
import type { Member } from './members.js';
import { defineColumns, MovingHandle, turnOf } from './moving.js';
import type { RigidBody } from './types.js';

class RigidBodyHandle extends MovingHandle {
  readonly kind = 'rigid';
  /** The copy that users last read, and what it was made from. */
  #shown: { shape: Shape; build: Build; x: number; y: number; angle: number } | undefined;

  static {
    // Its row has the radius that holds it, which only the core needs.
    defineColumns(this.prototype, 'body', ['radius']);
    defineTraits(this.prototype, RIGID_TRAITS, { mass: (body) => own(body).traits.build?.area });
  }

  get shape(): Shape {
    const { x, y, angle } = this;
    const build = own(this).traits.build as Build;
    const shown = this.#shown;
    if (shown?.build === build && x === shown.x && y === shown.y && angle === shown.angle) return shown.shape;
    const { shape, centre } = build;
    const turn = angle - build.angle;
    const pose = { anchor: centre, shift: { x: x - centre.x, y: y - centre.y }, turn: turnOf(turn), angle: turn };
    return (this.#shown = { shape: frozenCopy(shape, pose), build, x, y, angle }).shape;
  }
}

export const makeRigidBody = (member: Member): RigidBody => new RigidBodyHandle(member) as unknown as RigidBody;

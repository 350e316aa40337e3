import { frozenCopy } from '../shapes/copy.js';
import type { Shape, Vec } from '../shapes/types.js';
import { RIGID_TRAITS } from './fields.js';
import { defineTraits } from './handle.js';
import type { Member } from './members.js';
import { defineColumns, MovingHandle, turnOf } from './moving.js';
import type { RigidBody } from './types.js';

/** A rigid body's shape as it was given, and the body's centre and angle then. */
export type Build = { shape: Shape; centre: Vec; angle: number; area: number };

class RigidBodyHandle extends MovingHandle {
  readonly kind = 'rigid';
  readonly #build: Build;
  /** The copy that users last read, and where the body then was. */
  #shown: { shape: Shape; x: number; y: number; angle: number };

  static {
    // Its row has the radius that holds it, which only the core needs.
    defineColumns(this.prototype, 'body', ['radius']);
    defineTraits(this.prototype, RIGID_TRAITS, { mass: (body) => body.#build.area });
  }

  constructor(member: Member, build: Build) {
    super(member);
    this.#build = build;
    this.#shown = { shape: build.shape, ...build.centre, angle: build.angle };
  }

  get shape(): Shape {
    const { x, y, angle } = this;
    if (x !== this.#shown.x || y !== this.#shown.y || angle !== this.#shown.angle) {
      const { shape, centre } = this.#build;
      const turn = angle - this.#build.angle;
      const pose = { anchor: centre, shift: { x: x - centre.x, y: y - centre.y }, turn: turnOf(turn), angle: turn };
      this.#shown = { shape: frozenCopy(shape, pose), x, y, angle };
    }
    return this.#shown.shape;
  }
}

export const makeRigidBody = (member: Member, build: Build): RigidBody =>
  new RigidBodyHandle(member, build) as unknown as RigidBody;

import { checkBoolean, checkNumber, checkSize, checkVec, isObject, outOfRange, wrongType } from '../../core/check.js';
import type { Vec } from '../../shapes/types.js';
import { checkDynamicBody } from '../bodies/dynamic.js';
import { checkColor, readFields } from '../bodies/fields.js';
import { findRecord } from '../bodies/handle.js';
import { toLocal } from '../bodies/transform.js';
import { defineValues, forceRecordOf, type ValueChecks } from '../forces/handle.js';
import type { Spring, SpringOptions } from '../joint-types.js';
import { checkOptions } from '../option-names.js';
import type { ForceRecord, WorldState } from '../state.js';
import type { Ball, RigidBody } from '../types.js';
import { anchorsOf, fastenedAt, JointHandle, type JointValues } from './handle.js';
import { addJoint, setAnchors } from './joint.js';

type Values = JointValues & Pick<Spring, 'frequency' | 'length' | 'dampingRatio' | 'slack' | 'collide'>;

function checkFrequency(value: unknown, name: string): number {
  if (value === Infinity || checkNumber(value, name) > 0) return value as number;
  throw outOfRange(name, 'positive', value);
}

const CHECKS: ValueChecks<Values> = {
  frequency: checkFrequency,
  length: checkSize,
  dampingRatio: checkSize,
  slack: checkBoolean,
  collide: checkBoolean,
};

function send(
  { state, index }: ForceRecord<Values>,
  { length, frequency, dampingRatio, slack, collide }: Values,
): void {
  state.core().tuneSpring(index, length, frequency, dampingRatio, slack, collide);
}

/** A point whose `x` and `y` are a spring's target, to read and to write. */
function targetOf(spring: SpringHandle): Vec {
  const point = (): Vec => forceRecordOf(spring).values.anchorB;
  return {
    get x() {
      return point().x;
    },
    set x(x) {
      spring.target = { x, y: point().y };
    },
    get y() {
      return point().y;
    },
    set y(y) {
      spring.target = { x: point().x, y };
    },
  };
}

class SpringHandle extends JointHandle<Values> {
  readonly kind = 'spring';
  #target: Vec | undefined;

  static {
    defineValues(this.prototype, CHECKS, send);
  }

  get b(): Ball | RigidBody | undefined {
    return forceRecordOf(this).values.b?.body;
  }

  get target(): Vec | undefined {
    return this.b ? undefined : (this.#target ??= targetOf(this));
  }
  set target(point: Vec | undefined) {
    if (this.b) throw new TypeError('spring.target cannot be set, since this spring joins two bodies');
    setAnchors(forceRecordOf(this), { anchorB: checkVec(point, 'spring.target') });
  }

  get anchorA(): Vec {
    return Object.freeze(anchorsOf(forceRecordOf(this).values)[0]);
  }
  set anchorA(point: Vec) {
    setAnchors(forceRecordOf(this), { anchorA: toLocal(this.a, checkVec(point, 'spring.anchorA')) });
  }

  get anchorB(): Vec {
    return Object.freeze(anchorsOf(forceRecordOf(this).values)[1]);
  }
  set anchorB(point: Vec) {
    const anchor = checkVec(point, 'spring.anchorB');
    setAnchors(forceRecordOf(this), { anchorB: this.b ? toLocal(this.b, anchor) : anchor });
  }
}

export function addSpring(state: WorldState, first: unknown, second: unknown, options?: SpringOptions): Spring {
  const given = checkOptions(options, 'options');
  const settings = readFields(given, CHECKS, 'options', { frequency: 4, dampingRatio: 0.7, slack: false } as Values);
  const [atA, atB] = (['anchorA', 'anchorB'] as const).map((name) =>
    given[name] === undefined ? undefined : checkVec(given[name], `options.${name}`),
  );
  if (!isObject(second)) throw wrongType('b', 'a ball, a rigid body or a point', second);
  const point = findRecord(second) ? undefined : checkVec(second, 'b');
  const a = checkDynamicBody(state, first, 'a');
  const b = point ? undefined : checkDynamicBody(state, second, 'b');
  if (a === b) throw new RangeError('a and b are the same body, and a spring cannot join a body to itself');

  const from = atA ?? checkVec(a.body, 'a');
  const to = atB ?? point ?? checkVec(b?.body, 'b');
  const isRod = settings.frequency === Infinity;
  // Math.hypot differs from engine to engine.
  const distance = Math.sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
  const { length = b || isRod ? distance : 0 } = settings;
  const { collide = !(isRod && length === 0) } = settings;
  const values = {
    ...settings,
    length,
    collide,
    a,
    b,
    ...fastenedAt({ a, b }, from, to),
    color: checkColor(given.color, 'options.color'),
    data: given.data,
  };

  const spring = new SpringHandle(state, state.joints.length, values);
  addJoint(forceRecordOf(spring));
  send(forceRecordOf(spring), values);
  return spring as unknown as Spring;
}

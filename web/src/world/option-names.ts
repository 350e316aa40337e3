// Every name that the options of a world, of what is in it or of what shows it may have.

import { isObject } from '../core/check.js';
import { optionsCheck } from '../core/options.js';

/** Options come first, since the earliest of the nearest names is the one suggested. Then the other fields of handles. */
const NAMES = `gravity bounds walls top right bottom left sleep spin restitution friction rollingFriction damping
  angularDamping mass vx vy angle angularVelocity gravityScale fixedRotation bullet layer sensor color image data hollow
  oneWay pivot carry except x y strength radius falloff frequency length dampingRatio slack collide anchorA anchorB at
  axis minAngle maxAngle minOffset maxOffset motorSpeed maxMotorTorque maxMotorForce relativeTo fit bodyFit bodies
  obstacles update draw pointer drag onGrab onRelease onAdd split from stagger threshold duration space renderer debug
  kind alive element shape inertia resting a b target force torque offset body
  r width height cornerRadius radiusX radiusY x1 y1 x2 y2 points holes shapeType`;

/** Names from matter-js, and from Box2D's joints. */
const FROM_PEERS = {
  isStatic: 'world.addObstacle for what does not move',
  isSensor: 'sensor',
  frictionAir: 'damping, which is a second: about 60 times as much',
  frictionStatic: 'friction, which also holds what is at rest',
  density: 'mass, which is the area until it is set',
  label: 'data',
  render: 'color or image',
  chamfer: "the rectangle's cornerRadius",
  collisionFilter: 'layer, and world.ignore',
  velocity: 'vx and vy',
  enableSleeping: 'sleep',
  stiffness: 'frequency',
  pointA: 'anchorA, which is a point of the world',
  pointB: 'anchorB, which is a point of the world',
  lowerAngle: 'minAngle',
  upperAngle: 'maxAngle',
  lowerTranslation: 'minOffset',
  upperTranslation: 'maxOffset',
};

export const checkOptions = /* @__PURE__ */ optionsCheck(NAMES, FROM_PEERS);

let known: Set<string> | undefined;

/** A copy without the names that `checkOptions` would refuse, nor those in `others`. */
export function withKnownNames<Value>(value: Value, others: readonly string[] = []): Value {
  if (!isObject(value) || Array.isArray(value)) return value;
  known ??= new Set(NAMES.split(/\s+/));
  const copy: Record<string, unknown> = {};
  for (const name in value) if (known.has(name) && !others.includes(name)) copy[name] = value[name];
  return copy as Value;
}

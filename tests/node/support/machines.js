// A car and a ragdoll.

import { RAGDOLL } from '../../bench/data/ragdoll.js';
import { card } from './worlds.js';

/** Its wheels stand on y = `ground`. */
export function addCar(world, x, ground, options) {
  const chassis = world.addRigidBody(card({ x, y: ground - 45 }, 120, 24));
  const wheels = [-45, 45].map((side) =>
    world.add({ x: x + side, y: ground - 18, radius: 18 }, { friction: 1.2, restitution: 0 }),
  );
  return { chassis, wheels, axles: wheels.map((wheel) => world.addWheel(wheel, chassis, options)) };
}

export function addRagdoll(world, x, y, options) {
  const parts = RAGDOLL.map(([dx, dy, width, height]) =>
    world.addRigidBody(card({ x: x + dx, y: y + dy }, width, height, { cornerRadius: 4 }), options),
  );
  const hinges = RAGDOLL.slice(1).map(([, , , , parent, dx, dy, minAngle, maxAngle], index) =>
    world.addHinge(parts[index + 1], parts[parent], { at: { x: x + dx, y: y + dy }, minAngle, maxAngle }),
  );
  return { parts, hinges };
}

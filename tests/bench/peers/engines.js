// Other physics engines on the pile, with their default solver settings unless stated, and no friction, bounce or sleep.

import Rapier from '@dimforge/rapier2d-simd-compat';
import Matter from 'matter-js';
import { box2dWorld, pixelsPerMetre, wallsOf } from './box2d.js';

/**
 * @typedef {object} Simulation
 * @property {() => void} step Advances 1/60 s.
 * @property {() => { x: number, y: number, vx: number, vy: number }[]} read In pixels and seconds.
 * @property {() => void} free
 */

/** @param {import('circlide').Vec} position @param {import('circlide').Vec} velocity */
const inPixels = (position, velocity) => ({
  x: position.x * pixelsPerMetre,
  y: position.y * pixelsPerMetre,
  vx: velocity.x * pixelsPerMetre,
  vy: velocity.y * pixelsPerMetre,
});

/** @param {import('../support/types.js').Circles} circles */
const inMetres = ({ x, y, radius }) =>
  Array.from(x, (_, i) => [x[i], y[i], radius[i]].map((value) => value / pixelsPerMetre));

/** @param {import('../data/worlds.js').Pile} pile @param {object} [solver] */
async function box2dPile(pile, solver) {
  const { addCircle, step, read, free } = await box2dWorld(pile, 0, solver);
  const { x, y, radius } = pile.circles;
  for (let i = 0; i < x.length; i++) addCircle(x[i], y[i], radius[i]);
  return { step, read, free };
}

/** @type {Record<string, (pile: import('../data/worlds.js').Pile) => Promise<Simulation>>} */
export const engines = {
  'box2d3-wasm': box2dPile,
  // As many substeps as circlide takes in a pile, with contacts as stiff as Box2D then allows.
  'box2d3-wasm, 16 substeps': (pile) => box2dPile(pile, { substeps: 16, hertz: 120 }),

  async 'Rapier (SIMD)'(pile) {
    await Rapier.init();
    const { ColliderDesc, RigidBodyDesc } = Rapier;
    const world = new Rapier.World({ x: 0, y: pile.gravity / pixelsPerMetre });
    for (const [x, y, halfWidth, halfHeight] of wallsOf(pile, pixelsPerMetre)) {
      world.createCollider(ColliderDesc.cuboid(halfWidth, halfHeight).setTranslation(x, y).setFriction(0));
    }
    const bodies = inMetres(pile.circles).map(([x, y, radius]) => {
      const body = world.createRigidBody(RigidBodyDesc.dynamic().setTranslation(x, y).setCanSleep(false));
      world.createCollider(ColliderDesc.ball(radius).setFriction(0), body);
      return body;
    });
    return {
      step: () => world.step(),
      read: () => bodies.map((body) => inPixels(body.translation(), body.linvel())),
      free: () => world.free(),
    };
  },

  async 'matter-js'(pile) {
    const { engine, bodies } = matterPile(pile);
    return {
      step: () => Matter.Engine.update(engine, 1000 / 60),
      // Its velocities are in pixels a step.
      read: () => bodies.map(({ position, velocity }) => ({ ...position, vx: 60 * velocity.x, vy: 60 * velocity.y })),
      free: () => Matter.Engine.clear(engine),
    };
  },
};

/** @param {import('../data/worlds.js').Pile} pile */
export function matterPile(pile, restitution = 0) {
  const { Bodies, Composite, Engine } = Matter;
  // Its gravity is in pixels a millisecond squared.
  const engine = Engine.create({ gravity: { x: 0, y: pile.gravity, scale: 1e-6 } });
  const walls = wallsOf(pile).map(([x, y, w, h]) => Bodies.rectangle(x, y, 2 * w, 2 * h, { isStatic: true }));
  const { x, y, radius } = pile.circles;
  const material = { friction: 0, frictionStatic: 0, frictionAir: 0, restitution };
  const bodies = Array.from(x, (_, i) => Bodies.circle(x[i], y[i], radius[i], material));
  Composite.add(engine.world, [...walls, ...bodies]);
  return { engine, bodies };
}

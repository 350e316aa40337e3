// Other physics engines on the pile, with their default solver settings, and no friction, bounce or sleep.

import Rapier from '@dimforge/rapier2d-simd-compat';
import loadBox2D from 'box2d3-wasm';
import Matter from 'matter-js';

/**
 * @typedef {object} Simulation
 * @property {() => void} step Advances 1/60 s.
 * @property {() => { x: number, y: number, vx: number, vy: number }[]} read In pixels and seconds.
 * @property {() => void} free
 */

const pixelsPerMetre = 50;

/** The floor and sides of a box, by their centres and half sizes. @param {{ width: number, height: number }} box */
export function wallsOf({ width, height }, scale = 1) {
  const half = 50;
  return [
    [width / 2, height + half, width / 2 + 2 * half, half],
    [-half, height / 2, half, height / 2],
    [width + half, height / 2, half, height / 2],
  ].map((wall) => wall.map((value) => value / scale));
}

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

/** @type {Record<string, (pile: import('../data/worlds.js').Pile) => Promise<Simulation>>} */
export const engines = {
  async 'box2d3-wasm'(pile) {
    // Its declarations describe a CommonJS module, which it is not.
    const b2 = await /** @type {(options: object) => Promise<any>} */ (/** @type {unknown} */ (loadBox2D))({
      pthreadCount: 0,
    });
    const worldDef = b2.b2DefaultWorldDef();
    worldDef.gravity.Set(0, pile.gravity / pixelsPerMetre);
    worldDef.enableSleep = false;
    const world = b2.b2CreateWorld(worldDef);
    const shapeDef = b2.b2DefaultShapeDef();
    shapeDef.material.friction = 0;
    const bodyDef = b2.b2DefaultBodyDef();
    for (const [x, y, halfWidth, halfHeight] of wallsOf(pile, pixelsPerMetre)) {
      bodyDef.position.Set(x, y);
      b2.b2CreatePolygonShape(b2.b2CreateBody(world, bodyDef), shapeDef, b2.b2MakeBox(halfWidth, halfHeight));
    }
    bodyDef.type = b2.b2BodyType.b2_dynamicBody;
    const circle = new b2.b2Circle();
    const bodies = inMetres(pile.circles).map(([x, y, radius]) => {
      bodyDef.position.Set(x, y);
      circle.radius = radius;
      const body = b2.b2CreateBody(world, bodyDef);
      b2.b2CreateCircleShape(body, shapeDef, circle);
      return body;
    });
    return {
      step: () => b2.b2World_Step(world, 1 / 60, 4),
      read: () => bodies.map((body) => inPixels(b2.b2Body_GetPosition(body), b2.b2Body_GetLinearVelocity(body))),
      free: () => b2.b2DestroyWorld(world),
    };
  },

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

// Box2D 3 in pixels, with no bounce and no sleep. It is a peer in the benchmarks, and an oracle in the tests.

import loadBox2D from 'box2d3-wasm';

export const pixelsPerMetre = 50;

/** The floor and sides of a box, by their centres and half sizes. @param {{ width: number, height: number }} box */
export function wallsOf({ width, height }, scale = 1) {
  const half = 50;
  return [
    [width / 2, height + half, width / 2 + 2 * half, half],
    [-half, height / 2, half, height / 2],
    [width + half, height / 2, half, height / 2],
  ].map((wall) => wall.map((value) => value / scale));
}

/**
 * @param {{ width: number, height: number, gravity: number }} box @param {number} friction
 * @param {{ substeps?: number, hertz?: number }} [solver] Its own defaults are 4 substeps and contacts of 30 Hz.
 */
export async function box2dWorld(box, friction, { substeps = 4, hertz = 30 } = {}) {
  // Its declarations describe a CommonJS module, which it is not.
  const b2 = await /** @type {(options: object) => Promise<any>} */ (/** @type {unknown} */ (loadBox2D))({
    pthreadCount: 0,
  });
  const worldDef = b2.b2DefaultWorldDef();
  worldDef.gravity.Set(0, box.gravity / pixelsPerMetre);
  worldDef.enableSleep = false;
  worldDef.contactHertz = hertz;
  const world = b2.b2CreateWorld(worldDef);
  const shapeDef = b2.b2DefaultShapeDef();
  shapeDef.material.friction = friction;
  const bodyDef = b2.b2DefaultBodyDef();
  const ground = b2.b2CreateBody(world, bodyDef);
  for (const [x, y, halfWidth, halfHeight] of wallsOf(box, pixelsPerMetre)) {
    bodyDef.position.Set(x, y);
    b2.b2CreatePolygonShape(b2.b2CreateBody(world, bodyDef), shapeDef, b2.b2MakeBox(halfWidth, halfHeight));
  }
  bodyDef.type = b2.b2BodyType.b2_dynamicBody;
  const circle = new b2.b2Circle();
  const capsule = new b2.b2Capsule();
  /** @type {unknown[]} */
  const bodies = [];

  /** @param {number} x @param {number} y */
  function addBody(x, y, angle = 0) {
    bodyDef.position.Set(x / pixelsPerMetre, y / pixelsPerMetre);
    Object.assign(bodyDef.rotation, { c: Math.cos(angle), s: Math.sin(angle) });
    bodies.push(b2.b2CreateBody(world, bodyDef));
    return bodies.at(-1);
  }

  return {
    /** @param {number} x @param {number} y @param {number} radius */
    addCircle(x, y, radius, vx = 0) {
      circle.radius = radius / pixelsPerMetre;
      bodyDef.linearVelocity.Set(vx / pixelsPerMetre, 0);
      b2.b2CreateCircleShape(addBody(x, y), shapeDef, circle);
      bodyDef.linearVelocity.Set(0, 0);
    },
    /** Joins the centres of two bodies, or one to a point. @param {number} a @param {number | import('circlide').Vec} b @param {number} length */
    addRod(a, b, length) {
      const rod = b2.b2DefaultDistanceJointDef();
      rod.base.bodyIdA = bodies[a];
      rod.base.bodyIdB = typeof b === 'number' ? bodies[b] : ground;
      if (typeof b !== 'number') rod.base.localFrameB.p.Set(b.x / pixelsPerMetre, b.y / pixelsPerMetre);
      rod.base.collideConnected = true;

      rod.length = length / pixelsPerMetre;
      b2.b2CreateDistanceJoint(world, rod);
    },
    /** A hinge at a point, between two that are not turned. @param {number} a @param {number} b @param {import('circlide').Vec} at @param {number} low @param {number} high */
    addHinge(a, b, at, low, high) {
      const hinge = b2.b2DefaultRevoluteJointDef();
      // Its angle is that of the second body.
      for (const [end, body] of [
        ['A', bodies[b]],
        ['B', bodies[a]],
      ]) {
        const { x, y } = b2.b2Body_GetPosition(body);
        hinge.base[`bodyId${end}`] = body;
        hinge.base[`localFrame${end}`].p.Set(at.x / pixelsPerMetre - x, at.y / pixelsPerMetre - y);
      }
      Object.assign(hinge, { enableLimit: true, lowerAngle: low, upperAngle: high });
      b2.b2CreateRevoluteJoint(world, hinge);
    },
    /** @param {import('../data/worlds.js').Tag} tag */
    addTag({ x, y, width, height, cornerRadius, angle }) {
      const body = addBody(x, y, angle);
      const [along, across, radius] = [width / 2 - cornerRadius, height / 2 - cornerRadius, cornerRadius].map(
        (size) => size / pixelsPerMetre,
      );
      if (across > 0 && along > 0)
        return void b2.b2CreatePolygonShape(body, shapeDef, b2.b2MakeRoundedBox(along, across, radius));
      capsule.center1.Set(-along, -across);
      capsule.center2.Set(along, across);
      capsule.radius = radius;
      b2.b2CreateCapsuleShape(body, shapeDef, capsule);
    },
    step: (seconds = 1 / 60) => b2.b2World_Step(world, seconds, substeps),
    read: () =>
      bodies.map((body) => {
        const [at, velocity, turn] = [b2.b2Body_GetPosition, b2.b2Body_GetLinearVelocity, b2.b2Body_GetRotation].map(
          (get) => get(body),
        );
        const [x, y, vx, vy] = [at.x, at.y, velocity.x, velocity.y].map((value) => value * pixelsPerMetre);
        return { x, y, vx, vy, angle: Math.atan2(turn.s, turn.c) };
      }),
    free: () => b2.b2DestroyWorld(world),
  };
}

/**
 * A scene that uses most of the simulation, built from whole numbers. Returns a hash of every bit of its outcome, which
 * cases/pinned-hash.json pins. tests/cpp/world/determinism_test.cpp builds the same scene. It runs in browsers too, so it
 * uses nothing from outside itself.
 */
export function pinnedScene(World, eachStep) {
  let seed = 1;
  const next = (below) => ((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 8) % below;
  const world = new World({
    gravity: { x: 0, y: 1000 },
    damping: 0.125,
    bounds: { x: 0, y: 0, width: 400, height: 400 },
    friction: 0.25,
  });
  const lift = world.addObstacle({ x: 40, y: 300, width: 120, height: 20, angle: 0.25 });
  world.addObstacle({ x: 290, y: 280, radiusX: 60, radiusY: 25, angle: 2 });
  world.addObstacle({
    points: [
      [150, 180],
      [200, 230],
      [250, 180],
      [200, 260],
    ],
  });
  for (let i = 0; i < 400; i++) {
    const [x, y] = i < 20 ? [200, 50] : [next(400), next(200)];
    const ball = { x, y, radius: 2 + next(5), vx: next(400) - 200, vy: next(400) - 200 };
    world.add(i % 100 === 99 ? { ...ball, vx: 50000, bullet: true } : ball);
  }
  for (let step = 0; step < 120; step++) {
    lift.moveBy(0.5, -0.25, { carry: step % 2 === 0 });
    if (step % 10 === 0) world.balls.at(step).remove();
    world.step((1 + next(3)) / 128);
    eachStep?.(world);
  }
  let hash = 0x811c9dc5;
  for (const column of ['x', 'y', 'radius', 'vx', 'vy']) {
    for (const word of new Uint32Array(world.balls[column].slice().buffer))
      hash = Math.imul(hash ^ word, 0x01000193) >>> 0;
  }
  return hash;
}

/** The same for spin, rigid bodies and forces. Returns the outcome as text, to compare between engines. */
export function tumblingScene(World) {
  const bounds = { x: 0, y: 0, width: 400, height: 400 };
  const world = new World({ gravity: { x: 0, y: 1000 }, bounds, spin: true });
  world.addObstacle({ x: 150, y: 300, width: 100, height: 8 }, { angularVelocity: 2 });
  world.addField({ x: 100, y: 200, strength: 900, falloff: 'inverse-square' });
  const bodies = Array.from({ length: 36 }, (_, i) => {
    const at = { x: 20 + (i % 6) * 62, y: 20 + Math.floor(i / 6) * 42 };
    if (i % 3 === 0) return world.add({ ...at, radius: 12 });
    return world.addRigidBody(
      i % 3 === 1 ? { ...at, width: 40, height: 16, cornerRadius: 5, angle: i } : { ...at, radiusX: 18, radiusY: 9 },
    );
  });
  world.addSpring(bodies[1], bodies[2], { frequency: Infinity, anchorA: { x: 90, y: 25 } });
  world.addSpring(bodies[4], { x: 300, y: 50 });
  const hand = world.grab(bodies[10]);
  for (let step = 0; step < 120; step++) {
    hand.moveTo(hand.x - 1, hand.y + 2);
    world.step(1 / 60);
  }
  return JSON.stringify(bodies);
}

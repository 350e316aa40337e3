// Random programs that use every kind of call on a world.

import { World } from 'circlide';
import { anyKind } from './bodies.js';
import { seeded, times } from './random.js';
import { box, GRAVITY } from './worlds.js';

const LAYERS = ['default', 'default', 'red', 'blue'];

const HOOK = [
  [0, 0],
  [30, 0],
  [30, 8],
  [8, 8],
  [8, 22],
  [30, 22],
  [30, 30],
  [0, 30],
];

export const roomyWorld = (options) => new World({ gravity: GRAVITY, bounds: box(400, 400), spin: true, ...options });

/** Makes `count` calls that depend only on the seed and on what the world shows. `grabs` are the hands that it may use. */
export function play(world, seed, count, grabs = []) {
  const { between } = seeded(seed);
  const oneOf = (items) => [...items][Math.floor(between(0, [...items].length))];
  const chance = (share) => between(0, 1) < share;
  const point = () => ({ x: between(0, 400), y: between(0, 400) });
  const body = () => oneOf([...world.balls, ...world.rigidBodies]);
  const options = () => ({ vx: between(-300, 300), layer: oneOf(LAYERS), sensor: chance(0.1), data: between(0, 1) });
  const few = (items, most, add) => ([...items].length < most ? add() : oneOf(items).remove());
  const calls = [
    () => few(world.balls, 40, () => world.add({ ...point(), radius: oneOf([0, 3, 8, 15]) }, options())),
    () =>
      few(world.rigidBodies, 8, () => world.addRigidBody(anyKind(oneOf([0, 1, 2, 3, 4, 5, 6, 7]), point()), options())),
    () =>
      few(world.obstacles, 3, () =>
        world.addObstacle(anyKind(oneOf([0, 2, 4, 6, 7]), point()), {
          angularVelocity: oneOf([0, 0, 2]),
          sensor: chance(0.2),
          oneWay: chance(0.2),
        }),
      ),
    () => few(world.fields, 1, () => world.addField({ ...point(), strength: between(-900, 900), radius: 120 })),
    () => {
      const [a, b] = [body(), chance(0.5) ? body() : point()];
      const spring = {
        frequency: oneOf([1, 4, 30, Infinity]),
        slack: chance(0.2),
        length: oneOf([undefined, undefined, 0]),
      };
      if (a && b && a !== b)
        few(world.springs, 5, () => world.addSpring(a, b, { ...spring, anchorA: { x: a.x + oneOf([0, 5]), y: a.y } }));
    },
    () => {
      const [a, b] = [body(), chance(0.7) ? body() : null];
      const joint = {
        frequency: oneOf([undefined, 0, 4]),
        motorSpeed: oneOf([null, 0, 5]),
        ...(chance(0.5) && { minAngle: 0, maxAngle: 1, minOffset: -9, maxOffset: 30 }),
      };
      if (a && b !== undefined && a !== b && a.radius !== 0 && b?.radius !== 0)
        few(world.joints, 4, () =>
          world[oneOf(['addHinge', 'addSlider', 'addWeld', ...(world.spin ? ['addWheel'] : [])])](a, b, joint),
        );
    },
    () => {
      const pushed = body();
      pushed?.[oneOf(['applyImpulse', 'applyForce'])]({ x: between(-300, 300) * pushed.mass, y: -300 * pushed.mass });
    },
    () =>
      body()
        ?.contacts()
        .forEach((contact) => contact.body.kind === 'ball' && (contact.body.damping = oneOf([undefined, 2]))),
    () => chance(0.3) && Object.assign(oneOf(world.rigidBodies) ?? {}, { shape: { ...point(), points: HOOK } }),
    () => {
      const held = grabs.find(({ alive }) => alive);
      if (held) chance(0.3) ? held.release() : held.moveTo(between(0, 400), between(0, 400));
      else if (body()) grabs.push(world.grab(body()));
    },
    () =>
      Object.assign(
        body() ?? {},
        oneOf([point(), { vy: -500 }, { mass: between(1, 900) }, { layer: oneOf(LAYERS) }, { data: 'new' }]),
      ),
    () => oneOf(world.obstacles)?.moveBy(between(-20, 20), between(-20, 20), { carry: chance(0.5) }),
    () => oneOf(world.obstacles)?.turnBy(between(-0.3, 0.3)),
    () => Object.assign(oneOf(world.obstacles) ?? {}, oneOf([{ shape: anyKind(1, point()) }, { pivot: point() }])),
    () => oneOf(world.balls)?.moveAndSlide(between(-40, 40), 0),
    () => world.balls.count > 0 && (world.balls.vx[0] += 50),
    () => chance(0.2) && (world.gravity.y = oneOf([0, 1000, 1000])),
    () => chance(0.05) && world.ignore('red', oneOf(['red', 'blue'])),
    () => times(oneOf([1, 1, 1, 2, 20]), () => world.step(1 / 60)),
    () => world.step(between(0, 0.03)),
  ];
  times(count, () => oneOf(calls)());
}

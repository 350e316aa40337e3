import { collides, findPairs, World, type Shape } from 'circlide';
import { animate } from 'circlide/canvas';
import { forceCollide } from 'circlide/d3';
import { drop, shapeOf, track } from 'circlide/dom';
import { forceSimulation, type SimulationNodeDatum } from 'd3-force';

const world = new World({ gravity: { x: 0, y: 1000 } });
const ball = world.add({ x: 0, y: 0, r: 4 });
const shape: Shape = shapeOf(document.body);
export const hit: boolean = collides(ball, shape) || collides(ball, document.body.getBoundingClientRect());
export const pairs: [number, number][] = [...findPairs(world.balls, { against: [shape] })];
track(world, 'h1').stop();
animate(document.createElement('canvas'), world).stop();
export const fallen: number | undefined = drop(document.body, { bodies: '.tag' }).bodyOf(document.body)?.y;
world.restore(World.fromJSON(world.toJSON()).snapshot());
world.addRigidBody(shape, { rollingFriction: 0.1 }).rollingFriction = 0;
World.fromJSON({ ...world.toJSON(), version: 1 });

type Bubble = SimulationNodeDatum & { size: number };
forceSimulation<Bubble>([{ size: 3 }]).force('collide', forceCollide<Bubble>((bubble) => bubble.size).iterations(2));

// @ts-expect-error: this is no shape, so the declarations are not all `any`.
collides({ x: 0, y: 0, size: 1 }, shape);

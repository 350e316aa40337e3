// What circlide/dom and circlide/canvas need of a world beyond its public interface.

import { checkOptions, wrongType } from '../core/check.js';
import { OBSTACLE_TRAITS, readTraits } from './fields.js';
import type { WorldState } from './state.js';
import type { BodyOptions, Obstacle } from './types.js';

export const states = new WeakMap<object, WorldState>();

const stateOf = (world: object): WorldState => states.get(world) as WorldState;

/** Throws unless the value is a World that has not been disposed. */
export function checkWorld(value: unknown, name: string): void {
  if (!states.has(value as object)) throw wrongType(name, 'a World', value);
  stateOf(value as object).core();
}

export function isDisposed(world: object): boolean {
  return stateOf(world).disposed;
}

/** Calls back at the start of every step. Returns the way to stop. */
export function beforeStep(world: object, callback: () => void): () => void {
  const state = stateOf(world);
  // The list is replaced, not changed, so a step that is going through it is not disturbed.
  state.beforeStep = [...state.beforeStep, callback];
  return () => {
    state.beforeStep = state.beforeStep.filter((other) => other !== callback);
  };
}

/** Changes whenever a ball is added or removed, or changes colour. */
export function appearanceVersion(world: object): number {
  return stateOf(world).appearance;
}

export function setElement(obstacle: Obstacle, element: Element): void {
  Object.defineProperty(obstacle, 'element', { value: element, enumerable: true });
}

/** Checks what a tracked obstacle takes. Its motion comes from the page, so velocities are not read. */
export function checkBodyOptions(options: (BodyOptions & { hollow?: boolean }) | undefined, name: string): void {
  const { restitution, friction, layer, sensor, hollow } = checkOptions(options, name);
  readTraits({ restitution, friction, layer, sensor, hollow }, OBSTACLE_TRAITS, name, { layer: 'default' });
}

import { checkNumber, isObject, outOfRange, wrongType } from '../core/check.js';

/** The point of the world at the canvas's top left, and how many CSS pixels a unit of the world takes. */
export type Camera = { x: number; y: number; zoom: number };

function checkZoom(value: unknown, name: string): number {
  if (!(checkNumber(value, name) >= 1e-6)) throw outOfRange(name, 'positive', value);
  return value as number;
}

/** `conflict` is the option, if any, that ties the world to the page. */
export function createCamera(conflict: string | undefined, onChange: () => void) {
  let values: Camera = { x: 0, y: 0, zoom: 1 };

  /** What is left out stays as it is. */
  function move(to: Partial<Camera>): void {
    if (conflict)
      throw new TypeError(`player.camera cannot be moved together with ${conflict}, which ties the world to the page`);
    if (!isObject(to)) throw wrongType('player.camera', 'an object such as { x, y, zoom }', to);
    const { x, y, zoom } = { ...values, ...to };
    values = { x: checkNumber(x, 'camera.x'), y: checkNumber(y, 'camera.y'), zoom: checkZoom(zoom, 'camera.zoom') };
    onChange();
  }

  const camera = {} as Camera;
  for (const name of ['x', 'y', 'zoom'] as const)
    Object.defineProperty(camera, name, {
      enumerable: true,
      get: () => values[name],
      set: (value: number) => move({ [name]: value }),
    });
  return { camera, move };
}

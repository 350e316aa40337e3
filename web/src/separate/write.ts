import type { Circle, Columns } from '../shapes/types.js';

export const AXES = ['x', 'y'] as const;

type Slots = Record<string | number, number>;

/**
 * Writes the coordinates that have changed: all of them or, if one cannot be written, none. Returns whether they read
 * back as they were written.
 */
export function writeCentres(circles: Circle[] | Columns, before: Float64Array[], after: Float64Array[]): boolean {
  const objects = Array.isArray(circles);
  const forEachChange = (visit: (owner: Slots, key: string | number, axis: number, index: number) => void) =>
    AXES.forEach((name, axis) => {
      for (let index = 0; index < after[axis].length; index++) {
        if (after[axis][index] === before[axis][index]) continue;
        visit((objects ? circles[index] : circles[name]) as unknown as Slots, objects ? name : index, axis, index);
      }
    });

  let written = 0;
  try {
    forEachChange((owner, key, axis, index) => {
      if (!Reflect.set(owner, key, after[axis][index])) {
        const name = objects ? `[${index}].${key}` : `.${AXES[axis]}[${index}]`;
        throw new TypeError(`circles${name} is read-only, but the circle has to move`);
      }
      written++;
    });
  } catch (error) {
    forEachChange((owner, key, axis, index) => {
      if (written-- > 0) owner[key] = before[axis][index];
    });
    throw error;
  }
  let kept = true;
  forEachChange((owner, key, axis, index) => (kept &&= owner[key] === after[axis][index]));
  return kept;
}

import { checkSize, type Fields, isObject, outOfRange, wrongType } from '../core/check.js';
import { checkDetectionOptions } from '../core/options.js';
import { answer, core, doublesAt } from '../core/load.js';
import { Tape } from '../core/tape.js';
import { readCircles, sendCircles } from '../pairs/circles.js';
import { encodeShape } from '../shapes/encode.js';
import type { Circle, Columns, Rect, Shape } from '../shapes/types.js';
import { AXES, writeCentres } from './write.js';

export type SeparateOptions = {
  /** The least gap to leave between two circles, and between a circle and an obstacle. */
  margin?: number;
  /** This coordinate never changes. `'x'` makes a horizontal beeswarm. */
  lock?: 'x' | 'y';
  /** Keep every circle wholly inside this rectangle. */
  bounds?: Rect;
  /** Keep every circle clear of these shapes. */
  obstacles?: readonly Shape[];
};

export type Separation = {
  /** Whether everything that was asked for holds, for the coordinates as they are now stored. */
  converged: boolean;
  /** The most pixels by which a circle falls short of it; 0 when converged. */
  maxOverlap: number;
};

/**
 * Moves circles in place, a little and repeatably, until no two overlap. If they cannot fit, it stops with
 * `converged: false`.
 */
export function separate(circles: Circle[] | Columns, options?: SeparateOptions): Separation {
  const { margin = 0, lock, bounds, obstacles = [] } = checkDetectionOptions(options, 'options');
  checkSize(margin, 'options.margin');
  if (lock !== undefined && !AXES.includes(lock)) {
    throw (typeof lock === 'string' ? outOfRange : wrongType)('options.lock', "'x' or 'y'", lock);
  }
  if (bounds !== undefined && !isObject(bounds)) throw wrongType('options.bounds', 'a rectangle', bounds);
  if (!Array.isArray(obstacles)) throw wrongType('options.obstacles', 'an array of shapes', obstacles);

  const solve = (onlyMeasure: boolean): number => {
    const read = readCircles(circles, 'circles');
    const tape = Tape.take();
    tape.push(margin);
    for (const axis of AXES) {
      const kept = Array.isArray(circles) ? 'double' : precisionOf(circles[axis], axis);
      tape.push(core().Axis[axis === lock ? 'locked' : kept].value);
    }
    encodeShape(tape, bounds ? asRect(bounds) : [], 'options.bounds');
    encodeShape(tape, obstacles, 'options.obstacles');
    tape.send();
    sendCircles(read, core().CircleSet.circles);
    const addresses = [answer(0), answer(1)];
    const centres = () => addresses.map((address) => doublesAt(address, read.count).slice());
    const before = centres();
    const overlap = core().separate(onlyMeasure);
    // A setter that rounds, or an object listed twice, keeps other numbers than it was given.
    return writeCentres(circles, before, centres()) ? overlap : solve(true);
  };
  const maxOverlap = solve(false);
  return { converged: maxOverlap === 0, maxOverlap };
}

function precisionOf(column: ArrayLike<number>, axis: string): 'double' | 'float' {
  const type = ArrayBuffer.isView(column) && (column as unknown as Float64Array)[Symbol.toStringTag];
  if (!type || type === 'Float64Array') return 'double';
  if (type === 'Float32Array') return 'float';
  throw wrongType(`circles.${axis}`, 'a Float64Array, a Float32Array or a plain array, to hold fractions', column);
}

/** Whatever other fields it has, it is read as a rectangle. */
function asRect({ x, y, width, height, angle, cornerRadius }: Rect): Fields {
  return { x, y, width, height, angle, cornerRadius, shapeType: 'rect' };
}

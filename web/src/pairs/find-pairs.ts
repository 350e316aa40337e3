import { checkBoolean, checkSize, isObject, overLimit, wrongType } from '../core/check.js';
import { checkDetectionOptions } from '../core/options.js';
import type { Against } from '../core/generated/core.js';
import { answer, core, doublesAt, integersAt } from '../core/load.js';
import { Tape } from '../core/tape.js';
import { encodeShape } from '../shapes/encode.js';
import { kindOf } from '../shapes/kind.js';
import type { Circle, Columns, Shape } from '../shapes/types.js';
import { MAX_CIRCLES, readCircles, sendCircles } from './circles.js';
import { type Pairs, PairsResult } from './result.js';

export type FindPairsOptions = {
  /** Pair the circles with these instead of with each other. `b` then indexes this list. */
  against?: readonly Shape[] | Columns;
  /** Also report pairs whose gap is below this many pixels. */
  margin?: number;
  /** Fill `gap` in the result. */
  gaps?: boolean;
  /** An earlier result to overwrite and return, which spares its memory from being allocated again. */
  into?: Pairs;
};

/** Writes a list of shapes to a new tape. */
function encodeShapes(shapes: readonly unknown[], parent: string): Tape {
  if (shapes.length > MAX_CIRCLES) throw overLimit(parent, shapes.length, 'shapes', MAX_CIRCLES);
  const tape = Tape.take();
  const { length } = shapes;
  tape.push(length);
  for (const place = { parent, index: 0 }; place.index < length; place.index++) {
    encodeShape(tape, shapes[place.index], place);
  }
  return tape;
}

/**
 * Every pair of circles that collides, each once: exactly those for which `collides` is true. The order of the pairs
 * depends only on the input, and may change between releases.
 */
export function findPairs(circles: readonly Circle[] | Columns, options?: FindPairsOptions): Pairs {
  const { against, margin = 0, gaps = false, into = new PairsResult() } = checkDetectionOptions(options, 'options');
  checkSize(margin, 'options.margin');
  checkBoolean(gaps, 'options.gaps');
  if (!(into instanceof PairsResult)) throw wrongType('options.into', 'an earlier result of findPairs', into);

  const read = readCircles(circles, 'circles');
  const { Against, CircleSet } = core();
  let mode: Against = Against.themselves;
  if (Array.isArray(against) && !against.every((shape) => isObject(shape) && kindOf(shape) === 'circle')) {
    mode = Against.shapes;
    encodeShapes(against, 'options.against').send();
  } else if (against !== undefined) {
    mode = Against.others;
    if (!Array.isArray(against) && !(isObject(against) && isObject(against.x))) {
      throw wrongType('options.against', 'an array of shapes, or columns of circles', against);
    }
    sendCircles(readCircles(against, 'options.against'), CircleSet.others);
  }
  sendCircles(read, CircleSet.circles);
  const count = core().findPairs(mode, margin, gaps);
  return into.fill(
    integersAt(answer(0), count),
    integersAt(answer(1), count),
    gaps ? doublesAt(answer(2), count) : undefined,
  );
}

import { type Matrix, translation } from '../geometry/matrix.js';
import { viewFrom } from './measure/boxes.js';
import { startReading } from './measure/page.js';

/** Where a world lies: in an element's content box, in the viewport, or with `page` in that document. */
export type Space = { relativeTo?: Element; page?: Document };

/** The map from the viewport to the world, as a new reading. Undefined while `relativeTo` has no box. */
export function readView({ relativeTo, page }: Space): Matrix | undefined {
  startReading();
  const window = page?.defaultView;
  return window ? translation(window.scrollX, window.scrollY) : viewFrom(relativeTo);
}

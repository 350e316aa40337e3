import { type Matrix, translation } from '../geometry/matrix.js';
import { viewFrom } from './measure/boxes.js';
import { startReading } from './measure/page.js';

/** Where a world lies: in an element's content box, in the viewport, or with `page` in that document. */
export type Space = { relativeTo?: Element; page?: Document };

/** The map from the viewport to the world. Undefined while `relativeTo` has no box. */
export function viewOf({ relativeTo, page }: Space): Matrix | undefined {
  const window = page?.defaultView;
  return window ? translation(window.scrollX, window.scrollY) : viewFrom(relativeTo);
}

/** The same, as a reading of its own. */
export function readView(space: Space): Matrix | undefined {
  startReading();
  return viewOf(space);
}

import { compose, type Matrix, translation } from '../geometry/matrix.js';
import { viewFrom } from './measure/boxes.js';
import { startReading } from './measure/page.js';

/** Where a world lies: in an element's content box, in the viewport, or with `page` in that document. A camera shows another part of it. */
export type Space = { relativeTo?: Element; page?: Document; camera?: { x: number; y: number; zoom: number } };

/** The map from the viewport to the world, as a new reading. Undefined while `relativeTo` has no box. */
export function readView({ relativeTo, page, camera }: Space): Matrix | undefined {
  startReading();
  const window = page?.defaultView;
  const view = window ? translation(window.scrollX, window.scrollY) : viewFrom(relativeTo);
  return view && camera ? compose([1 / camera.zoom, 0, 0, 1 / camera.zoom, camera.x, camera.y], view) : view;
}

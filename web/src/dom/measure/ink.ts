import { traceInk } from '../../geometry/contours.js';
import { mapRings, type Ring } from '../../geometry/rings.js';
import { fontsStateOf, penFor, type TypeSettings } from './font.js';

const MAX_REMEMBERED_WORDS = 2000;
const MAX_PIXELS_A_SIDE = 4096;

const traced = new Map<string, Ring[]>();

/**
 * The outlines of some text, about the left end of its baseline. No browser gives out a font's curves, so the text is
 * drawn `detail` times as large and traced.
 */
export function inkOf(
  text: string,
  element: Element,
  settings: TypeSettings,
  strokeWidth: number,
  detail: number,
): Ring[] {
  const pen = penFor(element, settings);
  const metrics = pen.measureText(text);
  const left = metrics.actualBoundingBoxLeft + strokeWidth + 2;
  const top = metrics.actualBoundingBoxAscent + strokeWidth + 2;
  const width = left + metrics.actualBoundingBoxRight + strokeWidth + 2;
  const height = top + metrics.actualBoundingBoxDescent + strokeWidth + 2;
  const fonts = fontsStateOf(element.ownerDocument.documentElement);
  const key = JSON.stringify([text, settings, width, height, strokeWidth, detail, fonts]);
  let rings = traced.get(key);
  if (rings) return rings;

  const scale = Math.min(detail, MAX_PIXELS_A_SIDE / Math.max(width, height));
  // Bounds can fall short of slanted or emboldened letters. The margin is in pixels of the image.
  const margin = Math.ceil(2 + (scale * height) / 4);
  const x = Math.ceil(left * scale) + margin;
  const y = Math.ceil(top * scale) + 2;
  const { canvas } = pen;
  canvas.width = Math.ceil(width * scale) + 2 * margin;
  canvas.height = Math.ceil(height * scale) + 5;
  penFor(element, settings).setTransform(scale, 0, 0, scale, x, y);
  pen.fillText(text, 0, 0);
  pen.lineWidth = strokeWidth;
  pen.miterLimit = 4;
  if (strokeWidth) pen.strokeText(text, 0, 0);
  // One clear pixel all round closes every outline.
  const image = pen.getImageData(-1, -1, canvas.width + 2, canvas.height + 2);
  pen.resetTransform();
  rings = mapRings(traceInk(image), [1 / scale, 0, 0, 1 / scale, -(x + 1) / scale, -(y + 1) / scale]);
  if (traced.size >= MAX_REMEMBERED_WORDS) traced.clear();
  traced.set(key, rings);
  return rings;
}

// What an <img> or a <canvas> paints.

import { traceInk } from '../../geometry/contours.js';
import type { Box, Figure } from '../../geometry/figure.js';
import { compose, magnification, translation } from '../../geometry/matrix.js';
import { areaOf, mapRings, type Ring, simplify } from '../../geometry/rings.js';
import { contentBoxOf } from './boxes.js';
import { pixels, split } from './css.js';
import { styleOf } from './page.js';

export type Raster = HTMLImageElement | HTMLCanvasElement;

/** The outlines in a square of side 1, and how many pixels across they were traced at. There are none if it may not be read. */
type Tracing = { rings: Ring[] | undefined; isOpaque: boolean; detail: number };

const MAX_PIXELS_A_SIDE = 2048;
const MAX_REMEMBERED_IMAGES = 500;

/** px and px². How far an outline may stray from the tracing, and the largest speck or pinhole that is left out. */
const TOLERANCE = 0.5;
const SPECK = 1;

/** By source, and then by proportions, since an SVG lays itself out anew for each. */
const tracings = new Map<string, Map<string, Tracing>>();
let repaints = 0;

/** Painting on a canvas gives no sign. After this, each counts as changed. */
export const suspectCanvases = (): void => void repaints++;

const sourceOf = ({ crossOrigin, currentSrc }: HTMLImageElement): string => `${crossOrigin} ${currentSrc}`;

/** One that has been given a new source goes on showing the old. */
const isLoaded = (raster: Raster): boolean =>
  'complete' in raster
    ? !!raster.naturalWidth && (raster.complete || tracings.has(sourceOf(raster)))
    : raster.width * raster.height > 0;

/** Text that changes when what it paints may have, apart from its box. */
export function stampOf(element: Element): string {
  if (!/^(img|canvas)$/.test(element.localName)) return '';
  const raster = element as Raster;
  const { objectFit, objectPosition } = styleOf(raster);
  const content = 'complete' in raster ? sourceOf(raster) : [raster.width, raster.height, repaints];
  return [isLoaded(raster) && content, objectFit, objectPosition].join();
}

const naturalSizeOf = (raster: Raster): number[] =>
  'complete' in raster ? [raster.naturalWidth, raster.naturalHeight] : [raster.width, raster.height];

/** An SVG nearly always keeps its proportions in a box that it is to fill, though a canvas would stretch it. */
function isLetterboxed(raster: Raster, { width, height }: Box): boolean {
  if (!('complete' in raster) || !/^data:image\/svg|\.svgz?($|[?#])/i.test(raster.currentSrc)) return false;
  const [across, down] = naturalSizeOf(raster);
  // Each of those is rounded to a whole number.
  return Math.abs(across * height - down * width) > (width + height) / 2;
}

/** Where the whole picture lies, by `object-fit` and `object-position`. */
function paintedBoxOf(raster: Raster, content: Box): Box {
  const { matrix, width, height } = content;
  const isFilled = styleOf(raster).objectFit === 'fill';
  if (isFilled && !isLetterboxed(raster, content)) return { matrix, width, height };
  const { objectFit, objectPosition } = isFilled ? { objectFit: 'contain', objectPosition: '50%' } : styleOf(raster);
  const natural = naturalSizeOf(raster);
  const fits = [width / natural[0], height / natural[1]];
  const scale = { contain: Math.min(...fits), cover: Math.max(...fits), none: 1 }[objectFit] ?? Math.min(...fits, 1);
  const [across, down] = natural.map((side) => side * scale);
  const [x, y = '50%'] = split(objectPosition);
  return {
    matrix: compose(matrix, translation(pixels(x, width - across), pixels(y, height - down))),
    width: across,
    height: down,
  };
}

function trace(raster: Raster, box: Box, detail: number): Tracing {
  const scale = detail / Math.max(box.width, box.height);
  const [width, height] = [box.width, box.height].map((side) => Math.max(Math.round(side * scale), 1));
  // A new one each time, since an image from another origin taints a canvas for good.
  const canvas = Object.assign(raster.ownerDocument.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  context.imageSmoothingQuality = 'medium';
  context.imageSmoothingEnabled = !/pixelated|crisp/.test(styleOf(raster).imageRendering);
  context.drawImage(raster, 0, 0, width, height);
  try {
    // One clear pixel all round closes every outline.
    const image = context.getImageData(-1, -1, width + 2, height + 2);
    let inked = 0;
    for (let at = 3; at < image.data.length; at += 4) inked += image.data[at] >> 7;
    const [rings, isOpaque] = [traceInk(image), inked === width * height];
    return { rings: mapRings(rings, [1 / width, 0, 0, 1 / height, -1 / width, -1 / height]), isOpaque, detail };
  } catch (error) {
    if ((error as Error).name !== 'SecurityError') throw error;
    return { rings: undefined, isOpaque: true, detail: Infinity };
  }
}

function tracingOf(raster: Raster, box: Box): Tracing {
  const longest = Math.max(box.width, box.height) * magnification(box.matrix);
  // A power of two lets a picture that grows reuse its outlines.
  const detail = Math.min(2 ** Math.ceil(Math.log2(Math.max(longest, 32))), MAX_PIXELS_A_SIDE);
  if (!('complete' in raster)) return trace(raster, box, detail);
  const proportions = (box.width / box.height).toPrecision(3);
  const known = tracings.get(sourceOf(raster)) ?? new Map<string, Tracing>();
  if (!((known.get(proportions)?.detail ?? 0) >= detail)) known.set(proportions, trace(raster, box, detail));
  if (tracings.size >= MAX_REMEMBERED_IMAGES) tracings.clear();
  tracings.set(sourceOf(raster), known);
  return known.get(proportions) as Tracing;
}

/**
 * The part that is at least half opaque, before its own box cuts any off. Undefined where its box is to stand for it:
 * while it is loading, and with `isOptional` also if it is opaque or may not be read.
 */
export function pixelFigures(raster: Raster, isOptional: boolean): Figure[] | undefined {
  const content = contentBoxOf(raster);
  if (!isLoaded(raster) || !content?.width || !content.height) return undefined;
  const box = paintedBoxOf(raster, content);
  const { rings, isOpaque } = tracingOf(raster, box);
  if (isOptional && isOpaque) return undefined;
  if (!rings) {
    throw new RangeError(
      `fit 'pixels' may not read this <${raster.localName}>, which shows an image from another origin. Give the image crossorigin="anonymous", and have its server allow that`,
    );
  }
  const placed = mapRings(rings, compose(box.matrix, [box.width, 0, 0, box.height, 0, 0]));
  const kept = placed.map((ring) => simplify(ring, TOLERANCE)).filter((ring) => Math.abs(areaOf(ring)) > SPECK);
  return kept.length ? [{ rings: kept }] : [];
}

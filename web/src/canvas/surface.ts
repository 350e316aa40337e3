import type { Undo } from '../core/listen.js';
import { BORDER, MissingFeature, PADDING, parentOf, pixels, startReading, sumSides, zoomOf } from '../dom/hooks.js';
import type { Canvas } from './options.js';

/** In CSS pixels. */
export type Size = { width: number; height: number };

/** Browsers refuse or blank a larger canvas, so a larger one is drawn less sharply. */
const MAX_PIXELS_A_SIDE = 16384;
const MAX_PIXELS = 2 ** 26;

const SIDES = ['width', 'height'] as const;

const takesRatioFromPixels = (canvas: Element): boolean => getComputedStyle(canvas).aspectRatio.startsWith('auto');

/** The canvas's content box, before any transform. Undefined while it has no area. */
export function sizeOf(canvas: Canvas, element: HTMLCanvasElement | undefined): Size | undefined {
  let { width, height } = canvas;
  if (element) {
    if (!element.getClientRects().length) return undefined;
    const style = getComputedStyle(element);
    const [top, right, bottom, left] = sumSides(style, ...(style.boxSizing === 'border-box' ? [BORDER, PADDING] : []));
    width = pixels(style.width) - left - right;
    height = pixels(style.height) - top - bottom;
  }
  return width > 0 && height > 0 ? { width, height } : undefined;
}

/** The size that the canvas would have with these styles. The page is left as it was. */
function sizeWith(canvas: HTMLCanvasElement, trial: { contain: string; aspectRatio?: string }): Size | undefined {
  const { style } = canvas;
  const { contain, aspectRatio } = style;
  const hadStyle = canvas.hasAttribute('style');
  // A canvas that shrinks, however briefly, pulls back whatever is scrolled to its end.
  const scrolled: [Element, number, number][] = [];
  for (let node = parentOf(canvas); node; node = parentOf(node)) scrolled.push([node, node.scrollLeft, node.scrollTop]);
  Object.assign(style, trial);
  const size = sizeOf(canvas, canvas);
  Object.assign(style, { contain, aspectRatio });
  if (!hadStyle && !canvas.getAttribute('style')) canvas.removeAttribute('style');
  for (const [node, left, top] of scrolled) {
    if (node.scrollLeft !== left || node.scrollTop !== top) node.scrollTo({ left, top, behavior: 'instant' });
  }
  return size;
}

/**
 * Without `contain-intrinsic-size`, the containment that `sharpen` sets takes away any size that the canvas has from
 * its pixels. Throws if that would change its box, or if it is why the canvas has no `size`.
 */
export function checkContainment(canvas: HTMLCanvasElement, size: Size | undefined): void {
  if (CSS.supports('contain-intrinsic-size', '1px')) return;
  const ratio = size && takesRatioFromPixels(canvas) && { aspectRatio: `auto ${canvas.width} / ${canvas.height}` };
  const other = sizeWith(canvas, { contain: size ? 'size' : 'none', ...ratio });
  if (SIDES.some((side) => Math.abs((other?.[side] ?? 0) - (size?.[side] ?? 0)) > 0.5)) {
    throw new MissingFeature(
      'a canvas sized by its attributes needs contain-intrinsic-size, which came with Chrome 83, Firefox 107 and Safari 17; give it a CSS width and height',
    );
  }
}

/**
 * Gives a canvas on a page one pixel for each of the screen's. `onResize` is told when its box changes, or the page
 * writes to its `width` or `height`.
 *
 * Wherever CSS leaves a canvas's size open, layout takes it from the count of pixels, and raising that would grow the
 * box, which would call for more pixels again. Size containment breaks the loop: layout goes on seeing the size that
 * the page gave the canvas.
 */
export function sharpen(canvas: HTMLCanvasElement, onResize: () => void): { fit(size: Size): void; stop: Undo } {
  const { style } = canvas;
  const hadStyle = canvas.hasAttribute('style');
  const { contain, containIntrinsicSize, aspectRatio } = style;
  const computed = getComputedStyle(canvas);
  const pinsRatio = takesRatioFromPixels(canvas);
  const otherContainment = computed.contain.replace(/strict|content/, 'layout paint style').replace(/none|\S*size/, '');
  const natural = { width: 0, height: 0 };
  const attributes: Record<string, string | null> = {};
  /** The sides that the page has set itself. It may have written the very number that was there. */
  const pageSides = new Set<string | null>(SIDES);
  const noteWrites = (records: MutationRecord[]): void => {
    for (const { attributeName } of records) pageSides.add(attributeName);
    if (records.length) onResize();
  };
  const writes = new MutationObserver(noteWrites);
  writes.observe(canvas, { attributeFilter: [...SIDES] });
  let devicePixels: ResizeObserverSize | undefined;

  const observer = new ResizeObserver(([entry]) => {
    devicePixels = entry.devicePixelContentBoxSize?.[0];
    onResize();
  });
  try {
    observer.observe(canvas, { box: 'device-pixel-content-box' });
  } catch {
    observer.observe(canvas);
  }

  return {
    fit(size) {
      const { width, height } = size;
      startReading();
      const wanted = devicePixelRatio * zoomOf(canvas);
      const ratio = Math.min(
        wanted,
        MAX_PIXELS_A_SIDE / Math.max(width, height),
        Math.sqrt(MAX_PIXELS / width / height),
      );
      let pin = !style.containIntrinsicSize;
      noteWrites(writes.takeRecords());
      for (const side of SIDES) {
        if (pageSides.delete(side)) {
          natural[side] = canvas[side];
          attributes[side] = canvas.getAttribute(side);
          pin = true;
        }
        // The observer knows how the box was snapped to the screen's pixels, but may be a frame behind.
        const snapped = devicePixels?.[side === 'width' ? 'inlineSize' : 'blockSize'] ?? 0;
        const exact = size[side] * ratio;
        const count = (Math.abs(snapped - exact) < 0.99 ? snapped : Math.round(exact)) || 1;
        if (canvas[side] !== count) canvas[side] = count;
      }
      writes.takeRecords();
      if (!pin) return;
      style.contain = `size ${otherContainment}`;
      style.containIntrinsicSize = `${natural.width}px ${natural.height}px`;
      if (pinsRatio) style.aspectRatio = `auto ${natural.width} / ${natural.height}`;
    },

    stop() {
      observer.disconnect();
      noteWrites(writes.takeRecords());
      writes.disconnect();
      for (const [side, value] of Object.entries(attributes)) {
        if (pageSides.has(side)) continue;
        if (value === null) canvas.removeAttribute(side);
        else canvas.setAttribute(side, value);
      }
      Object.assign(style, { contain, containIntrinsicSize, aspectRatio });
      if (!hadStyle && !canvas.getAttribute('style')) canvas.removeAttribute('style');
    },
  };
}

import { scratchContext } from './images.js';

/** For a body with no colour, or one that is not a CSS colour. These show on light and dark pages. */
export const BODY_COLOR = '#3b82f6';
export const SPRING_COLOR = '#808a99';
export const OUTLINE_COLOR = '#ec1380';

/** px, of springs and outlines. */
export const LINE_WIDTH = 1.5;

const MAX_REMEMBERED_COLORS = 65536;

/** Sets the fill, and returns it as the canvas spells it. A canvas ignores what is not a colour. */
export function setFill(context: CanvasRenderingContext2D, color: string): string {
  context.fillStyle = BODY_COLOR;
  context.fillStyle = color;
  return context.fillStyle;
}

/** Makes `convert` run once for each colour. */
export function palette<T>(convert: (color: string) => T): (color: string) => T {
  const known = new Map<string, T>();
  return (color) => {
    if (known.size > MAX_REMEMBERED_COLORS) known.clear();
    let converted = known.get(color);
    if (converted === undefined) known.set(color, (converted = convert(color)));
    return converted;
  };
}

/** Turns any CSS colour into its four bytes, by painting one pixel with it. */
export function colorReader(): (color: string) => number {
  const context = scratchContext({ willReadFrequently: true });
  return palette((color) => {
    const fill = setFill(context, color);
    const opaque = fill[0] === '#' && [1, 3, 5].map((start) => parseInt(fill.slice(start, start + 2), 16));
    if (!opaque) {
      context.clearRect(0, 0, 1, 1);
      context.fillRect(0, 0, 1, 1);
    }
    const [red, green, blue, alpha = 255] = opaque || context.getImageData(0, 0, 1, 1).data;
    return red | (green << 8) | (blue << 16) | (alpha << 24);
  });
}

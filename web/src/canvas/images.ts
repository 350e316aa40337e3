export type Image = CanvasImageSource;

/** The fields of all the kinds of image, of which each has a few. */
type AnyImage = Partial<
  Pick<HTMLImageElement, 'complete' | 'naturalWidth' | 'naturalHeight' | 'currentSrc' | 'width' | 'height'> &
    Pick<HTMLVideoElement, 'readyState' | 'currentTime' | 'videoWidth' | 'videoHeight'> &
    Pick<VideoFrame, 'displayWidth' | 'displayHeight'>
>;

/** False for one that is loading, broken, closed or empty. Its body is drawn in its colour meanwhile. */
export function isReady(image: Image): boolean {
  const { complete, naturalWidth, readyState, displayWidth, width, height } = image as AnyImage;
  if (complete !== undefined) return complete && !!naturalWidth;
  return readyState === undefined ? !!(displayWidth ?? (width && height)) : readyState >= 2;
}

/** Changes when the image is known to have. Painting on a canvas gives no sign. */
export function stampOf(image: Image): string {
  const { currentSrc = '', currentTime, width, height } = image as AnyImage;
  return [isReady(image), currentSrc.length, currentSrc.slice(-80), currentTime, width, height].join();
}

/** In its own pixels. An `<image>` of a drawing does not tell. */
export function naturalSizeOf(image: Image): [width: number, height: number] {
  const any = image as AnyImage;
  const width = any.naturalWidth ?? any.videoWidth ?? any.displayWidth ?? any.width;
  const height = any.naturalHeight ?? any.videoHeight ?? any.displayHeight ?? any.height;
  return [Number(width) || 1, Number(height) || 1];
}

/** Only an element that loads a file can hold an SVG, and nothing tells whether it does. */
export const mayBeVector = (image: Image): boolean => 'naturalWidth' in image || 'href' in image;

/** A 2D context that is on no page. */
export function scratchContext(options?: CanvasRenderingContext2DSettings): CanvasRenderingContext2D {
  const canvas = typeof document === 'undefined' ? new OffscreenCanvas(1, 1) : document.createElement('canvas');
  canvas.width = canvas.height = 1;
  return (canvas as HTMLCanvasElement).getContext('2d', options) as CanvasRenderingContext2D;
}

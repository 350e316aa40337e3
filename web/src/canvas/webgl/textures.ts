import type { Sides } from '../../geometry/figure.js';
import type { Rect } from '../../index.js';
import { setFill } from '../colors.js';
import { paint } from '../draw-2d.js';
import { type Image, isReady, mayBeVector, naturalSizeOf, scratchContext, stampOf } from '../images.js';
import type { Silhouette } from '../scenery.js';

/** A silhouette is painted this many times as finely as the screen, in tiles of at most so many pixels a side. */
const FINENESS = 2;
const TILE_PIXELS = 1024;

/** A larger image is scaled down to so many pixels a side. */
const MAX_IMAGE_PIXELS = 4096;

/** px. Clear room round a silhouette, for its soft edge. */
const MARGIN = 2;

type Texture = { texture: WebGLTexture; stamp: string; usedIn: number; isRefused: boolean; detail?: number };

/** The textures of images and of silhouettes. The 2D canvas paints the latter, so both renderers draw them alike. */
export class Textures {
  readonly #all = new Map<Image | string, Texture>();
  #scratch: CanvasRenderingContext2D | undefined;
  #frame = 0;
  /** The canvases that this frame has used, and the last. Since they change with no sign, one a frame is read again. */
  #canvases = 0;
  #lastCanvases = 1;

  readonly #maxSide: number;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.#maxSide = Math.min(gl.getParameter(gl.MAX_TEXTURE_SIZE) as number, MAX_IMAGE_PIXELS);
  }

  /** `shownAt` is its longest side on the screen, in pixels. Returns false if the image cannot be drawn. */
  bindImage(image: Image, shownAt: number): boolean {
    if (!isReady(image)) return false;
    const known = this.#all.get(image);
    const isFirstUse = known?.usedIn !== this.#frame;
    const isDue = isFirstUse && 'getContext' in image && this.#canvases++ === this.#frame % this.#lastCanvases;
    // A power of two that never falls, so that bodies which grow or differ seldom have it painted again.
    const detail = mayBeVector(image) ? Math.max(known?.detail ?? 1, 2 ** Math.ceil(Math.log2(shownAt))) : 0;
    const isBound = this.#bind(image, `${stampOf(image)} ${detail}`, () => this.#fitted(image, detail), isDue);
    (this.#all.get(image) as Texture).detail = detail;
    return isBound;
  }

  /** WebGL takes an SVG at its natural size, which may be none, and nothing that is larger than a texture. */
  #fitted(image: Image, detail: number): Image {
    const size = naturalSizeOf(image);
    const [shortest, longest] = [Math.min(...size), Math.max(...size)];
    if (!detail && longest <= this.#maxSide) return image;
    const scale = Math.min(Math.max(detail / shortest, 1), this.#maxSide / longest);
    // A new one each time, since an image from another origin taints a canvas for good.
    const context = scratchContext({ willReadFrequently: true });
    const { canvas } = context;
    [canvas.width, canvas.height] = size.map((side) => Math.ceil(side * scale - 0.01));
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas;
  }

  /** Binds each tile of a silhouette in turn, and tells `draw` what it covers. Of several, only those in view are taken. */
  bindTiles(
    silhouette: Silhouette,
    color: string,
    pixelRatio: number,
    inView: () => Sides,
    draw: (tile: Rect) => void,
  ): void {
    const { box, key } = silhouette;
    const scale = FINENESS * 2 ** Math.ceil(Math.log2(pixelRatio) - 0.01);
    const side = TILE_PIXELS / scale;
    const [x, y, width, height] = [box.x - MARGIN, box.y - MARGIN, box.width + 2 * MARGIN, box.height + 2 * MARGIN];
    const [top, right, bottom, left] = Math.max(width, height) > side ? inView() : [y, x + width, y + height, x];
    for (let row = Math.max(Math.floor((top - y) / side), 0); row * side < Math.min(height, bottom - y); row++) {
      for (
        let column = Math.max(Math.floor((left - x) / side), 0);
        column * side < Math.min(width, right - x);
        column++
      ) {
        const tile = {
          x: x + column * side,
          y: y + row * side,
          width: Math.min(side, width - column * side),
          height: Math.min(side, height - row * side),
        };
        this.#bind(`${color};${row};${column};${key}`, String(scale), () =>
          this.#painted(silhouette, color, tile, scale),
        );
        draw(tile);
      }
    }
  }

  #painted(silhouette: Silhouette, color: string, tile: Rect, scale: number): Image {
    const context = (this.#scratch ??= scratchContext({ willReadFrequently: true }));
    const { canvas } = context;
    for (const side of ['width', 'height'] as const) canvas[side] = Math.ceil(tile[side] * scale);
    context.scale(canvas.width / tile.width, canvas.height / tile.height);
    context.translate(-tile.x, -tile.y);
    paint(context, silhouette, setFill(context, color));
    return canvas;
  }

  /** Frees those that were not used since the last call. */
  endFrame(): void {
    for (const [key, { texture, usedIn }] of this.#all) {
      if (usedIn === this.#frame) continue;
      this.gl.deleteTexture(texture);
      this.#all.delete(key);
    }
    [this.#lastCanvases, this.#canvases] = [this.#canvases || 1, 0];
    this.#frame++;
  }

  #bind(key: Image | string, stamp: string, source: () => Image, isDue = false): boolean {
    const { gl } = this;
    let known = this.#all.get(key);
    if (!known) this.#all.set(key, (known = { texture: gl.createTexture(), stamp: '', usedIn: 0, isRefused: false }));
    gl.bindTexture(gl.TEXTURE_2D, known.texture);
    known.usedIn = this.#frame;
    if (known.stamp !== stamp || (isDue && !known.isRefused)) known.isRefused = !this.#upload(source());
    known.stamp = stamp;
    return !known.isRefused;
  }

  #upload(image: Image): boolean {
    const { gl } = this;
    try {
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image as TexImageSource);
    } catch (cause) {
      console.error(
        new Error(
          "WebGL cannot read a body's image. One from another origin needs crossOrigin, or else renderer: '2d'",
          { cause },
        ),
      );
      return false;
    }
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
    return true;
  }
}

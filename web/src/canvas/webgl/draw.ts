import { boundsOf } from '../../geometry/figure.js';
import { compose, rotation, translation } from '../../geometry/matrix.js';
import { mapRings, type Ring } from '../../geometry/rings.js';
import { ringsOf } from '../../geometry/shape-rings.js';
import type { Rect, World } from '../../index.js';
import { colorReader, LINE_WIDTH, OUTLINE_COLOR } from '../colors.js';
import type { Canvas } from '../options.js';
import type { Renderer } from '../renderer.js';
import type { Flock, Scenery, Solid } from '../scenery.js';
import { acquireContext } from './context.js';
import { createSpriteProgram, createStrokeProgram, type Program } from './programs.js';
import { Textures } from './textures.js';

/** What a ball's image covers, in radii. */
const BALL_BOX = { x: -1, y: -1, width: 2, height: 2 };

/** A shader's sine is good only for small angles. */
const wrapped = (angle: number): number => angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));

/** Draws with a context for as long as that lives. Each flock of balls takes one instanced call. */
class Painter {
  readonly #strokes: Program;
  #sprites: Program | undefined;
  readonly #textures: Textures;
  readonly #instances: WebGLBuffer;
  readonly #colors: WebGLBuffer;
  readonly #readColor = colorReader();
  /** Whose colours are in that buffer. */
  #colored: object | undefined;
  #floats = new Float32Array(4);
  #shown: Rect = BALL_BOX;
  #pixelRatio = 1;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly world: World,
  ) {
    this.#strokes = createStrokeProgram(gl);
    this.#textures = new Textures(gl);
    [this.#instances, this.#colors] = [gl.createBuffer(), gl.createBuffer()];
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  draw(shown: Rect, { obstacles, springs, flocks, rigidBodies, joints }: Scenery, outlines: Ring[]): void {
    const { gl } = this;
    this.#shown = shown;
    this.#pixelRatio = gl.drawingBufferWidth / shown.width;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT);
    for (const solid of obstacles) this.#drawSolid(solid);
    for (const links of springs) this.#drawLines(links.lines(), links.color);
    for (const flock of flocks) this.#drawFlock(flock);
    for (const solid of rigidBodies) this.#drawSolid(solid);
    for (const links of joints) this.#drawLines(links.lines(), links.color);
    this.#drawLines(outlines, OUTLINE_COLOR);
    this.#textures.endFrame();
  }

  free(): void {
    const { gl } = this;
    gl.clear(gl.COLOR_BUFFER_BIT);
    this.#strokes.free();
    this.#sprites?.free();
    this.#textures.endFrame();
    for (const buffer of [this.#instances, this.#colors]) gl.deleteBuffer(buffer);
  }

  #drawSolid(solid: Solid): void {
    const { silhouette, color, image } = solid;
    const [{ x, y, angle }, { box }] = [solid.place(), silhouette];
    const pose = Float32Array.of(x, y, wrapped(angle), 1);
    if (image && this.#textures.bindImage(image, Math.max(box.width, box.height) * this.#pixelRatio))
      return this.#drawSprites(pose, box);
    const inView = () => boundsOf(mapRings(ringsOf(this.#shown), compose(rotation(-angle), translation(-x, -y))));
    this.#textures.bindTiles(silhouette, color, this.#pixelRatio, inView, (tile) => this.#drawSprites(pose, tile));
  }

  #drawFlock(flock: Flock): void {
    const { image, indices } = flock;
    const count = indices.length;
    if (count === 0) return;
    const { x, y, radius, angle } = this.world.balls;
    const largest = image ? indices.reduce((most, ball) => (radius[ball] > radius[most] ? ball : most)) : 0;
    const hasImage = !!image && this.#textures.bindImage(image, 2 * radius[largest] * this.#pixelRatio);
    const stride = hasImage ? 4 : 3;
    if (this.#floats.length < 4 * count) this.#floats = new Float32Array(8 * count);
    const floats = this.#floats.subarray(0, stride * count);
    for (let index = 0, at = 0; index < count; index++) {
      const ball = indices[index];
      floats[at++] = x[ball];
      floats[at++] = y[ball];
      if (hasImage) floats[at++] = wrapped(angle[ball]);
      floats[at++] = radius[ball];
    }
    if (hasImage) this.#drawSprites(floats, BALL_BOX);
    else this.#drawStrokes(floats, 3, flock, () => Int32Array.from(flock.colors, this.#readColor));
  }

  #drawLines(rings: Ring[], color: string): void {
    const pieces = rings.flatMap((ring) =>
      ring.slice(0, ring.length === 2 ? 1 : undefined).flatMap(({ x, y }, index) => {
        const next = ring[(index + 1) % ring.length];
        return [x, y, next.x, next.y, LINE_WIDTH / 2];
      }),
    );
    if (pieces.length)
      this.#drawStrokes(new Float32Array(pieces), 5, rings, () =>
        new Int32Array(pieces.length / 5).fill(this.#readColor(color)),
      );
  }

  #upload(buffer: WebGLBuffer, data: ArrayBufferView | undefined): void {
    const { gl } = this;
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    if (data) gl.bufferData(gl.ARRAY_BUFFER, data, gl.DYNAMIC_DRAW);
  }

  /** `floats` holds `stride` numbers an instance: a, then b unless it is a, then r. The colours are those of `owner`. */
  #drawStrokes(floats: Float32Array, stride: number, owner: object, colors: () => Int32Array): void {
    const { gl } = this;
    this.#strokes.use(this.#shown);
    this.#upload(this.#colors, owner === this.#colored ? undefined : colors());
    this.#colored = owner;
    gl.vertexAttribPointer(3, 4, gl.UNSIGNED_BYTE, true, 0, 0);
    this.#upload(this.#instances, floats);
    [0, stride - 3, stride - 1].forEach((offset, attribute) =>
      gl.vertexAttribPointer(attribute, attribute < 2 ? 2 : 1, gl.FLOAT, false, 4 * stride, 4 * offset),
    );
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, floats.length / stride);
  }

  /** With the texture that is bound. */
  #drawSprites(poses: Float32Array, { x, y, width, height }: Rect): void {
    const { gl } = this;
    (this.#sprites ??= createSpriteProgram(gl)).use(this.#shown);
    gl.uniform4f(this.#sprites.box, x, y, width, height);
    this.#upload(this.#instances, poses);
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 0, 0);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, poses.length / 4);
  }
}

/** Undefined if the canvas cannot have WebGL2. `redraw` is told when a lost context is back. */
export function createWebGlRenderer(canvas: Canvas, world: World, redraw: () => void): Renderer | undefined {
  let painter: Painter | undefined;
  const context = acquireContext(canvas, () => {
    painter = undefined;
    redraw();
  });
  return (
    context && {
      draw(shown, scenery, outlines) {
        if (scenery && !context.gl.isContextLost())
          (painter ??= new Painter(context.gl, world)).draw(shown, scenery, outlines);
      },
      stop() {
        painter?.free();
        context.release();
      },
    }
  );
}

// A page may have only about 16 WebGL contexts, and making one more kills the oldest, which may be the page's own. So
// ours are counted, and given up when their animations stop.

import { listen, type Undo } from '../../core/listen.js';
import { impose } from '../../dom/hooks.js';
import type { Canvas } from '../options.js';

/** Beyond this many, `'auto'` draws in 2D. */
const MAX_CONTEXTS = 8;

/** Chromium paints a lost context white. This moves the picture out of sight, and leaves the canvas's own box. */
const VEIL = { objectPosition: '-100000px 0' };

const holdings = new WeakMap<Canvas, Holding>();
const held = new Set<Holding>();

/** One canvas's context, through all its animations. */
class Holding {
  /** Each is told when the context is lost or restored. There are two while one animation replaces another. */
  readonly #users = new Set<() => void>();
  /** A lost context gives out no extensions, so this is kept from the start. */
  readonly #switch: WEBGL_lose_context | null;
  /** A context can be restored only after the event of its loss, and only if that had its default prevented. */
  #isRestorable = false;
  #isAwaited = false;
  #stopListening: Undo | undefined;
  #unveil: Undo | undefined;

  constructor(readonly gl: WebGL2RenderingContext) {
    this.#switch = gl.getExtension('WEBGL_lose_context');
  }

  /** Returns the way to let go. The context is then kept for a moment, in case the canvas is animated again at once. */
  use(onChange: () => void): Undo {
    this.#users.add(onChange);
    held.add(this);
    this.#listen(true);
    this.#isAwaited = this.gl.isContextLost();
    this.#restore();
    return () => {
      this.#users.delete(onChange);
      this.#listen(this.#users.size > 0);
      queueMicrotask(() => this.giveUp());
    };
  }

  giveUp(): void {
    if (this.#users.size > 0) return;
    held.delete(this);
    this.#listen(!this.#isRestorable);
    if (!this.gl.isContextLost()) this.#switch?.loseContext();
    const { canvas } = this.gl;
    if ('animate' in canvas) this.#unveil ??= impose(canvas, VEIL);
  }

  #restore(): void {
    if (!this.#isAwaited || !this.#isRestorable || this.#users.size === 0) return;
    this.#isAwaited = this.#isRestorable = false;
    this.#switch?.restoreContext();
  }

  #listen(isOn: boolean): void {
    this.#stopListening?.();
    this.#stopListening = isOn
      ? listen(this.gl.canvas, 'webglcontextlost webglcontextrestored', this.#onChange, false)
      : undefined;
  }

  readonly #onChange = (event: Event): void => {
    event.preventDefault();
    this.#isRestorable = event.type === 'webglcontextlost';
    if (this.#isRestorable) {
      setTimeout(() => this.#restore());
    } else {
      this.#unveil?.();
      [this.#unveil, this.#isAwaited] = [undefined, false];
    }
    this.#users.forEach((user) => user());
    this.giveUp();
  };
}

/** Whether a context for this canvas would be within the count, once those of stopped animations are given up. */
export function hasRoomFor(canvas: Canvas): boolean {
  for (const holding of held) if (holding.gl.canvas !== canvas) holding.giveUp();
  return holdings.has(canvas) || held.size < MAX_CONTEXTS;
}

/** Undefined if the canvas cannot have one. */
export function acquireContext(canvas: Canvas, onChange: () => void) {
  const gl = (canvas as HTMLCanvasElement).getContext('webgl2', { antialias: false, depth: false });
  if (!gl) return undefined;
  const holding = holdings.get(canvas) ?? new Holding(gl);
  holdings.set(canvas, holding);
  return { gl, release: holding.use(onChange) };
}

// A page may have only about 16 WebGL contexts, and making one more kills the oldest, which may be the page's own. So
// ours are counted, and given up when their animations stop.

import { listen, type Undo } from '../../core/listen.js';
import type { Canvas } from '../options.js';

/** Beyond this many, `'auto'` draws in 2D. */
const MOST_CONTEXTS = 8;

type Holding = {
  gl: WebGL2RenderingContext;
  /** A lost context gives out no extensions, so this is kept from the start. */
  switch: WEBGL_lose_context | null;
  /** Each is told when the context is lost or restored. There are two while one animation replaces another. */
  users: Set<() => void>;
  /** `losing` lasts until the event comes, before which it cannot be restored. */
  state: 'live' | 'losing' | 'lost';
  stopWatching?: Undo;
};

const holdings = new WeakMap<Canvas, Holding>();
const held = new Set<Holding>();

function giveUp(holding: Holding): void {
  if (holding.users.size > 0 || !held.delete(holding) || holding.gl.isContextLost()) return;
  holding.state = 'losing';
  holding.switch?.loseContext();
}

function restoreIfWanted(holding: Holding): void {
  if (holding.state !== 'lost' || holding.users.size === 0) return;
  holding.state = 'live';
  if (holding.gl.isContextLost()) holding.switch?.restoreContext();
}

/** Listens until the context has been lost with no user. Only a loss whose default is prevented is ever restored. */
function watch(holding: Holding): Undo {
  const onChange = (event: Event): void => {
    event.preventDefault();
    holding.users.forEach((user) => user());
    if (event.type === 'webglcontextrestored' || (holding.state === 'live' && holding.users.size > 0)) return;
    holding.state = 'lost';
    if (holding.users.size > 0) return void setTimeout(restoreIfWanted, 0, holding);
    holding.stopWatching?.();
    holding.stopWatching = undefined;
  };
  return listen(holding.gl.canvas, 'webglcontextlost webglcontextrestored', onChange, false);
}

/** Whether a context for this canvas would be within the count, once those of stopped animations are given up. */
export function hasRoomFor(canvas: Canvas): boolean {
  for (const holding of held) if (holding.gl.canvas !== canvas) giveUp(holding);
  return holdings.has(canvas) || held.size < MOST_CONTEXTS;
}

/** Undefined if the canvas cannot have one. */
export function acquireContext(canvas: Canvas, onChange: () => void) {
  const gl = (canvas as HTMLCanvasElement).getContext('webgl2', { antialias: false, depth: false });
  if (!gl) return undefined;
  const holding: Holding = holdings.get(canvas) ?? {
    gl,
    switch: gl.getExtension('WEBGL_lose_context'),
    users: new Set(),
    state: 'live',
  };
  holdings.set(canvas, holding);
  holding.stopWatching ??= watch(holding);
  if (holding.state === 'live' && holding.users.size === 0 && gl.isContextLost()) holding.state = 'losing';
  holding.users.add(onChange);
  held.add(holding);
  restoreIfWanted(holding);
  return {
    gl,
    /** The context is kept for a moment, in case the canvas is animated again at once. */
    release(): void {
      holding.users.delete(onChange);
      setTimeout(giveUp, 0, holding);
    },
  };
}

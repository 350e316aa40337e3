import { startAnimating } from '../canvas/animate.js';
import type { Player } from '../canvas/index.js';
import { outOfRange } from '../core/check.js';
import type { Undo } from '../core/listen.js';
import { anchorIn, boxAround, startReading } from '../dom/hooks.js';
import { withKnownNames } from '../world/option-names.js';
import { World } from '../world/world.js';
import { flag, numberWith, type OptionsOf, SHARED, size } from './attributes.js';
import type { Definition } from './define.js';

const MAX_COUNT = 100_000;

/** Unless a radius is given, balls are small enough to cover no more than this share of the canvas. */
const MAX_COVER = 0.2;
const RADIUS = 4;

const attributes = {
  ...SHARED,
  count: numberWith((count, name) => {
    if (Number.isInteger(count) && count >= 0 && count <= MAX_COUNT) return count;
    throw outOfRange(name, 'a whole number from 0 to 100,000', count);
  }),
  radius: size,
  pointer: size,
  debug: flag,
  color(text: string, name: string): string {
    if (CSS.supports('color', text)) return text;
    throw outOfRange(name, 'a CSS colour', text);
  },
};

/** Lays the canvas over the parent's padding box. The parent need not be positioned. */
function cover(canvas: HTMLCanvasElement, host: HTMLElement, parent: HTMLElement): void {
  const [outer, own] = [parent.getBoundingClientRect(), host.getBoundingClientRect()];
  const scale = outer.width / parent.offsetWidth || 1;
  const box = {
    left: (outer.x - own.x) / scale + parent.clientLeft,
    top: (outer.y - own.y) / scale + parent.clientTop,
    width: parent.clientWidth,
    height: parent.clientHeight,
  };
  for (const [side, length] of Object.entries(box)) canvas.style.setProperty(side, `${length.toFixed(2)}px`);
}

function scatter(world: World, { clientWidth, clientHeight }: Element, options: OptionsOf<typeof attributes>): void {
  const { count = 1000, color } = options;
  const { radius = Math.min(RADIUS, Math.sqrt((MAX_COVER * clientWidth * clientHeight) / (Math.PI * count))) } =
    options;
  // A band along the top, deep enough that they barely overlap.
  const depth = Math.min(clientHeight, (8 * count * radius * radius) / clientWidth);
  for (let index = 0; index < count; index++)
    world.add({ x: Math.random() * clientWidth, y: Math.random() * depth, radius, color });
}

export const RAIN: Definition<typeof attributes> = {
  attributes,
  style: ':host, canvas { position: absolute; pointer-events: none }',
  content: 'canvas',
  start(host, options) {
    const { obstacles, fit, drag, debug, pointer } = options;
    const canvas = host.shadowRoot?.firstChild as HTMLCanvasElement;
    startReading();
    const parent = boxAround(host) as HTMLElement;
    const world = new World({ gravity: { x: 0, y: 1000 }, ...withKnownNames(options) });
    // A canvas as tall as a page would be far too large, so over the body it is a window.
    const isPage = parent === host.ownerDocument.body;
    canvas.style.cssText = isPage ? 'position: fixed; inset: 0; width: 100%; height: 100%' : '';
    const place = isPage ? undefined : () => cover(canvas, host, parent);
    let player: Player | undefined;
    let release: Undo | undefined;

    function resize(): void {
      release?.();
      release = isPage ? undefined : anchorIn(parent, host);
      place?.();
      if (player || !canvas.clientWidth || !canvas.clientHeight) return;
      scatter(world, canvas, options);
      const space = isPage ? 'page' : 'canvas';
      const pusher = pointer ? { radius: pointer } : undefined;
      player = startAnimating(canvas, world, { obstacles, fit, drag, debug, pointer: pusher, space }, place);
    }
    resize();
    const observer = new ResizeObserver(resize);
    observer.observe(parent, { box: 'border-box' });
    return {
      world,
      get player() {
        return player;
      },
      stop() {
        observer.disconnect();
        player?.stop();
        release?.();
      },
    };
  },
};

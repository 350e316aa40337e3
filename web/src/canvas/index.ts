export type { DragOptions, Player } from '../dom/hooks.js';
export type { Camera } from './camera.js';
export { animate, type AnimatePlayer } from './animate.js';
export type { AnimateOptions } from './options.js';

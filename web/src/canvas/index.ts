export type { Player } from '../dom/hooks.js';
export { animate } from './animate.js';
export type { AnimateOptions } from './options.js';

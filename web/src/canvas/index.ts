export { animate, type Player } from './animate.js';
export type { AnimateOptions } from './options.js';

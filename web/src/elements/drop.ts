import { checkThreshold } from '../dom/playing/drop-options.js';
import { startDropping } from '../dom/playing/drop.js';
import { choice, numberWith, selector, SHARED, size } from './attributes.js';
import type { Definition } from './define.js';

const attributes = {
  ...SHARED,
  bodies: selector,
  bodyFit: SHARED.fit,
  split: choice('letters', 'words'),
  from: choice('layout', 'above'),
  stagger: size,
  threshold: numberWith(checkThreshold),
};

export const DROP: Definition<typeof attributes> = {
  attributes,
  style: ':host { display: block }',
  content: 'slot',
  start(host, options) {
    const player = startDropping(host, options);
    return { player, world: player.world, stop: () => player.stop() };
  },
};

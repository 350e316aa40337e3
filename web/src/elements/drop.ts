import { startDropping } from '../dom/playing/drop.js';
import { selector, SHARED } from './attributes.js';
import type { Definition } from './define.js';

const attributes = { ...SHARED, bodies: selector };

export const DROP: Definition<typeof attributes> = {
  attributes,
  style: ':host { display: block }',
  content: 'slot',
  start(host, options) {
    const player = startDropping(host, options);
    return { player, world: player.world, stop: () => player.stop() };
  },
};

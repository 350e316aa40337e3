// The library at work on the first screen: a few elements fall into a tray, and can be thrown.

import { drop } from 'circlide/dom';
import { find } from '../kit/dom.js';
import { playButton } from '../kit/motion.js';

export function fallingWords(tray: HTMLElement): void {
  const player = drop(tray, { from: 'above', stagger: 0.25, restitution: 0.35 });
  playButton(find(document, '#banner'), (playing) => {
    if (playing !== player.playing) player[playing ? 'play' : 'pause']();
  });
}

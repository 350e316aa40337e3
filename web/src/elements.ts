// Importing this defines <circlide-drop> and <circlide-rain>. On a server it does nothing.

import type { Player } from './canvas/index.js';
import type { DropPlayer } from './dom/index.js';
import { defineElement } from './elements/define.js';
import { DROP } from './elements/drop.js';
import { RAIN } from './elements/rain.js';
import type { World } from './index.js';

/** Both are undefined while the element is not in a page. */
export interface CirclideElement<Kind extends Player = Player> extends HTMLElement {
  readonly player: Kind | undefined;
  readonly world: World | undefined;
}

declare global {
  interface HTMLElementTagNameMap {
    'circlide-drop': CirclideElement<DropPlayer>;
    'circlide-rain': CirclideElement;
  }
}

if (typeof customElements !== 'undefined') {
  defineElement('circlide-drop', DROP);
  defineElement('circlide-rain', RAIN);
}

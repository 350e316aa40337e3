import { World } from './index.js';
import { Player } from './canvas.js';
import { DropPlayer } from './dom.js';
import './shared/types4.js';

/** Both are undefined while the element is not in a page. */
interface CirclideElement<Kind extends Player = Player> extends HTMLElement {
    readonly player: Kind | undefined;
    readonly world: World | undefined;
}
declare global {
    interface HTMLElementTagNameMap {
        'circlide-drop': CirclideElement<DropPlayer>;
        'circlide-rain': CirclideElement;
    }
}

export type { CirclideElement };

import { closest } from '../measure/page.js';

// Names of their own keep the page's selectors off the layer and its pieces.
export const LAYER = 'circlide-pieces';
export const PIECE = 'circlide-piece';

/** Whether it was made for split text, and so is no part of the page. */
export const isOurs = (element: Element): boolean => !!closest(element, LAYER);

// What circlide/canvas needs of circlide/dom beyond its public interface.

export { checkFit } from './check.js';
export { viewFrom } from './measure/boxes.js';
export { BORDER, PADDING, pixels, sumSides } from './measure/css.js';
export { isElement, parentOf, startReading } from './measure/page.js';
export { zoomOf } from './measure/placement.js';
export { loggingOnce, MissingFeature } from './missing-feature.js';
export { finderFor } from './tracking/targets.js';
export { startTracking } from './tracking/track.js';

// What circlide/canvas needs of circlide/dom beyond its public interface.

export { startAttaching } from './attaching/attach.js';
export { anchorIn } from './anchor.js';
export { checkBodyFit, checkFit, FITS } from './check.js';
export { impose } from './held.js';
export { BORDER, PADDING, pixels, sumSides } from './measure/css.js';
export { boxAround, isElement, parentOf, startReading } from './measure/page.js';
export { zoomOf } from './measure/placement.js';
export { loggingOnce, MissingFeature } from './missing-feature.js';
export { checkDragOptions, type DragOptions, followDrags } from './playing/drag.js';
export { catchUp } from './playing/paused.js';
export { bound, Loop, type Player } from './playing/play.js';
export { finderFor } from './tracking/targets.js';
export { startTracking } from './tracking/track.js';
export { readView, type Space } from './view.js';

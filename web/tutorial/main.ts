import { collides } from 'circlide';
import { boxTask, circleTask, pushTask } from './exercises/tasks.js';
import { banner } from './figures/banner.js';
import { bounce } from './figures/bounce.js';
import { code } from './figures/code.js';
import { distance } from './figures/distance.js';
import { exercise } from './figures/exercise.js';
import { fallingWords } from './figures/falling-words.js';
import { manyCircles } from './figures/many-circles.js';
import { nearestPoint } from './figures/nearest-point.js';
import { noRoot } from './figures/no-root.js';
import { pageItself } from './figures/page-itself.js';
import { proof } from './figures/proof.js';
import { pushApart } from './figures/push-apart.js';
import { rolling } from './figures/rolling.js';
import { separatingAxes } from './figures/separating-axes.js';
import { squares } from './figures/squares.js';
import { sweepFigure } from './figures/sweep.js';
import { tunnelling } from './figures/tunnelling.js';
import { twoBoxes } from './figures/two-boxes.js';
import { twoCircles } from './figures/two-circles.js';
import { addCopyButton } from './kit/copy.js';
import { find } from './kit/dom.js';
import { openLinkedListings } from './kit/gallery.js';
import { themeSwitch } from './kit/theme.js';

/** By the id of each one's element, in the order of the page. */
const figures = {
  banner,
  tray: fallingWords,
  'two-circles': twoCircles,
  distance,
  squares,
  proof,
  code,
  'no-root': noRoot,
  exercise: exercise(circleTask),
  'nearest-point': nearestPoint,
  'box-exercise': exercise(boxTask),
  'two-boxes': twoBoxes,
  'separating-axes': separatingAxes,
  'push-apart': pushApart,
  'push-exercise': exercise(pushTask),
  bounce,
  rolling,
  tunnelling,
  sweep: sweepFigure,
  'many-circles': manyCircles,
  'page-itself': pageItself,
};

/** Starts the core. Where it cannot start, the reader is told why and keeps the prose. */
function coreStarts(): boolean {
  try {
    collides({ x: 0, y: 0, radius: 1 }, { x: 0, y: 0, radius: 1 });
    return true;
  } catch (error) {
    const textContent = `The figures cannot run. ${error instanceof Error ? error.message : String(error)}`;
    Object.assign(find(document, '#trouble'), { textContent, hidden: false });
    return false;
  }
}

themeSwitch(find(document, '#theme'));
openLinkedListings();
document.querySelectorAll('.listing').forEach(addCopyButton);
if (coreStarts()) for (const [id, start] of Object.entries(figures)) start(find(document, `#${id}`));

/** The scenes by group. A group is a file in scenes/, loaded only when one of its scenes runs. */
const groups = {
  pairs: [
    ...['uniform-1k', 'uniform-10k', 'uniform-100k', 'uniform-1m', 'mixed', 'islands', 'column'],
    ...['sizes', 'halo', 'diagonal', 'ring', 'outlier', 'small', 'links'],
  ],
  shapes: ['circle-circle', 'circle-polygon', 'polygon-polygon', 'against', 'outline'],
  world: ['pile', 'gas', 'gas-scale', 'burst', 'resting', 'snowfall', 'listened', 'overfull'],
  bodies: ['tags', 'rolling', 'buried', 'word'],
  structures: ['pyramid', 'net', 'ragdolls'],
  saving: ['rollback', 'save-scale'],
  layout: ['bubbles', 'bubbles-50k'],
  page: ['frame', 'track'],
  elements: ['dropped', 'images', 'icon'],
  outlines: ['letters', 'stickers'],
  footprint: [
    ...['memory-pairs', 'memory-into', 'memory-world', 'memory-churn', 'memory-garbage', 'memory-separate'],
    ...['memory-soak', 'size', 'first-call'],
  ],
};

/** The scenes whose figures docs/performance.md gives, under their headings. */
export const headlines = {
  'Finding and separating': ['uniform-100k', 'bubbles', 'bubbles-50k'],
  Balls: ['pile', 'snowfall', 'resting', 'gas-scale', 'listened', 'word', 'rollback', 'save-scale'],
  'Rigid bodies and joints': ['tags', 'rolling', 'pyramid', 'net', 'ragdolls'],
  'On a page': ['frame', 'images', 'dropped', 'letters', 'stickers'],
  'Memory, download and start': ['memory-world', 'memory-soak', 'size', 'first-call'],
};

/** What a browser runs when no scene is named. */
const browserScenes = ['uniform-10k', 'uniform-100k', 'small', 'links', 'pile', 'first-call'];

const scenes = Object.entries(groups).flatMap(([group, names]) => names.map((name) => ({ group, name })));

export const sceneList = Object.entries(groups)
  .map(([group, names]) => `  ${group}: ${names.join(' ')}`)
  .join('\n');

/** A scene's own name, its group, or the start of a family such as `uniform`. @param {string} word */
function named(word) {
  const exact = scenes.filter(({ group, name }) => word === name || word === group);
  const found = exact.length > 0 ? exact : scenes.filter(({ name }) => name.startsWith(`${word}-`));
  if (found.length === 0) throw new Error(`There is no scene "${word}". The groups and scenes are:\n${sceneList}`);
  return found;
}

/**
 * What to run where, engine by engine. The scenes that need a page go to Chromium when Node is asked for them.
 * @param {string[]} words @param {string[]} engines @param {boolean} onlyHeadlines
 */
export function plan(words, engines, onlyHeadlines) {
  const jobs = engines.flatMap((engine) => {
    const usual = engine === 'node' ? scenes : browserScenes.flatMap(named);
    return (words.length > 0 ? words.flatMap(named) : usual)
      .filter(({ group, name }) => engine === 'node' || group !== 'footprint' || name === 'first-call')
      .filter(({ name }) => !onlyHeadlines || Object.values(headlines).flat().includes(name))
      .map((scene) => ({
        ...scene,
        engine: ['page', 'elements', 'outlines'].includes(scene.group) && engine === 'node' ? 'chromium' : engine,
      }));
  });
  const unique = [...new Map(jobs.map((job) => [`${job.engine} ${job.name}`, job])).values()];
  return [...new Set(unique.map(({ engine }) => engine))].map((engine) => ({
    engine,
    jobs: unique.filter((job) => job.engine === engine),
  }));
}

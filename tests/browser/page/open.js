import assert from 'node:assert/strict';

/** Opens a page on which the package's exports, and the helpers beside this file, are globals. */
export async function openWithPackage(browser, options) {
  const page = await browser.open(options);
  await page.evaluate(async () => {
    const helpers = ['probe', 'scene', 'tags'].map((name) => `/tests/browser/page/${name}.js`);
    for (const module of ['circlide', 'circlide/dom', 'circlide/canvas', ...helpers]) {
      Object.assign(window, await import(module));
    }
  });
  return page;
}

/** Both have the same fields, and the numbers in them are within `tolerance`. */
export function assertClose(actual, expected, tolerance, what = '') {
  const message = `${what} ${JSON.stringify(actual)} should be ${JSON.stringify(expected)}`;
  assert.deepEqual(Object.keys(actual).sort(), Object.keys(expected).sort(), message);
  for (const key of Object.keys(expected)) assert.ok(Math.abs(actual[key] - expected[key]) <= tolerance, message);
}

// One interface to Chromium, Firefox and WebKit for `node --test` files.
//
//   npm run build && CIRCLIDE_BROWSER=firefox node --test tests/browser/geometry.test.js    (Chromium by default)
//
//   import { can, engine, useBrowser } from './support/index.js';
//   const browser = useBrowser();   // starts on first use; pages close after each test, the browser after the file
//
//   test('a button collides', { skip: !can.pixelRatio }, async () => {
//     const page = await browser.open({ html: '<button>Go</button>', width: 400, height: 300, pixelRatio: 2 });
//     const hit = await page.evaluate(async (circle) => {
//       const { collides } = await import('circlide');   // an import map leads to dist/
//       return collides(circle, document.querySelector('button').getBoundingClientRect());
//     }, { x: 10, y: 10, radius: 20 });
//     assert.equal(hit, true);
//     assert.deepEqual(await page.errors(), []);
//   });
//
// browser  open({ html | url, headers, width, height, pixelRatio, media, touch }); `url` may be a path in the checkout
//          route(path, body, headers) serves one more file, and mount('/prefix/', folder) a folder as it is
// page     evaluate(fn, ...args), waitFor(fn, ...args), frames(count), errors(), goto(url), close()
//          setViewport({ width, height, pixelRatio }), emulateMedia({ reducedMotion, colorScheme })
//          screenshot(file?) gives { width, height, data, at(x, y) }
//          click(selector), mouse.move/down/up/click/wheel, keyboard.down/up/press/type, touch.start/move/end
//          devtools(method, parameters)
// can      pixelRatio, media, touch, devtools: what this engine's driver offers
//
// Values cross as JSON, with NaN and the infinities kept and typed arrays made plain. Keep one page open at a time.
// Outside `node --test`, use `await launch()` and `close()` it.

import { after, afterEach } from 'node:test';
import { createPage } from './page.js';
import { launchPuppeteer } from './puppeteer.js';
import { serveCheckout } from './site.js';
import { errorRecorder, launchWebKit } from './webkit.js';

export const engine = process.env.CIRCLIDE_BROWSER || 'chromium';

export const can = {
  pixelRatio: engine !== 'webkit',
  touch: engine !== 'webkit',
  media: engine === 'chromium',
  devtools: engine === 'chromium',
};

/**
 * @typedef {object} PageOptions
 * @property {string} [html] A whole document, or the content of a body with no margin.
 * @property {string} [url]
 * @property {Record<string, string>} [headers] Sent with `html`; names in lower case.
 * @property {import('./driver.js').Media} [media]
 * @property {boolean} [touch] Makes Chromium a touch device.
 * @typedef {PageOptions & Partial<import('./driver.js').Viewport>} OpenOptions
 */

/** @param {string} html */
function asDocument(html) {
  if (/^\s*<!doctype/i.test(html)) return html;
  return `<!doctype html><meta charset="utf-8"><style>body { margin: 0 }</style><body>${html}`;
}

/** @param {string} name @param {number} timeout */
function launchDriver(name, timeout) {
  if (name === 'webkit') return launchWebKit(timeout);
  if (name === 'chromium' || name === 'firefox') return launchPuppeteer(name, timeout);
  throw new Error(`The engine must be chromium, firefox or webkit, got "${name}"`);
}

/** Starts a browser and a server. `timeout` bounds each request to the browser, in milliseconds. */
export async function launch(name = engine, timeout = 180_000) {
  const driver = await launchDriver(name, timeout);
  const site = await serveCheckout(name === 'webkit' ? errorRecorder : undefined);
  /** @type {Set<import('./driver.js').Tab>} */
  const tabs = new Set();
  let documents = 0;

  return {
    version: driver.version,
    origin: site.origin,
    route: site.route,
    mount: site.mount,

    /** @param {OpenOptions} options */
    async open({ html = '', url, headers, media, touch = false, ...viewport } = {}) {
      if (!url) {
        url = `/page-${++documents}.html`;
        site.route(url, asDocument(html), headers);
      }
      const tab = await driver.newTab({ touch });
      tabs.add(tab);
      const page = createPage({ ...tab, close: async () => void (tabs.delete(tab) && (await tab.close())) }, name);
      await page.setViewport(viewport);
      if (media) await page.emulateMedia(media);
      await page.goto(new URL(url, site.origin).href);
      return page;
    },

    async closePages() {
      for (const tab of tabs) if (tabs.delete(tab)) await tab.close();
    },

    close: () => driver.close().finally(site.close),
  };
}

/**
 * A browser for one test file. With `keepPages`, pages outlive their test, so that a file can share one.
 */
export function useBrowser({ keepPages = false } = {}) {
  /** @typedef {Awaited<ReturnType<typeof launch>>} Browser */
  /** @type {Promise<Browser> | undefined} */
  let launched;
  /** @type {((browser: Browser) => unknown)[]} */
  const pending = [];
  const started = () => launched?.catch(() => undefined);

  if (!keepPages) afterEach(async () => (await started())?.closePages());
  after(async () => (await started())?.close());

  /** @param {(browser: Browser) => unknown} setUp */
  const whenStarted = (setUp) => void (launched ? started()?.then((it) => it && setUp(it)) : pending.push(setUp));

  return {
    /** @param {OpenOptions} [options] */
    async open(options) {
      const browser = await (launched ??= launch());
      for (const setUp of pending.splice(0)) setUp(browser);
      return browser.open(options);
    },
    /** @param {Parameters<Browser['route']>} args */
    route: (...args) => whenStarted((browser) => browser.route(...args)),
    /** @param {Parameters<Browser['mount']>} args */
    mount: (...args) => whenStarted((browser) => browser.mount(...args)),
  };
}

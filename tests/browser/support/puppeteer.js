// Drives Chromium (over its DevTools protocol) and Firefox (over WebDriver BiDi).

import puppeteer from 'puppeteer-core';
import { locate } from './install.js';

const chromiumFlags = [
  '--disable-quic',
  '--disable-component-update',
  // WebGL on the processor, for machines with no graphics card.
  '--enable-unsafe-swiftshader',
  // Headless Chromium otherwise reports a pointer that cannot hover.
  '--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

const firefoxPreferences = {
  'dom.w3c_touch_events.enabled': 1,
  'general.smoothScroll': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.trr.mode': 5,
};

/** @param {'chromium' | 'firefox'} engine @param {number} timeout @returns {Promise<import('./driver.js').Driver>} */
export async function launchPuppeteer(engine, timeout) {
  const browser = await puppeteer.launch({
    executablePath: locate(engine),
    timeout,
    protocolTimeout: timeout,
    ...(engine === 'chromium'
      ? { args: chromiumFlags }
      : { browser: 'firefox', extraPrefsFirefox: firefoxPreferences }),
  });
  return {
    version: await browser.version(),
    async newTab({ touch }) {
      const page = await browser.newPage();
      page.setDefaultTimeout(timeout);
      const tab = commonTab(page, touch && engine === 'chromium');
      return engine === 'chromium' ? { ...tab, ...(await chromiumExtras(page)) } : tab;
    },
    close: () => browser.close(),
  };
}

/** @param {import('puppeteer-core').Page} page @param {boolean} hasTouch @returns {import('./driver.js').Tab} */
function commonTab(page, hasTouch) {
  /** @type {string[]} */
  const errors = [];
  page.on('pageerror', (error) => errors.push(String(error)));
  page.on('console', (message) => {
    const url = message.location().url ?? '';
    if (message.type() === 'error' && !url.endsWith('/favicon.ico')) errors.push(`${message.text()} ${url}`.trim());
  });
  /** @param {string} key */
  const asKey = (key) => /** @type {import('puppeteer-core').KeyInput} */ (key === 'Space' ? ' ' : key);
  return {
    goto: async (url) => void (await page.goto(url)),
    evaluate: async (expression) => String(await page.evaluate(expression)),
    setViewport: ({ width, height, pixelRatio }) =>
      page.setViewport({ width, height, deviceScaleFactor: pixelRatio, hasTouch }),
    screenshot: () => page.screenshot({ captureBeyondViewport: false }),
    async errors() {
      // A round trip, so that messages already sent have arrived.
      await page.evaluate('0');
      return [...errors];
    },
    mouse: {
      move: (x, y) => page.mouse.move(x, y),
      down: () => page.mouse.down(),
      up: () => page.mouse.up(),
      wheel: (deltaX, deltaY) => page.mouse.wheel({ deltaX, deltaY }),
    },
    keyboard: { down: (key) => page.keyboard.down(asKey(key)), up: (key) => page.keyboard.up(asKey(key)) },
    touch: {
      start: async (x, y) => void (await page.touchscreen.touchStart(x, y)),
      move: (x, y) => page.touchscreen.touchMove(x, y),
      end: () => page.touchscreen.touchEnd(),
    },
    close: () => page.close(),
  };
}

/** @param {import('puppeteer-core').Page} page @returns {Promise<Partial<import('./driver.js').Tab>>} */
async function chromiumExtras(page) {
  const session = await page.createCDPSession();
  return {
    emulateMedia: ({ reducedMotion = '', colorScheme = '' }) =>
      page.emulateMediaFeatures([
        { name: 'prefers-reduced-motion', value: reducedMotion },
        { name: 'prefers-color-scheme', value: colorScheme },
      ]),
    devtools: (method, parameters) => session.send(/** @type {never} */ (method), /** @type {never} */ (parameters)),
  };
}

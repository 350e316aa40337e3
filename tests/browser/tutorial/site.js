// Builds the site, serves it under a sub-path, and works its figures as a reader would.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import axe from 'axe-core';
import { buildSite } from '../../../web/tools/site.js';
import { useBrowser } from '../support/index.js';

export const sitePath = '/some/sub/path/';

export function useSite() {
  const browser = useBrowser();
  const folder = mkdtempSync(join(tmpdir(), 'circlide-site-'));
  let built;
  browser.mount(sitePath, folder);
  browser.route('/axe.js', axe.source);
  after(() => rmSync(folder, { recursive: true, force: true }));

  async function open(path = '', options = {}) {
    await (built ??= buildSite(folder));
    // Each test is a new reader.
    const page = await browser.open({ width: 1100, height: 800, ...options });
    await page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
    await page.goto(await page.evaluate((path) => new URL(path, location.href).href, sitePath + path));
    // WebKit's driver returns before a page's modules have run.
    await page.waitFor(() => document.readyState === 'complete');
    await page.evaluate(async () => void (await document.fonts.ready));
    return page;
  }

  return { browser, open, figure: async (id, options) => figureOn(await open(`#${id}`, options), id) };
}

/** What axe finds wrong with a page's accessibility. */
export async function violationsOn(page) {
  return page.evaluate(async () => {
    const script = document.head.appendChild(Object.assign(document.createElement('script'), { src: '/axe.js' }));
    await new Promise((resolve) => (script.onload = resolve));
    const { violations } = await window.axe.run({ iframes: false });
    return violations.flatMap(({ id, nodes }) =>
      nodes.map(({ target, failureSummary }) => `${id} ${target} ${failureSummary}`),
    );
  });
}

/** In the viewport's pixels. */
export const middleOfElement = (page, selector) =>
  page.evaluate((selector) => {
    const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  }, selector);

/** Scrolls to a figure. Places are `[x, y]` in the figure's own units. */
export async function figureOn(page, id) {
  await page.evaluate((id) => document.getElementById(id).scrollIntoView({ block: 'center' }), id);
  await page.frames(3);

  const pixelOf = ([x, y]) =>
    page.evaluate(
      (id, x, y) => {
        const stage = document.querySelector(`#${id} .stage`);
        const box = stage.getBoundingClientRect();
        const [unit, left, top] = ['unit', 'origin-x', 'origin-y'].map((name) =>
          parseFloat(stage.style.getPropertyValue(`--${name}`)),
        );
        return [box.x + left + x * unit, box.y + top + y * unit];
      },
      id,
      x,
      y,
    );
  const handle = (name) => `#${id} [data-handle="${name}"]`;
  const middleOf = (name) => middleOfElement(page, handle(name));

  async function press(selector, keys) {
    await page.evaluate((selector) => document.querySelector(selector).focus(), selector);
    for (const key of keys) await page.keyboard.press(key);
  }

  /** The verdict's title as `verdict`, its reason as `reason`, and every value that the figure shows. */
  const read = () =>
    page.evaluate((id) => {
      const all = (selector) => [...document.querySelectorAll(`#${id} ${selector}`)];
      const [verdict, reason] = all('.verdict > *').map((element) => element.textContent);
      const values = all('[data-show]').map((element) => [element.dataset.show, element.textContent]);
      const taken = all('.taken .source')[0]?.textContent.trim();
      const beside = all('.value').map((element) => element.textContent);
      const labels = all('svg text').map((element) => element.textContent);
      return { verdict, reason, taken, beside, labels, ...Object.fromEntries(values) };
    }, id);

  return {
    page,
    read,
    pixelOf,
    middleOf,
    /** Only the named ones, in order. */
    shown: async (...names) => read().then((values) => names.map((name) => values[name])),
    hover: async (place) => page.mouse.move(...(await pixelOf(place))),
    async drag(name, place) {
      await page.mouse.move(...(await middleOf(name)));
      await page.mouse.down();
      await page.mouse.move(...(await pixelOf(place)));
      await page.mouse.up();
    },
    async swipe(name, place) {
      await page.touch.start(...(await middleOf(name)));
      await page.touch.move(...(await pixelOf(place)));
      await page.touch.end();
      await page.frames(2);
    },
    nudge: (name, ...keys) => press(handle(name), keys),
    slide: (name, ...keys) => press(`#${id} [name="${name}"]`, keys),
    click: (name) => page.click(`#${id} [name="${name}"]`),
    waitForVerdict: (pattern) =>
      page.waitFor(
        (id, pattern) => RegExp(pattern).test(document.querySelector(`#${id} .verdict`).textContent),
        id,
        pattern.source,
      ),
  };
}

export const times = (count, key) => Array(count).fill(key);

import { writeFile } from 'node:fs/promises';
import { PNG } from 'pngjs';
import { until } from './until.js';

// JSON, but it keeps NaN and the infinities and turns typed arrays into plain ones. Both run on both sides.
/** @param {unknown} data */
const encode = (data) =>
  JSON.stringify(data, (_, value) => {
    if (typeof value === 'number' && !Number.isFinite(value)) return { $number: String(value) };
    return ArrayBuffer.isView(value) ? Array.from(/** @type {Uint8Array} */ (value)) : value;
  });
/** @param {string} text */
const decode = (text) => JSON.parse(text, (_, value) => (value?.$number ? Number(value.$number) : value));

/** @param {import('./driver.js').Tab} tab @param {string} engine */
export function createPage(tab, engine) {
  /** @param {string} feature @returns {never} */
  function unsupported(feature) {
    throw new Error(`The harness has no ${feature} in ${engine}; check \`can.${feature}\` first`);
  }

  /**
   * Calls `action` in the page, and waits for its result. It sees its arguments but none of the test's variables.
   * @template T @param {((...args: any[]) => T) | string} action @param {unknown[]} args @returns {Promise<Awaited<T>>}
   */
  async function evaluate(action, ...args) {
    const list = args.map((arg) => `(${decode})(${JSON.stringify(encode({ arg }))}).arg`).join();
    const call = typeof action === 'string' ? action : `(${action})(${list})`;
    const { value, error } = decode(
      await tab.evaluate(`(async () => (${call}))()
        .then((value) => ({ value }), (error) => ({ error: error + '\\n' + (error?.stack ?? '') }))
        .then(${encode})`),
    );
    if (error) throw new Error(`In ${engine}: ${error}`);
    return value;
  }

  const mouse = {
    ...tab.mouse,
    /** WebDriver takes whole pixels, so every engine gets them. @param {number} x @param {number} y */
    move: (x, y) => tab.mouse.move(Math.round(x), Math.round(y)),
    /** @param {number} x @param {number} y */
    async click(x, y) {
      await mouse.move(x, y);
      await mouse.down();
      await mouse.up();
    },
  };

  const keyboard = {
    ...tab.keyboard,
    /** @param {string} key A character, or a name such as 'ArrowLeft', 'Tab', 'Enter' or 'Space'. */
    async press(key) {
      await keyboard.down(key);
      await keyboard.up(key);
    },
    /** @param {string} text */
    async type(text) {
      for (const character of text) await keyboard.press(character);
    },
  };

  return {
    evaluate,
    mouse,
    keyboard,
    goto: tab.goto,
    errors: tab.errors,
    close: tab.close,
    get touch() {
      return tab.touch ?? unsupported('touch');
    },
    get emulateMedia() {
      return tab.emulateMedia ?? unsupported('media');
    },
    get devtools() {
      return tab.devtools ?? unsupported('devtools');
    },

    /** @param {((...args: any[]) => unknown) | string} check @param {unknown[]} args */
    waitFor: (check, ...args) => until(() => evaluate(check, ...args), `${check} in ${engine}`),

    /** Waits for the page to draw `count` frames. */
    frames: (count = 1) =>
      evaluate(async (count) => {
        while (count-- > 0) await new Promise(requestAnimationFrame);
      }, count),

    /** Scrolls an element into view and clicks its middle. @param {string} selector */
    async click(selector) {
      const { x, y, width, height } = await evaluate((selector) => {
        const element = document.querySelector(selector);
        if (!element) throw new Error(`Nothing matches ${selector}`);
        element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
        return element.getBoundingClientRect();
      }, selector);
      await mouse.click(x + width / 2, y + height / 2);
    },

    /** @param {Partial<import('./driver.js').Viewport>} viewport */
    async setViewport({ width = 800, height = 600, pixelRatio = 1 }) {
      if (pixelRatio !== 1 && engine === 'webkit') unsupported('pixelRatio');
      await tab.setViewport({ width, height, pixelRatio });
    },

    /** The viewport as RGBA in device pixels. @param {string} [file] Where to save it as a PNG as well. */
    async screenshot(file) {
      const png = Buffer.from(await tab.screenshot());
      if (file) await writeFile(file, png);
      const { width, height, data } = PNG.sync.read(png);
      /** @param {number} x @param {number} y */
      const at = (x, y) => {
        const start = 4 * (Math.floor(y) * width + Math.floor(x));
        return [...data.subarray(start, start + 4)];
      };
      return { width, height, data, at };
    },
  };
}

// Drives WebKitGTK over classic WebDriver. It has no headless mode, so it gets an X server of its own.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { serve } from '../../../web/tools/server.js';
import { locate } from './install.js';
import { until } from './until.js';

/** The folder that holds gtk-3.0/. */
const gtkSettings = fileURLToPath(new URL('.', import.meta.url));

/** The code points that WebDriver gives to named keys. @type {Record<string, string>} */
const keyCodes = {
  Backspace: '\uE003',
  Tab: '\uE004',
  Enter: '\uE006',
  Shift: '\uE008',
  Control: '\uE009',
  Alt: '\uE00A',
  Escape: '\uE00C',
  Space: ' ',
  PageUp: '\uE00E',
  PageDown: '\uE00F',
  End: '\uE010',
  Home: '\uE011',
  ArrowLeft: '\uE012',
  ArrowUp: '\uE013',
  ArrowRight: '\uE014',
  ArrowDown: '\uE015',
  Delete: '\uE017',
};

/** WebDriver cannot see the console, so the test server puts this script first in WebKit's pages. */
export const errorRecorder = `{
  const errors = (window.recordedErrors = []);
  const print = console.error;
  console.error = (...values) => (errors.push(values.join(' ')), print(...values));
  addEventListener('error', (event) => errors.push(event.message ?? 'Failed to load ' + event.target.outerHTML), true);
  addEventListener('unhandledrejection', (event) => errors.push(String(event.reason)));
}`;

/** @typedef {(method: string, path: string, body?: object) => Promise<any>} Send */

/**
 * Starts a program in a process group of its own, and returns the way to end the whole group.
 * @param {string} program @param {string[]} args @param {import('node:child_process').SpawnOptions} options
 */
function startGroup(program, args, options) {
  const child = spawn(program, args, { ...options, detached: true });
  const end = () => {
    process.off('exit', end);
    try {
      if (child.pid) process.kill(-child.pid);
    } catch {
      // It has ended already.
    }
  };
  process.on('exit', end);
  return { child, end };
}

async function startDisplay() {
  const args = ['-displayfd', '3', '-screen', '0', '2560x2200x24', '-nolisten', 'tcp'];
  const { child, end } = startGroup(locate('xvfb'), args, { stdio: ['ignore', 'ignore', 'ignore', 'pipe'] });
  const [number] = await Promise.race([once(child.stdio[3] ?? child, 'data'), once(child, 'exit')]);
  if (!Buffer.isBuffer(number)) throw new Error('Xvfb did not start');
  return { name: `:${String(number).trim()}`, end };
}

async function freePort() {
  const server = await serve(async () => ({}));
  await server.close();
  return server.port;
}

/** @param {string} base @param {number} timeout @returns {Send} */
function client(base, timeout) {
  return async (method, path, body) => {
    const signal = AbortSignal.timeout(timeout);
    const response = await fetch(base + path, { method, signal, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error} in ${method} ${path}: ${value.message}`);
    return value;
  };
}

/** @param {number} timeout @returns {Promise<import('./driver.js').Driver>} */
export async function launchWebKit(timeout) {
  // A signal would skip the 'exit' listeners that end the process groups.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
  const program = locate('webkit');
  const display = await startDisplay();
  const port = await freePort();
  const env = {
    ...process.env,
    DISPLAY: display.name,
    GDK_BACKEND: 'x11',
    NO_AT_BRIDGE: '1',
    GSETTINGS_BACKEND: 'memory',
    XDG_CONFIG_HOME: gtkSettings,
  };
  const driver = startGroup(program, [`--port=${port}`], { env, stdio: 'ignore' });
  const end = () => [driver, display].forEach((group) => group.end());
  try {
    const address = `http://127.0.0.1:${port}`;
    const send = client(address, timeout);
    await until(() => send('GET', '/status').catch(() => false), 'WebKitWebDriver to listen', timeout);
    const { sessionId, capabilities } = await send('POST', '/session', {
      capabilities: { alwaysMatch: { timeouts: { script: timeout, pageLoad: timeout } } },
    });
    const session = client(`${address}/session/${sessionId}`, timeout);
    /** @type {import('./driver.js').Tab | undefined} */
    let current;
    return {
      version: `WebKitGTK/${capabilities.browserVersion}`,
      async newTab() {
        await current?.close();
        return (current = borrowWindow(session));
      },
      close: () => session('DELETE', '').then(end, end),
    };
  } catch (error) {
    end();
    throw error;
  }
}

/** The session's one window, as a tab that stops working once it is closed. @param {Send} session */
function borrowWindow(session) {
  let open = true;
  /** @type {Send} */
  const send = async (...request) => {
    if (!open) throw new Error('This page is closed. WebKit has one page at a time, so `open` closes the last.');
    return session(...request);
  };
  /** @param {string} expression */
  const evaluate = (expression) => send('POST', '/execute/sync', { script: `return ${expression}`, args: [] });
  /** @param {string} type @param {object} action */
  const act = (type, action) => send('POST', '/actions', { actions: [{ type, id: type, actions: [action] }] });
  let pointer = { x: 0, y: 0 };

  /** @type {import('./driver.js').Tab} */
  const tab = {
    async goto(url) {
      await send('POST', '/url', { url });
      // The driver can return before the page's module scripts have run.
      await until(() => evaluate("document.readyState === 'complete'"), `${url} to load`);
    },
    evaluate,
    async setViewport({ width, height }) {
      // Only the window can be sized, and it has a toolbar.
      const [frameWidth, frameHeight] = await evaluate('[outerWidth - innerWidth, outerHeight - innerHeight]');
      await send('POST', '/window/rect', { width: width + frameWidth, height: height + frameHeight });
      const fits = () => evaluate(`innerWidth === ${width} && innerHeight === ${height}`);
      await until(fits, `a viewport of ${width} x ${height}`);
    },
    screenshot: async () => Buffer.from(await send('GET', '/screenshot'), 'base64'),
    errors: () => evaluate('window.recordedErrors ?? []'),
    mouse: {
      move: (x, y) => act('pointer', { type: 'pointerMove', ...(pointer = { x, y }) }),
      down: () => act('pointer', { type: 'pointerDown', button: 0 }),
      up: () => act('pointer', { type: 'pointerUp', button: 0 }),
      wheel: (deltaX, deltaY) => act('wheel', { type: 'scroll', ...pointer, deltaX, deltaY }),
    },
    keyboard: {
      down: (key) => act('key', { type: 'keyDown', value: keyCodes[key] ?? key }),
      up: (key) => act('key', { type: 'keyUp', value: keyCodes[key] ?? key }),
    },
    async close() {
      if (!open) return;
      await send('DELETE', '/actions');
      await tab.goto('about:blank');
      open = false;
    },
  };
  return tab;
}

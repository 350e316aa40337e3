import { entries, root } from '../../../web/tools/project.js';
import { contentType, fileReply, serve } from '../../../web/tools/server.js';

/** @typedef {import('../../../web/tools/server.js').Reply} Reply */

const imports = Object.fromEntries(entries.map(({ specifier, name }) => [specifier, `/dist/esm/${name}.js`]));
const importMap = `<script type="importmap">${JSON.stringify({ imports })}</script>`;

/** Puts `markup` before anything that runs, but after the doctype. @param {string} html @param {string} markup */
function prepend(html, markup) {
  const opening = /^\s*(<!doctype[^>]*>\s*)?(<html[^>]*>\s*)?(<head(\s[^>]*)?>)?/i;
  return html.replace(opening, (found) => found + markup);
}

/**
 * Serves the checkout, and whatever tests add. Pages get an import map for the built package unless they have one
 * or have a Content-Security-Policy header, which would refuse it.
 * @param {string} [firstScript] Runs before each page's own scripts.
 */
export async function serveCheckout(firstScript) {
  /** @type {Map<string, Reply>} */
  const routes = new Map([['/favicon.ico', { status: 204 }]]);
  /** @type {Map<string, string>} */
  const mounts = new Map();

  /** @param {string} path @param {string | Uint8Array} body @param {Record<string, string>} [headers] */
  function route(path, body, headers) {
    routes.set(path, { body, headers: { 'content-type': contentType(path), ...headers } });
  }
  if (firstScript) route('/first-script.js', firstScript);

  const server = await serve(async (path) => {
    const [prefix, folder] = [...mounts].find(([prefix]) => path.startsWith(prefix)) ?? ['/', root];
    const reply = routes.get(path) ?? (await fileReply(folder, path.slice(prefix.length - 1)));
    if (!reply.headers?.['content-type']?.startsWith('text/html')) return reply;
    let html = String(reply.body);
    const mapped = folder === root && !html.includes('"importmap"') && !reply.headers['content-security-policy'];
    if (mapped) html = prepend(html, importMap);
    if (firstScript) html = prepend(html, '<script src="/first-script.js"></script>');
    return { ...reply, body: html };
  });
  return { ...server, route, mount: mounts.set.bind(mounts) };
}

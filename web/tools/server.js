import { readFile, stat } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, sep } from 'node:path';

/** @type {Record<string, string>} */
const contentTypes = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.jpg': 'image/jpeg',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.mjs': 'text/javascript; charset=utf-8',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.ttf': 'font/ttf',
  '.wasm': 'application/wasm',
  '.woff2': 'font/woff2',
};

/** @typedef {{ status?: number, headers?: Record<string, string>, body?: string | Uint8Array }} Reply */

/** @param {string} path */
export function contentType(path) {
  return contentTypes[extname(path)] ?? 'application/octet-stream';
}

/**
 * The reply that a static host would give for `path` (decoded, starting with a slash) inside `folder`.
 * @param {string} folder @param {string} path @returns {Promise<Reply>}
 */
export async function fileReply(folder, path) {
  const file = join(folder, path.endsWith('/') ? `${path}index.html` : path);
  const found = file.startsWith(join(folder, sep)) && (await stat(file).catch(() => null));
  if (!found) return { status: 404, headers: { 'content-type': 'text/plain' }, body: 'Not found' };
  if (found.isDirectory()) {
    return { status: 302, headers: { location: `./${encodeURIComponent(path.split('/').at(-1) ?? '')}/` } };
  }
  return { headers: { 'content-type': contentType(file) }, body: await readFile(file) };
}

/**
 * Serves on the loopback address only. Port 0 takes any free one.
 * @param {(path: string) => Promise<Reply>} reply
 */
export async function serve(reply, port = 0) {
  const server = createServer(async (request, response) => {
    try {
      const path = decodeURIComponent(new URL(request.url ?? '/', 'http://localhost').pathname);
      const { status = 200, headers, body } = await reply(path);
      response.writeHead(status, { 'cache-control': 'no-store', ...headers }).end(body);
    } catch (error) {
      response.writeHead(error instanceof URIError ? 400 : 500, { 'content-type': 'text/plain' }).end(String(error));
    }
  });
  await new Promise((resolve, reject) => server.once('error', reject).listen(port, '127.0.0.1', () => resolve(null)));
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  return {
    origin: `http://localhost:${address.port}`,
    port: address.port,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

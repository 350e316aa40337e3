// Hosts that no test browser can stand in for. tests/browser/start-up.test.js has the others.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { runInNewContext } from 'node:vm';

const script = readFileSync(new URL('../../dist/circlide.min.js', import.meta.url), 'utf8');

test('on Cloudflare Workers, a late first call is told to move to the top of the module', () => {
  const globals = { navigator: { userAgent: 'Cloudflare-Workers' } };
  assert.throws(
    () => runInNewContext(`${script}\ncirclide.findPairs([])`, globals, { contextCodeGeneration: { wasm: false } }),
    ({ message }) => /top of the module/.test(message) && !/Content-Security-Policy/.test(message),
  );
});

test('missing WebAssembly exceptions are named', () => {
  const withoutTags = `
    const { Module, validate } = WebAssembly;
    const hasTags = (bytes) => bytes.length > 100 || bytes[8] === 13;
    WebAssembly.validate = (bytes) => !hasTags(bytes) && validate(bytes);
    WebAssembly.Module = function (bytes) {
      if (hasTags(bytes)) throw new WebAssembly.CompileError('unknown section');
      return new Module(bytes);
    };`;
  assert.throws(() => runInNewContext(`${withoutTags}${script}\ncirclide.findPairs([])`), /exceptions.*Firefox 100/);
});

// Where the core cannot start, the error must say what is missing.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from './support/index.js';

const browser = useBrowser();

// The page's own script makes the calls, because a policy need not bind what the test driver evaluates.
browser.route(
  '/two-calls.js',
  `window.outcomes = [0, 1].map(() => {
    try {
      return circlide.findPairs([0, 5].map((x) => ({ x, y: 0, radius: 3 }))).count;
    } catch (error) {
      return error.message;
    }
  });
  addEventListener('unhandledrejection', (event) => window.outcomes.push(String(event.reason)));`,
);

/** What two calls in a row give: a count of pairs, or an error's message. */
async function outcomes({ policy, setUp }) {
  const scripts = '<script src="/dist/circlide.min.js"></script><script src="/two-calls.js"></script>';
  const page = await browser.open({
    html: (setUp ? `<script>(${setUp})()</script>` : '') + scripts,
    headers: policy && { 'content-security-policy': policy },
  });
  await page.frames(2);
  return page.evaluate('window.outcomes');
}

function assertRefused([first, ...rest], cause, notTheCause) {
  assert.match(String(first), cause);
  assert.doesNotMatch(first, notTheCause);
  assert.deepEqual(rest, [first]);
}

test("the core starts under script-src 'self' 'wasm-unsafe-eval'", async () => {
  assert.deepEqual(await outcomes({ policy: "script-src 'self' 'wasm-unsafe-eval'" }), [1, 1]);
});

test("a policy without 'wasm-unsafe-eval' is named", async () => {
  assertRefused(await outcomes({ policy: "script-src 'self'" }), /wasm-unsafe-eval/, /SIMD/);
});

test('missing WebAssembly is named', async () => {
  assertRefused(await outcomes({ setUp: () => delete window.WebAssembly }), /WebAssembly/, /wasm-unsafe-eval/);
});

test('missing SIMD is named', async () => {
  // No current browser can switch SIMD off, so this one is made to refuse SIMD's opcode prefix and its type.
  const setUp = () => {
    const usesSimd = (bytes) => [0xfd, 0x7b].some((code) => new Uint8Array(bytes).includes(code));
    const { validate } = WebAssembly;
    WebAssembly.validate = (bytes) => !usesSimd(bytes) && validate(bytes);
    WebAssembly.Module = new Proxy(WebAssembly.Module, {
      construct(Module, [bytes]) {
        if (usesSimd(bytes)) throw new WebAssembly.CompileError('invalid opcode');
        return new Module(bytes);
      },
    });
  };
  assertRefused(await outcomes({ setUp }), /SIMD/, /wasm-unsafe-eval/);
});

// Copies Emscripten's output into web/src/core/generated, which is committed, and checks that it is current.

import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesIn, root } from '../../web/tools/project.js';
import { configure } from './cmake.js';

const generated = join(root, 'web/src/core/generated');
const files = ['core.js', 'core.d.ts', 'detect.js', 'layout.js', 'layout.d.ts'];

/**
 * Emscripten embeds the module as base 64, which gzips a quarter worse than its bytes. This writes it for `bytesOf`
 * in web/src/core/bytes.ts.
 * @param {string} script
 */
function withPlainBytes(script) {
  const embedded = /base64Decode\("(AGFzbQE[^"]+)"\)/.exec(script);
  if (!embedded) return script;
  const literal = Buffer.from(embedded[1], 'base64')
    .toString('latin1')
    .replace(/[XY]/g, 'X$&')
    .replace(/[\x80-\xff]/g, (high) => `Y${String.fromCharCode(high.charCodeAt(0) - 128)}`)
    // eslint-disable-next-line no-control-regex -- these would end the string, or trouble a text tool or a page
    .replace(/[\0\n\r\x1b"\\<]/g, (unsafe) => `\\x${unsafe.charCodeAt(0).toString(16).padStart(2, '0')}`);
  // At the top, since an engine scans a string in a function twice: on import, and again at the first call.
  const head = `import { bytesOf } from '../bytes.js';\nconst wasmText = "${literal}";\n`;
  return head + script.replace(embedded[0], 'bytesOf(wasmText)');
}

function header() {
  const hash = createHash('sha256');
  for (const file of ['CMakeLists.txt', ...filesIn('cpp').filter((file) => !file.startsWith('cpp/toolchain/'))]) {
    hash.update(`${file}\0${readFileSync(join(root, file), 'utf8').replaceAll('\r\n', '\n')}\0`);
  }
  return `// Generated from cpp/ by \`npm run build:core\`. Do not edit.\n// Sources: ${hash.digest('hex')}\n`;
}

/** The generated files by name. @param {ReturnType<typeof configure>} wasm */
function compile(wasm) {
  // Taken first, so that an edit made during the build leaves the module out of date.
  const heading = header();
  wasm.build();
  return files.map((name) => [name, heading + withPlainBytes(readFileSync(join(wasm.folder, name), 'utf8'))]);
}

export function writeCore() {
  const wasm = configure('wasm');
  mkdirSync(generated, { recursive: true });
  for (const [name, text] of compile(wasm)) writeFileSync(join(generated, name), text);
  if (!wasm.pinned)
    console.warn(`${wasm.name} is not the pinned toolchain, so \`npm test\` there will reject this core.`);
}

/** @param {string} name */
const committed = (name) => readFileSync(join(generated, name), 'utf8');

/** Compares the hash of the sources, which needs no compiler. */
export function checkCore() {
  if (!files.every((name) => committed(name).startsWith(header()))) {
    throw new Error('web/src/core/generated is out of date with cpp/. Run `npm run build:core`.');
  }
  console.log('The core is current.');
}

/** Compiles the core, and with the pinned toolchain compares the bytes. */
export function rebuildCore() {
  const wasm = configure('wasm');
  for (const [name, text] of compile(wasm)) {
    if (wasm.pinned && text !== committed(name)) {
      throw new Error(`The pinned toolchain gives a different ${name}. Run \`npm run build:core\` with it.`);
    }
  }
  console.log(wasm.pinned ? 'The core is the same, byte for byte.' : 'The core builds; the toolchain is not pinned.');
}

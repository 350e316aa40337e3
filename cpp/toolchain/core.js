// Makes the committed module web/src/core/generated from Emscripten's output, and checks that it is current.

import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesIn, root } from '../../web/tools/project.js';
import { configure } from './cmake.js';

const generated = join(root, 'web/src/core/generated');

function header() {
  const hash = createHash('sha256');
  for (const file of ['CMakeLists.txt', ...filesIn('cpp').filter((file) => !file.startsWith('cpp/toolchain/'))]) {
    hash.update(`${file}\0${readFileSync(join(root, file), 'utf8').replaceAll('\r\n', '\n')}\0`);
  }
  return `// Generated from cpp/ by \`npm run build:core\`. Do not edit.\n// Sources: ${hash.digest('hex')}\n`;
}

/** Swaps the tail that looks for CommonJS and AMD, which misleads bundlers, for an export. @param {string} script */
function asModule(script) {
  const tail = /if\s*\(typeof exports\s*===?\s*['"]object['"][^]{0,80}?module\.exports\s*=\s*([\w$]+)[^]{0,600}$/;
  const found = tail.exec(script);
  if (!found) throw new Error("Emscripten's output does not end in the UMD tail that -sMODULARIZE gives");
  return `${script.slice(0, found.index).trim()}\nexport default ${found[1]};\n`;
}

/** Emscripten declares a promise even where the factory is synchronous. @param {string} declarations */
const asSynchronous = (declarations) => declarations.replace(/Promise<(MainModule)>/, '$1');

/** The generated files by name. @param {ReturnType<typeof configure>} wasm */
function compile(wasm) {
  // Taken first, so that an edit made during the build leaves the module out of date.
  const heading = header();
  wasm.build('core');
  /** @param {string} name */
  const built = (name) => readFileSync(join(wasm.folder, name), 'utf8');
  return Object.entries({
    'core.js': heading + asModule(built('core.js')),
    'core.d.ts': heading + asSynchronous(built('core.d.ts')),
  });
}

export function writeCore() {
  const wasm = configure('wasm');
  mkdirSync(generated, { recursive: true });
  for (const [name, text] of compile(wasm)) writeFileSync(join(generated, name), text);
  if (!wasm.pinned)
    console.warn(`${wasm.name} is not the pinned toolchain, so \`npm test\` there will reject this core.`);
}

export function checkCore() {
  /** @param {string} name */
  const committed = (name) => readFileSync(join(generated, name), 'utf8');
  if (!committed('core.js').startsWith(header())) {
    throw new Error('web/src/core/generated is out of date with cpp/. Run `npm run build:core`.');
  }
  const wasm = configure('wasm');
  for (const [name, text] of compile(wasm)) {
    if (wasm.pinned && text !== committed(name)) {
      throw new Error(`The pinned toolchain gives a different ${name}. Run \`npm run build:core\` with it.`);
    }
  }
  console.log(`The core is current (${wasm.pinned ? 'byte for byte' : 'by its hash; the toolchain is not pinned'}).`);
}

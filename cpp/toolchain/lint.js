import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { output, run } from '../../web/tools/commands.js';
import { filesIn, root } from '../../web/tools/project.js';
import { configure } from './cmake.js';
import { toolchain } from './locate.js';

const sources = () => [...filesIn('cpp'), ...filesIn('tests/cpp')].filter((file) => /\.(cpp|hpp|h)$/.test(file));

/** Checks the layout of all C++, or with `fix` corrects it. */
export function clangFormat({ fix = false } = {}) {
  run('clang-format', [...(fix ? ['-i'] : ['--dry-run', '--Werror']), ...sources()], { env: toolchain('native').env });
}

/** What em++ adds to a compile command, which clang-tidy cannot ask it for. @param {NodeJS.ProcessEnv} env */
function emscriptenFlags(env) {
  const sysroot = join(output('em-config', ['CACHE'], { env }).trim(), 'sysroot');
  return [
    '--target=wasm32-unknown-emscripten',
    `--sysroot=${sysroot}`,
    ...['include/compat', 'include/c++/v1'].map((folder) => `-isystem${join(sysroot, folder)}`),
  ].map((flag) => `--extra-arg=${flag}`);
}

/** Runs clang-tidy on every source file, and so on the headers that they include. */
export async function clangTidy() {
  const native = configure('native');
  const wasm = configure('wasm');
  const forWasm = ['-p', wasm.folder, ...emscriptenFlags(wasm.env)];
  const queue = sources().filter((file) => file.endsWith('.cpp'));
  const total = queue.length;
  /** @type {string[]} */
  const failed = [];

  async function work() {
    for (let file; (file = queue.shift());) {
      const flags = file.startsWith('cpp/bindings/') ? forWasm : ['-p', native.folder];
      const options = { cwd: root, env: native.env, maxBuffer: 2 ** 26 };
      try {
        await promisify(execFile)('clang-tidy', ['--quiet', '--warnings-as-errors=*', ...flags, file], options);
      } catch (error) {
        const { stdout, message } = /** @type {Error & { stdout: string }} */ (error);
        console.error(stdout || message);
        failed.push(file);
      }
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failed.length > 0) throw new Error(`clang-tidy has findings in ${failed.join(', ')}`);
  console.log(`clang-tidy found nothing in ${total} files.`);
}

import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { output, run } from '../../web/tools/commands.js';
import { root } from '../../web/tools/project.js';
import { toolchain } from './locate.js';

const commands = {
  wasm: ['emcmake', 'cmake'],
  native: ['cmake', '-DCMAKE_CXX_COMPILER=clang++', '-DCIRCLIDE_SANITIZE=ON'],
};

/**
 * Configures build/wasm or build/native.
 * @param {keyof typeof commands} target
 */
export function configure(target) {
  const tools = toolchain(target);
  const { env } = tools;
  const folder = join(root, 'build', target);

  // CMake keeps the compiler that it saw first.
  const stamp = join(folder, 'toolchain.txt');
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== tools.name)
    rmSync(folder, { recursive: true, force: true });
  const [program, ...args] = commands[target];
  output(program, [...args, '-B', folder, '-G', 'Ninja', '-DCMAKE_EXPORT_COMPILE_COMMANDS=ON'], { env });
  writeFileSync(stamp, tools.name);

  return {
    ...tools,
    folder,
    /** Builds the named CMake targets, or all of them. @param {string[]} names */
    build(...names) {
      run('cmake', ['--build', folder, ...names.flatMap((name) => ['--target', name])], { env });
    },
  };
}

// Finds the compilers, or installs the pinned ones. docs/development.md gives the reasons for the pins.

import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { findProgram, run } from '../../web/tools/commands.js';
import { root } from '../../web/tools/project.js';

/** The versions that decide the bytes of the generated core. */
const pins = { emscripten: '4.0.9', clang: '21.1.8', binaryen: '121' };

const packages = [
  `emscripten=${pins.emscripten}`,
  `clang=${pins.clang}`,
  `clang-tools=${pins.clang}`,
  'catch2=3.16',
  'cmake=4',
  'ninja=1',
];

/**
 * @typedef {object} Toolchain
 * @property {string} name Where it is, for messages and to tell one from another.
 * @property {boolean} pinned Whether it gives the committed core byte for byte.
 * @property {NodeJS.ProcessEnv} env The environment in which its programs are found.
 */

/** @param {string} prefix @returns {Toolchain} */
function inPrefix(prefix) {
  const records = existsSync(join(prefix, 'conda-meta')) ? readdirSync(join(prefix, 'conda-meta')) : [];
  const pinned = Object.entries(pins).every((pin) => records.some((name) => name.startsWith(`${pin.join('-')}-`)));
  // Another Emscripten's settings, or the user's flags, would change the output.
  const foreign = /^(EM_|EMCC_|EMSDK|(LLVM|BINARYEN|NODE_JS|CFLAGS|CXXFLAGS|CPPFLAGS|LDFLAGS)$)/;
  const inherited = Object.entries(process.env).filter(([name]) => !foreign.test(name));
  const PATH = [join(prefix, 'bin'), process.env.PATH].join(delimiter);
  return { name: prefix, pinned, env: { ...Object.fromEntries(inherited), PATH } };
}

/** Whether `program` is on PATH and reports at least version `least`. @param {string} program @param {string} least */
function hasVersion(program, least) {
  const version = spawnSync(program, ['--version'], { encoding: 'utf8' }).stdout?.match(/\d+\.\d+\.\d+/)?.[0];
  return version !== undefined && version.localeCompare(least, 'en', { numeric: true }) >= 0;
}

const hasCatch2 = () =>
  spawnSync('clang++', ['-E', '-x', 'c++', '-'], { input: '#include <catch2/catch_version_macros.hpp>' }).status === 0;

const clangMajor = pins.clang.split('.')[0];

const needs = {
  wasm: {
    description: `Emscripten ${pins.emscripten} or later, CMake and Ninja`,
    lead: 'emcc',
    met: () => hasVersion('emcc', pins.emscripten),
  },
  native: {
    description: `clang++, clang-format and clang-tidy ${clangMajor} or later, Catch2 3, CMake and Ninja`,
    lead: 'clang++',
    met: () => ['clang++', 'clang-format', 'clang-tidy'].every((name) => hasVersion(name, clangMajor)) && hasCatch2(),
  },
};

/** @param {string} prefix @param {string} alternative */
function install(prefix, alternative) {
  const stamp = join(prefix, 'circlide-packages.txt');
  const wanted = [...packages, `binaryen=${pins.binaryen}`].join('\n');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;

  const manager = findProgram(['micromamba', 'mamba', 'conda']);
  if (!manager) {
    throw new Error(
      'The C++ core needs compilers. Install micromamba, mamba or conda and run this again, and the pinned ones ' +
        `(2 GB) go into .toolchain/. Or put ${alternative} on PATH.`,
    );
  }
  console.log(`Installing the pinned compilers into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  const common = ['--yes', '--quiet', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge'];
  run(manager, ['create', ...common, ...packages]);
  // Emscripten's package asks for Binaryen 117, which lacks an option that its own -O3 passes.
  run(manager, ['install', ...common, '--no-deps', `binaryen=${pins.binaryen}`]);
  writeFileSync(stamp, wanted);
}

/**
 * The tools for one target: those in CIRCLIDE_TOOLCHAIN, or suitable ones on PATH, or else the pinned ones.
 * @param {keyof typeof needs} target @returns {Toolchain}
 */
export function toolchain(target) {
  const { description, lead, met } = needs[target];
  const chosen = process.env.CIRCLIDE_TOOLCHAIN;
  if (chosen) {
    if (findProgram([lead], join(chosen, 'bin'))) return inPrefix(resolve(chosen));
    throw new Error(`CIRCLIDE_TOOLCHAIN is "${chosen}", which has no bin/${lead}`);
  }
  const onPath = findProgram([lead]);
  if (onPath && findProgram(['cmake']) && findProgram(['ninja']) && met()) {
    return { name: dirname(onPath), pinned: false, env: process.env };
  }
  const prefix = join(root, '.toolchain');
  install(prefix, description);
  return inPrefix(prefix);
}

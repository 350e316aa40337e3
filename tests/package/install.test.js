import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { findProgram, output } from '../../web/tools/commands.js';
import { root } from '../../web/tools/project.js';
import { npmInstall, pack, scratchFolder, userEnv } from './support.js';

const scratch = scratchFolder();

/** An environment whose PATH has Node, npm, git and what git's own scripts call, and no compiler. */
function onlyNode() {
  const bin = join(scratch, 'bin');
  if (!existsSync(bin)) {
    mkdirSync(bin);
    symlinkSync(process.execPath, join(bin, 'node'));
    for (const name of ['npm', 'git', 'sh', 'basename', 'sed', 'uname'])
      symlinkSync(findProgram([name]), join(bin, name));
  }
  return { ...userEnv, PATH: bin, CIRCLIDE_TOOLCHAIN: undefined };
}

/** Installs the package into a new project, and uses it there from both kinds of module. */
function installAndUse(name, source) {
  const cwd = join(scratch, name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{ "private": true }');
  npmInstall(cwd, [source], onlyNode());
  const installed = readdirSync(join(cwd, 'node_modules')).filter((name) => !name.startsWith('.'));
  assert.deepEqual(installed, ['circlide']);

  for (const [type, load] of Object.entries({ module: 'await import', commonjs: 'require' })) {
    const program = `
      const { findPairs } = ${load}('circlide');
      const { track } = ${load}('circlide/dom');
      const { animate } = ${load}('circlide/canvas');
      const { forceCollide } = ${load}('circlide/d3');
      const circles = [0, 100, 15].map((x) => ({ x, y: 0, radius: 10 }));
      console.log(JSON.stringify([[...findPairs(circles)], [track, animate, forceCollide].map((value) => typeof value)]));`;
    const printed = output(process.execPath, [`--input-type=${type}`, '-e', program], { cwd, env: onlyNode() });
    assert.deepEqual(JSON.parse(printed), [[[0, 2]], ['function', 'function', 'function']]);
  }
  assert.ok(existsSync(join(cwd, 'node_modules/circlide/dist/esm/index.d.ts')));
}

test('the tarball holds only the package, and installs and runs', () => {
  const { tarball, files } = pack(scratch);
  assert.deepEqual(files.filter((file) => !file.startsWith('dist/')).sort(), ['LICENSE', 'README.md', 'package.json']);
  installAndUse('from-tarball', tarball);
});

test('a git URL installs and runs with no compiler', () => {
  // A repository of the files as they are now, so that changes are tested before they are committed.
  const repository = join(scratch, 'repository');
  const files = output('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']).split('\0');
  for (const file of files.filter((file) => file && existsSync(join(root, file)))) {
    cpSync(join(root, file), join(repository, file));
  }
  const settings = ['user.name=test', 'user.email=test@example.com', 'commit.gpgsign=false'];
  const git = (...args) => output('git', [...settings.flatMap((pair) => ['-c', pair]), ...args], { cwd: repository });
  git('init');
  git('add', '.');
  git('commit', '-m', 'Test');
  installAndUse('from-git', `git+${pathToFileURL(repository)}`);
});

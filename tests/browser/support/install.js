import { findProgram, isProgram, run } from '../../../web/tools/commands.js';

const programs = {
  chromium: {
    setting: 'CIRCLIDE_CHROMIUM',
    names: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'],
    macApp: '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    packages: ['chromium'],
  },
  firefox: {
    setting: 'CIRCLIDE_FIREFOX',
    names: ['firefox-esr', 'firefox'],
    macApp: '/Applications/Firefox.app/Contents/MacOS/firefox',
    packages: ['firefox-esr'],
  },
  webkit: { setting: 'CIRCLIDE_WEBKIT', names: ['WebKitWebDriver'], macApp: '', packages: ['webkit2gtk-driver'] },
  xvfb: { setting: 'CIRCLIDE_XVFB', names: ['Xvfb'], macApp: '', packages: ['xvfb'] },
};

/** @param {string[]} packages */
function installWithApt(packages) {
  const asRoot = process.getuid?.() === 0 ? [] : ['sudo'];
  const [program, ...args] = [...asRoot, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  console.error(`Installing ${packages.join(', ')} with apt-get`);
  run(program, [...args, 'update']);
  // The tests of text need at least one real font.
  run(program, [...args, 'install', '-y', ...packages, 'fonts-dejavu-core']);
}

/**
 * The path of a browser or of the X server: from its setting, from PATH, or after installing it.
 * @param {keyof typeof programs} name
 */
export function locate(name) {
  const { setting, names, macApp, packages } = programs[name];
  const chosen = process.env[setting];
  if (chosen) {
    const path = isProgram(chosen) ? chosen : findProgram([chosen]);
    if (!path) throw new Error(`${setting} is "${chosen}", which is not a program`);
    return path;
  }
  const find = () => findProgram(names) ?? [macApp].find(isProgram);
  if (!find() && findProgram(['apt-get'])) installWithApt(packages);
  const path = find();
  if (path) return path;
  throw new Error(
    `${names[0]} is not on PATH. Install it (Debian's package is ${packages[0]}) or set ${setting} to its path. ` +
      'To test in fewer engines, list them in CIRCLIDE_BROWSER, such as CIRCLIDE_BROWSER=chromium,firefox.',
  );
}

/** Makes sure that all the programs of an engine are there. @param {string} engine */
export function installEngine(engine) {
  locate(/** @type {keyof typeof programs} */ (engine));
  if (engine === 'webkit') locate('xvfb');
}

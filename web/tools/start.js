// Builds the site and serves it, from a fresh clone with only Node. `--build-only` stops before serving.

import { parseArgs } from 'node:util';
import { main, run } from './commands.js';
import { installDependencies } from './dependencies.js';
import { fileReply, serve } from './server.js';

const usualPort = 8080;

/** Serves on PORT if it is set, or else on the usual port or any free one. @param {string} folder */
function serveFolder(folder) {
  /** @param {string} path */
  const reply = (path) => fileReply(folder, path);
  if (process.env.PORT) return serve(reply, Number(process.env.PORT));
  return serve(reply, usualPort).catch(() => serve(reply));
}

await main(async () => {
  const { values: flags } = parseArgs({ options: { 'build-only': { type: 'boolean' } } });
  installDependencies();
  run(process.execPath, ['web/tools/build.js', '--no-types']);
  // Imported late, because it needs the packages that were just installed.
  const { buildSite, siteFolder } = await import('./site.js');
  await buildSite();
  if (flags['build-only']) return console.log(`The site is in ${siteFolder}`);
  const { origin } = await serveFolder(siteFolder);
  console.log(`circlide is at ${origin}/ (Ctrl+C stops it)`);
});

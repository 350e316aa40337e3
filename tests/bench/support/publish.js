// Writes a run's figures and chart into a folder's performance.md and performance.svg.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { format } from 'prettier';
import { headlines } from './catalogue.js';
import { figure, sceneSection, sceneSummary } from './format.js';

/** @typedef {import('./format.js').Result} Result */

const start = '<!-- `npm run bench -- --write` replaces everything from here to the closing comment. -->';
const end = '<!-- End of the figures. -->';

/** The scenes that the page also gives as tables, with every peer. */
const IN_FULL = ['pile', 'tags', 'pyramid', 'net'];

/** Bars on a linear scale, one panel for each scene that offers a chart. @param {Result[]} results */
function chart(results) {
  const [width, labelWidth, barsWidth, rowHeight] = [800, 230, 470, 24];
  const marks = [];
  let y = 4;
  for (const { title, ms } of results.flatMap(({ report }) => report.chart ?? [])) {
    marks.push(`<text x="16" y="${(y += 28)}" font-weight="bold">${title}</text>`);
    const longest = Math.max(...Object.values(ms));
    for (const [name, value] of Object.entries(ms)) {
      const length = Math.max(1.5, (barsWidth * value) / longest);
      const fill = name.startsWith('circlide') ? '#d1495b' : '#9aa5b1';
      y += rowHeight;
      marks.push(
        `<text x="${labelWidth - 8}" y="${y}" text-anchor="end">${name.replaceAll('`', '')}</text>`,
        `<rect x="${labelWidth}" y="${y - 13}" width="${length.toFixed(1)}" height="16" fill="${fill}"/>`,
        `<text x="${(labelWidth + length + 6).toFixed(1)}" y="${y}">${figure(value)} ms</text>`,
      );
    }
    y += 8;
  }
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${y + 12}" viewBox="0 0 ${width} ${y + 12}"`,
    ' font-family="sans-serif" font-size="14" fill="#1f2933">',
    '<title>Times of circlide and its peers; shorter is better</title>',
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...marks,
    '</svg>\n',
  ].join('\n');
}

/** @param {string} folder @param {Result[]} results @param {Map<string, string>} versions By engine. */
export async function publish(folder, results, versions) {
  const figures = [
    start,
    '![Times of circlide and its peers; shorter is better](performance.svg)',
    `Measured in one run of \`npm run bench -- --write\`, on one core of this processor: ${cpus()[0].model}.`,
    `The engines are ${[...versions.values()].join(', ')}.`,
    ...Object.entries(headlines).flatMap(([heading, names]) => {
      const scenes = names.map((name) => results.filter((it) => it.name === name)).filter((runs) => runs.length > 0);
      return [`### ${heading}`, scenes.map(sceneSummary).join('\n')];
    }),
    '### Beside every peer, in Node',
    ...results
      .filter(({ engine, name }) => engine === 'node' && IN_FULL.includes(name))
      .map((it) => sceneSection(it, false)),
    end,
  ].join('\n\n');

  const file = join(folder, 'performance.md');
  const old = existsSync(file) ? readFileSync(file, 'utf8') : '# Performance\n';
  const marked = old.includes(start) && old.includes(end) ? old : `${old}\n## Figures\n\n${start}${end}\n`;
  const page = marked.slice(0, marked.indexOf(start)) + figures + marked.slice(marked.indexOf(end) + end.length);
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, await format(page, { parser: 'markdown', printWidth: 120 }));
  writeFileSync(join(folder, 'performance.svg'), chart(results.filter(({ engine }) => engine === results[0].engine)));
  console.log(`\nWrote ${file} and its chart.`);
}

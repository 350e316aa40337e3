// Turns source code into the markup of a listing on the site.

import Prism from 'prismjs';
import loadLanguages from 'prismjs/components/index.js';

loadLanguages(['typescript', 'jsx', 'bash', 'diff']);

/** The class that colours each quantity's name, as it is coloured in the figures. */
const quantities = new Map([
  ['dx', 'dx'],
  ['dy', 'dy'],
  ['squared', 'distance'],
  ['distance', 'distance'],
  ['reach', 'reach'],
  ['radius', 'reach'],
  ['depth', 'hit'],
]);
const styledTokens = [
  'comment',
  'keyword',
  'string',
  'function',
  'punctuation',
  'tag',
  'number',
  'inserted-sign',
  'deleted-sign',
];

/** @param {string} text */
export const escapeHtml = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** @param {Prism.TokenStream} stream @returns {{ text: string, look: string }[]} */
function flatten(stream, look = '') {
  if (typeof stream === 'string') return [{ text: stream, look }];
  if (Array.isArray(stream)) return stream.flatMap((part) => flatten(part, look));
  return flatten(stream.content, styledTokens.includes(stream.type) ? stream.type : look);
}

/** @param {string} text @param {string} look @param {boolean} withQuantities */
function markUp(text, look, withQuantities) {
  const html = escapeHtml(text);
  if (look) return `<span class="${look}">${html}</span>`;
  if (!withQuantities) return html;
  return html.replace(/\w+/g, (word) =>
    quantities.has(word) ? `<span class="quantity ${quantities.get(word)}">${word}</span>` : word,
  );
}

/**
 * One `.row` for each line. The text of the result is the source, exactly.
 * @param {string} source @param {string} language As Prism or a file's extension names it.
 */
export function listing(source, language, withQuantities = false) {
  const rows = [''];
  for (const { text, look } of flatten(
    Prism.tokenize(source.trimEnd(), Prism.languages[language] ?? Prism.languages.plain),
  )) {
    text.split('\n').forEach((piece, index) => {
      if (index > 0) rows.push('');
      rows[rows.length - 1] += markUp(piece, look, withQuantities);
    });
  }
  const indents = source.split('\n').map((line) => line.length - line.trimStart().length);
  const lines = rows.map(
    (row, index) =>
      `<span class="row"><span class="source" style="--indent:${indents[index]}ch">${row}\n</span></span>`,
  );
  return `<pre class="listing"><code>${lines.join('')}</code></pre>`;
}

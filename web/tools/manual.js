// Renders the README, the changelog and docs/ as the site's manual.

import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import GithubSlugger from 'github-slugger';
import { Marked, Renderer } from 'marked';
import { escapeHtml, listing } from './listing.js';
import { filesIn, read, root } from './project.js';

/** @typedef {import('../manual/search.js').Section} Section */
/** @typedef {{ file: string, title: string, html: string, sections: Section[], contents: Section[] }} Page */

/** @param {string} file */
const pageOf = (file) => (file === 'README.md' ? 'index.html' : `${posix.basename(file, '.md').toLowerCase()}.html`);

/** The words of some Markdown. @param {import('marked').Token | import('marked').Tokens.TableCell} token @returns {string} */
function textOf(token) {
  if ('rows' in token) return [token.header, ...token.rows].flat().map(textOf).join(' ');
  if ('items' in token) return token.items.map(textOf).join(' ');
  if ('tokens' in token && token.tokens) return token.tokens.map(textOf).join('');
  return 'text' in token && !('type' in token && token.type === 'html') ? token.text : '';
}

/**
 * Where a link of `file` leads on the site. A file of the checkout that the site lacks is put in `attached`.
 * @param {string} href @param {string} file @param {Map<string, Buffer | string>} attached
 */
function addressOf(href, file, attached) {
  if (/^(#|\w+:)/.test(href)) return href;
  const [path, hash] = href.split(/(?=#)/);
  const target = posix.join(posix.dirname(file), path);
  if (target.endsWith('.md')) return pageOf(target) + (hash ?? '');
  if (target.startsWith('web/examples/')) return target.replace('web', '..');
  const copy = `files/${target}${posix.extname(target) ? '' : '.txt'}`;
  attached.set(copy, readFileSync(join(root, target)));
  return copy;
}

/** @param {string} file @param {Map<string, Buffer | string>} attached @returns {Page} */
function render(file, attached) {
  const slugger = new GithubSlugger();
  /** @type {Map<object, string>} */
  const ids = new Map();
  const marked = new Marked({
    renderer: {
      code: ({ text, lang }) => listing(text, lang ?? ''),
      heading(token) {
        return `<h${token.depth} id="${ids.get(token)}">${this.parser.parseInline(token.tokens)}</h${token.depth}>`;
      },
      // A wide table scrolls by itself, so the keyboard must be able to reach it. An empty heading heads nothing.
      table(token) {
        const html = Renderer.prototype.table.call(this, token).replace(/<th[^>]*><\/th>/g, '<td></td>');
        return `<div class="table" tabindex="0">${html}</div>`;
      },
    },
  });
  const tokens = marked.lexer(read(file));
  marked.walkTokens(tokens, (token) => {
    if (token.type === 'link' || token.type === 'image') token.href = addressOf(token.href, file, attached);
  });

  const title = textOf(tokens[0]);
  const [sections, contents] = /** @type {Section[][]} */ ([[], []]);
  for (const token of tokens) {
    if (token.type === 'heading') {
      ids.set(token, slugger.slug(textOf(token)));
      const section = { id: `${pageOf(file)}#${ids.get(token)}`, page: title, title: textOf(token), text: '' };
      sections.push(section);
      if (token.depth === 2) contents.push(section);
    } else sections[sections.length - 1].text += `${textOf(token)} `;
  }
  return { file, title, html: marked.parser(tokens), sections, contents };
}

/** Every page, and the sections of the current one. @param {Page[]} pages @param {Page} current */
function navigation(pages, current) {
  const sections = current.contents.map(({ id, title }) => `<li><a href="${id}">${escapeHtml(title)}</a></li>`);
  const items = pages.map(({ file, title }) => {
    const isCurrent = file === current.file;
    const name = file === 'README.md' ? 'Start here' : escapeHtml(title);
    const link = `<a href="${pageOf(file)}"${isCurrent ? ' aria-current="page"' : ''}>${name}</a>`;
    return `<li>${link}${isCurrent && sections.length ? `<ul>${sections.join('')}</ul>` : ''}</li>`;
  });
  return items.join('\n');
}

/** The manual's files, by their paths in its folder. Pages are in the order of the README's table of docs. */
export function manualFiles() {
  const order = read('README.md').split('\n## Docs\n')[1];
  const docs = ['CHANGELOG.md', ...filesIn('docs').filter((file) => file.endsWith('.md'))];
  docs.sort((a, b) => order.indexOf(`(${a})`) - order.indexOf(`(${b})`));
  /** @type {Map<string, Buffer | string>} */
  const files = new Map();
  const pages = ['README.md', ...docs].map((file) => render(file, files));
  for (const page of pages) {
    /** @type {Record<string, string>} */
    const parts = {
      title: page.file === 'README.md' ? 'Manual' : escapeHtml(page.title),
      theme: read('web/tutorial/restore-theme.html'),
      navigation: navigation(pages, page),
      content: page.html,
    };
    files.set(
      pageOf(page.file),
      read('web/manual/page.html').replace(/<!-- (\w+) -->/g, (_, name) => parts[name]),
    );
  }
  return files.set('sections.json', JSON.stringify(pages.flatMap(({ sections }) => sections)));
}

import MiniSearch, { type SearchResult } from 'minisearch';
import { create, find, setText } from '../tutorial/kit/dom.js';

/** A heading of the manual, and the text under it. Its id is its address. */
export type Section = { id: string; page: string; title: string; text: string };

const MOST_RESULTS = 8;
/** Characters of an excerpt, and how many of them come before the match. */
const [EXCERPT, LEAD] = [110, 30];

/** These pages mention many names, and define none. */
const ASIDES = /^(changelog|migrating|architecture|development|performance|tutorial)\./;
const boostDocument = (id: string): number => (ASIDES.test(id) ? 0.25 : 1);

async function loadIndex(): Promise<MiniSearch<Section>> {
  const index = new MiniSearch<Section>({
    fields: ['title', 'text'],
    storeFields: ['page', 'title', 'text'],
    // Signs such as = and < part words in code, too.
    tokenize: (text) => text.match(/[\p{L}\p{N}]+/gu) ?? [],
    searchOptions: { boost: { title: 4 }, boostDocument, prefix: true, fuzzy: 0.15, combineWith: 'AND' },
  });
  index.addAll((await (await fetch('sections.json')).json()) as Section[]);
  return index;
}

function itemOf(result: SearchResult): HTMLElement {
  const { id, page, title, text } = result as unknown as Section;
  const start = text.lastIndexOf(' ', text.toLowerCase().indexOf(result.terms[0]) - LEAD) + 1;
  const link = Object.assign(create('a'), { href: id });
  link.append(
    create('b', '', page === title ? page : `${page} › ${title}`),
    create('span', '', `${text.slice(start, start + EXCERPT)}…`),
  );
  const item = create('li');
  item.append(link);
  return item;
}

/** Lists the sections that match as the reader types. Enter goes to the first. */
export function search(form: HTMLElement): void {
  const input = find<HTMLInputElement>(form, 'input');
  const [status, list] = [find(form, 'p'), find(form, 'ol')];
  let index: Promise<MiniSearch<Section>> | undefined;

  async function update(): Promise<void> {
    try {
      const results = (await (index ??= loadIndex())).search(input.value);
      list.replaceChildren(...results.slice(0, MOST_RESULTS).map(itemOf));
      setText(status, input.value.trim() && !results.length ? `Nothing matches “${input.value}”.` : '');
    } catch {
      index = undefined;
      setText(status, 'The index did not load. Type to try again.');
    }
  }

  input.addEventListener('input', () => void update());
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    void update().then(() => list.querySelector('a')?.click());
  });
}

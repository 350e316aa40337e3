// The manual, and the ways that lead to it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { filesIn } from '../../../web/tools/project.js';
import { useSite, violationsOn } from './site.js';

const site = useSite();

/** Follows every link and picture from the current page, and returns the pages reached and what is wrong. */
async function crawl() {
  const pages = new Map();
  const open = async (address) => {
    const reply = await fetch(address);
    const isPage = reply.headers.get('content-type').includes('html');
    return reply.ok && new DOMParser().parseFromString(isPage ? await reply.text() : '', 'text/html');
  };
  pages.set(location.href, await open(location.href));
  const faults = [];
  for (const [address, page] of pages) {
    if (!page) continue;
    for (const link of page.querySelectorAll('a[href], img[src]')) {
      const url = new URL(link.getAttribute('href') ?? link.getAttribute('src'), address);
      if (url.origin !== location.origin) continue;
      const [target, id] = url.href.split('#');
      if (!pages.has(target)) pages.set(target, await open(target));
      if (!pages.get(target) || (id && !pages.get(target).getElementById(id))) faults.push(`${address}: ${url}`);
    }
    if (page.title && !address.includes('/manual/') && !page.querySelector('a[href*="manual/"]'))
      faults.push(`${address} has no link to the manual`);
  }
  return { reached: [...pages.keys()], faults };
}

test('no link of the site is broken, each page leads to the manual, and it has every doc', async () => {
  const { reached, faults } = await (await site.open('index.html')).evaluate(crawl);
  assert.deepEqual(faults, []);
  for (const file of filesIn('docs').filter((file) => file.endsWith('.md')))
    assert.ok(
      reached.some((address) => address.endsWith(file.replace('docs', 'manual').replace('.md', '.html'))),
      file,
    );
});

for (const [name, width] of [
  ['index', 360],
  ['bodies', 360],
  ['performance', 1200],
  ['elements', 1200],
]) {
  test(`the manual's ${name} fits ${width} px and passes axe in both themes`, async () => {
    const page = await site.open(`manual/${name}.html`, { width });
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    assert.deepEqual(await violationsOn(page), []);
    await page.click('#theme');
    assert.deepEqual(await violationsOn(page), []);
    assert.deepEqual(await page.errors(), []);
  });
}

test('search finds a name despite a slip, and shows what was typed as text', async () => {
  const page = await site.open('manual/index.html');
  await page.click('#search input');
  await page.keyboard.type('<i>zzzz');
  await page.waitFor(() => document.querySelector('#search p').textContent === 'Nothing matches “<i>zzzz”.');
  await page.evaluate(() => document.querySelector('#search input').select());
  await page.keyboard.type('putBack');
  await page.waitFor(() => document.querySelector('#search a')?.href.includes('elements.html'));
  await page.evaluate(() => document.querySelector('#search input').select());
  await page.keyboard.type('maxMotorTorqe');
  await page.waitFor(() => document.querySelector('#search a')?.href.endsWith('bodies.html#joints'));
  await page.goto(await page.evaluate(() => document.querySelector('#search a').href));
  await page.waitFor(
    () => document.querySelector(':target')?.textContent === 'Joints' && !!document.querySelector('.listing .keyword'),
  );
});

for (const [width, height] of [
  [360, 640],
  [740, 360],
  [1280, 720],
]) {
  test(`the first screen at ${width} by ${height} has the lesson, the install line and things that fall`, async () => {
    const page = await site.open('', { width, height });
    const isInSight = (selector) => document.querySelector(selector).getBoundingClientRect().bottom <= innerHeight;
    for (const selector of ['.headline a', '.pitch code', '#tray'])
      assert.ok(await page.evaluate(isInSight, selector), selector);
    await page.waitFor(
      () =>
        document.querySelector('#tray li').getAnimations().length > 0 ||
        !!document.querySelector('#tray li').style.length,
    );
  });
}

test("an example's Code link opens its listing", async () => {
  const page = await site.open('examples/tags.html');
  await page.goto(await page.evaluate(() => document.querySelector('.site-links a:last-child').href));
  await page.waitFor(() => document.querySelector('#code-of-tags details')?.open);
});

// What holds for the whole page: layout, themes, access, motion and the code that it shows.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { relate } from 'circlide';
import { filesIn, root } from '../../../web/tools/project.js';
import { runSample } from '../docs/samples.js';
import { can } from '../support/index.js';
import { figureOn, sitePath, useSite, violationsOn } from './site.js';

const site = useSite();

const read = (file) => readFileSync(`${root}/${file}`, 'utf8');

for (const [width, theme] of [
  [360, 'light'],
  [360, 'dark'],
  [1440, 'light'],
  [1440, 'dark'],
]) {
  test(`at ${width} px in the ${theme} theme it fits, passes axe, logs no error and asks no other host`, async () => {
    const page = await site.open('', { width });
    if (theme === 'dark') await page.click('#theme');
    const paper = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.equal(parseInt(paper.slice(4)) < 128, theme === 'dark');
    await (await figureOn(page, 'exercise')).waitForVerdict(/of 8 right/);
    await (await figureOn(page, 'many-circles')).waitForVerdict(/every pair/);
    await figureOn(page, 'start');
    await page.evaluate(() =>
      document.querySelectorAll('details').forEach((details, index) => (details.open = !index)),
    );

    const overflowing = await page.evaluate(() =>
      [document.documentElement, ...document.querySelectorAll('.panel, .listing, .editor, .cases li')]
        .filter((element) => element.scrollWidth > element.clientWidth)
        .map((element) => element.outerHTML.slice(0, 200)),
    );
    assert.deepEqual(overflowing, []);
    assert.equal(await page.evaluate(() => document.querySelector('.cases svg').getBoundingClientRect().width), 72);
    assert.deepEqual(await violationsOn(page), []);
    const elsewhere = await page.evaluate(
      (path) =>
        performance
          .getEntriesByType('resource')
          .map(({ name }) => name.replace(location.origin, ''))
          .filter((name) => !name.startsWith(path)),
      sitePath,
    );
    assert.deepEqual(
      elsewhere.filter((name) => !['/axe.js', '/first-script.js'].includes(name)),
      [],
    );
    assert.deepEqual(await page.errors(), []);
  });
}

test('every link leads somewhere, and every example is linked', async () => {
  const page = await site.open();
  const links = await page.evaluate(() =>
    Promise.all(
      [...document.links].map(async (link) => [
        link.getAttribute('href'),
        link.hash && link.pathname === location.pathname
          ? !!document.querySelector(link.hash)
          : (await fetch(link.href)).ok,
      ]),
    ),
  );
  assert.deepEqual(
    links.filter(([, works]) => !works),
    [],
  );
  for (const file of filesIn('web/examples').filter((file) => file.endsWith('.html'))) {
    assert.ok(
      links.some(([href]) => `web/${href}` === file),
      file,
    );
  }
});

for (const file of filesIn('web/examples').filter((file) => file.endsWith('.html'))) {
  test(`${file} runs in the site at 360 px, passes axe and leads back`, async () => {
    const page = await site.open(file.replace('web/', ''), { width: 360 });
    await page.frames(5);
    assert.deepEqual(await violationsOn(page), []);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    assert.equal(await page.evaluate(() => document.querySelector('.site-links a').pathname), `${sitePath}index.html`);
    assert.deepEqual(await page.errors(), []);
  });
}

test('every handle answers to the keyboard and to a finger', async () => {
  const page = await site.open('', { width: 360, height: 740, touch: true });
  const handles = await page.evaluate(() =>
    [...document.querySelectorAll('.handle')].map((it) => [it.closest('figure').id, it.dataset.handle]),
  );
  assert.ok(handles.length >= 18);
  for (const [id, name] of handles) {
    const figure = await figureOn(page, id);
    const [start] = await figure.middleOf(name);
    await figure.nudge(name, 'ArrowLeft');
    const [x, y] = await figure.middleOf(name);
    assert.ok(x < start, `${name} in ${id}, by key`);
    if (!can.touch) continue;
    await page.touch.start(x, y);
    await page.touch.move(x + 30, y);
    await page.touch.end();
    await page.frames(2);
    assert.ok((await figure.middleOf(name))[0] > x + 10, `${name} in ${id}, by touch`);
  }
});

/** How many frames the page asks for during five of them. */
function framesRequested() {
  const request = requestAnimationFrame;
  let count = 0;
  window.requestAnimationFrame = (callback) => (count++, request(callback));
  return (async () => {
    for (let frame = 0; frame < 5; frame++) await new Promise(request);
    window.requestAnimationFrame = request;
    return count;
  })();
}
const moving = ['banner', 'bounce', 'rolling', 'page-itself'];
const stillness = `(${framesRequested})().then((count) => count === 0)`;

test('figures move only while they are on screen and not paused', async () => {
  const page = await site.open();
  for (const id of moving) {
    const figure = await figureOn(page, id);
    await page.waitFor(`(${framesRequested})().then((count) => count >= 4)`);
    await figureOn(page, 'squares');
    await page.waitFor(stillness);
    await figure.click('play');
    await page.waitFor(stillness);
  }
});

test('with reduced motion nothing moves until it is asked to', { skip: !can.media }, async () => {
  const page = await site.open('', { media: { reducedMotion: 'reduce', colorScheme: 'dark' } });
  assert.equal(await page.evaluate(() => document.querySelector('#theme').ariaPressed), 'true');
  for (const id of moving) {
    const figure = await figureOn(page, id);
    await page.waitFor(stillness);
    await figure.click('play');
    await page.waitFor(`(${framesRequested})().then((count) => count >= 4)`);
  }
});

test('each listing is a file that the tests run, or a program that runs as it is copied', async () => {
  const page = await site.open();
  const shown = await page.evaluate(() =>
    [...document.querySelectorAll('.listing')].map((listing) =>
      [...listing.querySelectorAll('.source')].map((line) => line.textContent).join(''),
    ),
  );
  const programs = shown.splice(-filesIn('web/examples').length / 2);
  // The answer to the last exercise is shown only in its editor.
  const listings = filesIn('web/tutorial/listings').filter((file) => !file.endsWith('push-apart.js'));
  assert.deepEqual(shown.sort(), listings.map(read).sort());
  await page.close();
  for (const html of programs) {
    assert.match(html, /from 'circlide(\/dom)?'/);
    await runSample(site.browser, { html });
  }
});

for (const file of filesIn('web/tutorial/listings')) {
  test(`${file} runs, and its claims hold`, () => runSample(site.browser, { script: read(file) }));
}

test('the functions in the listings agree with circlide', async () => {
  const { relation } = await import('../../../web/tutorial/listings/relation.js');
  const { collides } = await import('../../../web/tutorial/listings/no-root.js');
  const { hitsBox } = await import('../../../web/tutorial/listings/nearest-point.js');
  const [a, box] = [
    { x: 1, y: -1, radius: 3 },
    { x: -2, y: -1, width: 5, height: 3 },
  ];
  for (let x = -8; x <= 8; x += 0.5) {
    for (let y = -8; y <= 8; y += 0.5) {
      const b = { x, y, radius: 2 };
      assert.equal(relation(a, b), relate(a, b));
      assert.equal(collides(a, b), relate(a, b) === 'overlapping');
      assert.equal(hitsBox(b, box), relate(b, box) === 'overlapping');
    }
  }
});

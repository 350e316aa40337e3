import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openWithPackage } from './page/open.js';
import { engine, useBrowser } from './support/index.js';

/* global all, byId, clock, drop, player, playFor, rectsOf, takeOverFrames */

const browser = useBrowser();

const PAGE = `<style>body { margin: 8px; font: 16px/1.6 'DejaVu Sans' } code { padding: 3px 6px; background: #ddd }</style>
  <p id="text" style="width: 420px">Some text, <a id="link" href="#there">a link </a>and <code style="font-family:monospace">code</code>,
    then <a id="long" href="#far">a link that is so long that it has to wrap</a> <span id="end">here</span>.</p>
  <div id="card" style="overflow: hidden; border-radius: 9px; background: #eee"><p><input id="field"> <button>Go</button></p></div>
  <div id="list" style="height: 40px; overflow: auto"><div style="height: 90px"><button>In</button></div></div>
  <a id="wrapper" href="#card"><div id="block" style="width: 90px; height: 30px; background: gold"></div></a>
  <p id="after">After</p>`;
const BODIES = 'a, code, input, button';

function start(bodies) {
  window.clock = takeOverFrames();
  window.player = drop(document.body, { bodies });
}

test('a whole page falls to the foot of the window, and its layout and markup are left as they were', async () => {
  const page = await openWithPackage(browser, { html: PAGE });
  const still = '#text, #end, #card, #list, #after';
  const before = await page.evaluate(
    (still) => [rectsOf(still), rectsOf('#link, code'), document.body.innerHTML],
    still,
  );
  await page.evaluate(start, BODIES);
  const atStart = await page.evaluate(() => rectsOf('#link, code'));
  // WebKit reports inline boxes at whole pixels.
  const most = engine === 'webkit' ? 1 : 0.6;
  atStart.forEach(([x, y], index) =>
    assert.ok(Math.hypot(x - before[1][index][0], y - before[1][index][1]) < most, `${atStart} ${before[1]}`),
  );
  const seen = await page.evaluate((still) => {
    playFor(clock, 6);
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = document.documentElement;
    const middles = [...player.world.rigidBodies]
      .map(({ element }) => element.getBoundingClientRect())
      .map(({ y, height }) => y + height / 2);
    return {
      layout: rectsOf(still),
      words: all('[aria-hidden=true] > *')
        .map(({ textContent }) => textContent)
        .join(' '),
      fell: Math.min(...middles) > 450 && Math.max(...middles) < 600 && !!player.bodyOf(byId('wrapper')),
      sizes: [clientWidth, clientHeight, scrollWidth < 810, scrollHeight < 610],
      clipping: ['card', 'list'].map((id) => getComputedStyle(byId(id)).overflow),
    };
  }, still);
  seen.layout
    .flat()
    .forEach((value, index) =>
      assert.ok(Math.abs(value - before[0].flat()[index]) < 0.3, `${seen.layout} ${before[0]}`),
    );
  assert.deepEqual(
    [seen.words, seen.fell, seen.sizes, seen.clipping],
    ['a link that is so long that it has to wrap', true, [800, 600, true, true], ['visible', 'auto']],
  );

  await page.click('#link');
  await page.click('#field');
  await page.keyboard.type('hi');
  assert.deepEqual(await page.evaluate(() => [location.hash, byId('field').value]), ['#there', 'hi']);
  assert.equal(await page.evaluate(() => (player.stop(), document.body.innerHTML)), before[2]);
  assert.deepEqual(await page.errors(), []);
});

test('the walls are where the window is at the start', async () => {
  const page = await openWithPackage(browser, {
    html: '<div style="height: 1100px"></div><button>Go</button><div style="height: 2000px"></div>',
  });
  await page.evaluate(() => scrollTo(0, 1000));
  await page.evaluate(start, 'button');
  const bottom = await page.evaluate(() => {
    playFor(clock, 0.1);
    scrollTo(0, 1200);
    playFor(clock, 3);
    return all('button')[0].getBoundingClientRect().bottom + scrollY;
  });
  assert.ok(Math.abs(bottom - 1600) < 1, `${bottom}`);
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openWithPackage } from './page/open.js';
import { CUP, svgUrl } from './page/pictures.js';
import { engine, useBrowser } from './support/index.js';

/* global all, byId, clock, deepestOverlap, drop, player, playFor, rectsOf, takeOverFrames */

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
  // The list goes on scrolling down, and gains no bar across.
  assert.deepEqual(
    [seen.words, seen.fell, seen.sizes, seen.clipping],
    ['a link that is so long that it has to wrap', true, [800, 600, true, true], ['visible', 'hidden auto']],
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

test('links that hold markup or a picture, and a wrapper that hides one axis, shift nothing', async () => {
  const page = await openWithPackage(browser, {
    html: `<div style="overflow-x:hidden"><h1 class="still">Title</h1>
      <p><a href="#"><b>bold</b> link</a> <i class="still">a</i> <a href="#">Read <em>this</em></a> <i class="still">b</i></p>
      <div style="width: 240px"><a href="#"><img src="${svgUrl(CUP)}" width="100" style="width: 50%"></a></div>
      <p class="still">After</p></div>
      <div style="width: 300px; overflow: hidden"><div style="width: 2000px"><button>Slide</button></div></div>`,
  });
  await page.waitFor(() => document.images[0].complete);
  const read = () => [
    ...rectsOf('.still').flat(),
    document.images[0].offsetWidth,
    document.documentElement.clientHeight,
  ];
  const [before, markup] = [await page.evaluate(read), await page.evaluate(() => document.body.innerHTML)];
  await page.evaluate(start, 'a, button');
  await page.evaluate(() => playFor(clock, 0.5));
  const after = await page.evaluate(read);
  assert.ok(
    after.every((value, index) => Math.abs(value - before[index]) <= (engine === 'webkit' ? 1 : 0.6)),
    `${after} should be ${before}`,
  );
  assert.equal(await page.evaluate(() => (player.stop(), document.body.innerHTML)), markup);
});

test('the page can still hide a link, or a card that has stopped clipping, and that outlasts the stop', async () => {
  const page = await openWithPackage(browser, {
    html: `<style>.gone { display: none }</style><p><a href="#">One</a> <a href="#">Two</a> <a href="#">Three</a></p>
      <div id="card" style="overflow: hidden"><button>Dismiss</button></div>`,
  });
  await page.evaluate(start, 'a, button');
  const seen = await page.evaluate(() => {
    const [one, two, three, card] = all('a, #card');
    const displays = () => all('a, #card').map((each) => getComputedStyle(each).display);
    playFor(clock, 0.3);
    one.hidden = true;
    two.className = card.className = 'gone';
    three.style.display = 'none';
    playFor(clock, 0.3);
    const playing = [displays(), [...player.world.rigidBodies].length];
    player.stop();
    return [...playing, displays()];
  });
  assert.deepEqual(seen, [Array(4).fill('none'), 0, Array(4).fill('none')]);
});

test('a column of cards that is taller than the window is brought in, and heaps with no overlap', async () => {
  const page = await openWithPackage(browser, {
    html: '<div class="card" style="width: 200px; height: 140px; margin: 10px auto; background: gold"></div>'.repeat(7),
  });
  await page.evaluate(start, '.card');
  const overlap = await page.evaluate(() => (playFor(clock, 5), deepestOverlap(all('.card'), document.body)));
  assert.ok(overlap < 1, `${overlap} px`);
});

test('what the page has tucked away stays there until it is shown', async () => {
  const page = await openWithPackage(browser, {
    html: `<a href="#" style="position: absolute; left: -9999px">Skip</a>
      <div id="fold" style="max-height: 0; overflow: hidden"><button>Inside</button></div><button>Seen</button>`,
  });
  await page.evaluate(start, 'a, button');
  const seen = await page.evaluate(() => {
    const fallen = () => (playFor(clock, 2), all('a, button').map((each) => player.bodyOf(each)?.y > 500));
    return [fallen(), ((byId('fold').style.maxHeight = '50px'), fallen())];
  });
  assert.deepEqual(seen, [
    [false, false, true],
    [false, true, true],
  ]);
});

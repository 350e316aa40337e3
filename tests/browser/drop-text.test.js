import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openBox, start } from './page/dropping.js';
import { readFont } from './page/fonts.js';
import { openWithPackage } from './page/open.js';
import { can, engine, useBrowser } from './support/index.js';

/* global all, byId, clicks, clock, countWatchers, drop, gap, player, playFor, rectsOf, shapeOf, takeOverFrames */

const browser = useBrowser();
const heading = (html, style = '') =>
  `<h1 id="it" style="margin: 20px; font: bold 48px 'DejaVu Sans'; ${style}">${html}</h1>`;
const open = (html, options) => openBox(browser, html, '', { width: 420, height: 400, ...options });
const textsOfPieces = () => all('[aria-hidden=true] > *').map(({ textContent }) => textContent);

/** Of the ink. WebKit reports letters at whole pixels, so there they shift by up to 1 px, and their soft edges differ. */
const MOST_DIFFERENCE = engine === 'webkit' ? 0.025 : 0.005;

/** The share of the inked pixels that are nothing like any within 1 px in the other picture. */
function difference(before, after) {
  let [inked, wrong] = [0, 0];
  const hasLike = (picture, x, y, color) =>
    [-1, 0, 1].some((dy) =>
      [-1, 0, 1].some((dx) =>
        picture.at(x + dx, y + dy).every((value, channel) => Math.abs(value - color[channel]) < 90),
      ),
    );
  for (let y = 1; y < 399; y++) {
    for (let x = 1; x < 399; x++) {
      const colors = [before.at(x, y), after.at(x, y)];
      if (Math.min(...colors.flat()) > 200) continue;
      inked++;
      if (!hasLike(after, x, y, colors[0]) || !hasLike(before, x, y, colors[1])) wrong++;
    }
  }
  return inked ? wrong / inked : 1;
}

const LOOKS = {
  'kerning and ligatures': heading('AVATAR office Wavy fly', "font: 56px 'DejaVu Serif'"),
  'centred and wrapped': heading(
    'Two or three short lines here',
    'text-align: center; line-height: 1.1; letter-spacing: 3px',
  ),
  'nested styles': heading(
    '<b style="color: red">H</b>e<i>ll</i>o<sup>2</sup> <span style="font: 30px serif; opacity: 0.7">small</span>',
    'text-transform: uppercase',
  ),
  'a gradient': heading(
    'Shiny jiffy',
    'font-style: italic; background: linear-gradient(90deg, red, blue); -webkit-background-clip: text; color: transparent',
  ),
  'an outline and a shadow': heading(
    'Hollow',
    '-webkit-text-fill-color: white; -webkit-text-stroke: 2px navy; text-shadow: 4px 4px red',
  ),
  'a turned heading': heading('Askew', 'rotate: -12deg; scale: 0.9; margin-top: 90px'),
  'Arabic and accents': heading('<span style="color: red">م</span>رحبا e&#x301;te&#x301;'),
  'a gradient on a span that wraps': heading(
    'A <span style="background: linear-gradient(90deg, red, blue); -webkit-background-clip: text; color: transparent">long shiny line of text</span>',
  ),
  'a soft hyphen': heading('Donau&shy;dampf&shy;schiff', 'width: 260px'),
  'text that the page hides': heading(
    `Shown <span style="position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0, 0, 0, 0)">For readers</span>
     <span style="position: absolute; left: -9999px">Away</span><div style="height: 56px; overflow: hidden">First<br>Second</div>`,
  ),
  'a blend mode': `<style>#box { background: white }</style>${heading('Blend', 'color: white; mix-blend-mode: difference')}`,
  'a heading over an overlay': `<div style="position: absolute; inset: 0; background: white; z-index: 1"></div>${heading('Over', 'position: relative; z-index: 2')}`,
  'a last child with a margin': `<style>#box > :not(:last-child) { padding-top: 30px }</style><div>One</div>${heading('Last')}`,
};

for (const [name, html] of Object.entries(LOOKS)) {
  // WebKitGTK blends nothing that is animated.
  const skip = engine === 'webkit' && html.includes('mix-blend-mode');
  test(`nothing shifts at the start, and nothing is left behind: ${name}`, { skip }, async () => {
    const page = await open(html);
    const [markup, before] = [await page.evaluate(() => document.body.innerHTML), await page.screenshot()];
    for (const split of ['letters', 'words']) {
      await page.evaluate((split) => void (window.player = drop(byId('box'), { bodies: 'h1', split })).pause(), split);
      await page.frames(3);
      const share = difference(before, await page.screenshot());
      assert.ok(share < MOST_DIFFERENCE, `${share} of the ink differs for ${split}`);
    }
    await page.evaluate(() => void (all('[aria-hidden=true]')[0].style.display = 'none'));
    const { at } = await page.screenshot();
    for (let index = 0; index < 400 * 200; index += 3)
      assert.ok(at(index % 400, 60 + index / 400)[1] > 250, 'the original is unpainted');
    assert.deepEqual(
      await page.evaluate(() => (player.stop(), [document.body.innerHTML, document.adoptedStyleSheets.length])),
      [markup, 0],
    );
    assert.deepEqual(await page.errors(), []);
  });
}

test('a letter is a grapheme, joined scripts fall by word, a tag ends no word, and text stays text', async () => {
  const page = await open(heading('<b>H</b>i<!-- -->, e&#x301; 👩‍👩‍👧 مرحبا &lt;b&gt;', 'font-size: 30px'));
  await page.evaluate(start, { split: 'letters' });
  assert.deepEqual(await page.evaluate(textsOfPieces), ['H', 'i', ',', 'e\u0301', '👩‍👩‍👧', 'مرحبا', '<', 'b', '>']);
  await page.evaluate(start, { split: 'words' });
  assert.deepEqual(await page.evaluate(textsOfPieces), ['Hi,', 'e\u0301', '👩‍👩‍👧', 'مرحبا', '<b>']);
});

test('letters lean on each other by their outlines, and rest', async () => {
  const page = await openBox(browser, heading('Circles collide when they are near'), 'width: 260px');
  await page.evaluate(start, { split: 'letters' });
  const [resting, gaps, deepest, highest] = await page.evaluate(async () => {
    const { depthBetween } = await import('/tests/bench/support/depth.js');
    playFor(clock, 10);
    const shapes = all('[aria-hidden=true] > *').map((piece) =>
      shapeOf(piece, { fit: 'glyphs', relativeTo: byId('box') }),
    );
    const around = [{ x: -99, y: 400, width: 999, height: 99 }, ...shapes];
    const gaps = shapes.map((shape) =>
      Math.min(...around.filter((other) => other !== shape).map((other) => gap(shape, other))),
    );
    const depths = shapes.flatMap((shape, index) => shapes.slice(0, index).map((other) => depthBetween(shape, other)));
    return [
      player.world.resting,
      gaps,
      Math.max(...depths),
      Math.min(...Array.from(player.world.rigidBodies, ({ y }) => y)),
    ];
  });
  // The letters are traced afresh here, and each outline may be 0.5 px off.
  assert.ok(
    resting && highest > 200 && deepest < 1.5 && Math.max(...gaps) < 1,
    `${resting} ${highest} ${deepest} ${gaps}`,
  );
});

test("a link's letters lead where it led, with one click, and a drag is none", async () => {
  const page = await open(heading('a <a id="link" href="#there">M</a>'));
  await page.evaluate(start, { split: 'letters' });
  const { x, y } = await page.evaluate(() => {
    window.clicks = [];
    byId('box').addEventListener('click', ({ target }) => clicks.push(target.id));
    playFor(clock, 4);
    return [...player.world.rigidBodies].find(({ element }) => element.textContent === 'M');
  });
  await page.mouse.click(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 50, y - 50);
  await page.mouse.up();
  assert.deepEqual(await page.evaluate(() => [location.hash, clicks]), ['#there', ['link']]);
});

test('a click goes by the ink of letters, and none by the empty place of a link', async () => {
  const page = await openBox(
    browser,
    heading('Lazy <a id="link" href="#there">July</a> Type'),
    'width: 200px; display: flow-root',
  );
  const [[x, y]] = await page.evaluate(() => rectsOf('#link'));
  await page.evaluate(start, { split: 'letters', drag: false });
  const inked = await page.evaluate(() => {
    window.clicks = [];
    addEventListener('click', (event) => event.isTrusted || (clicks.push(event.target.id), event.preventDefault()));
    playFor(clock, 6);
    const pieces = all('[aria-hidden=true] > *');
    const points = Array.from({ length: 1200 }, (_, i) => [5 * (i % 40), 250 + 5 * Math.floor(i / 40)]);
    return points.flatMap(([x, y]) => {
      const index = pieces.indexOf(player.world.pick(x, y)?.element);
      const isUnderAnother = index >= 0 && document.elementFromPoint(x, y) !== pieces[index];
      return isUnderAnother ? { x, y, id: index >= 4 && index < 8 ? 'link' : 'it' } : [];
    });
  });
  const tried = inked.filter((_, index) => index % Math.ceil(inked.length / 12) === 0);
  for (const point of tried) await page.mouse.click(point.x, point.y);
  await page.mouse.click(x + 20, y + 20);
  assert.ok(tried.length > 3);
  assert.deepEqual(await page.evaluate(() => [location.hash, clicks]), ['', tried.map(({ id }) => id)]);
});

test('text that fades in by a transition shows, and falls', async () => {
  const page = await open(heading('Hi', 'opacity: 0; transition: opacity 0.3s'));
  await page.evaluate(start, { split: 'letters' });
  await page.evaluate(() => (playFor(clock, 0.2), (byId('it').style.opacity = 1)));
  await page.waitFor(() => (playFor(clock, 0.5), player.bodyOf(byId('it'))?.y > 300));
  await page.evaluate(() => playFor(clock, 2));
  const opacities = await page.evaluate(() =>
    all('#it, [aria-hidden=true] > *').map((each) => Math.round(getComputedStyle(each).opacity)),
  );
  assert.deepEqual(opacities, [1, 1, 1]);
});

test('letters bring no scroll bars to a page that they fill', async () => {
  const page = await openWithPackage(browser, {
    html: `<body style="margin: 0"><div id="box" style="display: flex; height: 100vh">${heading('The quick, lazy dog.')}</div>`,
  });
  await page.evaluate(start, { split: 'letters' });
  const spare = await page.evaluate(() => {
    playFor(clock, 4);
    const { scrollWidth, scrollHeight } = document.documentElement;
    return [scrollWidth - innerWidth, scrollHeight - innerHeight];
  });
  assert.deepEqual(spare, [0, 0]);
});

test('a screen reader is given the sentence once', { skip: !can.devtools }, async () => {
  const page = await open(heading('Say it'));
  await page.evaluate(start, { split: 'letters' });
  const { nodes } = await page.devtools('Accessibility.getFullAXTree');
  const texts = nodes
    .filter(({ ignored, role }) => !ignored && role.value === 'StaticText')
    .map(({ name }) => name.value);
  assert.deepEqual(texts.sort(), ['Below', 'Say it']);
});

test("the page's own text nodes can be changed and removed, and letters that stay keep their bodies", async () => {
  const page = await open(heading('cat'));
  const seen = await page.evaluate(() => {
    const [watchers, node] = [countWatchers(), byId('it').firstChild];
    window.clock = takeOverFrames();
    const player = drop(byId('box'), { split: 'letters' });
    const letters = () => (
      playFor(clock, 2),
      Array.from(player.world.rigidBodies, ({ element, y }) => y > 300 && element.textContent)
        .sort()
        .join('')
    );
    const first = player.bodyOf(byId('it'));
    const seen = [letters(), ((node.data = 'cow'), letters()), first.alive, (byId('it').remove(), letters())];
    player.stop();
    return [...seen, byId('box').innerHTML, watchers()];
  });
  assert.deepEqual(seen, ['act', 'cow', true, '', '', 0]);
});

test('split text has a body at once, even when there is no time to trace it', async () => {
  const page = await open(heading('One') + heading('Two'));
  const kinds = await page.evaluate(() => {
    let now = 0;
    performance.now = () => (now += 100);
    const player = drop(byId('box'), { split: 'letters' });
    return all('h1').map((each) => player.bodyOf(each)?.kind);
  });
  assert.deepEqual(kinds, ['rigid', 'rigid']);
});

test('a web font that arrives late moves and reshapes the letters', async () => {
  browser.route('/late.ttf', await readFont());
  const page = await open(heading('Wim', "font: 60px Late, 'Liberation Serif', monospace"));
  await page.evaluate(() => void (window.player = drop(byId('box'), { split: 'letters' })).pause());
  const before = await page.evaluate(() => player.bodyOf(byId('it')).mass);
  await page.evaluate(async () => void document.fonts.add(await new FontFace('Late', 'url(/late.ttf)').load()));
  await page.evaluate(() => player.pause());
  await page.waitFor((before) => player.bodyOf(byId('it')).mass !== before, before);
  const split = await page.screenshot();
  await page.evaluate(() => player.stop());
  const share = difference(await page.screenshot(), split);
  assert.ok(share < MOST_DIFFERENCE, `${share} of the ink differs`);
});

// `drop` among a page's own animations, scrollers and frames.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertSettles, openBox, start, TAG_STYLE, tags } from './page/dropping.js';
import { assertClose, openWithPackage } from './page/open.js';
import { can, useBrowser } from './support/index.js';

/* global drop, all, byId, clock, deepestOverlap, heard, mostAstray, player, playFor, rectsOf, takeOverFrames */

const browser = useBrowser();
const open = (...args) => openBox(browser, ...args);
const pageAnimationsEnd = (page) =>
  page.waitFor(() => document.getAnimations().every(({ playState }) => playState !== 'running'));

async function openAtRest(content, ...rest) {
  const page = await open(content, ...rest);
  await page.evaluate(start);
  await page.evaluate(() => playFor(clock, 4));
  return page;
}

for (const from of [
  'scale: 0',
  'transform: translateY(-60px)',
  'translate: 0 -60px; opacity: 0',
  'rotate: 90deg; scale: 0.3',
]) {
  test(`an entrance from ${from} gives the body that it ends with, at once`, async () => {
    const page = await open(
      `<style>@keyframes enter { from { ${from} } } .on .tag { animation: enter 0.7s 0.1s both }</style>${tags(3)}`,
    );
    const first = await page.evaluate(() => {
      window.heard = [];
      for (const type of ['animationstart', 'animationend']) byId('t0').addEventListener(type, () => heard.push(type));
      byId('box').className = 'on';
      window.clock = takeOverFrames();
      window.player = drop(byId('box'));
      const { x, y, angle, mass } = player.bodyOf(byId('t0'));
      playFor(clock, 0.3);
      return { x, y, angle, mass };
    });
    assertClose(first, { x: 44, y: 19, angle: 0, mass: 50 * 30 + Math.PI * 15 ** 2 }, 0.5);
    await page.waitFor(() => heard.includes('animationend'));
    await assertSettles(page);
    const [, top, , height] = await page.evaluate(() => rectsOf('#t0')[0]);
    assert.ok(Math.abs(top + height - 400) < 0.6, `it rests at ${top + height}`);
    assert.deepEqual(await page.evaluate(() => heard), ['animationstart', 'animationend']);
  });
}

test('in a dialog that opens from scale 0, they fall and bring no scroll bars', async () => {
  const page = await openWithPackage(browser, {
    html: `${TAG_STYLE}<style>@keyframes grow { from { scale: 0 } } dialog { animation: grow 0.3s; padding: 0 }</style>
      <dialog id="dialog"><div id="box" style="width: 300px; height: 300px">${tags(12)}</div></dialog>`,
  });
  await page.evaluate(() => {
    byId('dialog').showModal();
    window.clock = takeOverFrames();
    window.player = drop(byId('box'));
    playFor(clock, 0.1);
  });
  await pageAnimationsEnd(page);
  await assertSettles(page);
  assert.ok((await page.evaluate(() => player.bodyOf(byId('t0')).y)) > 150);
  assert.deepEqual(await page.evaluate(() => [byId('dialog').scrollWidth, byId('dialog').scrollHeight]), [300, 300]);
});

test('finishing every animation that has a rate moves nothing', async () => {
  const page = await openAtRest(tags(6));
  const [before, after] = await page.evaluate(() => {
    const before = rectsOf('.tag');
    for (const animation of document.getAnimations()) if (animation.playbackRate) animation.finish();
    return [before, rectsOf('.tag')];
  });
  assert.deepEqual(after, before);
});

for (const [name, change] of Object.entries({
  'a style': () => void (byId('t0').style.translate = '0 -8px'),
  'a transition': () => void (byId('t0').style.cssText = 'transition: translate 0.1s; translate: 0 -8px'),
  'an animation that fills': () =>
    void byId('t0').animate({ translate: '0 -8px' }, { duration: 100, fill: 'forwards' }),
})) {
  test(`the page's own translate, by ${name}, adds to the offset`, async () => {
    const page = await openAtRest(tags(2));
    const [x, y] = await page.evaluate(() => rectsOf('#t0')[0]);
    await page.evaluate(change);
    await page.evaluate(() => playFor(clock, 0.1));
    await pageAnimationsEnd(page);
    const [nowX, nowY] = await page.evaluate(() => (playFor(clock, 1), rectsOf('#t0')[0]));
    assertClose({ x: nowX, y: nowY }, { x, y: y - 8 }, 0.3);
  });
}

for (const [name, html] of Object.entries({
  'a container that scrolls': `<div id="box" class="scroller" style="width: 300px; height: 300px; overflow: auto">${tags(12)}</div>`,
  'a scroller round it': `<div class="scroller" style="width: 300px; overflow: auto"><div id="box" style="height: 300px">${tags(12)}</div></div>`,
  'a right-to-left page': `<script>document.dir = 'rtl'; document.documentElement.className = 'scroller'</script>
    <div id="box" style="width: 300px; height: 300px; margin-right: auto">${tags(12)}</div>`,
})) {
  test(`turned pills bring no scroll bars to ${name}`, async () => {
    const page = await openWithPackage(browser, { html: TAG_STYLE + html });
    await page.evaluate(start, { gravity: { x: name.includes('left') ? -600 : 600, y: 1000 } });
    const reach = await page.evaluate(() => {
      all('.tag').forEach((tag, index) => (player.bodyOf(tag).angularVelocity = 20 - 3 * index));
      const [scroller] = all('.scroller');
      let reach = 0;
      for (let frame = 0; frame < 180; frame++) {
        playFor(clock, 1 / 60);
        const { overflowX, overflowY } = getComputedStyle(scroller);
        if (overflowX !== 'hidden') reach = Math.max(reach, scroller.scrollWidth - scroller.clientWidth);
        if (overflowY !== 'hidden') reach = Math.max(reach, scroller.scrollHeight - scroller.clientHeight);
      }
      return reach;
    });
    assert.equal(reach, 0);
  });
}

test('a body is let go when the mouse is released over an iframe', async () => {
  const page = await open(`${tags(1)}<iframe style="position: absolute; left: 420px; top: 0" srcdoc="in"></iframe>`);
  await page.evaluate(start, { bodies: '.tag' });
  await page.evaluate(() => playFor(clock, 3));
  await page.mouse.move(44, 385);
  await page.mouse.down();
  for (const x of [200, 400, 480, 500]) await page.mouse.move(x, 60);
  assert.ok((await page.evaluate(() => (playFor(clock, 1), player.bodyOf(byId('t0')).y))) < 120);
  await page.mouse.up();
  assert.ok((await page.evaluate(() => (playFor(clock, 3), player.bodyOf(byId('t0')).y))) > 350);
});

test('a pen drags a body, and does not scroll the page', { skip: !can.devtools }, async () => {
  const page = await openAtRest(tags(1));
  const pen = (type, x, y) =>
    page.devtools('Input.dispatchMouseEvent', {
      type,
      x,
      y,
      pointerType: 'pen',
      button: 'left',
      buttons: 1,
      clickCount: 1,
    });
  await pen('mousePressed', 44, 385);
  for (const y of [300, 200]) await pen('mouseMoved', 44, y);
  const seen = await page.evaluate(() => {
    // A pen that can scroll does so unless its touch events are cancelled.
    const scrolls = byId('t0').dispatchEvent(new Event('touchmove', { bubbles: true, cancelable: true }));
    playFor(clock, 1);
    return [scrolls, Math.round(player.bodyOf(byId('t0')).y)];
  });
  assert.deepEqual(seen, [false, 200]);
});

test('nothing overlaps when the container narrows while paused', async () => {
  const page = await openAtRest(tags(16));
  await page.evaluate(() => (player.pause(), playFor(clock, 0.1), (byId('box').style.width = '200px')));
  await page.waitFor(() => (playFor(clock, 0.1), player.world.bounds.width === 200));
  const overlap = await page.evaluate(() => deepestOverlap(all('.tag'), byId('box')));
  assert.ok(overlap < 1, `${overlap} px`);
});

test('nor when a full container loses half its width', async () => {
  const page = await openBox(browser, tags(40), 'width: 780px; height: 560px');
  await page.evaluate(start);
  await page.evaluate(
    () => (playFor(clock, 4), player.pause(), playFor(clock, 0.1), (byId('box').style.width = '390px')),
  );
  await page.waitFor(() => (playFor(clock, 0.1), player.world.bounds.width === 390));
  const overlap = await page.evaluate(() => deepestOverlap(all('.tag'), byId('box')));
  assert.ok(overlap < 1, `${overlap} px`);
});

test('a heap rises with its floor, and what has left by an open side stays out when the walls move', async () => {
  const page = await openAtRest(tags(16));
  const rises = await page.evaluate(() => {
    const before = all('.tag').map((tag) => player.bodyOf(tag).y);
    byId('box').style.height = '344px';
    playFor(clock, 2);
    return all('.tag').map((tag, index) => before[index] - player.bodyOf(tag).y);
  });
  assert.ok(Math.max(...rises) < 100, `${rises}`);
  const highest = await page.evaluate(() => {
    player.world.walls.bottom = false;
    playFor(clock, 2);
    byId('box').style.width = '200px';
    playFor(clock, 0.1);
    return Math.min(...all('.tag').map((tag) => player.bodyOf(tag).y));
  });
  assert.ok(highest > 1000, `${highest}`);
});

test('a body inside another is drawn where it is', async () => {
  const page = await open(`<div class="card" style="width: 200px; height: 90px; background: gold">${tags(1)}</div>`);
  await page.evaluate(start, { bodies: '.card, .tag' });
  const astray = await page.evaluate(() => {
    player.bodyOf(all('.card')[0]).angularVelocity = 3;
    return [0.3, 3].map(
      (seconds) => (playFor(clock, seconds), mostAstray(all('.card, .tag'), player.bodyOf, byId('box'))),
    );
  });
  assert.ok(Math.max(...astray) < 0.6, astray.join());
});

test('elements print in their layout', async () => {
  const page = await open(tags(3));
  const laidOut = await page.evaluate(() => rectsOf('.tag'));
  await page.evaluate(start);
  const [fallen, printed, after] = await page.evaluate(() => {
    playFor(clock, 4);
    const after = (type) => (dispatchEvent(new Event(type)), playFor(clock, 0.1), rectsOf('.tag'));
    return [rectsOf('.tag'), after('beforeprint'), after('afterprint')];
  });
  assert.deepEqual([printed, after], [laidOut, fallen]);
});

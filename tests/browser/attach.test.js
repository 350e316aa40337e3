import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openWithPackage } from './page/open.js';
import { useBrowser } from './support/index.js';

/* global World, attach, all, byId, countWatchers, errorsOf, mostAstray, rectsOf, run */

const browser = useBrowser();
const STYLE = `<style>
  .tag { display: inline-block; box-sizing: border-box; width: 80px; height: 30px; margin: 6px; border-radius: 15px; background: teal }
  .round { width: 30px }
</style>`;
const open = (html) => openWithPackage(browser, { html: STYLE + html });

const HOLDERS = {
  plain: '',
  scaled: 'transform: scale(0.6); transform-origin: 30px 10px',
  turned: 'rotate: 20deg; margin: 90px',
  mirrored: 'scale: -1 1',
  zoomed: 'zoom: 1.5',
};

for (const [name, style] of Object.entries(HOLDERS)) {
  test(`in a ${name} holder, elements start in place, follow their bodies and go back`, async () => {
    const page = await open(`<div style="width: 400px; ${style}">
      <a class="tag"></a><a class="tag round"></a>
      <a class="tag" style="transform: rotate(25deg) translateX(9px); transform-origin: 0 0"></a>
      <a class="tag" style="rotate: -10deg; translate: 4px 20px; scale: 0.8; transition: all 1s"></a>
      <a class="tag" style="border-radius: 0; clip-path: polygon(0 0, 100% 0, 0 100%)"></a>
    </div>`);
    const seen = await page.evaluate(() => {
      const watchers = countWatchers();
      const [laidOut, markup] = [rectsOf('.tag'), document.body.innerHTML];
      const bounds = { x: -100, y: -100, width: 800, height: 600 };
      const world = new World({ gravity: { x: 0, y: 1000 }, spin: true, bounds });
      const { bodyOf, stop } = attach(world, '.tag');
      const [atStart, bodies] = [rectsOf('.tag'), all('.tag').map(bodyOf)];
      const astray = [0, 0.4, 0.6].map((seconds) => {
        bodies.forEach((body, index) => (body.angularVelocity = index - 2.5));
        run(world, seconds);
        return mostAstray(all('.tag'), bodyOf);
      });
      const fell = bodies.every(({ y, element }) => y > 350 && element.matches('.tag'));
      const isUntouched = document.body.innerHTML === markup;
      stop();
      const left = [watchers(), document.getAnimations().length, bodies.filter(({ alive }) => alive).length];
      const kinds = bodies.map(({ kind }) => kind).join();
      return { laidOut, atStart, atEnd: rectsOf('.tag'), astray, fell, isUntouched, left, kinds };
    });
    assert.deepEqual(seen.atStart, seen.laidOut);
    assert.deepEqual(seen.atEnd, seen.laidOut);
    assert.ok(Math.max(...seen.astray) < 0.6, seen.astray.join());
    assert.deepEqual([seen.fell, seen.isUntouched, seen.left], [true, true, [0, 0, 0]]);
    assert.equal(seen.kinds, 'rigid,ball,rigid,rigid,rigid');
  });
}

test('an element that comes, goes, grows or is shifted by the layout is followed, and its body stays', async () => {
  const page = await open('<div id="list"><a class="tag" id="a"></a><a class="tag" id="b"></a></div>');
  const seen = await page.evaluate(() => {
    const world = new World();
    const { bodyOf } = attach(world, '.tag');
    const body = Object.assign(bodyOf(byId('b')), { x: 300, y: 200, angle: 1 });
    const after = (change) => {
      change();
      run(world, 1 / 60);
      const isFollowed = mostAstray(all('.tag:not([style*=none])'), bodyOf) < 0.6;
      return [[...world.rigidBodies].length, isFollowed, bodyOf(byId('b')) === body, body.x, body.y].join();
    };
    return [
      after(() => byId('a').remove()),
      after(() => (byId('b').style.width = '140px')),
      after(() => byId('list').insertAdjacentHTML('afterbegin', '<a class="tag" id="c"></a>')),
      after(() => (byId('list').style.paddingTop = '50px')),
      after(() => (byId('c').style.display = 'none')),
    ];
  });
  assert.deepEqual(
    seen,
    [1, 1, 2, 2, 1].map((count) => `${count},true,true,300,200`),
  );
});

test('what cannot be attached is refused by name, and nothing is left', async () => {
  const page = await open('<a class="tag"></a><iframe srcdoc="<p>inside"></iframe>');
  await page.waitFor(() => frames[0].document.querySelector('p'));
  const [errors, count] = await page.evaluate(() => {
    const world = new World();
    const errors = errorsOf([
      () => attach(world, '.tag', { fit: 'round' }),
      () => attach({}, '.tag'),
      () => attach(world, '.tag', { friction: -1 }),
      () => attach(world, [...all('.tag'), frames[0].document.querySelector('p')]),
      () => {
        const { stop } = attach(world, '.tag');
        try {
          world.snapshot();
        } finally {
          stop();
        }
      },
    ]);
    return [errors, [...world.rigidBodies].length];
  });
  [/options\.fit/, /world must be/, /options\.friction/, /document/, /attach/].forEach((message, index) =>
    assert.match(errors[index], message),
  );
  assert.equal(count, 0);
});

test('rollingFriction reaches balls and rigid bodies alike', async () => {
  const page = await open('<a class="tag"></a><a class="tag round"></a>');
  const seen = await page.evaluate(() => {
    const { bodyOf } = attach(new World({ spin: true }), '.tag', { rollingFriction: 0.3 });
    return all('.tag').map((tag) => `${bodyOf(tag).kind} ${bodyOf(tag).rollingFriction}`);
  });
  assert.deepEqual(seen, ['rigid 0.3', 'ball 0.3']);
});

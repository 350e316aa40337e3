import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openWithPackage } from './page/open.js';
import { useBrowser } from './support/index.js';

/* global World, track, shapeOf, boundsOf, byId, run */

const browser = useBrowser();

const STYLE = `<style>* { overflow-anchor: none } body { width: 4000px; height: 5000px }
  .card { width: 300px; height: 60px; margin-bottom: 90px } #panel { margin-left: 400px; width: 900px }</style>`;
const card = (text, id = '') => `<div class="card" ${id && `id="${id}"`}>${text}</div>`;
const layout = (cards, style = '') => `${STYLE}<div id="spacer" style="height: 900px"></div>
  <div id="panel" style="${style}"><div id="list" style="padding: 150px 1500px 1500px 200px">${cards}</div></div>`;

const ONE = layout(card('it'));
const THREE = layout(card('above') + card('it') + card('below'));
const SCROLLED = layout(card('it') + card('below'), 'height: 500px; overflow: auto');
const LONG = layout(card('above') + card('it') + card('below'), 'height: 300px; overflow: auto');

const shift = (dy) => `spacer.style.height = '${900 + dy}px';`;
const RENDER = 'list.innerHTML = list.innerHTML;';

/** A page, a script for each frame, and one that runs before the heap is made. `it` is the card with the heap. */
const JUMPS = {
  'a long scroll': [THREE, ['scrollBy(0, 1500)']],
  'a long scroll back': [THREE, ['scrollBy(0, -1500)'], 'scrollTo(0, 1500)'],
  'a scroll sideways and down': [THREE, ['scrollBy(700, 450)']],
  'scrolls in a row': [THREE, [300, 300, -500, 40, 900, -1000].map((dy) => `scrollBy(${dy / 2}, ${dy})`)],
  'a shift as it grows': [ONE, [`${shift(-600)} it.style.height = '300px'`]],
  'a shift as it shrinks': [ONE, [`${shift(600)} it.style.height = '2px'`]],
  'a shift as it is scaled': [ONE, [`${shift(-300)} it.style.scale = '1.2 4'`]],
  'a shift as it is mirrored': [ONE, [`${shift(300)} it.style.scale = '1 -1'`]],
  'a shift as it tilts': [ONE, [`${shift(-700)} it.style.rotate = '1deg'`]],
  'a shift as it gets a clip-path': [ONE, [`${shift(300)} it.style.clipPath = 'inset(50px 0 0)'`]],
  'a shift as it loses a clip-path': [
    ONE,
    [`${shift(-300)} it.style.clipPath = ''`],
    "it.style.clipPath = 'inset(50px 0 0)'",
  ],
  'a container that scrolls': [SCROLLED, ['panel.scrollTo(120, 100)']],
  'a scroll that cuts its top': [SCROLLED, ['panel.scrollTop = 200']],
  'a scroll that uncovers its top': [SCROLLED, ['panel.scrollTop = 0'], 'panel.scrollTop = 200'],
  'scrolls under the edge and back': [SCROLLED, [160, 205, 155, 200, 20].map((y) => `panel.scrollTop = ${y}`)],
  'a scroll that cuts its bottom': [LONG, ['panel.scrollTop = 35'], 'panel.scrollTop = 140'],
  'a scroll that uncovers the card above': [LONG, ['panel.scrollTop = 100'], 'panel.scrollTop = 205'],
  'a replacement in place': [THREE, ['it.replaceWith(it.cloneNode(true))']],
  'a replacement as it moves up': [THREE, [`${shift(-500)} it.replaceWith(it.cloneNode(true))`]],
  'a replacement as it moves down': [THREE, [`${shift(500)} it.replaceWith(it.cloneNode(true))`]],
  'a replacement of another size and class': [
    ONE,
    [`${shift(-300)} it.outerHTML = '<div class="card big" style="height: 200px">it</div>'`],
  ],
  'a replacement with other text': [THREE, [`${shift(300)} it.outerHTML = '${card('it, edited')}'`]],
  'a twin that is shown in its place': [ONE, [`${shift(-300)} it.before(it.cloneNode(true)); it.hidden = true`]],
  'a list that is rendered in every frame': [THREE, [300, -400, 700, 0].map((dy) => shift(dy) + RENDER)],
  'a list that is rendered without its first card': [THREE, [`list.firstChild.remove(); ${RENDER}`]],
  'a card that is removed above it': [THREE, ['list.firstChild.remove()']],
  'a card that is put in above it': [THREE, [`it.insertAdjacentHTML('beforebegin', '${card('new')}')`]],
  'a card above it that grows': [THREE, ["list.firstChild.style.height = '400px'"]],
  'a scroll that brings in a card above it': [LONG, ['panel.scrollTop = 50'], 'panel.scrollTop = 290'],
};

function jump(html, frames, setUp, sleep) {
  document.body.innerHTML = html;
  scrollTo(0, 0);
  const find = () => [...document.querySelectorAll('.card')].find((card) => card.textContent.startsWith('it'));
  const play = (script) => new Function('it', script)(find());
  play(setUp);
  const world = new World({ gravity: { x: 0, y: 1000 }, friction: 0.6, restitution: 0.1, sleep });
  const tracker = track(world, '.card');
  const { left, right, top } = boundsOf(shapeOf(find()));
  for (let row = 0; row < 3; row++) {
    for (let x = left + 90 + 4 * row; x < right - 90 - 4 * row; x += 8.2)
      world.add({ x, y: top - 5 - 8 * row, radius: 4 });
  }
  const heap = () => {
    const { left, right, top } = boundsOf(shapeOf(find()));
    return [...world.balls].filter(({ x, y }) => x > left && x < right && y > top - 40 && y < top + 2).length;
  };
  run(world, 4);
  const result = { before: heap(), slept: world.resting, fastest: 0 };
  for (const script of frames) {
    play(script);
    result.fastest = Math.max(result.fastest, run(world, 1 / 60));
  }
  result.atOnce = heap();
  result.fastest = Math.max(result.fastest, run(world, 0.3));
  result.after = heap();
  tracker.stop();
  return result;
}

for (const [name, [html, frames, setUp = '']] of Object.entries(JUMPS)) {
  test(`a heap stays through ${name}`, async () => {
    const page = await openWithPackage(browser, { html: '' });
    for (const sleep of [true, false]) {
      const result = await page.evaluate(jump, html, frames, setUp, sleep);
      const { before, atOnce, after, fastest, slept } = result;
      const kept = before >= 30 && atOnce === before && after === before;
      assert.ok(kept && fastest < 100 && slept === sleep, JSON.stringify(result));
    }
  });
}

test('a replacement gets an obstacle of its own, and what is no replacement gets no balls', async () => {
  const page = await openWithPackage(browser, { html: '' });
  const html = layout(`${card('it', 'it')}<div class="card" style="margin-left: 400px">below</div>`);
  const changes = [
    `${shift(300)} it.outerHTML = '${card('other', 'it')}'`,
    `it.remove(); list.insertAdjacentHTML('beforeend', '${card('moved', 'it')}')`,
    `list.style.paddingTop = '300px'; it.remove(); list.insertAdjacentHTML('beforeend', '${card('row')}')`,
    `${shift(300)} it.outerHTML = '<p class="card">it</p>'`,
  ];
  const results = await page.evaluate(
    (html, changes) =>
      changes.map((script) => {
        document.body.innerHTML = html;
        const world = new World({ gravity: { x: 0, y: 1000 }, restitution: 0 });
        const tracker = track(world, '.card');
        const [old] = world.obstacles;
        const ball = world.add({ x: old.shape.x + 50, y: old.shape.y - 5, radius: 5 });
        run(world, 1);
        const { y } = ball;
        new Function('it', script)(byId('it'));
        run(world, 1 / 60);
        const connected = [...world.obstacles].map(({ element }) => element.isConnected);
        const stale = old.alive || !connected.every(Boolean);
        tracker.stop();
        return { moved: Math.abs(ball.y - y) > 5, stale };
      }),
    html,
    changes,
  );
  assert.deepEqual(
    results.map(({ moved }) => moved),
    [true, true, false, false],
  );
  assert.ok(results.every(({ stale }) => !stale));
});

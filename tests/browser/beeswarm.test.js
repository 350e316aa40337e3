import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deepestOverlap } from '../node/support/layout.js';
import { useBrowser } from './support/index.js';

const browser = useBrowser();

/** Checks the chart as it is drawn. */
async function assertDrawn(page, count) {
  await page.waitFor((count) => document.querySelector('output').value.startsWith(`${count} runners`), count);
  const { dots, label, width, height, status } = await page.evaluate(() => {
    const box = ({ x, y, width, height }) => ({ x, y, width, height });
    return {
      ...box(document.querySelector('svg').getBoundingClientRect()),
      label: box(document.querySelector('#median').getBBox()),
      status: document.querySelector('output').value,
      dots: [...document.querySelectorAll('circle')].map((dot) => {
        const [x, y, radius] = ['cx', 'cy', 'r'].map((name) => Number(dot.getAttribute(name)));
        return { x, y, radius };
      }),
    };
  });
  assert.match(status, /no dot overlaps/);
  assert.equal(dots.length, count);
  assert.equal(deepestOverlap(dots), 0);
  dots.forEach(({ x, y, radius }, rank) => {
    assert.ok(rank === 0 || x > dots[rank - 1].x, 'the runners stay in finishing order');
    assert.ok(x >= radius && x <= width - radius && y >= radius && y <= height - radius, 'inside the chart');
    const outside = Math.max(label.x - x, x - label.x - label.width, label.y - y, y - label.y - label.height);
    assert.ok(outside > 0, 'clear of the label');
  });
}

for (const width of [1000, 360]) {
  test(`the beeswarm has no overlap at any number of runners, ${width} px wide`, async () => {
    const page = await browser.open({ url: '/web/examples/beeswarm.html', width, height: 760 });
    await assertDrawn(page, 1200);
    for (const count of [50, 5000]) {
      await page.evaluate((count) => {
        document.forms[0].count.value = count;
        document.forms[0].dispatchEvent(new Event('input'));
      }, count);
      await assertDrawn(page, count);
    }
    assert.deepEqual(await page.errors(), []);
  });
}

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { can, useBrowser } from './support/index.js';

const browser = useBrowser();
const SCRIPT = '<script src="/dist/circlide.min.js"></script>';
const DROP = '<circlide-drop id="host" style="height: 300px" restitution="0"><button>Go</button></circlide-drop>';

/* global host, kept */

test('<circlide-drop> works from a script tag before it, and cleans up when removed', async () => {
  const page = await browser.open({ html: SCRIPT + DROP });
  await page.waitFor(() => host.firstChild.getBoundingClientRect().bottom > 299);
  const seen = await page.evaluate(async () => {
    const [element, { player, outerHTML }] = [host, host];
    element.remove();
    const left = [player.playing, element.player ?? null, element.firstChild.getAnimations().length];
    document.body.append(element);
    await null;
    return [outerHTML, left, element.player.playing];
  });
  assert.deepEqual(seen, [DROP, [false, null, 0], true]);
  assert.deepEqual(await page.errors(), []);
});

test('<circlide-rain> covers its parent, and lands on its obstacles', async () => {
  const page = await browser.open({
    html: `<div style="margin: 40px; width: 300px; height: 300px; border: 5px solid">
      <div class="card" style="margin-top: 150px; height: 20px"></div>
      <circlide-rain id="host" count="200" obstacles=".card" restitution="0"></circlide-rain>
    </div><script type="module">import 'circlide/elements';</script>`,
  });
  // Packed 75 to 91% full, the heap is 37 to 45 px deep. Its peak is chance: balls can stand in a column along a wall.
  await page.waitFor(() => {
    if (!host.world) return false;
    const heights = Array.from(host.world.balls.y, (y) => 150 - y);
    const meanHeight = heights.reduce((sum, height) => sum + height) / heights.length;
    return Math.abs(Math.min(...heights) - 4) < 0.5 && meanHeight > 37 / 2 && meanHeight < 45 / 2;
  });
  const box = await page.evaluate(() => host.shadowRoot.firstChild.getBoundingClientRect());
  assert.deepEqual([box.x, box.y, box.width, box.height], [45, 45, 300, 300]);
  assert.equal(await page.evaluate(() => ((host.count = 7), host.world.balls.count)), 7);
  assert.deepEqual(await page.errors(), []);
});

test('a bad attribute is reported by name, as text, and the rest still works', async () => {
  const page = await browser.open({
    html: `<script>kept = []; console.error = (error) => kept.push(String(error))</script>${SCRIPT}
      <circlide-rain id="host" count="<img src=x>" gravity="1 2 3" obstacles="::" color="red" drag="maybe"></circlide-rain>`,
  });
  await page.waitFor(() => host.player);
  const [errors, count, images] = await page.evaluate(() => [kept, host.world.balls.count, document.images.length]);
  const names = errors.map((error) => /attribute (\w+) of <circlide-rain>/.exec(error)[1]);
  assert.deepEqual([names.sort(), count, images], [['count', 'drag', 'gravity', 'obstacles'], 1000, 0]);
});

test('a property that is set before the element is defined is taken up', async () => {
  const page = await browser.open({
    html: `<div style="height: 200px"><circlide-rain id="host"></circlide-rain></div><script>host.count = 7</script>${SCRIPT}`,
  });
  await page.waitFor(() => host.player);
  assert.deepEqual(
    await page.evaluate(() => [host.world.balls.count, ((host.count = 9), host.world.balls.count)]),
    [7, 9],
  );
});

for (const [name, wrap] of Object.entries({
  'is not positioned': (rain) => rain,
  'is a flex box': (rain) => `<style>#parent { display: flex; gap: 20px }</style>${rain}`,
  'is the nearest that has a box': (rain) => `<div style="display: contents">${rain}</div>`,
})) {
  test(`<circlide-rain> scrolls with a parent that ${name}`, async () => {
    const page = await browser.open({
      html: `${SCRIPT}<div id="scroller" style="height: 300px; overflow: auto"><div style="height: 100px"></div>
        <div id="parent" style="width: 300px; height: 500px">${wrap('<circlide-rain id="host" count="20"></circlide-rain>')}</div></div>`,
    });
    await page.waitFor(() => host.player);
    // At once, as the compositor would show it.
    const { x, y, width, height } = await page.evaluate(() => {
      document.querySelector('#scroller').scrollTop = 150;
      return host.shadowRoot.firstChild.getBoundingClientRect();
    });
    assert.deepEqual([x, y, width, height], [0, -50, 300, 500]);
  });
}

test('under reduced motion no rain hangs over the text, until it is played', { skip: !can.media }, async () => {
  const page = await browser.open({
    html: `${SCRIPT}<div style="height: 300px"><circlide-rain id="host" color="red"></circlide-rain></div>`,
    media: { reducedMotion: 'reduce' },
  });
  const isBlank = async () => (await page.frames(5), (await page.screenshot()).data.every((byte) => byte === 255));
  await page.waitFor(() => host.player);
  assert.equal(await isBlank(), true);
  await page.evaluate(() => host.player.play());
  assert.equal(await isBlank(), false);
});

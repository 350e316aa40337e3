import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readFont } from './page/fonts.js';
import { assertClose, openWithPackage } from './page/open.js';
import { can, useBrowser } from './support/index.js';

/* global World, track, shapeOf, boundsOf, probe, byId, errorsOf, nextFrames, run, trackedIds, countWatchers */

const browser = useBrowser();
const open = (html) => openWithPackage(browser, { html });
const CARD = '<style>.card { width: 200px; height: 80px; margin: 20px }</style>';
const cards = (count) => `${CARD}${'<div class="card">Card</div>'.repeat(count)}`;

/** Each is a script that changes what `#it` looks like, or where. */
const CHANGES = {
  'a scroll': 'scrollTo(0, 70)',
  'a scroll inside a container': 'panel.scrollTop = 25',
  'a scroll that cuts it': 'panel.scrollTop = 75',
  'a scroll that hides it': 'panel.scrollTop = 400',
  'a container that closes on it': "panel.style.height = '85px'",
  'a layout shift from an edited rule': "document.styleSheets[0].insertRule('#panel { margin-top: 90px }')",
  'a new size': "it.style.width = '310px'",
  'new corners': "it.style.borderRadius = '40px'",
  'a class on an ancestor': "document.body.className = 'round'",
  'a new style sheet':
    "document.head.insertAdjacentHTML('beforeend', '<style>#it { clip-path: circle(30px) }</style>')",
  'an adopted style sheet':
    "document.adoptedStyleSheets = [new CSSStyleSheet()]; document.adoptedStyleSheets[0].replaceSync('#it { clip-path: circle(30px) }')",
  'half a turn': "it.style.rotate = '180deg'",
  'a mirrored ancestor': "panel.style.scale = '-1 1'",
  'new text': "it.firstChild.data = 'Other'",
  'moved text': "it.style.textAlign = 'right'",
  'another font': "it.style.fontStyle = 'italic'",
  'another fit': "it.dataset.circlideFit = 'text'",
  hiding: "it.style.visibility = 'hidden'",
  'a faded ancestor': "panel.style.opacity = '0'",
  'a new parent': 'document.body.prepend(it)',
  removal: 'it.remove()',
  'a moved canvas': "canvas.style.left = '33px'",
  'a scaled canvas': "canvas.style.scale = '2'",
};

for (const fit of ['box', 'glyphs']) {
  test(`the next step sees every kind of change, among many elements (${fit})`, async () => {
    const page = await open('');
    const html = `<style>.round #it { border-radius: 50% }</style><canvas id="canvas" style="position: fixed; left: 0"></canvas>
      <div id="panel" style="height: 200px; width: 400px; overflow: auto; padding-top: 30px">
      <div id="it" class="card" style="border-radius: 40px 0 0; font: bold 50px 'DejaVu Sans'">Up</div>
      <div style="height: 900px"></div></div>${cards(60)}`;
    for (const [name, script] of Object.entries(CHANGES)) {
      const wrong = await page.evaluate(
        (html, script, fit) => {
          document.head.innerHTML = '<style></style>';
          document.body.className = '';
          document.adoptedStyleSheets = [];
          document.body.innerHTML = html;
          scrollTo(0, 0);
          const [element, options, world] = [byId('it'), { relativeTo: byId('canvas'), fit }, new World()];
          const tracker = track(world, '.card', options);
          const disagreements = () => {
            const actual = probe([...world.obstacles].find((obstacle) => obstacle.element === element)?.shape ?? []);
            const expected = probe(shapeOf(element, options));
            let count = 0;
            for (let point = 0; point < 3000; point++) {
              const [x, y] = [(point * 37.3) % 400, point / 10 - 50];
              if (actual.has(x, y) !== expected.has(x, y) && !expected.isNear(x, y, 0.2)) count++;
            }
            return count;
          };
          run(world, 0.1);
          new Function(script)();
          run(world, 1 / 60);
          const afterChange = disagreements();
          byId('panel').scrollTop = 0;
          byId('panel').style.opacity = element.style.visibility = '';
          run(world, 1 / 60);
          const afterUndoing = disagreements();
          tracker.stop();
          return [afterChange, afterUndoing];
        },
        html,
        script,
        fit,
      );
      assert.deepEqual(wrong, [0, 0], name);
    }
  });
}

test('a change that gives no sign is found in turn, or at once by update()', async () => {
  const page = await open(cards(100));
  const rounded = await page.evaluate(() => {
    const world = new World();
    const tracker = track(world, '.card');
    const count = () => [...world.obstacles].filter(({ shape }) => !probe(shape).has(shape.x + 1, shape.y + 1)).length;
    const { style } = document.styleSheets[1].cssRules[0];
    style.borderRadius = '20px';
    run(world, 0.5);
    const inTurn = count();
    style.borderRadius = '0';
    tracker.update();
    return [inTurn, count()];
  });
  assert.deepEqual(rounded, [100, 0]);
});

test('hover and focus inside a shadow root are seen at the next step', async () => {
  const page = await open(`<div id="host"></div>${cards(200)}`);
  await page.evaluate(() => {
    const root = byId('host').attachShadow({ mode: 'open' });
    root.innerHTML = `<style>p { width: 80px; height: 80px; margin: 0 } p:hover, p:focus { border-radius: 50% }</style>
      <p tabindex="0"></p><p tabindex="0"></p>`;
    const world = new World();
    track(world, [...root.querySelectorAll('p'), ...document.querySelectorAll('.card')]);
    run(world, 0.1);
    window.cornersNow = () => (run(world, 1 / 60), [2, 82].map((y) => !!world.pick(2, y)));
  });
  await page.mouse.move(40, 40);
  await page.waitFor(() => byId('host').matches(':hover'));
  assert.deepEqual(await page.evaluate('cornersNow()'), [false, true]);
  // Nothing matches :focus in a window that has none, as WebKit's does not here.
  const hasFocus = await page.evaluate(() => (byId('host').shadowRoot.lastChild.focus(), document.hasFocus()));
  assert.deepEqual(await page.evaluate('cornersNow()'), [false, !hasFocus]);
});

test('an element of an iframe is refused', async () => {
  const page = await open('<canvas></canvas><iframe srcdoc="<p>inside"></iframe>');
  await page.waitFor(() => frames[0].document.querySelector('p'));
  const errors = await page.evaluate(() => {
    const [canvas, inner] = [document.querySelector('canvas'), frames[0].document.querySelector('p')];
    return errorsOf([
      () => track(new World(), inner, { relativeTo: canvas }),
      () => track(new World(), [canvas, inner]),
    ]);
  });
  for (const error of errors) assert.match(error, /document/);
});

test('an SVG shape is an obstacle only while its paint shows', async () => {
  const page = await open('<svg><circle id="it" cx="50" cy="50" r="40" /></svg>');
  const seen = await page.evaluate(() => {
    const world = new World();
    track(world, '#it');
    return ['transparent', 'red'].map((fill) => {
      byId('it').style.fill = fill;
      world.step(1 / 60);
      return trackedIds(world);
    });
  });
  assert.deepEqual(seen, [[], ['it']]);
});

test('a selector passes over the canvas that it is relative to', async () => {
  const page = await open('<canvas id="canvas"></canvas><canvas id="other"></canvas>');
  const ids = await page.evaluate(() => {
    const world = new World();
    track(world, 'body > *', { relativeTo: byId('canvas') });
    return trackedIds(world);
  });
  assert.deepEqual(ids, ['other']);
});

test('CSS animations and transitions are followed frame by frame', async () => {
  const page = await open(`${cards(50)}<style>@keyframes slide { to { translate: 300px 40px; scale: 1.5 } }
    #cut { transition: clip-path 60s linear; clip-path: inset(0) }</style>
    <div id="slide" class="card" style="animation: slide 2s infinite alternate"></div><div id="cut" class="card"></div>`);
  const pairs = await page.evaluate(async () => {
    const world = new World();
    track(world, '.card');
    byId('cut').style.clipPath = 'inset(0 0 0 4000px)';
    const pairs = [];
    for (let frame = 0; frame < 12; frame++) {
      await nextFrames();
      for (const animation of document.getAnimations()) {
        animation.pause();
        animation.currentTime = 100 * (frame + 1);
      }
      world.step(1 / 60);
      for (const { shape, element } of world.obstacles) {
        if (element.id) pairs.push([boundsOf(shape), boundsOf(shapeOf(element))]);
      }
    }
    return pairs;
  });
  assert.equal(pairs.length, 24);
  for (const [actual, expected] of pairs) assertClose(actual, expected, 0.1);
  for (const index of [0, 1]) assert.ok(pairs[22 + index][0].left > pairs[index][0].left + 50);
});

test('elements come and go with a selector, a live list, an array and a shadow root', async () => {
  const page = await open(
    `${CARD}<p id="a" class="card"></p><p id="b">b</p><input id="box" type="checkbox"><div id="host"></div>`,
  );
  const seen = await page.evaluate(() => {
    const shadow = byId('host').attachShadow({ mode: 'open' });
    shadow.innerHTML = '<canvas></canvas>';
    const array = [byId('a')];
    const worlds = [
      ['.card, :checked', { relativeTo: shadow.firstChild }],
      [document.getElementsByClassName('card')],
      [array],
      [new Set(array).values()],
    ].map((args) => {
      const world = new World();
      track(world, ...args);
      return world;
    });
    const look = () => worlds.map((world) => (world.step(1 / 60), trackedIds(world).join()));
    const seen = [worlds.map((world) => trackedIds(world).join())];
    byId('b').className = 'card';
    array.push(byId('b'), null);
    seen.push(look());
    byId('box').checked = true;
    seen.push(look());
    shadow.append(Object.assign(document.createElement('p'), { id: 'c', className: 'card', textContent: 'c' }));
    byId('a').remove();
    seen.push(look());
    return seen;
  });
  assert.deepEqual(seen, [
    ['a', 'a', 'a', 'a'],
    ['a,b', 'a,b', 'a,b', 'a'],
    ['a,b,box', 'a,b', 'a,b', 'a'],
    ['b,box,c', 'b', 'b', ''],
  ]);
});

test('obstacles take the body options, and listeners get the element', async () => {
  const page = await open(`${CARD}<div id="it" class="card" style="margin-top: 100px"></div>`);
  const hits = await page.evaluate(() => {
    const world = new World({ gravity: { x: 0, y: 1000 } });
    track(world, byId('it'), { layer: 'page', data: 7, sensor: true });
    world.add({ x: 100, y: 50, radius: 5 });
    const hits = [];
    for (const type of ['enter', 'exit']) {
      world.on(type, 'page', 'default', ({ element, data }) => hits.push([type, element.id, data]));
    }
    run(world, 1);
    return hits;
  });
  assert.deepEqual(hits, [
    ['enter', 'it', 7],
    ['exit', 'it', 7],
  ]);
});

for (const arrival of ['from a style sheet', 'already loaded']) {
  test(`a ball sits in the cup of a U, whose web font arrives ${arrival}`, async () => {
    browser.route('/late.ttf', await readFont());
    const page = await open(`${cards(20)}<h1 id="it" style="position: absolute; top: 0; left: 300px; margin: 0;
      width: 300px; font: 200px/250px Late, 'DejaVu Sans Mono'">U</h1>`);
    const { before, after, expected, ball } = await page.evaluate(async (arrival) => {
      const world = new World({ gravity: { x: 0, y: 1000 }, restitution: 0 });
      track(world, '.card, h1', { fit: 'glyphs' });
      const bounds = () => boundsOf([...world.obstacles].find(({ element }) => element.id === 'it').shape);
      const before = bounds();
      if (arrival === 'already loaded') document.fonts.add(await new FontFace('Late', 'url(/late.ttf)').load());
      else {
        document.styleSheets[0].insertRule('@font-face { font-family: Late; src: url(/late.ttf) }');
        await document.fonts.load('200px Late');
        await document.fonts.ready;
        await nextFrames(2);
      }
      world.step(1 / 60);
      const after = bounds();
      const ball = world.add({ x: (after.left + after.right) / 2, y: 0, radius: 6 });
      run(world, 2);
      // The same font under its installed name is the reference.
      byId('it').style.fontFamily = "'DejaVu Sans'";
      return { before, after, expected: boundsOf(shapeOf(byId('it'), { fit: 'glyphs' })), ball: { y: ball.y } };
    }, arrival);
    assert.ok(after.right - before.right > 10);
    assertClose(after, expected, 1);
    assert.ok(ball.y > after.bottom - 40 && ball.y < after.bottom - 10, `the ball is at ${ball.y}`);
  });
}

test('unchanged elements are read once a step, and their styles hardly at all', async () => {
  const page = await open(`${cards(200)}<p id="clock"></p>`);
  const perStep = await page.evaluate(() => {
    const world = new World();
    track(world, '.card');
    const counts = { getBoundingClientRect: 0, getComputedStyle: 0 };
    for (const [owner, name] of [
      [Element.prototype, 'getBoundingClientRect'],
      [window, 'getComputedStyle'],
    ]) {
      const original = owner[name];
      owner[name] = function (...args) {
        counts[name] += 1 / 50;
        return original.apply(this, args);
      };
    }
    for (let step = 0; step < 50; step++) {
      byId('clock').textContent = step;
      scrollTo(0, step);
      world.step(1 / 60);
    }
    return counts;
  });
  assert.ok(perStep.getBoundingClientRect < 205 && perStep.getComputedStyle < 15, JSON.stringify(perStep));
});

test('a step forces one layout at most', { skip: !can.devtools }, async () => {
  const page = await open(`<p id="spacer"></p><h1 class="card" data-circlide-fit="glyphs">Up</h1>${cards(200)}`);
  await page.devtools('Performance.enable');
  const layouts = async () =>
    (await page.devtools('Performance.getMetrics')).metrics.find(({ name }) => name === 'LayoutCount').value;
  await page.evaluate(() => void track((window.world = new World()), '.card'));
  const before = await layouts();
  await page.evaluate(() => {
    for (let step = 1; step <= 20; step++) {
      byId('spacer').style.height = `${step}px`;
      document.querySelector('h1').textContent = step;
      window.world.step(1 / 60);
    }
  });
  assert.equal((await layouts()) - before, 20);
});

test('stop leaves nothing behind, and is safe twice, in a listener and after dispose', async () => {
  const page = await open(cards(3));
  const result = await page.evaluate(() => {
    const watchers = countWatchers();
    const world = new World();
    const own = world.addObstacle({ x: -50, y: 0, radius: 1 });
    const tracker = track(world, '.card');
    const whileTracking = watchers();
    [...world.obstacles].find(({ element }) => element).remove();
    document.body.style.margin = '9px';
    document.querySelector('.card').style.width = '90px';
    world.add({ x: 100, y: 160, radius: 5 });
    world.on('enter', tracker.stop);
    run(world, 0.2);
    const left = [...world.obstacles].map((obstacle) => obstacle === own);
    tracker.stop();
    tracker.update();
    const second = track(world, '.card');
    world.dispose();
    second.update();
    second.stop();
    return { watched: whileTracking > 0, left, watchers: watchers() };
  });
  assert.deepEqual(result, { watched: true, left: [true], watchers: 0 });
});

test('a bad attribute that arrives later is reported once, and the world steps on', async () => {
  const page = await open(cards(2));
  const count = await page.evaluate(() => {
    const world = new World();
    track(world, '.card');
    document.querySelector('.card').dataset.circlideFit = 'all';
    window.reported = [];
    console.error = (error) => window.reported.push(error.message);
    run(world, 0.2);
    return [...world.obstacles].length;
  });
  assert.equal(count, 2);
  assert.match(await page.evaluate(() => window.reported.join('\n')), /^data-circlide-fit on <div> must be .*"all"$/);
});

test('bad input is refused by name, and nothing is left tracked', async () => {
  const page = await open(`${cards(1)}<p data-circlide-fit="all">a</p>`);
  const { messages, left } = await page.evaluate(() => {
    const watchers = countWatchers();
    const world = new World();
    const messages = errorsOf([
      () => track({}, '.card'),
      () => track(world, '.card >'),
      () => track(world, null),
      () => track(world, [document.body, 'p']),
      () => track(world, '.card', { fit: 1 }),
      () => track(world, '.card', { friction: 'high' }),
      () => track(world, '.card, p'),
    ]);
    world.step(1 / 60);
    return { messages, left: watchers() + [...world.obstacles].length };
  });
  [
    /^TypeError: world must be/,
    /^TypeError: targets must be a valid CSS selector, got the string ".card >"/,
    /^TypeError: targets must be a selector, an element or a list of elements, got null/,
    /^TypeError: targets\[1\] must be an element/,
    /^TypeError: options.fit must be/,
    /^TypeError: options.friction must be/,
    /^RangeError: data-circlide-fit on <p>/,
  ].forEach((pattern, index) => assert.match(messages[index], pattern));
  assert.equal(left, 0);
});

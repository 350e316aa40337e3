import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, openWithPackage } from './page/open.js';
import { useBrowser } from './support/index.js';

/* global shapeOf, collides, boundsOf, probe, byId, errorsOf */

const browser = useBrowser();
const open = (html) => openWithPackage(browser, { html });
const BOX = 'width: 100px; height: 50px;';

test('a hidden, empty or detached element has no shape, whatever the fit', async () => {
  const page = await open(`<style>p { ${BOX} }</style>
    <p style="display: none">a</p> <div hidden><p>a</p></div>
    <p style="visibility: hidden">a</p> <div style="visibility: hidden"><p>a</p></div>
    <p style="opacity: 0">a</p> <div style="opacity: 0"><p>a</p></div>
    <p style="scale: 0">a</p> <div style="transform: scaleY(0)"><p>a</p></div>
    <p style="height: 0"></p> <p style="clip-path: inset(50%)">a</p> <p style="clip-path: circle(0)">a</p>
    <p style="position: absolute; clip: rect(0, 0, 0, 0)">a</p>
    <div style="height: 0; overflow: hidden"><p>a</p></div>
    <details><p>a</p></details> <dialog><p>a</p></dialog> <div style="content-visibility: hidden"><p>a</p></div>
    <svg><rect width="9" height="9" fill="none" /><defs><rect width="9" height="9" /></defs><rect /></svg>
    <svg style="display: none"><rect width="9" height="9" /></svg>`);
  const { count, shown } = await page.evaluate(() => {
    const elements = [...document.querySelectorAll('p, rect'), document.createElement('p')];
    const hasShape = (element) => ['box', 'text', 'glyphs'].some((fit) => shapeOf(element, { fit }).length !== 0);
    return { count: elements.length, shown: elements.flatMap((element, index) => (hasShape(element) ? index : [])) };
  });
  assert.equal(count, 21);
  assert.deepEqual(shown, []);
});

test('relativeTo gives the content box of an element in its own pixels', async () => {
  for (const style of ['', 'rotate: 45deg', 'transform: scale(-2, 0.5) skewX(20deg)', 'zoom: 1.5', 'direction: rtl']) {
    const page = await open(`<div id="frame" style="margin: 150px; width: 300px; height: 200px; border: 7px solid;
      padding: 11px 13px; box-sizing: border-box; overflow: scroll; ${style}">
      <div id="it" style="${BOX} margin: 20px auto 0 30px"></div></div>`);
    const bounds = await page.evaluate(() => boundsOf(shapeOf(byId('it'), { relativeTo: byId('frame') })));
    assertClose(bounds, { left: 30, top: 20, right: 130, bottom: 70 }, 0.5, style);
    await page.close();
  }
});

test('a scroll container that hides the canvas too cuts nothing off', async () => {
  const page =
    await open(`<div style="height: 100px; overflow: auto"><canvas id="canvas" style="display: block"></canvas>
    <div id="it" style="${BOX}"></div></div>`);
  const [seen, fromCanvas] = await page.evaluate(() => [
    shapeOf(byId('it')),
    boundsOf(shapeOf(byId('it'), { relativeTo: byId('canvas') })),
  ]);
  assert.deepEqual(seen, []);
  assertClose(fromCanvas, { left: 0, top: 150, right: 100, bottom: 200 }, 0.01);
});

test("fit: 'text' gives each line of text, and the element's own attribute wins", async () => {
  const page = await open(`<h1 id="it" style="text-align: center; line-height: 2"><span id="a">One long line</span><br>
    <em id="b">two</em></h1>`);
  const result = await page.evaluate(() => {
    const heading = byId('it');
    const lines = shapeOf(heading, { fit: 'text' });
    const box = shapeOf(heading);
    heading.dataset.circlideFit = 'text';
    return {
      lines: lines.map(boundsOf),
      expected: ['a', 'b'].map((id) => boundsOf(byId(id).getBoundingClientRect())),
      boxWidth: box.width,
      attributeWins: JSON.stringify(shapeOf(heading, { fit: 'box' })) === JSON.stringify(lines),
    };
  });
  assert.equal(result.lines.length, 2);
  result.lines.forEach((line, index) => assertClose(line, result.expected[index], 0.5));
  assert.ok(result.boxWidth > 700);
  assert.ok(result.attributeWins);
});

test('what is not followed gives the bounding rectangle', async () => {
  const page = await open(`<style>p { ${BOX} border-radius: 20px; margin: 40px }</style>
    <p style="transform: perspective(200px) rotateY(40deg)"></p>
    <div style="perspective: 200px"><p style="rotate: x 40deg"></p></div>
    <div style="transform: perspective(900px) rotateX(20deg)"><p></p></div>
    <p style="offset-path: path('M100 100L200 160'); offset-distance: 50%"></p>
    <div id="closed"><p></p></div>`);
  const pairs = await page.evaluate(() => {
    byId('closed').attachShadow({ mode: 'closed' }).innerHTML = '<div style="rotate: 20deg"><slot></slot></div>';
    return [...document.querySelectorAll('p')].map((element) => [shapeOf(element), element.getBoundingClientRect()]);
  });
  assert.equal(pairs.length, 5);
  for (const [shape, { x, y, width, height }] of pairs) assertClose(shape, { x, y, width, height }, 0.01);
});

test('a control gives its box, and upright text its lines, where letters cannot be found', async () => {
  const page = await open('<input id="field" value="text"><h1 id="upright" style="writing-mode: vertical-rl">Up</h1>');
  const [field, box, upright, lines] = await page.evaluate(() => [
    shapeOf(byId('field'), { fit: 'glyphs' }),
    shapeOf(byId('field')),
    shapeOf(byId('upright'), { fit: 'glyphs' }),
    shapeOf(byId('upright'), { fit: 'text' }),
  ]);
  assert.deepEqual(field, box);
  assert.deepEqual(upright, lines);
  assert.ok(box.width > 0 && lines.height > lines.width);
});

test('the core takes every kind of shape that comes back', async () => {
  const page = await open(`<h1 style="font: bold 90px 'DejaVu Sans'; margin: 0" data-circlide-fit="glyphs">UB8 fig</h1>
    <p style="${BOX} border-radius: 40px 5px / 20px; rotate: 20deg"></p>
    <p style="${BOX} border-radius: 50%; transform: skewX(20deg)"></p>
    <svg><path d="M20 20H200V120H20zM60 50H160V90H60z" fill-rule="evenodd" stroke="red" stroke-width="6" /></svg>`);
  const { inside, wrong } = await page.evaluate(() => {
    const result = { inside: 0, wrong: [] };
    const shape = [...document.querySelectorAll('h1, p, path')].map((element) => shapeOf(element));
    const { has, isNear } = probe(shape);
    for (let point = 0; point < 1500; point++) {
      const [x, y] = [(point * 37.3) % 400, (point * 0.271) % 400];
      if (has(x, y)) result.inside++;
      if (collides({ x, y, radius: 0.01 }, shape) !== has(x, y) && !isNear(x, y, 0.2)) result.wrong.push([x, y]);
    }
    return result;
  });
  assert.ok(inside > 150);
  assert.deepEqual(wrong, []);
});

test('measuring changes nothing on the page', async () => {
  const page =
    await open(`<h1 style="rotate: 45deg; border-radius: calc(5% + 1px)">Some <i>text</i></h1><input id="field">
    <svg><path d="M0 0h9v9" /></svg><div style="height: 2000px"></div>`);
  const [before, after, mutations] = await page.evaluate(() => {
    getSelection().selectAllChildren(document.querySelector('i'));
    scrollTo(0, 20);
    const state = () => [document.documentElement.outerHTML, String(getSelection()), scrollY, document.fonts.size];
    const observer = new MutationObserver(() => {});
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    const before = state();
    for (const element of document.querySelectorAll('*')) {
      for (const fit of ['box', 'text', 'glyphs']) shapeOf(element, { fit });
    }
    return [before, state(), observer.takeRecords().length];
  });
  assert.deepEqual(after, before);
  assert.equal(mutations, 0);
});

test('an element in a frame is measured in the viewport of that frame', async () => {
  const page = await open(
    `<iframe id="frame" style="margin: 50px" srcdoc="<body style='margin: 10px'><div style='${BOX}'></div>"></iframe>`,
  );
  await page.waitFor(() => !!byId('frame').contentDocument.querySelector('div'));
  const bounds = await page.evaluate(() => boundsOf(shapeOf(byId('frame').contentDocument.querySelector('div'))));
  assertClose(bounds, { left: 10, top: 10, right: 110, bottom: 60 }, 0.01);
});

test('bad input is refused by name', async () => {
  const page = await open('<p id="it">a</p><p id="odd" data-circlide-fit="letters">a</p><p id="gone" hidden></p>');
  const messages = await page.evaluate(() =>
    errorsOf([
      () => shapeOf(null),
      () => shapeOf('p'),
      () => shapeOf(byId('it'), 'text'),
      () => shapeOf(byId('it'), { fit: 'letters' }),
      () => shapeOf(byId('it'), { relativeTo: '#gone' }),
      () => shapeOf(byId('it'), { relativeTo: byId('gone') }),
      () => shapeOf(byId('odd')),
    ]),
  );
  [
    /^TypeError: element must be an element, got null/,
    /^TypeError: element must be an element, got the string "p"/,
    /^TypeError: options must be/,
    /^RangeError: options.fit must be one of 'box', 'text', 'glyphs', 'pixels', got the string "letters"/,
    /^TypeError: options.relativeTo must be an element/,
    /^RangeError: options.relativeTo has no box/,
    /^RangeError: data-circlide-fit on <p> must be one of/,
  ].forEach((pattern, index) => assert.match(messages[index], pattern));
});

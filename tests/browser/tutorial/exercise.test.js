import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { collides } from 'circlide';
import { figureOn, useSite } from './site.js';

const site = useSite();

async function openExercise(id = 'exercise', start = /3 of 8 right/) {
  const figure = await site.figure(id);
  await figure.waitForVerdict(start);
  const texts = (selector) =>
    figure.page.evaluate(
      (selector) => [...document.querySelectorAll(selector)].map((it) => it.value ?? it.textContent),
      `#${id} ${selector}`,
    );
  return {
    ...figure,
    texts,
    results: () => texts('.cases .result'),
    source: async () => (await texts('textarea'))[0],
    async submit(source) {
      await figure.page.evaluate(
        (id, source) => {
          const editor = Object.assign(document.querySelector(`#${id} textarea`), { value: source });
          editor.dispatchEvent(new Event('input'));
          document.querySelector(`#${id} [name=check]`).click();
        },
        id,
        source,
      );
      await figure.waitForVerdict(/^(?!Checking)/);
      return figure.shown('verdict', 'reason');
    },
  };
}

const listing = (name) => readFileSync(new URL(`../../../web/tutorial/listings/${name}.js`, import.meta.url), 'utf8');

test('mending one mistake is not enough, and typing the second mend passes every case', async () => {
  const exercise = await openExercise();
  const start = await exercise.page.evaluate(() => document.querySelector('#exercise textarea').value);
  const [half] = await exercise.submit(start.replace('a.radius * 2', 'a.radius + b.radius'));
  assert.equal(half, '5 of 8 right');
  await exercise.page.evaluate(() => {
    const editor = document.querySelector('#exercise textarea');
    editor.focus();
    editor.selectionStart = editor.selectionEnd = editor.value.indexOf('dx * dx') + 7;
  });
  await exercise.page.keyboard.type('+dy*dy');
  await exercise.waitForVerdict(/8 of 8 right/);
});

test('the answer that it offers is right, and the start can be had back', async () => {
  const exercise = await openExercise();
  await exercise.click('solve');
  await exercise.waitForVerdict(/8 of 8 right/);
  await exercise.click('reset');
  await exercise.waitForVerdict(/3 of 8 right/);
});

test('counting touching as a collision fails just that case', async () => {
  const exercise = await openExercise();
  await exercise.submit(
    'const collides = (a, b) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2 <= (a.radius + b.radius) ** 2 // end',
  );
  assert.deepEqual(await exercise.results(), Array(8).fill('Right').with(3, 'You said true'));
});

test('mistakes are explained as text, and reach neither the page nor the console', async () => {
  const exercise = await openExercise();
  assert.match((await exercise.submit('function collides( {')).join(), /^Cannot run,SyntaxError/);
  assert.deepEqual(await exercise.submit(''), ['Cannot run', 'There is no function named collides.']);
  for (const [body, result] of [
    ['', /^You returned undefined, not true or false$/],
    ['document.body.remove()', /^Your code threw ReferenceError/],
    ['return "<b>yes</b>"', /^You returned "<b>yes<\/b>"/],
    ['return 1 + collides()', /^Your code threw (RangeError|InternalError)/],
  ]) {
    assert.equal((await exercise.submit(`function collides() { ${body} }`))[0], '0 of 8 right');
    assert.match((await exercise.results())[0], result);
  }
  assert.deepEqual(await exercise.page.errors(), []);
});

test('an endless loop is stopped at its case, and the next try works', async () => {
  const exercise = await openExercise();
  const [verdict] = await exercise.submit('function collides(a) { while (a.x === 2); return false; }');
  assert.equal(verdict, 'Stopped');
  assert.deepEqual((await exercise.results()).slice(0, 3), ['Right', 'No answer', 'Not run']);
  assert.equal((await exercise.submit('for (;;);'))[0], 'Stopped');
  await exercise.click('solve');
  await exercise.waitForVerdict(/8 of 8 right/);
});

test('code that only fits the pictures is shown a pair that it gets wrong', async () => {
  const exercise = await openExercise();
  for (const source of [
    listing('no-root').replace('a.radius + b.radius', '3 + 2'),
    listing('no-root').replace('squared < reach * reach', 'Math.abs(dx) + Math.abs(dy) <= reach'),
    listing('no-root').replace('b.x - a.x', 'Math.abs(b.x) - Math.abs(a.x)'),
  ]) {
    assert.equal((await exercise.submit(source))[0], 'Not yet');
    const [a, b] = (await exercise.texts('.found code')).map((text) => new Function(`return ${text.slice(4)}`)());
    const theirs = await import(`data:text/javascript,${encodeURIComponent(source)}`);
    assert.notEqual(theirs.collides(a, b), collides(a, b));
  }
  for (const source of [
    listing('no-root'),
    'export default (a, b) => Math.hypot(a.x - b.x, a.y - b.y) < a.radius + b.radius',
    `${listing('no-root').replace('export ', '')}export { collides };`,
  ]) {
    assert.equal((await exercise.submit(source))[0], '8 of 8 right');
    assert.deepEqual(await exercise.texts('.found'), []);
  }
});

test('a syntax error is given its line and its cause', async () => {
  const exercise = await openExercise();
  for (const [from, to, reason] of [
    [/}\s*$/, '', /line 1: this { is never closed/],
    ['dx * dx', 'dx²', /line 4: JavaScript has no ²\. Write dx \* dx/],
    ['b.y - a.y', 'b.y − a.y', /line 3: JavaScript has no −/],
    ['dx * dx', '(dx * dx', /line 4: ; was not expected here\. The \( on line 4 is still open/],
    [/$/, '}', /line 8: this } closes nothing/],
    ['squared <', 'squared =<', /line 6: to compare, write <= and not =</],
    ['squared <', 'dx * dx + dy * dy =<', /line 6: to compare, write <= and not =</],
    ['squared <', 'Math.hypot(dx, dy) =>', /line 6: to compare, write >= and not =>/],
    ['return', 'if (squared => 9) return false; return', /line 6: to compare, write >= and not =>/],
    ['dx * dx', 'dx^(2)', /line 4: \^ is not a power/],
    ['dx * dx', 'dx^2', /line 4: \^ is not a power/],
    ['const dy', 'const dx', /line 3: .*'dx' has already been declared/],
    [/^/, "import { gap } from 'circlide';", /line 1: nothing can be imported/],
  ])
    assert.match((await exercise.submit(listing('no-root').replace(from, to)))[1], reason);
});

test("the reader's code outlasts the answer, a reset and a reload, and so does the theme", async () => {
  const exercise = await openExercise();
  await exercise.submit('// mine');
  await exercise.click('solve');
  await exercise.submit('// my second try');
  await exercise.click('reset');
  await exercise.page.click('#theme');
  const address = await exercise.page.evaluate('location.href');
  await exercise.page.goto(new URL('examples/beeswarm.html', address).href);
  await exercise.page.waitFor(() => document.documentElement.dataset.theme === 'dark');
  await exercise.page.goto(address);
  await exercise.page.waitFor(() => document.querySelector('#theme')?.getAttribute('aria-pressed') === 'true');
  await figureOn(exercise.page, 'exercise');
  for (const source of ['// my second try', '// mine', '// my second try']) {
    await exercise.click('back');
    assert.equal(await exercise.source(), source);
  }
});

for (const [id, name, start, ...mistakes] of [
  ['box-exercise', 'nearest-point', /3 of 6/, ['< c.radius', '<= c.radius'], ['box.height', '4']],
  ['push-exercise', 'push-apart', /1 of 6/, ['distance ? dx / distance : 1', 'dx / distance'], ['b.x +=', 'b.x -=']],
]) {
  test(`#${id} passes its listing, and no near miss`, async () => {
    const exercise = await openExercise(id, start);
    for (const mistake of mistakes)
      assert.match((await exercise.submit(listing(name).replace(...mistake)))[0], /[0-5] of 6|Not yet/);
    await exercise.click('solve');
    await exercise.waitForVerdict(/6 of 6 right/);
  });
}

test('a slip that runs is given a hint and its line', async () => {
  const exercise = await openExercise();
  for (const [from, to, result] of [
    ['a.radius', 'a.r', /There is no a\.r on line 5: a has x, y, radius/],
    ['dy * dy', 'dy * dz', /threw ReferenceError.* on line 4/],
    ['dx * dx', 'pow(dx, 2)', /line 4\. Write Math\.pow/],
    ['squared <', 'squared =>', /To compare, write >=/],
  ]) {
    await exercise.submit(listing('no-root').replace(from, to));
    assert.match((await exercise.results())[1], result);
  }
});

test('a push with a tiny margin passes', async () => {
  const exercise = await openExercise('push-exercise', /1 of 6/);
  const source = listing('push-apart').replace('a.radius + b.radius', 'a.radius + b.radius + 0.01');
  assert.notEqual(source, listing('push-apart'));
  assert.equal((await exercise.submit(source))[0], '6 of 6 right');
});

test('Undo takes back a reset, and what another tab writes is followed', async () => {
  const exercise = await openExercise();
  await exercise.submit('// mine');
  await exercise.click('reset');
  await exercise.page.evaluate(() => document.execCommand('undo'));
  assert.equal(await exercise.source(), '// mine');
  await exercise.page.evaluate(() => {
    // A frame stores as another tab does.
    const { localStorage } = document.body.appendChild(document.createElement('iframe')).contentWindow;
    localStorage.setItem('circlide-exercise', JSON.stringify(['// from there', '// older']));
  });
  await exercise.page.waitFor(() => document.querySelector('#exercise textarea').value === '// from there');
  await exercise.click('back');
  assert.equal(await exercise.source(), '// older');
});

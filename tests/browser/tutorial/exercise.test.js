import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useSite } from './site.js';

const site = useSite();

async function openExercise() {
  const figure = await site.figure('exercise');
  await figure.waitForVerdict(/3 of 8 right/);
  return {
    ...figure,
    results: () =>
      figure.page.evaluate(() => [...document.querySelectorAll('.cases .result')].map((it) => it.textContent)),
    async submit(source) {
      await figure.page.evaluate((source) => {
        document.querySelector('#exercise textarea').value = source;
        document.querySelector('#exercise [name=check]').click();
      }, source);
      await figure.waitForVerdict(/^(?!Checking)/);
      return figure.shown('verdict', 'reason');
    },
  };
}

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

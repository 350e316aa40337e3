// Turns the claims that sample code makes in its comments into checks.
//
//   gap(a, b); // => -2  (prose may follow two spaces)      also for `const x = …` and `console.log(…)`
//   gap(a, c); // => 1.414…                                 right to the digits shown
//   gap(a, 5); // throws TypeError: b must be               the start of the message

import { parse } from 'acorn';

/** Runs beside the sample, in Node or a browser, so it uses nothing from this module. */
function createChecker() {
  class Near {
    constructor(text) {
      Object.assign(this, { value: Number(text), error: 10 ** -text.split('.')[1].length });
    }
  }

  function matches(actual, expected) {
    if (expected instanceof Near)
      return typeof actual === 'number' && Math.abs(actual - expected.value) < expected.error;
    if (typeof expected !== 'object' || expected === null) return actual === expected || Object.is(actual, expected);
    if (typeof actual !== 'object' || actual === null) return false;
    if (Symbol.iterator in expected) {
      const [found, wanted] = [actual, expected].map((list) => Array.from(list));
      return (
        Symbol.iterator in actual &&
        found.length === wanted.length &&
        wanted.every((item, i) => matches(found[i], item))
      );
    }
    const isPlain = Object.getPrototypeOf(actual) === Object.prototype;
    if (isPlain && Object.keys(actual).length !== Object.keys(expected).length) return false;
    return Object.keys(expected).every((key) => key in actual && matches(actual[key], expected[key]));
  }

  const reached = new Set();
  return {
    near: (text) => new Near(text),
    equals(index, claim, actual, expected) {
      reached.add(index);
      if (!matches(actual, expected)) throw new Error(`The sample says "${claim}", but got ${JSON.stringify(actual)}`);
      return actual;
    },
    throws(index, claim, action, start) {
      reached.add(index);
      let outcome = 'no error';
      try {
        action();
      } catch (error) {
        outcome = `${error.name}: ${error.message}`;
      }
      if (!outcome.startsWith(start)) throw new Error(`The sample says "${claim}", but got ${outcome}`);
    },
    finish(count) {
      if (reached.size < count) throw new Error(`Only ${reached.size} of the sample's ${count} claims were reached`);
    },
  };
}

function* statementsOf(node) {
  if (node?.type === 'ExpressionStatement' || node?.type === 'VariableDeclaration') yield node;
  for (const child of Object.values(node ?? {})) if (typeof child === 'object') yield* statementsOf(child);
}

function subjectOf(statement, source) {
  const node = statement.expression ?? statement.declarations.at(-1).init;
  return node.callee && source.slice(node.callee.start, node.callee.end) === 'console.log' ? node.arguments[0] : node;
}

/** The sample, changed so that it throws unless each claim is reached and true. */
export function withChecks(source) {
  const comments = [];
  const statements = [
    ...statementsOf(parse(source, { ecmaVersion: 'latest', sourceType: 'module', onComment: comments })),
  ];
  const claims = comments.filter(({ value }) => /^ (=>|throws \w*Error\b)/.test(value));
  let code = source;
  // From the last to the first, so that each edit leaves the earlier positions as they were.
  for (const [index, comment] of [...claims.entries()].reverse()) {
    const claim = comment.value.trim();
    const statement = statements.find(({ end }) => end <= comment.start && !source.slice(end, comment.start).trim());
    if (!statement) throw new Error(`The claim "${claim}" follows no statement`);
    const { start, end } = subjectOf(statement, source);
    const subject = source.slice(start, end);
    const said = claim.replace(/^\S+ /, '').split('  ')[0];
    const check = claim.startsWith('=>')
      ? `equals(${index}, ${JSON.stringify(claim)}, ${subject}, ${said.replace(/(-?\d+\.\d+)…/g, (_, digits) => `checker$.near('${digits}')`)})`
      : `throws(${index}, ${JSON.stringify(claim)}, () => (${subject}), ${JSON.stringify(said.replace(/…$/, ''))})`;
    code = `${code.slice(0, start)}checker$.${check}${code.slice(end)}`;
  }
  return `const checker$ = (${createChecker})();\n${code}\nchecker$.finish(${claims.length});\n`;
}

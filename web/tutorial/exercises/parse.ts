// Turns what the reader typed into a module, or says on which line it goes wrong, and why.

import { parse, type Position, type Program, type Token } from 'acorn';

/** The signs that the page prints, or that a word processor puts in, and what JavaScript has for each. */
const spellings: Record<string, string | undefined> = {
  '²': 'dx * dx or dx ** 2 for a square',
  '−': 'the plain hyphen - for a minus',
  '–': 'the plain hyphen - for a minus',
  '—': 'the plain hyphen - for a minus',
  '×': '* for times',
  '÷': '/ to divide',
  '√': 'Math.sqrt( ) for a root',
  '≤': '<=',
  '≥': '>=',
  '≠': '!==',
  ...Object.fromEntries([...'‘’“”'].map((quote) => [quote, 'straight quotes'])),
};

const closers: Record<string, string | undefined> = { '{': '}', '${': '}', '(': ')', '[': ']' };

const mistake = (line: number | undefined, cause: string) => new SyntaxError(`on line ${line}: ${cause}`);

type ParseError = SyntaxError & { pos: number; raisedAt: number; loc: Position };

/** `open` is the innermost bracket that had not been closed. */
function explain(source: string, { message, pos, raisedAt, loc }: ParseError, open: Token | undefined): SyntaxError {
  const spelling = spellings[source[pos]];
  if (spelling) return mistake(loc.line, `JavaScript has no ${source[pos]}. Write ${spelling}.`);
  // What stands before the = is refused first, unless it could be assigned to.
  const ahead = /rvalue|arrow/.test(message) ? /=[<>!]/ : /^=[<>]/;
  const backwards = /=[<!]$/.exec(source.slice(0, pos + 1))?.[0] ?? ahead.exec(source.slice(pos))?.[0];
  if (backwards) return mistake(loc.line, `to compare, write ${backwards[1]}= and not ${backwards}.`);
  if (!message.startsWith('Unexpected token')) return mistake(loc.line, `${message.replace(/ \(\d+:\d+\)$/, '')}.`);

  const [found, opener, line] = [source.slice(pos, raisedAt), open?.type.label ?? '', open?.loc?.start.line];
  if (open && !found) return mistake(line, `this ${opener} is never closed. A ${closers[opener]} is missing.`);
  if (!found) return mistake(loc.line, 'the code ends in the middle of a statement.');
  if (!open && ')]}'.includes(found)) return mistake(loc.line, `this ${found} closes nothing.`);
  const isUnclosed = open && opener !== '{' && found !== closers[opener];
  const hint = isUnclosed ? ` The ${opener} on line ${line} is still open.` : '';
  return mistake(loc.line, `${found} was not expected here.${hint}`);
}

/** These are valid JavaScript, but nobody here means an exclusive or, or a function as a condition. */
function checkSlips(tokens: Token[]): void {
  const labels = tokens.map(({ type }) => type.label);
  tokens.forEach(({ loc }, index) => {
    if (labels[index] === '^')
      throw mistake(loc?.start.line, '^ is not a power in JavaScript. Write dx * dx or dx ** 2.');
    if (/^(if|while) \( name =>$/.test(labels.slice(index, index + 4).join(' ')))
      throw mistake(loc?.start.line, 'to compare, write >= and not =>.');
  });
}

function programOf(source: string): Program {
  const [tokens, open]: Token[][] = [[], []];
  function onToken(token: Token): void {
    tokens.push(token);
    if (closers[token.type.label]) open.push(token);
    else if (token.type.label === closers[open[open.length - 1]?.type.label]) open.pop();
  }
  let program: Program;
  try {
    program = parse(source, { ecmaVersion: 'latest', sourceType: 'module', locations: true, onToken });
  } catch (error) {
    throw explain(source, error as ParseError, open.pop());
  }
  checkSlips(tokens);
  return program;
}

/** The source with its lines as they were, which also exports the function called `name` as `$answer`. */
export function moduleOf(source: string, name: string): string {
  const imported = programOf(source).body.find((node) => 'source' in node && node.source);
  if (imported) throw mistake(imported.loc?.start.line, 'nothing can be imported here. Write the function yourself.');
  return `${source}\n;export const $answer = typeof ${name} === 'function' ? ${name} : undefined;`;
}

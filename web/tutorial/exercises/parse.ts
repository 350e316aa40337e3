// Turns what the reader typed into the body of a function, or says on which line it goes wrong, and why.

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
  if (!message.startsWith('Unexpected token')) return mistake(loc.line, `${message.replace(/ \(\d+:\d+\)$/, '')}.`);

  const [found, opener, line] = [source.slice(pos, raisedAt), open?.type.label ?? '', open?.loc?.start.line];
  if (open && !found) return mistake(line, `this ${opener} is never closed. A ${closers[opener]} is missing.`);
  if (!found) return mistake(loc.line, 'the code ends in the middle of a statement.');
  if (!open && ')]}'.includes(found)) return mistake(loc.line, `this ${found} closes nothing.`);
  const isUnclosed = open && opener !== '{' && found !== closers[opener];
  const hint = isUnclosed ? ` The ${opener} on line ${line} is still open.` : '';
  return mistake(loc.line, `${found} was not expected here.${hint}`);
}

function programOf(source: string): Program {
  const open: Token[] = [];
  function onToken(token: Token): void {
    if (closers[token.type.label]) open.push(token);
    else if (token.type.label === closers[open[open.length - 1]?.type.label]) open.pop();
  }
  try {
    return parse(source, { ecmaVersion: 'latest', sourceType: 'module', locations: true, onToken });
  } catch (error) {
    throw explain(source, error as ParseError, open.pop());
  }
}

/** The source without its `export`s, so that a listing can be pasted whole. A default export is given `name`. */
export function scriptOf(source: string, name: string): string {
  const statements = programOf(source).body.map((node) => {
    if (node.type === 'ImportDeclaration' || node.type === 'ExportAllDeclaration')
      throw mistake(node.loc?.start.line, 'nothing can be imported here. Write the function yourself.');
    if (node.type !== 'ExportNamedDeclaration' && node.type !== 'ExportDefaultDeclaration')
      return source.slice(node.start, node.end);
    const { declaration } = node;
    if (!declaration || declaration.type === 'Identifier') return '';
    const isNamed = node.type === 'ExportNamedDeclaration' || ('id' in declaration && declaration.id);
    return (isNamed ? '' : `const ${name} = `) + source.slice(declaration.start, declaration.end);
  });
  return statements.join(';\n');
}
